hint-blocked = `--to`를 빼면 변경은 이 컴퓨터에만 남습니다
repository-renamed = { $old }의 이름이 { $new }(으)로 바뀌어 munjigi는 새 이름을 씁니다. 원격은 `git remote set-url`로 고칠 수 있습니다
goes-upstream = 풀 리퀘스트는 포크에서 { $name }(으)로 갑니다. 다른 저장소는 `gh repo set-default`로 고릅니다
base-unpushed = 브랜치를 먼저 푸시하지 않으면 풀 리퀘스트에 직접 만든 { $commits }도 들어갑니다
doctor-github = GitHub: 준비됨. 풀 리퀘스트는 { $asked }(으)로 갑니다.
doctor-github-fork = GitHub: 준비됨. 풀 리퀘스트는 { $pushed }에서 { $asked }(으)로 갑니다.
doctor-github-unready = GitHub: { $problem }.
undeliverable =
    이 변경은 설계에 적힌 단계까지 갈 수 없습니다:
    { $reason }고친 뒤 다시 시도할까요, 아니면 그래도 빌드할까요?
undeliverable-accept = 그래도 빌드합니다

## 리뷰 스레드

act-replies = 리뷰 답글
pull-threads = 답글을 기다리는 리뷰 스레드: { $threads }
threads-of-review = 리뷰 댓글
threads-get-no-reply = 리뷰 스레드에는 답글을 달지 않습니다. 답글을 달려면 `--to push`를, 터미널이 없다면 `--post`도 지정하세요
replies-reply = 답글:
replies = { $url }의 풀 리퀘스트 { $number }에 이 답글을 내 이름으로 올릴까요?
replies-approve = 올립니다
replies-stop = 올리지 않고 계속합니다
not_green-review = 답글을 { $rounds }차례 달았는데도 { $url }에 새 리뷰 댓글이 있습니다. 이것도 빌더에게 보낼까요?
