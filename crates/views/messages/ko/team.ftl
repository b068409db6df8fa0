qa-on-security = OWASP Top 10에 대한 QA의 말:
land-regression-tests = 지적 사항 때문에 추가한 테스트
awaits-readers = 바뀐 내용은 승인한 뒤에 검토합니다. 검토에서 이의가 나오거나 문서가 바뀔 때만 다시 묻습니다.
