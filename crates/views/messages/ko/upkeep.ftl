## `init`

init-found = { $names } 프로젝트를 찾아 { $path }을(를) 썼습니다:
init-no-home = 설정을 둘 폴더가 없습니다
init-no-home-hint = HOME이나 XDG_CONFIG_HOME을 설정하세요
init-exists = { $path }이(가) 이미 있습니다
init-exists-hint = 고쳐 쓰거나 지우고 다시 시작하세요
init-folder-hint = 폴더를 확인하세요
init-variable = 검사에 환경 변수 { $name }이(가) 필요합니까?
init-service = 검사에 { $service }의 서비스가 필요합니까?
init-copy = 무시되는 파일 { $file }을(를) 검사용으로 복사할까요? 커밋되지는 않습니다.
init-share = 에이전트도 테스트를 실행할 수 있게 그 파일을 줄까요? 모델이 내용을 볼 수 있습니다.

## `facets`

count-bytes-one = 1바이트
count-bytes = { $count }바이트
facet-left-out = { $fault }. 그래서 제외합니다. { $hint }
facet-off-unknown = [facets]의 `off`에 적힌 `{ $pattern }`은(는) `munjigi facets list`에 없습니다
facets-built-in = 내장:
facets-yours = 내 것:
facets-repository = 이 저장소의 것:
facets-left-out =
    제외됨: { $fault }
    { $hint }
facet-replaced = 대체됨
facet-off = 꺼짐
facet-no-role = 역할 없음. `roles: [builder]`로 지정할 수 있습니다
facet-every-role = 모든 역할
facet-paths = ; 대상: { $paths }
facet-on-demand = ; 필요할 때 읽음
facet-no-prompt = 역할이나 지시문 `{ $name }`이(가) 없습니다
facet-stand-ins = 실행이 각 ‹자리 표시›를 채우고 검사와 지적을 덧붙입니다. 실제로 보낸 것은 --run 으로 볼 수 있습니다.
facet-no-turn = { $run }에서 턴을 마친 `{ $name }`이(가) 없습니다
facet-no-turn-hint = 받게 될 내용을 보려면 --run 을 빼세요
facet-size = { $bytes }, { $lines }, 출처: { $ids }
facet-unknown = `{ $name }`(이)라는 내장 패싯이 없습니다
facet-ambiguous = `{ $name }`(이)라는 패싯이 여럿입니다
facet-no-home = 본인 폴더가 없습니다
facet-no-home-hint = HOME을 설정하세요
facet-ejected = 이제 { $file }이(가) { $id }을(를) 대신합니다. 되돌리려면 지우세요.
facet-exists = { $file }이(가) 이미 있습니다
facet-exists-hint = 고쳐 쓰거나 먼저 지우세요
facet-permissions-hint = 폴더의 권한을 확인하세요

## `learn`

learn-ask-rule = accept(수락), reword(고쳐 쓰기), reject(거절) 중에 입력하세요. Enter는 나중으로 미룹니다.
learn-ask-sensor = accept(수락)나 reject(거절)를 입력하세요. Enter는 나중으로 미룹니다.
learn-none = 지금은 제안이 없습니다
learn-known = `munjigi learn`에 나오는 것: { $ids }
learn-unknown = `{ $id }`(이)라는 제안이 없습니다
learn-nothing = 두 번 나온 지적이 없습니다. 한 번 나온 것은 `munjigi learn drafts`로 볼 수 있습니다.
learn-next = 아직 적용된 것은 없습니다. 다음: munjigi learn accept ID [--rule TEXT] 또는 munjigi learn reject ID
learn-type-rule = 규칙:
learn-no-drafts = 지적이나 정정이 있었던 완료된 실행이 없습니다.
learn-sensor-wordless = 센서에는 바꿀 문구가 없습니다
learn-sensor-wordless-hint = --rule 을 빼세요
learn-rule-rejected = 거절했습니다. 다시 제안하지 않으며 설계에도 알리지 않습니다.
learn-sensor-rejected = 거절했습니다. 새 사례가 생길 때만 다시 제안합니다.
learn-times = { $id }: { $count }번 나온 지적입니다.
learn-rule =
    { $heading }{ $cases }{ $roles }에게 줄 규칙:
    { $rule }
learn-finding = { $who }의 작업에 대한 지적
learn-correction = { $who }에게 한 말
learn-in-file = , 위치: { $file }
learn-empty-rule = 규칙이 비어 있습니다
learn-empty-rule-hint = 문구를 적거나 --rule 을 빼세요
learn-rule-written = 이제부터 시작하는 실행에 이 규칙이 적용됩니다. { $file }에 있으니 고치거나 지울 수 있습니다.
sensor-prose = 질문 도구 없이 질문했습니다
sensor-prose-effect = 선택지와 함께 다시 묻게 합니다
sensor-claim = 마지막 변경 뒤 테스트나 빌드 없이 끝났다고 했습니다
sensor-claim-effect = 테스트나 빌드를 실행하게 합니다
sensor-edit = 읽지 않은 파일을 바꿨습니다
sensor-edit-effect = 그런 수정을 거부합니다
sensor-offer =
    { $id }: 채팅의 에이전트가 { $count }번 { $seen }. 최근 사례:
    { $cases }실제 문제라면 센서를 차단으로 바꾸세요. 그러면 { $effect }.
sensor-by-hand = 직접 [guard.sensors]에 { $id } = "block" 을 설정하고 `munjigi install`을 실행하세요
sensor-cannot = { $name }을(를) 바꿀 수 없습니다: { $error }
sensor-blocks = 이제부터 이 센서가 차단합니다. 설정은 { $name }에 있습니다.

## `prune`

count-findings-one = 지적 1건
count-findings = 지적 { $count }건
prune-no-reason = 그것은 사유가 아닙니다
prune-no-reason-hint = 남겨 두는 이유를 짧게 적으세요
prune-kept = { $findings }을 남겼습니다. 사유는 { $file }에 있습니다.
prune-in-use = { $path }은(는) 미사용으로 보고되지 않아 지우지 않았습니다
prune-in-use-hint = 쓰이지 않는 파일이나 스킬 하나를 지정하세요. 다른 지적은 편집으로 고칩니다
prune-deleted = { $path }을(를) 지웠습니다. `--restore`로 되살릴 수 있습니다.
prune-not-in-trash = { $path }은(는) 휴지통에 없습니다
prune-trash-holds = 휴지통에 있는 것: { $paths }
prune-trash-empty = 휴지통에 { $root }의 것이 없습니다
prune-trash-empty-hint = `munjigi prune ~/.claude --restore`처럼 정리했던 폴더를 지정하세요
prune-restored = { $path }을(를) 되살렸습니다.
prune-unreported = { $path }에 대한 지적이 없습니다
prune-unreported-hint = `munjigi prune --check`에 나오는 대로 경로를 적으세요
prune-ask-folder = { $path }과(와) 그 안의 모든 것을 지울까요?
prune-ask-file = { $path }을(를) 지울까요?
prune-how = 그대로 둘 이유를 하나씩 입력하세요. Enter는 이유 없음, q는 그만두기입니다.
prune-tally = { $kept }개를 남기고 { $deleted }개를 지웠으며 { $left }는 나중으로 미뤘습니다.
prune-reasons = 사유는 { $file }에 있습니다.
prune-restore-offer = 지운 것은 `--restore [PATH]`로 되살릴 수 있습니다.
prune-why = 남겨 두는 이유는?
prune-why-again = 이유를 짧게 적거나 Enter를 누르세요.
count-instructions-one = 지시문 파일 1개
count-instructions = 지시문 파일 { $count }개
prune-or-delete = 또는 `--delete PATH`
prune-next = 힌트: 터미널에서 `{ $command }`를 실행하면 하나씩 묻습니다. 직접 정하려면 `--keep PATH --reason TEXT`{ $delete }
prune-clean = 지적 없음
prune-unsure = 미사용 의심 { $unsure }건
prune-explained = 사유를 적어 남긴 것 { $kept }건
prune-keep-file-encoding = { $file }:{ $line }: UTF-8이나 UTF-16 텍스트가 아닙니다
prune-keep-file-encoding-hint = UTF-8로 저장하세요
prune-keep-file-hint = 파일을 고치세요. 각 [[keep]]에는 `path`, `kind`, `reason`이 있어야 합니다
trash-cannot-delete = { $path }을(를) 지울 수 없습니다: { $error }
trash-cannot-restore = { $path }을(를) 되살릴 수 없습니다: { $error }
trash-no-folder = 휴지통을 둘 폴더가 없습니다
trash-linked = { $path }은(는) 링크를 통해 { $dir }에 있습니다
trash-linked-hint = 다른 폴더도 쓸 수 있으니 그곳에서 직접 지우세요
trash-exists = { $path }이(가) 다시 생겨 그대로 둡니다
trash-exists-hint = 먼저 다른 곳으로 옮기세요. 지운 것은 { $path }에 있습니다
trash-hint = 폴더들의 권한과 남은 공간을 확인하세요
prune-no-folder = { $path }은(는) 폴더가 아닙니다
prune-no-folder-hint = 저장소, 플러그인, 또는 ~/.claude 같은 에이전트 폴더를 지정하세요
prune-home = 여기는 홈 폴더이고 저장소가 아닙니다
prune-home-hint = `munjigi prune ~/.claude`처럼 폴더를 지정하세요
prune-absent = { $root }에 { $path }이(가) 없습니다
prune-absent-hint = 같은 폴더에서 `munjigi prune --check`에 나오는 대로 경로를 적으세요
