hint-blocked = `--to` を付けなければ、変更はこのマシンにとどまります
repository-renamed = { $old } は { $new } に名前が変わったため、munjigi は新しい名前を使います。リモートは `git remote set-url` で直せます
goes-upstream = プルリクエストはフォークから { $name } へ送られます。別のリポジトリは `gh repo set-default` で選べます
base-unpushed = 先にブランチをプッシュしないと、プルリクエストにはあなたの { $commits } も含まれます
doctor-github = GitHub: 準備完了。プルリクエストは { $asked } へ送られます。
doctor-github-fork = GitHub: 準備完了。プルリクエストは { $pushed } から { $asked } へ送られます。
doctor-github-unready = GitHub: { $problem }。
undeliverable =
    この変更は設計に書かれた段階まで進められません:
    { $reason }直してから再試行しますか、それともこのままビルドしますか?
undeliverable-accept = このままビルドする

## レビュースレッド

act-replies = レビューへの返信
pull-threads = 返信を待っているレビュースレッド: { $threads }
threads-of-review = レビューコメント
threads-get-no-reply = レビュースレッドには返信しません。返信するには `--to push` を、端末がなければ `--post` も指定してください
replies-reply = 返信:
replies = { $url } のプルリクエスト { $number } に、これらの返信をあなたの名前で投稿しますか?
replies-approve = 投稿する
replies-stop = 投稿せずに続ける
not_green-review = { $rounds } 回返信したあとも、{ $url } に新しいレビューコメントがあります。これもビルダーに送りますか?
