qa-on-security = QA says of the OWASP Top 10:
