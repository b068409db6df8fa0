hint-blocked = `--to` を付けなければ、変更はこのマシンにとどまります
repository-renamed = { $old } は { $new } に名前が変わったため、munjigi は新しい名前を使います。リモートは `git remote set-url` で直せます
goes-upstream = プルリクエストはフォークから { $name } へ送られます。別のリポジトリは `gh repo set-default` で選べます
base-unpushed = 先にブランチをプッシュしないと、プルリクエストにはあなたの { $commits } も含まれます
doctor-github = GitHub: 準備完了。プルリクエストは { $asked } へ送られます。
doctor-github-fork = GitHub: 準備完了。プルリクエストは { $pushed } から { $asked } へ送られます。
doctor-github-unready = GitHub: { $problem }。
