## Evidence, findings and rejections

finding-remaining = 남아 있음
finding-reproduced = munjigi가 재현함
finding-not-reproduced = 재현되지 않음 (리뷰어의 명령이 통과함)
finding-not-tried = 확인도 반증도 되지 않음 (munjigi가 리뷰어의 명령을 실행하지 못함)
count-rules-one = 규칙 1개
count-rules = 규칙 { $count }개
unsound = { $check }: { $why }.
exit-passed = 통과
exit-failed = 종료 코드 { $code }(으)로 실패
exit-timed-out = 시간 초과
exit-no-setup = 준비 명령이 실패해 실행하지 못함
flaw-passes = 변경 전에는 실패해야 하는데 통과하므로 아무것도 증명하지 못합니다
flaw-fails = 변경 전에 통과해야 하는데 통과하지 못합니다
flaw-cannot-start = 시작되지 않는 것 같습니다. 이는 실패와 다릅니다
flaw-times-out = 시간을 초과했습니다. 이는 실패와 다릅니다 (limits.check_seconds)
rejection-lint = 설계가 { $rules }를 어깁니다
rejection-lane = 바꿀 수 없는 파일을 바꿨습니다: { $paths }
rejection-missing-tests = 작성하지 않은 파일이 있습니다: { $paths }
rejection-not-red = 변경 전에 { $checks }의 결과가 설계와 다릅니다
rejection-empty = 아무것도 바꾸지 않았습니다
rejection-checks = { $checks } 검사가 실패했습니다
rejection-markers = { $files }에 충돌 표시가 남아 있습니다
rejection-submission = 작업 보고가 사실과 맞지 않습니다
rejection-hooks = 커밋 훅이 거부합니다
rejection-findings = 리뷰에서 지적이 나왔습니다: { $findings }
breach-undeclared = 맡은 파일이 아닙니다
breach-test = 테스트입니다
breach-decides = 검사 통과 여부를 좌우합니다
breach-undoes = 직접 고치신 내용이 사라집니다
breach-link = 저장소 밖을 가리키는 링크입니다
breach-unstorable = 그대로는 커밋할 수 없습니다
breach = { $path }: { $kind }. 변경을 되돌렸습니다

## Building

dispute-stands = 빌더가 { $finding }에 이의를 제기했지만 지적은 유지됩니다: { $why }
dispute-dismissed = 빌더가 { $finding }에 이의를 제기해 지적이 기각되었습니다: { $why }
accepted-tests = { $commit }의 테스트 통과 (확인: { $by })
accepted-code = { $commit }의 코드 통과 (확인: { $by })
claim-holds = { $id } 검증됨: { $claim }
claim-refuted = { $id } 반증됨: { $claim }
claim-judged-to-hold = { $id } 검증됨(리뷰어 판정): { $claim }
claim-judged-refuted = { $id } 반증됨(리뷰어 판정): { $claim }
claim-unsettled = { $id } munjigi가 확인하지 못함: { $claim }
defect-bug = 버그
defect-missing_test = 빠진 테스트
defect-design_flaw = 설계 결함
defect-bad_finding = 잘못된 조사 결과
kept-as-built = 구현된 그대로 유지: { $slices }
conflicted = { $files }에서 충돌합니다. 빌더가 양쪽을 모두 살립니다
relocked = 다시 생성했습니다: { $files }
blamed = 이 슬라이스부터 { $check } 검사가 실패합니다
answer-sent-back =
    { $role }의 답을 반려합니다:
    { $problems }
builder-reports = 빌더가 { $file }에 대해 보고합니다: { $problem }
unblocked = 빌더가 막혀 다음을 시도합니다: { $idea }
qa-passes = QA 통과
qa-sends-back =
    QA가 반려합니다:
    { $defects }
the-checks = 검사
recipe-no-command = 레시피가 명령이 아닙니다.
claim-seen = 실제 결과:
claim-expected = 기대한 결과:
claim-script = 레시피가 산문이어서, munjigi가 실행할 명령을 에이전트가 작성했습니다:
claim-grounds = 리뷰어의 근거:
refuted = 이 때문에 슬라이스 { $slices }이(가) 멈춥니다. 어떻게 할까요?
builder-says = 빌더의 주장:
arbiter-undecided = 중재자가 결정하지 못했습니다:
disputed =
    { $who }이(가) 지적에 이의를 제기합니다:
    { $finding }{ $builder }{ $arbiter }이 지적을 유지할까요?
defect-in-slice = (슬라이스 { $slice })
shown-fails = 충족되지 않음
shown-twice = 직접 확인했고 munjigi도 다시 확인함
shown-by-qa = QA가 직접 확인했다고 함
shown-munjigi-saw = munjigi가 본 결과 (종료 코드 { $exit }):
shown-qa-says = QA의 말:
shown-by-proxy = 간접 증거만 있음 ({ $why })
observation = { $file } (슬라이스 { $slice }에서): { $problem }
qa-overruled = 본인이 무시한 QA 지적
reported-by-builders = 빌더의 보고

## Questions of a build

count-lines-one = 1줄
count-lines = { $count }줄
count-files-one = 파일 1개
count-files = 파일 { $count }개
untestable = 테스트가 필요하지만 슬라이스에 테스트 파일이 없는 항목
qa_rejects =
    QA가 두 번 반려한 변경을 다시 반려합니다:
    { $defects }어떻게 할까요?
not_published =
    { $act } 결과가 없습니다:
    { $reason }다시 시도할까요?
review_owed =
    미뤄 둔 슬라이스 { $slice }의 리뷰가 반려되었습니다:
    { $findings }이 실행이 끝나면 `munjigi followup`으로 고칠 수 있습니다. 계속할까요?
deploy = { $command }{ $commit }의 깨끗한 체크아웃에서 이 명령을 한 번 실행해 슬라이스 { $slice }을(를) 적용할까요?
deploy_by_hand =
    슬라이스 { $slice }은(는) 직접 적용하셔야 합니다:
    { $command }적용하셨습니까?
needs_files =
    { $who }에게서 맡기지 않은 파일을 바꾸겠다는 요청이 왔습니다:
    { $reason }{ $files } 변경을 허용할까요?
unsound_checks =
    { $checks }검사는 이 실행의 시작 지점에서 실행됩니다.
    어떻게 할까요?
project_check =
    아무것도 바꾸기 전에 프로젝트 검사 하나가 실패합니다:
    { $evidence }이 실행에서 통과시켜야 합니까?
final_checks =
    슬라이스를 합치면 실패합니다:
    { $evidence }어느 빌더가 고칠까요?
design_breaks_checks =
    다음은 설계 파일을 넣으면 실패하고 빼면 통과했습니다:
    { $evidence }검사가 불안정하거나 그 파일을 문제 삼는 것입니다. 어떻게 할까요?
conflict =
    슬라이스 { $slice }이(가) 그사이 바뀐 코드와 충돌합니다:
    { $detail }작업은 { $branch }에 남습니다. 새 코드 위에서 다시 구현할까요?
already_there = 슬라이스 { $slice }의 변경이 모두 이미 브랜치에 있습니다. 더 구현할 것이 있습니까?
branch_keeps_moving = 최종 검사 중에 { $branch } 브랜치가 계속 바뀝니다. 다시 시도할까요?
outgrown =
    변경이 { $files }, { $lines }로 커졌습니다. 수정치고는 큽니다.
    이대로 수정으로 계속할까요?
editing =
    슬라이스 { $slice }을(를) 멈췄습니다. 다음 위치에서 파일을 고치세요:
    { $dir }
    다 고치셨습니까?
secrets =
    변경에 비밀 정보가 들어 있는 것 같습니다:
    { $leaks }진짜라면 에이전트가 보았으므로 폐기해야 합니다. 어떻게 할까요?
obstacle-uncommitted =
    커밋하지 않은 { $files }을(를) 덮어쓰게 됩니다.
    먼저 커밋하거나 스태시하거나 옮기세요.
obstacle-changed =
    { $files }을(를) 덮어쓰게 됩니다.
    먼저 스태시하거나 옮기세요.
obstacle-elsewhere =
    체크아웃이 다른 브랜치에 있습니다.
    먼저 원래 브랜치로 돌아가세요.
obstacle-busy =
    { $what } 작업이 진행 중입니다.
    먼저 끝내세요.
obstacle-refused =
    git의 메시지:
    { $said }먼저 이것을 해결하세요.
obstructed =
    변경을 { $branch }에 반영할 수 없습니다. { $why } 사용자의 파일은 건드리지 않았습니다.
    다시 시도할까요?
stall-limit = 반려 한도({ $limit }회)에 닿았습니다
stall-unchanged = 반려된 뒤 아무것도 바꾸지 않았습니다
stuck-says =
    에이전트의 말:
    { $said }
stuck =
    { $who }: { $how }. 마지막 반려 사유: { $why }.
    { $detail }{ $said }어떻게 할까요?

## Their options

label-no-secrets = 비밀 정보가 아닙니다. 영수증에 기록됩니다
label-must-mend = 예, 빌더가 고쳐야 합니다
label-dismiss = 아니요, 기각합니다. 반영 게이트에 표시됩니다
label-go-untested = 테스트 없이 진행합니다. 반영 게이트에 표시됩니다
label-go-on-anyway = 그래도 계속합니다. 반영 게이트에 표시됩니다
label-run-again = 다시 실행합니다
label-send-back-again = 조언을 덧붙여 한 번 더 돌려보냅니다
label-overrule-qa = QA 지적을 무시합니다. 반영 게이트에 표시됩니다
label-have-read = 지적을 읽었습니다
label-yes = 예
label-no-further = 아니요, 여기서 멈춥니다
label-unapplied = 적용하지 않고 둡니다
label-it-worked = 예, 성공했습니다
label-it-failed = 예, 실패했습니다
label-seen-to = 직접 처리해 적용했습니다. 계속합니다
label-leave-parked = 이것과 보류된 것을 모두 그대로 둡니다
label-keep-both = 빌더에게 양쪽을 모두 살리게 합니다
label-send-slice-back = 슬라이스 { $slice }을(를) 빌더에게 돌려보냅니다
label-send-back = 빌더에게 돌려보냅니다
label-edit-slice = 슬라이스 { $slice }의 파일을 직접 고칩니다
label-edit-files = 파일을 직접 고칩니다
label-full-run = 설계 승인을 거치는 정식 실행으로 다시 시작합니다
label-with-edits = 고친 내용과 함께 검사하고 리뷰합니다
label-without-edits = 고친 내용을 빼고 계속합니다
label-commit-alone = 내 작업을 빼고 다시 검사한 뒤 따로 커밋합니다
label-have-reviewed = 예, 리뷰를 받습니다
label-skip-hooks = 훅을 건너뜁니다. 영수증에 기록됩니다
label-land = 반영합니다
label-commit = 커밋하고 계속합니다
label-apply = 커밋하지 않고 내 파일에 적용합니다
label-change-design = 설계자에게 설계를 바꾸게 하고, 영향받는 부분을 다시 구현합니다
label-retry-advised = 조언을 덧붙여 다시 시킵니다
label-check-again = 검사를 다시 실행합니다
label-show-design = 설계를 그대로 봅니다
label-overrule-reviewer = 리뷰어의 지적을 무시합니다. 반영 게이트에 표시됩니다
label-leave-design-out = 설계 파일을 변경에서 뺍니다
label-take-for-failing = 그것이 버그이므로 실패로 칩니다. 반영 게이트에 표시됩니다
label-allow = 허용합니다. 반영 게이트에 표시됩니다
label-do-without = 그것 없이 하게 합니다
label-retest = 테스터에게 테스트를 고치게 합니다
label-must-pass = 예, 통과해야 반영할 수 있습니다
label-waive = 아니요, 이 실행에서는 뺍니다. 반영 게이트에 표시됩니다
label-rebuild = 다시 구현합니다
label-keep = 별도 브랜치에 두고 반영하지 않습니다

## The land gate

count-commits-one = 커밋 1개
count-commits = 커밋 { $count }개
check-red-then-green = 변경 전 실패, 지금은 { $passes }
check-taken-for-red = 변경 전 실행 불가(본인이 실패로 간주), 지금은 { $passes }
check-green = { $passes }
check-passes = 통과
check-passes-again = 두 번째 시도에서 통과
of-slice = 슬라이스 { $slice }
land-whole-diff = 전체 변경 내용: git diff { $from } { $to }
land-commits = 커밋
land-receipt-one = 커밋에는 영수증이 붙습니다. 어떻게 검사했는지 적은 `Munjigi-` 줄들입니다.
land-receipt = 마지막 커밋에는 영수증이 붙습니다. 어떻게 검사했는지 적은 `Munjigi-` 줄들입니다.
land-files = 파일
land-checks = munjigi가 바로 이 트리에서 실행한 검사
land-unchecked = 어떤 명령으로도 이 변경을 검사하지 않았습니다.
land-waived = 본인이 면제해 실행하지 않음
land-extra-files = 본인이 추가로 허용한 파일
land-said = 본인이 한 말
land-overruled = 본인이 리뷰를 무시한 슬라이스
land-findings = 남은 지적
land-grounds = 리뷰어가 밝힌 근거
land-dismissed = 이의 제기로 기각된 지적
land-claims = 구현 시 검증하기로 한 주장
land-untested = 없이 진행하기로 한 테스트
land-as-built = 반영될 설계가 수정되었으며, 이것도 함께 승인하게 됩니다:
land-no-secrets = 본인이 비밀 정보가 아니라고 한 것
land-unconfined = 에이전트와 검사가 샌드박스 없이 실행되었습니다.
land-spent = 사용량: { $spent }
land-on-snapshot = 커밋하지 않은 작업 위에서 구현하고 검사했습니다. 파일에 적용할까요?
land-of-repository = ({ $name })
land = { $commits }를 { $branch }{ $place }에 반영할까요?
land-on-new-branch = { $commits }를 새 브랜치{ $place }에 올릴까요?
land-hooks-skipped = 본인이 건너뛴 커밋 훅
land-hooks-passed = 통과한 커밋 훅
land-out-of-scope = 다른 경로용이라 실행하지 않음
land-edited-tests = 바뀐 테스트 파일이나 테스트 설정
land-relocked = 다시 생성한 잠금 파일
land-unexplained-locks = 매니페스트는 그대로인데 바뀐 잠금 파일
land-new-at-root = 최상위 폴더의 새 파일
land-left-out = 작성되었지만 무시되거나 검사가 만드는 폴더에 있어 빠진 파일
land-reviews-owed = 머지 뒤에야 리뷰할 슬라이스
land-unreviewed = 아무도 리뷰하지 않는 슬라이스
land-by-hand = 직접 고친 파일
land-held = 미해결 이슈로 빠진 슬라이스
land-spare-files = 설계 밖이지만 허용한 폴더에 있는 파일
file-added = 추가
file-deleted = 삭제
file-changed = 변경

## Delivery

apply-failed = 실패했습니다
apply-cut-short = 도중에 끊겨 성공 여부를 알 수 없습니다
committed = { $branch }에 커밋했습니다: { $commits }
shipped-merged = 머지됨
shipped-pull-request = 풀 리퀘스트
push = { $commit }을(를) { $url } 의 { $branch }에 푸시할까요?
push-with-own =
    이 변경은 { $remote }에 없을 수 있는 본인의 { $commits } 위에 있으며, 그것도 함께 올라갑니다.
    { $secrets }{ $commit }을(를) { $url } 의 { $branch }에 푸시할까요?
push-secrets = 그 커밋에 비밀 정보가 들어 있는 것 같습니다:
open-pull-request = { $text }이 제목과 본문으로 { $url } 에 { $branch }에서 { $into }(으)로 가는 풀 리퀘스트를 열까요?
merge = { $url } 을(를) { $commit } 기준으로 { $into }에 머지할까요?
act-push = 푸시
act-pull-request = 풀 리퀘스트
act-merge = 머지
act-review = 리뷰
onward-push = 푸시 전에 다시 묻습니다.
onward-pull-request = 푸시와 풀 리퀘스트 전에 다시 묻습니다.
onward-merge = 푸시, 풀 리퀘스트, 머지 전에 다시 묻습니다.
apply-said = 출력:
apply-parked = 보류됨
deploy_failed =
    슬라이스 { $slice }의 적용이 { $how }:
    { $command }{ $output }{ $parked }munjigi는 이 명령을 다시 실행하지 않습니다. 어떻게 할까요?
shipped-pushed = 푸시했습니다: { $url }
shipped-applied = 적용됨
shipped-not-applied = 적용 안 됨
shipped-left = 준비 명령이 실패하거나 선행 작업이 없어 구현하지 않음
