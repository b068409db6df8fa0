qa-on-security = QA says of the OWASP Top 10:
land-regression-tests = Tests added for findings
awaits-readers = The changes are reviewed once you approve. You are asked again only if the review objects or changes the text.
