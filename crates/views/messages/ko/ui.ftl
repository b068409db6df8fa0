## `munjigi ui` in its terminal

ui-open-link = 이 링크를 여세요. { $minutes }분 안에 한 번만 쓸 수 있습니다.
ui-keys = Enter를 누르면 새 링크가 나옵니다. Ctrl-C는 서버만 멈추고, 실행은 계속됩니다.
ui-unencrypted = 이 링크는 암호화되지 않습니다. 통신을 엿볼 수 있는 사람은 코드를 보고 대신 승인할 수 있습니다. Tailscale 같은 VPN이나 SSH 터널을 통해서만 쓰세요.
ui-no-browser = 브라우저를 열 수 없으니 링크를 직접 여세요.
ui-bad-address = 주소 `{ $address }`을(를) 알아볼 수 없습니다
ui-bad-address-hint = 이 컴퓨터의 IP 주소나 이름, 또는 https://box.example.ts.net 같은 프록시 주소를 주세요
ui-port-taken = 다른 프로그램이 { $address }을(를) 쓰고 있습니다
ui-port-taken-hint = 그것이 `munjigi ui`라면 그 터미널에서 Enter를 눌러 새 링크를 받고, 아니라면 --port로 다른 포트를 고르세요
ui-cannot-listen = { $address }에서 연결을 받을 수 없습니다: { $error }
ui-cannot-listen-hint = --listen에는 이 컴퓨터의 주소를, --port에는 1023보다 큰 수를 주세요
ui-broken = 서버를 실행할 수 없습니다: { $error }

## Why the server refuses a request

ui-locked = 이 브라우저에는 새 링크가 필요합니다.
ui-new-link = `munjigi ui`의 터미널에서 Enter를 누르고, 나오는 링크를 여세요.
ui-dead-link = 이 링크는 만료되었거나 서버를 시작하기 전의 것입니다.
ui-used-twice = 링크가 두 번 쓰여서, 먼저 쓴 쪽의 접근을 끊었습니다. 본인이 아니었다면 실행에 어떤 답이 들어갔는지 확인하세요.
ui-service-worker = 다른 프로그램이 이 포트의 서비스 워커를 브라우저에 남겨 두었습니다. 그것을 지우고 모든 브라우저의 접근을 끊었습니다.
ui-foreign-host = munjigi는 이 이름으로 온 요청에 답하지 않습니다.
ui-foreign-host-hint = 본인의 이름이라면 `munjigi ui --listen`에 지정하세요.
ui-foreign-origin = munjigi는 다른 사이트의 요청을 받지 않습니다.
ui-not-found = 그런 페이지는 없습니다.
ui-not-found-hint = 실행이 삭제되었거나 저장소가 옮겨졌을 수 있습니다. 모든 실행은 수신함에 있습니다.
ui-malformed = 양식을 읽을 수 없습니다: { $why }
ui-malformed-hint = 페이지를 새로 고친 뒤 다시 시도하세요.
ui-too-large = 요청이 너무 큽니다. 양식은 { $mebibytes } MiB까지입니다.
ui-too-large-hint = 파일 수나 크기를 줄여서 첨부하세요.
ui-too-slow = 요청이 도착하는 데 너무 오래 걸렸습니다.
ui-too-many = munjigi에 열린 연결이 너무 많습니다.
ui-too-many-hint = 필요 없는 브라우저에서 닫거나, 연결을 잡고 있는 프로그램을 멈추세요.
ui-crashed = munjigi에 결함이 있습니다.
ui-crashed-hint = `munjigi ui`의 터미널에 자세한 내용이 있습니다. 제보해 주세요.

## The shell

shell-no-script = munjigi에는 JavaScript가 필요합니다.
shell-unreachable = munjigi에 연결할 수 없습니다. 실행은 계속되고, 입력한 내용도 남아 있습니다.
shell-unreachable-hint = 멈춘 것이라면 `munjigi ui`를 다시 시작하고 새 링크를 여세요.
shell-goes-on = 그러면 이 탭은 입력한 내용 그대로 이어집니다.
shell-remove-file = 이 파일 빼기

## The inbox

inbox-title = 수신함
inbox-done = 완료
inbox-empty = 아직 실행이 없습니다. 여기나 터미널에서 작업을 시작하면 이곳에 나타납니다.
inbox-nothing-waits = 기다리는 일이 없습니다.
inbox-show-all = { $count }개 모두 보기
inbox-asks-design = 설계 검토 대기
inbox-asks-land = 변경 검토 대기
inbox-asks-one = 질문 1개
inbox-asks = 질문 { $count }개

## The form that starts work

start-title = 작업 시작
start-repository = 저장소
start-repository-hint = 그곳에 체크아웃된 브랜치에서 작업을 시작합니다.
start-no-repository = munjigi가 아는 저장소가 아직 없습니다. 저장소 안에서 `munjigi ui`를 시작하거나, 그곳의 터미널에서 첫 실행을 시작하세요.
start-kind = 작업 종류
start-fix = 수정 (fix)
start-fix-hint = 작은 변경: 빌더 하나, 검사, 리뷰어 하나.
start-run = 실행 (run)
start-run-hint = 더 큰 변경: 질문과 설계를 먼저 거칩니다.
start-request = 요청
start-request-hint = 무엇이 잘못되었거나, 무엇이 달라져야 하나요?
start-attach = 파일 첨부
start-attach-hint = 요청 칸에 스크린샷을 붙여 넣어도 됩니다.
start-check = 검사 (선택)
start-check-hint = 지금은 실패하고, 고치면 통과하는 명령입니다. 프로젝트의 검사는 언제나 실행됩니다.
start-submit = 시작

## A link for another device

link-tab = 기기 추가
link-title = 다른 브라우저나 휴대폰 들이기
link-only-here = 이 링크는 이 컴퓨터나 SSH 터널에서만 됩니다. 휴대폰에서 쓰려면 `munjigi ui --listen 주소`로 시작하세요. 그러면 이 페이지에 QR 코드가 나옵니다.
link-qr-code = 링크의 QR 코드
link-another = 새 링크 만들기
