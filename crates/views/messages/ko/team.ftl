qa-on-security = OWASP Top 10에 대한 QA의 말:
land-regression-tests = 지적 사항 때문에 추가한 테스트
