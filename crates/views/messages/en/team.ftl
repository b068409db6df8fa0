qa-on-security = QA says of the OWASP Top 10:
land-regression-tests = Tests added for findings
