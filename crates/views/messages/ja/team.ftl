qa-on-security = OWASP Top 10 についての QA の説明:
