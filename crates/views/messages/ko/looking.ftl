## The list of runs

list-needs-you = 확인 필요
list-running = 실행 중
list-rest = 끝남
list-asks = 질문: { $kind }
list-damaged = 손상됨
list-calls-one = 호출 1회
list-calls = 호출 { $count }회
list-older = 더 오래된 실행 { $count }개는 생략했습니다. 모두 보려면 `| less`를 붙이세요.
list-none = 아직 실행이 없습니다. `munjigi fix "원하는 것"`으로 시작하세요.
list-name-one = 하나만 보려면: munjigi status RUN
list-keys = Enter 열기  j/k 선택  q 나가기
