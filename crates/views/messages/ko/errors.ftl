## How an error is shown

prefix-error = 오류:
prefix-hint = 힌트:
prefix-note = 참고:

## The way out of each of the engine's and the guard's errors

hint-install = `munjigi install`을 실행하세요
hint-guard-unreadable = 바뀐 것은 없습니다. 그것을 고치거나 `munjigi doctor`를 보세요
hint-doctor = `munjigi doctor`가 가드를 고치는 방법을 알려 줍니다
hint-io = 폴더의 권한과 남은 공간을 확인하세요
hint-service = 서비스를 시작하거나 [project]의 `services`를 고치세요
hint-folders = --note "src/ docs/" 처럼 저장소 루트 기준으로 폴더를 적으세요
hint-disk = 공간을 확보하세요
hint-commit = HEAD처럼 git이 아는 이름을 쓰세요. `git fetch`로 가져와야 할 수도 있습니다
hint-git = git 2.32 이상을 설치하고 PATH에 있는지 확인하세요
hint-install-gh = GitHub CLI를 설치하고 `gh auth login`으로 로그인하세요
hint-gh = 번호와 `gh auth status`의 결과를 확인하세요
hint-gh-login = `gh auth login --hostname { $host }` 명령을 실행하세요. GH_TOKEN이나 GITHUB_TOKEN에 토큰이 있으면 그 로그인 대신 쓰입니다
hint-gh-later = 나중에 다시 시도하세요
hint-upgrade = munjigi를 업그레이드하세요
hint-log = 이 실행의 기록은 믿을 수 없습니다. 파일을 복원하거나 실행 폴더를 지우세요. 작업은 `git branch --list 'munjigi/*'`에 나오는 브랜치에 있습니다
hint-sandbox = Landlock을 켠 Linux 5.19 이상이면 쓸 수 있습니다. "auto"는 샌드박스 없이 진행합니다
hint-writable = 체크아웃, 그 git 폴더, munjigi의 폴더와 겹치지 않는 절대 경로를 주세요
hint-settings = 에이전트 프로그램이 실행할 것을 정하는 파일이니 계속하기 전에 읽어 보세요
hint-agent = 설정에 [agents.{ $name }]을(를) 정의하거나 [roles]를 고치세요
hint-checkout = 프로젝트 안에서 munjigi를 실행하세요. 필요하면 먼저 `git init`을 하세요
hint-no-commits = 먼저 프로젝트를 커밋하세요: `git add -A && git commit`
hint-detached = `git switch BRANCH`로 옮기거나 `git switch -c NAME`으로 여기서 브랜치를 만드세요
hint-bisect = `git bisect reset`으로 끝내세요
hint-busy = `git { $what } --continue`나 `git { $what } --abort`로 끝내세요
hint-identity = `git config --global`로 user.name과 user.email을 설정하세요
hint-branch-gone = `git branch { $branch } COMMIT`으로 다시 만드세요
hint-rename = 이름을 바꾸세요: `git branch -m munjigi NAME`
hint-checkout-moved = 원래 위치로 되돌리거나 [repositories]에 새 위치를 적고 `--config FILE`로 재개하세요
hint-moved = 저장소가 지금 있는 폴더로 이동하세요
hint-submodule = `git submodule update --init --recursive`를 실행하세요
hint-put-back-from = 파일을 되돌려 놓으세요. 마지막으로 읽은 내용은 { $path }에 있습니다
hint-put-back = 파일을 되돌려 놓으세요
hint-settled = 파일을 고치거나 지우세요. 지우면 처리한 제안이 다시 나옵니다
hint-start-one = `munjigi run "원하는 것"`으로 시작하세요
hint-no-runs = 여기에는 실행이 없습니다
hint-name-one = 다음 중 하나를 지정하세요: { $names }
hint-live = `munjigi status { $run }`으로 보고 `munjigi abort { $run }`으로 끝낼 수 있습니다
hint-survivors = 종료하는 중입니다. 잠시 뒤 다시 시도하세요
hint-ended = 어떻게 끝났는지는 `munjigi status { $run }`으로 볼 수 있습니다
hint-questions = 열린 질문은 `munjigi status`로 볼 수 있습니다
hint-answered = `munjigi resume`으로 계속하거나 `munjigi abort`로 끝내세요
hint-options = 다음 중 하나로 답하세요: { $options }. 하고 싶은 말은 --note 에 적습니다
hint-note = --note "하고 싶은 말"을 덧붙이세요
hint-diverged = `munjigi resume`이 마지막 체크포인트에서 이어 갑니다
hint-outdated = `munjigi resume`이 새 문서에 대해 다시 묻습니다

## The configuration

config-unknown-key = 알 수 없는 키 `{ $unknown }`
config-unknown-value = 알 수 없는 값 `{ $unknown }`
config-mend-row = 설정의 [[guard.programs]]에서 그 항목을 고치세요
config-unfit = 설정 파일들이 서로 맞지 않습니다
config-mend-line = 이 줄을 고치세요: { $line }
did-you-mean = 가장 가까운 것은 `{ $nearest }`입니다. 쓸 수 있는 것: { $known }
config-no-command-hint = 설정의 [agents.{ $name }]에 `command = ["program", "argument"]`를 추가하세요
config-no-command = 에이전트 `{ $name }`에 명령이 없습니다
config-no-agent = [roles]에 적힌 에이전트 `{ $name }`이(가) 정의되어 있지 않습니다
config-empty-check = 검사 `{ $name }`의 명령이 비어 있어 결코 실패할 수 없습니다
config-empty-check-hint = 설정의 [checks.{ $name }]을(를) 채우거나 지우세요
config-service-hint = "localhost:5432"처럼 HOST:PORT 또는 소켓 경로를 적으세요
config-service = `{ $service }`은(는) 서비스 주소가 아닙니다
config-dollars-hint = 한도를 두지 않으려면 `dollars`를 빼세요
config-dollars = 달러 예산은 0보다 커야 합니다

## Files and folders

no-current-folder = 현재 폴더를 쓸 수 없습니다: { $error }
no-current-folder-hint = 프로젝트 폴더로 이동하세요
no-own-binary = munjigi 자신의 바이너리를 찾을 수 없습니다: { $error }
no-own-binary-hint = 경로를 지정해 실행하세요
no-state-folder = 실행의 트리를 둘 폴더가 없습니다
no-state-folder-hint = HOME이나 XDG_STATE_HOME을 설정하세요
not-lasting = { $file }은(는) 다시 읽을 수 있는 파일이 아닙니다
not-lasting-hint = 먼저 설계를 파일로 저장하세요
cannot-read = { $name }을(를) 읽을 수 없습니다: { $error }
cannot-read-hint = 경로를 확인하세요
idle-pipe = 이 파이프에 쓰는 프로세스가 없습니다
too-large = { $name }이(가) { $size }보다 큽니다
too-large-hint = 의도한 파일이 맞는지 확인하세요
line-too-large = 표준 입력의 한 줄이 { $size }보다 큽니다
