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

## Looking at a change, and trying it

type-to-look = 먼저 살펴보려면: diff (d), try (t), try -- 명령, open (o).
type-to-look-or-view = 먼저 살펴보려면: diff (d), try [-- 명령], open. 전체는 `view`로 봅니다.
status-look-first = 먼저 살펴보려면: munjigi diff, munjigi try [-- 명령], munjigi open
watch-keys-to-look = c 변경 내용 보기  t 셸에서 써 보기  o 편집기로 열기
watch-enter-goes-back = Enter를 누르면 돌아갑니다.
diff-none = { $run }은(는) 아직 아무것도 바꾸지 않았습니다
diff-spelled-out = 변경에 페이저에서 줄을 숨길 수 있는 제어 문자가 있어, 그 문자를 풀어 써서 보여 드립니다
try-preparing = 트리를 준비하는 중
try-shell = 이 셸은 변경이 들어 있는 { $dir }에 있습니다. `exit`로 나갑니다.
try-cannot-start = `{ $program }`을(를) 시작할 수 없습니다: { $error }
try-cannot-start-hint = PATH에 있는지 확인하세요. 셸 명령줄은 `munjigi try -- sh -c '…'`로 실행합니다
try-not-set-up = 이 트리에서 준비 명령이 실패했습니다. 이유를 보려면 그곳에서 직접 실행하세요
try-has-edits = 트리에는 직접 고치신 { $files }도 있습니다. 반영 게이트에 답하시면 넣을지 묻습니다
try-has-late-edits = 트리에는 직접 고치신 { $files }도 있습니다. 실행이 끝났으므로 그곳에만 남습니다
edits-found = 다음 위치에서 { $files }을(를) 고치셨습니다:
edits-conflict = 그 뒤로 변경이 달라져 { $files }에 두 내용이 충돌 표시와 함께 들어 있습니다. 먼저 정리하세요.
edits-question = 고치신 내용을 변경에 넣을까요?
