## Stages

stage-interview = 인터뷰
stage-design = 설계
stage-audit = 설계 감사
phase-reproduction = 재현
phase-roster = 팀 구성
phase-research = 조사
phase-proposals = 1라운드: 제안
phase-cross_review = 2라운드: 교차 검토
phase-measurement = 3라운드: 측정 반영
phase-synthesis = 설계 문서 작성
phase-fidelity = 좌석별 반영 확인
phase-walkthrough = 미해결 이슈
phase-refinement = 다듬기
phase-coherence = 전체 정합성 확인
phase-review = 설계 리뷰

## Options that several questions have

option-abort = 실행을 포기합니다
option-other = 직접 입력합니다
option-edit = 설계를 직접 고칩니다: { $path }
option-retry = 다시 시도합니다
recommended = 추천
recommendation = 추천: { $option }. { $grounds }
what-now = 어떻게 할까요?
it-says = 설계자의 답:

## Reviews, walks through a change, facets and lessons

stage-review = 리뷰
comments = 이 코멘트를 본인 이름으로 { $url } 의 풀 리퀘스트 { $number } 에 올릴까요?
comments-approve = 올립니다. diff에 있는 줄에는 인라인 코멘트로 답니다
comments-stop = 올리지 않습니다
comments-total = { $lenses } 관점에서 리뷰했습니다. 결과는 { $counts } 입니다.
comments-posted = 올렸습니다: { $url }
comments-not-posted = 아무것도 올리지 않았습니다.
tour-design = 에이전트가 설명하는 설계
tour-build = 에이전트가 설명하는 구현
tour-land = 에이전트가 설명하는 증명된 것과 아닌 것
understanding = 질문 { $number } / { $of }. 이 답은 아무것도 승인하지 않습니다.
understanding-skip = 남은 질문을 건너뜁니다
agent_failed-skip = 이것 없이 계속합니다
blocked-skip = 이것 없이 계속합니다
understanding-right = 맞습니다
understanding-wrong = 에이전트의 답은 다릅니다:
facet-set-aside = 이번에는 { $path } 대신 내장 지시문을 씁니다: { $why }
learn-proposes = 이번 실행에서 전에도 나온 지적이 있습니다. `munjigi learn` 이 규칙을 제안합니다

## Questions that any stage may ask

config = { $path } 파일이 처음 보는 것이거나 바뀌었습니다. 설정 내용:
config-question = 이 파일을 신뢰합니까?
config-trust = 파일이 바뀔 때까지 이대로 실행합니다
uncommitted = 커밋하지 않은 변경이 있습니다: { $files }
uncommitted-question = 이 변경 위에서 작업할까요?
uncommitted-include = 변경의 비공개 스냅숏 위에서 작업합니다
uncommitted-leave = 마지막 커밋에서 시작합니다
and-more = { $first } 외 { $count }개
who = { $role }
who-of-slice = 슬라이스 { $slice }의 { $role }
agent_failed = { $role }에게서 쓸 수 있는 답을 받지 못했습니다:
agent_failed-log = 전체 출력이 담긴 파일은 `munjigi log --full`로 찾을 수 있습니다.
agent_failed-remedy = 해결 방법: { $remedy }.
agent_failed-question = 다시 시도할까요?
blocked = { $who }이(가) 더 진행할 수 없다고 합니다:
blocked-retry = 조언을 덧붙여 다시 시킵니다
budget-run = 이 실행의 사용량은 { $spent }, 예산은 { $limit }입니다. 잃은 것은 없습니다.
budget-step = 마지막 턴의 사용량은 { $spent }, 예산은 { $limit }입니다. 잃은 것은 없습니다.
budget-question = 계속할까요?
budget-raise = 예산을 올립니다: { $amount }
tokens-one = 토큰 1개
tokens = 토큰 { $count }개
agent-calls-one = 에이전트 호출 1회
agent-calls = 에이전트 호출 { $count }회
tool-calls-one = 도구 호출 1회
tool-calls = 도구 호출 { $count }회

## Progress

run-started = 실행 { $run } ({ $branch }, { $commit })
resuming = { $run } 실행을 이어 갑니다
restored = 마지막 체크포인트에서 이어 갑니다. 에이전트가 쓴 내용은 유지되고 검사는 다시 실행됩니다.
stage-prepare = 준비
stage-baseline = 프로젝트 검사
confined = 에이전트와 검사의 쓰기를 { $by }(으)로 제한합니다
confined-off = 샌드박스가 꺼져 있습니다
confined-unavailable = 샌드박스가 없어 에이전트와 검사가 사용자와 같은 곳에 쓸 수 있습니다: { $why }
asked = 질문 { $id } ({ $kind })
postponed = 나머지 작업이 진행되는 동안 { $id } 질문이 열려 있습니다. `munjigi status`로 보고 `munjigi answer`로 답할 수 있습니다
triaged-question = 질문으로 처리합니다
triaged-tweak = 작은 수정으로 처리합니다
triaged-bug = 버그로 처리합니다
triaged-change = 동작 변경으로 처리합니다
triaged-feature = 새 기능으로 처리합니다
answered-terminal = 내 답:
answered-command = `munjigi answer`의 답:
answered-relayed = 채팅에서 전달되어 내가 확인한 답:
answered-flag = --approve의 답:
withdrawn = 대상이 바뀌어 질문 하나를 거둡니다.
turn-answered = { $who } 응답 { $took }
turn-paused = { $who } 일시 중지 { $took }: { $reason }
turn-failed = { $who } 실패 { $took }: { $reason }
malformed = { $role }의 답이 형식에 맞지 않습니다: { $problem }
denied = { $role }의 `{ $call }` 호출을 거부했습니다: { $why }
parked = { $agent }이(가) 한도에 닿았습니다. { $time }에 자동으로 이어 갑니다
review-passes = { $role }: 통과. { $grounds }
review-conditional = { $role }: 사소한 지적과 함께 통과: { $grounds }
review-fails = { $role }: 반려. { $grounds }
draft-set-aside = 새 초안을 만드는 동안 고치신 내용은 여기에 있습니다: { $path }
interrupted = 중단되었습니다
aborted = 실행을 포기했습니다.

## At the prompt

type-an-option = 선택지의 번호나 이름을 입력하세요. Ctrl-C로 나가면 나중에 이어서 할 수 있습니다.
type-freely = 번호를 입력하거나 직접 답하세요. Enter는 첫 번째를 고릅니다.
type-folders = 저장소 루트 기준 폴더:
type-words = 내용:
type-more = 덧붙일 말이 있나요? (없으면 Enter)

## The interview

to-do = 할 일
not-changing = 바꾸지 않는 것
done-when = 완료 기준
nothing-named = 없음
read_back = 원하시는 내용이 맞습니까?
read_back-confirm = 예, 이대로 설계합니다
read_back-change = 아니요, 바로잡겠습니다
interview-skipped = 요청에 완료 기준이 들어 있습니다
delivery-repositories = 어느 저장소를 바꾸는 작업입니까?
delivery-repositories-1 = 이 저장소만
delivery-apply = 머지 뒤에 마이그레이션이나 배포 같은 적용 명령이 필요합니까?
delivery-apply-1 = 아니요
delivery-applied_by = 그 명령은 누가 실행합니까?
delivery-applied_by-1 = 사람
delivery-applied_by-2 = 파이프라인
delivery-blast_radius = 그 명령이 실패하면 무엇을 멈춰야 합니까?
delivery-blast_radius-1 = 남은 작업 전부
not_reproduced = 버그가 재현되지 않았습니다:
not_reproduced-retry = 아는 내용을 덧붙여 한 번 더 시도합니다
not_reproduced-accept = 계속합니다. 원인은 가설로 기록됩니다

## Sizing

sized-quick = 저장소 하나, 영역 하나이고 위험 요소가 하나 이하여서 설계자 한 명이 맡습니다
tier = 작은 변경으로 보기 어렵습니다.
tier-surfaces = 바뀌는 영역
tier-repositories = 저장소 수
tier-risks = 위험 요소
tier-question = 팀으로 설계할까요?
tier-team = 예. 좌석과 호출 수를 먼저 보여 드립니다
tier-quick = 아니요, 설계자와 검토자 한 명씩
risk-shared_contract = 공유 계약
risk-public_api = 공개 API
risk-database_schema = 데이터베이스 스키마
risk-auth = 인증·인가
risk-outside_service = 외부 서비스
risk-concurrency = 동시성
split = 각각 따로 설계해야 할 조각으로 나뉘는 작업 같습니다:
split-question = 설계 하나로 할까요, 베이스 설계부터 할까요?
split-team = 전체를 설계 하나로
split-base = 티켓과 계약을 정하는 베이스 설계. 구현은 하지 않습니다

## The roster

roster = 팀 구성:
seat-domain = 도메인
seat-verification = 검증
seat-reproduction = 재현
roster-default-model = 기본 모델
roster-reason = 사유
roster-research = 토론 전 조사
roster-calls = 예상 에이전트 호출: { $calls }회 (반려와 3라운드가 없을 때).
roster-access = 좌석은 읽기만 합니다. 레시피는 munjigi가 일회용 체크아웃에서 실행합니다.
roster-question = 이 팀으로 시작할까요?
roster-approve = 시작합니다
roster-change = 리드에게 바꾸게 합니다
roster-edit = 구성을 직접 고칩니다: { $path }
roster-leave = 팀 없이 진행합니다
broken_roster = 이 팀 구성은 그대로 쓸 수 없습니다:
who-mends = 누가 고칠까요?

## The debate

consent = 다음 주장을 검증하려면:
consent-recipe = munjigi가 다음을 합격 조건과 같은 격리 상태에서 실행합니다:
consent-why = 동의가 필요한 이유:
consent-question = 실행할까요?
consent-defer = 아니요, 미확인으로 남깁니다
consent-allow = 예, 이번 한 번만
no_answer = { $who }에게서 쓸 수 있는 답을 받지 못했습니다 ({ $phase }):
no_answer-retry = 조언을 덧붙여 다시 시킵니다
no_answer-leave = 빼고 진행합니다. 동의한 것으로 치지 않습니다
no_seat_left = 설계할 좌석이 남지 않았습니다. 이 라운드를 다시 할까요?
gap = { $who }의 답이 없습니다 ({ $phase })
reproduced = 버그를 재현했습니다
unreproduced = 버그를 재현하지 못했습니다
unsourced = 출처가 없어 버립니다: { $claim }
fact-disputed = 다른 조사자가 반박했습니다: { $claim }
grade-verified = { $id } 검증됨: { $claim }
grade-refuted = { $id } 반증됨: { $claim }
grade-deferred = { $id } 구현 시 검증: { $claim }
sent-back = { $who }의 답을 반려합니다

## The document

unsettled = 한 번 고쳤지만 풀리지 않았습니다:
unsettled-retry = 조언을 덧붙여 설계자에게 고치게 합니다
unsettled-defer = 미해결 이슈로 남깁니다
unsettled-accept = 설계를 그대로 둡니다
contradiction = { $seat } 좌석이 결정에 이의를 제기합니다:
contradiction-keep = 결정을 유지합니다
contradiction-change = 설계자에게 바꾸게 합니다
follow-ups = 다음 워크스루로 보류합니다: { $titles }
folded = 슬라이스 { $slice }를 슬라이스 { $into }에 합칩니다

## The walkthrough

issue = 남은 이슈: { $left }개. 분류: { $category }
category-decision = 결정 필요
category-clarification = 확인 필요
category-alternatives = 대안 선택
category-risk = 위험 수용
issue-found = 조사 결과:
issue-moot = 이슈가 아닐 수 있습니다:
issue-holds = 미해결인 동안 보류되는 슬라이스
issue-holds-none = 미해결로 두어도 보류되는 슬라이스는 없습니다.
issue-confirm = 가정이 맞습니다
issue-change = 틀렸습니다. 맞는 내용을 적습니다
issue-discuss = 먼저 물어봅니다
issue-accept = 트레이드오프를 수용합니다
issue-redesign = 재설계가 필요합니다. 보류합니다
issue-defer = 나중에 정합니다
issue-team = 소규모 팀에 토론을 맡깁니다
issue-drop = 설계에서 지웁니다
issue-keep = 이슈가 맞습니다. 물어봐 주세요
issue-skip = 이것만 건너뜁니다
issue-stop = 남은 이슈를 모두 보류합니다
undecided = 다음을 먼저 정해야 합니다:
undecided-question = 슬라이스 { $slices }를 구현할 수 없습니다. 어떻게 할까요?
undecided-decide = 이슈를 살펴보고 설계를 다시 승인합니다
undecided-leave = 나머지 슬라이스만 구현합니다

## Refinement

design-at = 설계 { $hash }, 위치: { $path }
on-hold = 보류한 이슈
refine = 더 바꿀 것이 있습니까?
refine-done = 없습니다. 좌석이 한 번 더 읽은 뒤 승인을 묻습니다
refine-change = 설계자에게 묻거나 수정을 요청합니다
refine-team = 새 팀에 토론을 맡깁니다
refine-decide = 보류한 이슈를 살펴봅니다
base_changed = 티켓을 복사한 뒤 베이스 설계가 바뀌었습니다: { $path }
base_changed-retry = 되돌려 놓았으니 다시 확인합니다
base_changed-accept = 이전 해시가 적힌 사본으로 계속합니다

## The design gate

broken_design = 이 설계는 그대로 구현할 수 없습니다:
broken_design-change = 설계자에게 바꾸게 합니다
files = 바뀔 수 있는 파일
lock-files = 그리고 잠금 파일
shared-files = 그리고 모든 슬라이스에서
commands = munjigi가 실행할 명령
permissions = 권한
by-configuration = { $role } (설정에 따라)
no-permissions = 어떤 에이전트에도 설치, 네트워크, MCP 서버를 허용하지 않습니다.
spare = 설계에 빠진 파일을 허용하는 폴더
overlap = 커밋하지 않은 변경이 있어 반영을 막을 파일
judged = 실행하지 않고 검토자가 판단
carried-out = 설계에 따라 함께 수행
not-carried-out = 설계에 있지만 이 실행이 수행하지 않는 것
warnings = 경고
held = 미해결 이슈로 보류되는 슬라이스
refused = 구현이 막힐 파일
refusal-secret = 비밀 정보가 있을 수 있습니다
refusal-never_committed = 복사만 되고 커밋되지 않습니다
refusal-agent_settings = 에이전트 자신의 설정입니다
gaps = 빠진 답
unreviewed = 계획 검토자가 이 문서를 읽지 않았습니다.
review-clean = 계획 검토자가 지적한 것이 없습니다.
review-findings = 계획 검토자의 지적
cohered = 정합성 확인을 마쳤습니다. 그에 따른 수정은 좌석이 다시 읽지 않습니다.
past-coherence = 정합성 확인 뒤에 바뀐 문서이며, 바뀐 부분은 어느 좌석도 읽지 않았습니다.
amendment = 승인하신 설계 { $hash } 이후의 변경:
amendment-rebuilt = 새로 구현할 슬라이스
amendment-reviewed = 유지하되 다시 리뷰할 슬라이스
amendment-kept = 결과를 유지하는 슬라이스
amendment-dropped = 제외되는 슬라이스
amendment-too-late = 이미 반영되어 변경 내용을 구현하지 않는 슬라이스
design_rejected = 설계 리뷰어가 통과시키지 않았습니다
design_rejected-change = 아키텍트가 고치게 하기
design_rejected-accept = 리뷰를 기각하고 설계 보기
critic-clean = 비평가가 마지막으로 읽었을 때 지적한 것이 없습니다.
critic-findings = 비평가의 마지막 지적
is-base = 베이스 설계입니다. 티켓마다 따로 설계해야 구현할 수 있습니다.
holds-tickets = 다음을 정하기 전에는 티켓을 설계할 수 없습니다
spans-repositories = 슬라이스가 여러 저장소에 걸쳐 있지만 [repositories]에 체크아웃이 없는 저장소가 있습니다.
design = 이 설계를 승인합니까?
design-and-save = 이 설계를 승인하고 저장합니까?
design-approve = 이대로 승인합니다
design-change = 설계자에게 바꾸게 합니다
design-edit = 그 파일을 직접 고칩니다
design-widen = 승인하고, 지정한 폴더에는 파일 추가를 허용합니다
frozen = 설계를 동결했습니다: { $hash }
saved = 설계를 저장했습니다: { $path }

## The audit

audit_outdated = 읽는 동안 설계가 바뀌어 결과가 예전 문서의 것입니다. 새 문서를 감사할까요?
audit-errors = 어긴 규칙
audit-readers = 발견한 독자: { $readers }명
owner-fix_now = 설계에서 고칠 것
owner-open_issue = 사용자가 정할 것
owner-before_build = 구현 전에 확인할 것
owner-after_build = 구현 뒤에 확인할 것
owner-rejected = 기각
audit-implied = 종합하면 빠진 요구사항이 있습니다:
audit-counts = 독자별 지적: { $raw }. 조정 뒤 결함: { $defects }.
audit-sound = 설계 { $hash }: 어긴 규칙도, 치명적이거나 중대한 결함도 없습니다.
audit-unsound = 설계 { $hash }: 문제가 있습니다. 감사는 아무것도 바꾸지 않았습니다.
