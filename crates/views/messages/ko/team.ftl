qa-on-security = OWASP Top 10에 대한 QA의 말:
