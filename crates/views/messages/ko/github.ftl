hint-blocked = `--to`를 빼면 변경은 이 컴퓨터에만 남습니다
repository-renamed = { $old }의 이름이 { $new }(으)로 바뀌어 munjigi는 새 이름을 씁니다. 원격은 `git remote set-url`로 고칠 수 있습니다
goes-upstream = 풀 리퀘스트는 포크에서 { $name }(으)로 갑니다. 다른 저장소는 `gh repo set-default`로 고릅니다
base-unpushed = 브랜치를 먼저 푸시하지 않으면 풀 리퀘스트에 직접 만든 { $commits }도 들어갑니다
doctor-github = GitHub: 준비됨. 풀 리퀘스트는 { $asked }(으)로 갑니다.
doctor-github-fork = GitHub: 준비됨. 풀 리퀘스트는 { $pushed }에서 { $asked }(으)로 갑니다.
doctor-github-unready = GitHub: { $problem }.
