## Questions. The reply that one names must be among those that `short_answer` takes for a yes.

gate-still-waits = munjigi: "네"나 "아니요"로 이해하지 못해 { $gate } 게이트는 계속 답을 기다립니다. "네" 또는 "아니요"로만 답하세요.
broken = munjigi 가드가 동작하지 못했습니다: { $why }. 본인 터미널에서 `munjigi doctor`로 고치는 방법을 보거나 `munjigi uninstall`로 제거할 수 있습니다.
status-no-task = 여기서는 모든 변경이 munjigi의 게이트를 거치는데 열린 작업이 없습니다. `munjigi task open "제목" --type product_feature`로 여세요 (또는 product_bugfix. 전체 목록은 `munjigi task open --help`).
content-code = 코드
content-tests = 테스트
content-fixtures = 픽스처
grant-opaque = munjigi가 읽을 수 없는 것을 실행
grant-content = { $path }에 { $content } 쓰기
call-in-folder = (위치: { $folder })
stopped-call =
    munjigi가 이 호출을 멈췄습니다{ $place }:
    { $call }다음에 대한 승인이 필요합니다:
    { $grants }
relay-cut = 질문이 여기서 잘렸습니다. 먼저 `munjigi status`로 나머지를 읽으세요.
relay-note =
    본인의 말로 덧붙는 메모:
    { $note }
relay =
    munjigi: 에이전트가 { $kind } 질문 { $id }에 대신 답하려 합니다.
    { $question }
    본인의 답이 맞는지 확인하세요: { $option } ({ $label })
    { $note }
ask-about-call = { $call }"네"라고 답하면 이것만 한 턴 동안 허용합니다. 또는 본인 터미널에서: munjigi answer { $id } approve
call-still-waits = munjigi: "네"나 "아니요"로 이해하지 못해 멈춘 호출은 계속 답을 기다립니다. "네" 또는 "아니요"로만 답하세요.
commit-holds = 변경된 파일:
commit-holds-more = 외 { $more }개
gate-question = munjigi가 "{ $title }"의 { $gate } 게이트 승인을 요청합니다.
gate-rests-on = 지금 상태의 { $path }을(를) 근거로 합니다.
gate-allows-nothing = 프로젝트 변경은 허용하지 않습니다.
gate-allows =
    다음만 허용합니다:
    { $grants }
gate-reason = 제시된 사유: { $reason }
ask-about-gate = "네"라고 답하면 승인합니다. 또는 본인 터미널에서: munjigi gate approve
status = { $kind } 작업 "{ $title }"은(는) { $gate } 게이트에 있습니다: { $purpose }.
status-lapsed = { $path }이(가) 바뀌어 { $lapsed } 게이트부터 다시 통과해야 합니다.
status-approved = 승인된 범위: { $grants }.
status-waits = 사용자의 답을 기다립니다. `munjigi gate submit`으로 다시 물을 수 있습니다.
status-write = { $folder }/{ $file }을(를) 채운 뒤 `munjigi gate submit`을 실행하세요.
status-submit = 그런 다음 `munjigi gate submit`을 실행하세요.
status-optional = `munjigi gate open GATE`로 먼저 거칠 수 있는 선택 게이트: { $gates }.
no-question-remedy = 목록은 `munjigi perm pending`으로 볼 수 있습니다. 질문은 다음 메시지와 함께 닫힙니다
no-question = `{ $id }`(이)라는 열린 질문이 없습니다
unconfirmed = 에이전트가 시작한 명령이며 사용자가 이 답을 확인하지 않았습니다
unconfirmed-remedy = 에이전트는 가드가 물을 수 있도록 `munjigi answer`를 단독으로 드러나게 실행해야 합니다. 사용자는 채팅 밖의 본인 터미널에서 실행할 수 있습니다
ask-in-prompt =
    munjigi: 다음에 대한 승인이 필요합니다
    { $grants }

## Tasks and gates

gate-approved = munjigi: { $gate } 게이트를 승인했습니다.
gate-rejected = munjigi: { $gate } 게이트를 반려했습니다.
gate-lapsed = munjigi: 그 질문은 더 이상 유효하지 않아 아무것도 승인하지 않았습니다.
task-active = 작업 "{ $title }"이(가) 아직 진행 중입니다
task-active-remedy = 작업을 끝내거나 사용자가 `munjigi task close`를 실행해야 합니다. 사용자가 승인하면 --parallel 로 다른 작업을 함께 열 수 있습니다
task-untitled = 작업에 제목이 없습니다
task-untitled-remedy = 몇 단어로 제목을 붙이세요
gate-absent = { $kind } 작업은 { $gate } 게이트를 거치지 않습니다
gate-absent-remedy = 게이트는 `munjigi gate list`로 볼 수 있습니다
gate-too-early = { $missing } 게이트를 통과하기 전에는 { $gate } 게이트를 열 수 없습니다
no-gate-waits-remedy = 에이전트가 `munjigi gate submit`으로 묻고, 문서가 바뀌면 다시 묻습니다
no-gate-waits = 답을 기다리는 게이트가 없습니다
gate-not-passed = { $gate } 게이트를 아직 통과하지 않았습니다
gate-not-passed-remedy = `munjigi gate list`를 보세요
no-task = 열린 작업이 없습니다
not-strict-remedy = `munjigi install --profile strict`로 바꿀 수 있습니다
not-strict = 작업과 게이트는 strict 프로필에서만 씁니다
no-document-remedy = 제목 아래에 내용을 쓰세요: { $purpose }
no-document = { $gate } 게이트에는 { $path }이(가) 필요한데 아직 내용이 없습니다
or = 또는
outside-folder = { $path }은(는) 폴더입니다
outside-no-reason = { $path }은(는) 어느 모듈에도 속하지 않습니다
outside-rules = { $path }에는 규칙이 들어 있습니다
outside-unfit = { $path }은(는) --outside 로 요청할 수 없습니다
outside-folder-remedy = --outside 에는 파일을 정확히 적습니다
outside-no-reason-remedy = --reason 으로 사유를 적으세요
outside-rules-remedy = 제안서를 쓰세요
outside-unfit-remedy = `munjigi gate submit --help`를 보세요
not-in-module-remedy = 파일마다 --outside 로 지정하고 --reason 을 주거나 `guard.modules`를 설정하세요
not-in-module = { $path }은(는) { $roots } 아래에 있지 않습니다
cannot-grant-remedy = --skeleton 은 folder_skeleton 게이트에서, 나머지 옵션은 implementation 게이트에서 씁니다
cannot-grant = { $gate } 게이트는 그것을 허용할 수 없습니다
cannot-allow-remedy = 쓰기는 경로로 요청합니다. 비밀 정보와 가드의 파일은 요청할 수 없습니다
cannot-allow = --allow 로는 { $name }을(를) 허용할 수 없습니다
no-scope = { $gate } 게이트에는 범위가 필요합니다

## Installing

misnamed = 가드의 훅은 munjigi라는 단어로 식별하는데 이 바이너리의 경로에는 그 단어가 없습니다
misnamed-remedy = 원래 이름으로 실행하세요
hooks-not-to-commit = . 이 컴퓨터의 경로가 들어 있으니 커밋하지 마세요
hooks-set = { $file }에 훅을 설정했습니다{ $theirs }
lock-written = 설정을 { $path }에 기록했습니다
excluded = 새 파일을 .git/info/exclude에 올렸습니다
hooks-removed = { $file }에서 훅을 지웠습니다
trust-left = 잠금 파일이 없어 Codex config.toml의 신뢰 항목은 그대로 두었습니다
lock-removed = 잠금 파일을 지웠습니다
lock-removed-logs-kept = 잠금 파일을 지웠고 기록은 { $dir }에 남겼습니다
skill-written = 스킬 { $name }을(를) 썼습니다
skill-removed = 스킬 { $name }을(를) 지웠습니다
skill-left = 직접 고치신 스킬 { $name }은(는) 그대로 두었습니다
trust-folder = . 이 폴더도 신뢰하게 했습니다. 그래야 Codex가 여기의 훅을 읽으며, 이로써 Codex는 기본적으로 여기를 수정할 수 있습니다
trust-granted = { $path }에서 Codex가 이 훅을 신뢰하게 했습니다{ $and_project }
trust-revoked = { $path }에서 그 신뢰를 거뒀습니다
codex-hooks-off = { $path }의 `features.hooks = false` 설정이 Codex의 모든 훅을 끕니다
codex-distrusts-folder = 이 폴더를 신뢰하지 않습니다
codex-distrusts-hooks = 가드의 훅을 신뢰하지 않습니다

## Faults

install = `munjigi install`을 실행하세요
reinstall = `munjigi uninstall` 다음 `munjigi install`을 실행하세요
lock-missing-next = `munjigi install`이나 `munjigi uninstall`을 실행하세요
lock-missing = 훅은 설정되어 있는데 가드의 잠금 파일이 없습니다
hook-silent = { $host }용 훅: { $why }
proposal =
    # 제안: 가드 고치기

    아무것도 바꾸지 않았습니다.
proposal-fault =
    - { $problem }
      - 다음: { $next }
proposal-hooks = munjigi가 { $file }에 넣을 훅:
program-missing = 훅이 실행하는 { $program }이(가) 없습니다
settings-changed = 설정의 [guard]가 설치된 것과 다릅니다
settings-changed-next = 적용하려면 `munjigi install`을 실행하세요
mend-file = 그 파일을 고치세요
hooks-missing = { $name }에 가드의 훅이 하나도 없습니다
hooks-changed-next = 되돌리거나 `munjigi uninstall` 다음 `munjigi install`을 실행하세요
hooks-changed = { $name }의 가드 훅이 바뀌었습니다
codex-skips-next = `munjigi install`을 실행하세요. 또는 여기서 Codex를 시작해 폴더를 신뢰하고 /hooks 에서 훅을 검토하세요
codex-skips = Codex가 가드를 건너뜁니다: { $why }
hooks-disabled = { $path }이(가) 모든 훅을 끕니다
hooks-disabled-next = `disableAllHooks`를 지우세요
codex-hooks-off-next = 그 파일의 `[features]`에서 `hooks = false`를 지우세요
hook-ill-formed = { $name }의 { $entry } 형식이 잘못되어 { $host }이(가) 가드를 포함해 그 파일 전체를 읽지 않습니다
hook-ill-formed-next = 그 항목을 고치거나 지우세요. 그룹에는 `hooks` 목록이, 훅마다 `type`과 `command`가 필요하고 `timeout`은 숫자여야 합니다
several-tasks-next = 하나만 남기고 { $dir }에서 옮기세요
several-tasks = { $names }이(가) 모두 진행 중입니다
log-without-task = { $dir }의 기록에 작업이 없습니다
projection-differs-next = 이 파일은 아무것도 허용하지 않으며 다음 게이트 명령이 새로 씁니다
projection-differs = { $name }의 { $file }이(가) 기록과 다릅니다
probe-not-found = 찾을 수 없습니다
probe-not-set = 도구 호출에 설정되어 있지 않습니다
probe-no-start = 시작할 수 없습니다: { $error }
probe-allowed = 금지된 호출을 거부하지 않았습니다 ({ $status }) { $reason }
log-damaged-next = 복원하거나 { $dir }을(를) 다른 곳으로 옮기세요. 옮기면 그 안의 승인은 사라집니다

## Capabilities

capability-file-read-project = 비밀 정보가 없는 프로젝트 파일 읽기
capability-file-read-archive = 보관된 작업의 세부 내용 읽기
capability-file-read-raw_artifact = 로그나 크롤링 결과 같은 큰 출력 읽기
capability-file-read-secret = 키, 토큰, 비밀번호, 환경 파일 읽기
capability-file-write-task_artifact = 진행 중인 작업의 문서 쓰기
capability-file-write-module = 모듈 안에 쓰기
capability-file-write-folder_skeleton = 빈 모듈 폴더와 자리 표시 문서 만들기
capability-file-write-outside_modules = 어느 모듈에도 속하지 않는 파일 쓰기
capability-file-write-harness_core = 가드 자신의 규칙이나 설정 쓰기
capability-file-delete = 파일이나 폴더 지우기
capability-file-move = 파일의 이름이나 위치 바꾸기
capability-file-symlink = 심볼릭 링크나 하드 링크 만들기
capability-exec-readonly_info = 보기만 하는 명령 실행
capability-exec-test = 테스트 실행
capability-exec-build = 프로젝트 컴파일 또는 번들
capability-exec-mutating = 무언가를 바꿀 수 있는 명령 실행
capability-exec-destructive = 작업이나 데이터를 되돌릴 수 없게 한꺼번에 버리기
capability-exec-networked = 네트워크를 쓰는 명령 실행
capability-network-web_research = 웹 검색 또는 웹 문서 읽기
capability-network-live_target = 실제 사이트, 서비스, 컴퓨터에 요청 보내기
capability-network-package_registry = 패키지 레지스트리에 접속
capability-network-authenticated = 계정이나 토큰으로 네트워크 사용
capability-package-install = 패키지 추가, 제거, 설치
capability-package-update = 패키지를 새 버전으로 올리기
capability-git-commit = 커밋 만들기 또는 고쳐 쓰기
capability-git-push = 커밋이나 참조를 원격으로 보내기
capability-git-remote_change = 원격 추가, 수정, 제거
capability-installer-install = 저장소에 가드 설치
capability-installer-update = 가드의 파일을 최신으로 갱신
capability-installer-repair = 가드의 파일 고치기
capability-installer-rollback = 설치 프로그램이 한 일 되돌리기
capability-harness-core_change = 가드 자체의 동작 바꾸기
capability-project-policy_change = 이 프로젝트의 정책 바꾸기
capability-parallel-write = 둘 이상의 작업이나 작성자를 동시에 두기

## What is done at each gate

purpose-install = 가드가 제대로 설치되었는지만 확인합니다
purpose-intake = 프로젝트를 읽지 않고 요청을 적습니다
purpose-grill = 프로젝트를 읽지 않고 사용자에게 의도를 묻습니다
purpose-research = 코드와 웹을 읽고 찾은 것의 출처를 밝힙니다
purpose-compound_lookup = `munjigi task recall`로 이전 교훈을 찾습니다. 요청이 교훈보다 우선합니다
purpose-architecture_orientation = 기술적 선택지를 결정하지 않고 설명합니다
purpose-prd = 무엇을 만들지 적습니다
purpose-issues = 작업 단위로 나눕니다
purpose-module_structure = 폴더를 만들지 않고 어떤 모듈을 둘지 적습니다
purpose-proposal = 규칙을 바꾸지 않고 변경을 제안합니다
purpose-writing_plan = 구현을 계획합니다
purpose-plan_review = 계획을 리뷰합니다. 이것으로 허용되는 것은 없습니다
purpose-folder_skeleton = 만들 빈 모듈 폴더를 --skeleton 으로 지정합니다
purpose-implementation = --code, --tests, --fixtures, --outside, --allow 로 정확한 범위를 지정합니다
purpose-work = 승인된 범위 안에서 변경합니다
purpose-verification = 작업을 확인하는 명령을 실행하고 명령마다 기대한 결과를 적습니다
purpose-acceptance = 무엇을 인수할지 사용자에게 알립니다
purpose-compound_capture = 사용자가 검토하도록 배운 것을 적습니다. 새 규칙은 제안만 합니다
purpose-archive = 나중에 볼 사람을 위해 작업을 요약합니다
purpose-handoff = 사용자가 요청할 때만 언제든 handoff.md를 씁니다
