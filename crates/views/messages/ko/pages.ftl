## Questions on a page

question-heading = 답이 필요한 질문
question-send = 답 보내기
question-approve = 승인
question-save = 저장하고 계속
question-note-optional = 덧붙일 말 (선택)
question-edit-here = 여기서 직접 고칩니다
question-text = 본문
question-text-hint = { $path }에 저장되며, 진행하기 전에 다시 읽습니다.
question-hand = 실행을 멈추고, 그 컴퓨터에서 고칠 폴더를 알려 줍니다.
question-editing = 이 폴더는 munjigi가 도는 컴퓨터에 있습니다. 아무 편집기로나 고친 뒤 여기서 답하세요. 그 컴퓨터에서는 이 명령이 편집기를 엽니다:
question-answered = “{ $question }”에는 다른 곳에서 답했습니다: “{ $answer }”
question-withdrawn = 실행이 달라져 “{ $question }” 질문은 닫혔습니다.
question-land = 이 변경을 반영할까요?
question-show-now = 지금 상태 보기

## The design on a page

design-gate = 설계 게이트
design-to-answer = 이 설계는 승인을 기다립니다. 답하러 가기 ↓
design-changes = 지난 판에서 바뀐 것
design-edited = 질문한 뒤에 파일이 바뀌었습니다
design-edited-hint = 아래 본문은 더 이상 승인할 수 없습니다. 직접 고치기를 골라 저장하면 지금의 파일로 다시 묻습니다.
design-remarks = 승인하기 전에
design-allows = 승인하면 허용되는 것
design-order = 슬라이스 순서
design-comment-on = { $part }에 의견 달기
design-comment-hint = 어느 부분에든 의견을 달면 설계자에게 갑니다.
design-part-changed = 바뀜
design-source = 원문 그대로 보기
design-approved = 승인됨
design-none = 이 실행에는 아직 설계가 없습니다.

## A run's page

run-tabs = 이 실행의 페이지
run-overview = 개요
run-stages = 단계
run-history = 진행 기록
run-newest-first = 최신순
run-earlier = 이전 기록
run-budget = 예산: { $used }
run-role = 역할
run-answer = { $how } “{ $label }”
run-stop = 멈추기
run-resume = 재개
run-say = 빌더에게 말하기
run-say-hint = 다음 차례에 전달되고, 리뷰어도 봅니다.
run-say-more = 옵션 더 보기
run-say-to = 받을 곳
run-say-to-all = 모든 슬라이스
run-say-files = 스크린샷이나 로그
run-say-now = 지금 차례에 끼어들기
run-say-send = 보내기
run-abort-sure = 이 실행을 포기할까요? 이어서 할 수 없습니다. 작성된 것은 브랜치에 남습니다.
run-aborted = 이 실행은 포기했습니다. 되감기로 그 작업에서 새 실행을 시작할 수 있습니다.
run-undo = 변경 되돌리기
run-undo-sure = 이 실행의 변경을 브랜치와 파일에서 되돌릴까요? 보관되므로 다시 가져올 수 있습니다.
run-rewind = 되감기
run-rewind-hint = 체크포인트에서 새 실행을 시작하고, 이 실행은 그대로 둡니다.
run-rewind-to = 시작할 곳
run-rewind-note = 달라져야 할 점 (선택)
run-rewind-agent = 역할을 맡을 다른 에이전트
run-rewind-same = 없음, 설정대로
run-rewind-start = 새 실행 시작
run-rewind-sure = 이 체크포인트에서 새 실행을 시작할까요? 에이전트가 바로 일을 시작합니다.

## A step's page

step-others = 다른 작업
step-previous = 이전
step-next = 다음
step-cut-short = 도중에 끊김
step-not-recorded = 출력한 내용은 끝난 뒤 여기에 나옵니다.
step-answer = 답
step-gist = 출력의 요점
step-prompt = 프롬프트
step-transcript = 대화 기록
step-output = 출력
step-thought = 생각
step-nothing = 출력한 것이 없습니다.
step-more = 더 보기
