## Starting a run

needs-variable-hint = 설정하거나 [project]의 `env`에서 빼세요
needs-file-hint = 만들거나 [project]의 `copy`에서 빼세요
needs-no-copy-hint = git이 무시하게 하거나 [project]의 `copy`에서 빼세요
fix-no-design = 수정에는 설명할 설계가 없습니다
fix-no-design-hint = --understand build,land 를 쓰세요
fix-unchecked = 이 수정을 검사할 명령이 없습니다. --check 를 주거나 `munjigi init`으로 프로젝트의 검사를 찾으세요
request-holds-key = 요청에 { $name }의 값이 들어 있어 뺐습니다
reports-no-cost = `{ $name }`은(는) 비용을 보고하지 않아 달러 예산에 셀 수 없습니다
needs-variable = 검사에 필요한 { $name }이(가) 설정되어 있지 않습니다
needs-file = 검사에 필요한 파일 { $file }이(가) 없습니다
needs-no-copy = { $file }은(는) 커밋되어 있어 복사할 필요가 없습니다
submodules-fill = `git submodule update --init --recursive`로 채울 수 있습니다
submodules-empty = 다음 서브모듈이 비어 있어 실행에서도 비어 있습니다: { $names }. { $fill }
builds-on-snapshot = { $files } 변경의 스냅숏 위에서 작업합니다
starts-from-commit = { $files }의 변경 없이 마지막 커밋에서 시작합니다. 그 위에서 작업하려면 `--uncommitted include`를 쓰세요
names-uncommitted = 요청에 나온 { $files }은(는) 커밋되지 않았습니다. 그 작업 없이는 변경이 맞지 않거나 반영되지 못할 수 있습니다
base-needs-team = 베이스 설계는 팀만 만들 수 있습니다
base-needs-team-hint = `--tier quick`을 빼세요
ticket-no-tickets-hint = `--base`를 빼거나 베이스 설계에서 티켓을 나누세요
ticket-no-tickets = 티켓의 설계에는 티켓을 둘 수 없습니다
unbuildable = 이 설계는 그대로 구현할 수 없습니다
base-unbuildable-hint = 먼저 티켓을 설계하세요: munjigi design { $file }#{ $ticket }
base-unbuildable = 베이스 설계에는 구현할 것이 없습니다
design-empty-hint = 먼저 설계를 쓰거나 `munjigi run "원하는 것"`으로 쓰게 하세요
design-empty = { $file }이(가) 비어 있습니다
check-empty = --check 가 비어 있어 결코 실패할 수 없습니다
check-empty-hint = 셸 명령을 주거나 옵션을 빼세요
bad-path = 경로 `{ $path }`: { $why }
bad-path-hint = 저장소 안의 파일이나 폴더를 지정하세요
standard-input = 표준 입력
request-empty-hint = `munjigi run "날짜 파서를 고쳐 줘"`처럼 원하는 것을 적으세요
request-empty = 요청이 비어 있습니다
base-unusable = 이 베이스 설계는 그대로 쓸 수 없습니다
no-ticket-known = 있는 티켓: { $tickets }
no-ticket-hint = 티켓이 있는 설계는 `munjigi design --base`로 만듭니다
no-ticket = { $file }에 티켓 { $id }이(가) 없습니다
base-undecided = 베이스 설계에 먼저 정해야 할 미해결 이슈가 있습니다: { $issues }
base-undecided-hint = 그 문서에서 각 이슈의 상태를 `resolved`로, 또는 처분을 `unrelated`로 바꾸세요
no-remote-hint = `git remote add origin URL`로 추가하거나 [delivery]의 `remote`로 지정하세요
no-remote = 푸시할 원격이 없습니다
checkout-unusable = { $name }의 체크아웃을 쓸 수 없습니다: { $why }
no-checkout-hint = 설정의 [repositories]에 추가하세요: "{ $name }" = "PATH"
no-checkout = 설계의 슬라이스가 여러 저장소에 걸쳐 있는데 { $name }의 체크아웃이 없습니다
no-folder = { $path }은(는) 폴더가 아닙니다
no-folder-hint = 그곳에 클론하거나 [repositories]를 고치세요
nothing-to-follow = 완료된 실행이 없어 이어서 할 것이 없습니다
not-done-hint = 진행 중인 실행은 `munjigi say`와 `munjigi amend`로 조정합니다
not-done = { $run } 실행이 아직 완료되지 않았습니다
not-pulled = { $run }의 풀 리퀘스트는 머지되었거나 닫혔는데 { $current } 브랜치는 그대로입니다
not-pulled-hint = 먼저 `git pull`을 하세요. 머지되지 않았다면 `munjigi run`으로 새로 시작하세요
follows-on-branch = { $current }에 그 변경이 없어 후속 작업은 { $branch }에서 합니다
pull-request-closed = 풀 리퀘스트 { $number }은(는) 닫혔습니다
pull-request-closed-hint = --pr 없이 원하는 것을 적으세요
no-comments = 풀 리퀘스트 { $number }에 미해결 코멘트가 없습니다
no-comments-hint = 원하는 것도 함께 적으세요
branch-behind = 풀 리퀘스트 { $number }의 내용을 모두 가진 브랜치 `{ $branch }`이(가) 여기에 없습니다
branch-behind-hint = `gh pr checkout { $number }`으로 최신 상태로 만드세요
post-needs-number-hint = `munjigi review 12 --post`처럼 지정하세요
post-needs-number = 코멘트는 풀 리퀘스트에만 올릴 수 있습니다
no-difference-hint = 범위는 `main..HEAD`처럼 오래된 커밋에서 새 커밋 순으로 적습니다
no-difference = 리뷰할 차이가 없습니다
reviews-diff = 리뷰 대상은 `git diff { $from } { $to }`입니다
no-forge = 풀 리퀘스트가 있을 원격이 없습니다
no-forge-hint = `main..HEAD`처럼 범위를 지정하세요
foreign-pull-request = 그 풀 리퀘스트는 { $url } 의 것이 아닙니다
foreign-pull-request-hint = 그 저장소의 클론에서 리뷰하거나 [delivery]의 `remote`로 지정하세요
reviews-uncommitted = 커밋하지 않은 작업을 리뷰합니다. 커밋을 리뷰하려면 범위를 지정하세요
no-parent = { $commit }과(와) 비교할 부모 커밋이 여기에 없습니다
no-parent-hint = 더 나중 커밋을 지정하세요. 얕은 클론이라면 `git fetch --unshallow`를 하세요
no-common-history = 여기에는 둘의 공통 이력이 없습니다
no-common-history-hint = 얕은 클론이라면 `git fetch --unshallow`를 하세요

## Driving, answering and steering

no-signals = Ctrl-C를 받을 수 없습니다: { $error }
try-again = 다시 시도하세요
nothing-lost = 잃은 것은 없습니다. `munjigi resume { $run }`으로 계속할 수 있습니다
answer-sent = 보냈습니다. 실행이 여유가 생기면 답을 받습니다.
answer-goes-on = 답했습니다. 실행이 계속됩니다.
answer-more-open = 답했습니다. { $id } 질문이 아직 열려 있습니다: munjigi status { $run }
answer-resume = 답했습니다. 계속하려면: munjigi resume { $run }
abort-sent = 보냈습니다. 실행이 여유가 생기면 끝납니다.
clean-nothing = 남은 트리가 없습니다.
clean-removed = 트리를 지웠습니다: { $runs }
clean-kept = 끝나지 않은 실행에 아직 필요합니다: { $runs }
detach-failed-hint = `munjigi resume { $run }`으로 여기서 계속할 수 있습니다
detach-failed = 백그라운드에서 계속할 수 없습니다: { $error }
detached =
    백그라운드에서 계속하며 출력은 { $path }에 남습니다.
    { $status }
say-nothing = 전할 말이 없습니다
say-nothing-hint = 예: `munjigi say "POSIX를 지켜 줘"`
say-sent = 보냈습니다. 실행이 여유가 생기면 받습니다.
say-resume = 기록했습니다. 계속하려면: munjigi resume { $run }
say-now = 기록했습니다. 이 작업 중인 에이전트를 멈추고 전달합니다.
say-later = 기록했습니다. 빌더의 다음 턴에 전달됩니다. 바로 전하려면 --now 를 쓰세요.
amend-ended = { $run } 실행은 끝났습니다
amend-ended-hint = `munjigi followup "원하는 것"`으로 이어서 할 수 있습니다
amend-no-design-hint = 설계에 관한 질문에서는 `edit`와 `change`를 고를 수 있습니다. 실행 상태는 `munjigi status`로 보세요
amend-no-design = 승인되어 구현 중인 설계가 없어 수정할 수 없습니다
amend-unchanged-hint = 먼저 { $path }을(를) 고치거나 --note 로 바꿀 내용을 적으세요
amend-unchanged = 설계가 승인하신 그대로입니다
amend-unbuildable = 지금의 설계는 그대로 구현할 수 없습니다
amend-noted = 기록했습니다. 진행 중인 단계가 끝나면 차이를 보여 드립니다.
edit-too-early = 아직 구현된 것이 없습니다
edit-too-early-hint = 실행 상태는 `munjigi status`로 볼 수 있습니다
edit-other-open = 슬라이스 { $open }의 트리가 열려 있습니다
edit-other-open-hint = 그 수정을 먼저 끝내세요
edit-after-question = 열린 질문에 답하고 슬라이스 구현이 시작되면 트리가 열립니다
edit-waiting = 슬라이스가 멈추기를 기다립니다. 검사, 다른 슬라이스, 열린 질문이 먼저입니다.
no-slices = 이 실행에는 아직 슬라이스가 없습니다
no-slices-hint = 상태는 `munjigi status`로 볼 수 있습니다
which-slice = 어느 슬라이스인지 알 수 없습니다
no-slice = 슬라이스 `{ $name }`이(가) 없습니다

## Verifying and reporting

rerun-interrupted = 검사가 중단되었습니다
rerun-interrupted-hint = 다시 실행하세요
report-in-the-way = { $file }이(가) 이미 있고 HTML 페이지가 아닙니다
report-in-the-way-hint = 다른 파일을 지정하세요
cannot-write = { $file }에 쓸 수 없습니다: { $error }
report-no-folder-hint = 존재하는 폴더 안의 파일을 지정하세요
count-events-one = 이벤트 1개
count-events = 이벤트 { $count }개
log-sound = { $run }: 이상 없음, { $events }
guard-sound = 가드에 이상이 없습니다.
nothing-to-verify = 검증할 실행도 가드도 없습니다.
doctor-guard-sound = 가드에 이상이 없고 훅도 응답합니다.
doctor-no-guard = 여기에는 가드가 없습니다. `munjigi install`로 설치할 수 있습니다.
doctor-sandbox = 샌드박스: { $level }.
doctor-unconfirmed = 에이전트 { $name }: munjigi.toml을 아직 확인하지 않으셔서 시작하지 않았습니다.
doctor-ready = 에이전트 { $name }: 준비됨{ $version }.
doctor-unready = 에이전트 { $name }: { $error }.
doctor-old-version = , 버전 { $version }. munjigi는 { $tested }에서 테스트되었으니 업데이트하세요
doctor-version = , 버전 { $version }

## The guard's commands

guard-not-offered = `{ $option }`은(는) 이 질문의 선택지가 아닙니다
guard-not-offered-hint = approve 또는 deny로 답하세요
guard-approved = 그 채팅의 이번 턴과 다음 턴에 한해 승인했습니다.
guard-denied = 거부했습니다.
person-only = 사람만 할 수 있는 일인데 에이전트가 이 명령을 시작했습니다
person-only-hint = 채팅 밖의 본인 터미널에서 실행하세요
chat-sandbox = 이 채팅의 샌드박스 때문에 munjigi가 { $dir }에 쓸 수 없습니다
chat-sandbox-hint = 샌드박스 밖에서 실행하도록 요청하거나 사용자에게 명령을 알려 주세요
guard-no-checkout-hint = 가드는 git 저장소용입니다. 저장소를 지정하거나 `git init`을 실행하세요
guard-no-checkout = { $dir }은(는) git 체크아웃의 폴더가 아닙니다
relay-long-note = 전달하는 메모는 { $limit }자까지입니다
relay-long-note-hint = 더 긴 메모는 사용자가 본인 터미널에서 줄 수 있습니다
installed = { $root }의 { $hosts }용 { $profile } 가드:
install-left-own = 직접 만드신 { $path }은(는) 그대로 두었습니다
install-in-force = 설정에 따라 적용됨: { $line }
install-verified = 확인했습니다. 이제부터 시작하는 채팅에 가드가 적용됩니다.
uninstalled =
    이제 { $root }에 가드가 없습니다:
    { $changes }
fault =
    { $id }: { $problem }
      다음: { $next }
fault-proposal = 아무것도 고쳐 쓰지 않았습니다. 제안은 { $path }에 있습니다.
install-no-change = 바꿀 것이 없었습니다
install-row = { $names } { $subcommands }에 필요한 권한: { $needs }
perm-temporary = 임시 파일 { $path }에 씁니다
perm-opaque = 읽을 수 없음: { $why }
perm-none-waiting = 기다리는 호출이 없습니다.
gate-needs-person = 사람이 승인
task-no-match = 일치하는 것이 없습니다.
task-archived = { $folder }에 보관했습니다.
gate-passed = { $gate } 게이트를 통과했습니다.
gate-end-turn = 이제 턴을 끝내세요. 그러면 이 질문이 사용자에게 표시됩니다.
gate-approved = 승인했습니다.
gate-rejected = 반려했습니다.
gate-withdrawn = { $gate } 게이트의 통과를 철회했습니다.
gate-is-passed = 통과
gate-is-current = 현재
gate-is-optional = 선택
gate-is-required = 필수
