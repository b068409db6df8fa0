qa-on-security = OWASP Top 10에 대한 QA의 말:
land-regression-tests = 지적 사항 때문에 추가한 테스트
awaits-readers = 바뀐 내용은 승인한 뒤에 검토합니다. 검토에서 이의가 나오거나 문서가 바뀔 때만 다시 묻습니다.
roster-design-calls = 실행 전체의 에이전트 호출: { $total }회 (반려, 수정, 3라운드가 없을 때).
roster-run-calls =
    실행 전체의 에이전트 호출: 슬라이스가 하나이면 약 { $total }회이고, 하나 늘 때마다 { $per_slice }회가 더해집니다.
    반려, 수정, 3라운드가 없을 때의 횟수입니다.
