workers-on = { $text } (워커 { $worker })
workers-lost = { $key } 도중에 워커 { $worker }의 응답이 끊겼습니다
workers-lost-turn = { $key } 도중에 워커 { $worker }의 응답이 끊겼습니다. 그 턴의 비용이 이미 들었을 수 있고, 다시 시도하면 비용이 또 듭니다
workers-unconfined = 워커 { $worker }은(는) 에이전트와 검사를 샌드박스 없이 실행합니다
workers-refs-left = 이 실행의 ref가 { $remote }에 남아 있습니다({ $why }). `git push --prune { $remote } '{ $refs }:{ $refs }'`로 지우세요
workers-hint-install = munjigi-temporal을 munjigi 옆이나 PATH에 두세요. 이 컴퓨터에서 작업하려면 `workers.temporal`을 지우세요
workers-hint-remote = `workers.remote`에 본인과 워커가 푸시할 수 있는 비공개 저장소를 지정하세요
workers-hint-choose = 그래도 괜찮다면 [workers] 아래에 remote = "{ $name }"을(를) 설정하고, 아니면 비공개 저장소의 주소를 지정하세요
workers-hint-name = ASCII 문자, 숫자, `-`, `_`, `.`만 쓰고 문자나 숫자로 시작하세요
workers-hint-other-name = 이 워커에 다른 `--name`을 주거나, 실행 중인 워커의 `--places`를 늘리세요
workers-hint-server = 서버가 실행 중인지, `workers.temporal`과 TEMPORAL_* 변수가 맞는지 확인하세요
workers-hint-start = `munjigi-temporal worker --address { $address }`로 워커를 시작하세요
workers-hint-version = 여기와 워커에 같은 munjigi를 설치하고 워커를 다시 시작하세요
workers-hint-remedy = { $worker }에서: { $remedy }
workers-hint-mend = 워커에서 문제를 고치거나, 다른 워커가 맡도록 그 워커를 멈추세요
workers-doctor = 턴과 검사는 { $address }의 워커에서 워커 자신의 에이전트로 실행됩니다.
