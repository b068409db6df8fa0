## Starting a run

needs-variable-hint = 設定するか、[project] の `env` から外してください
needs-file-hint = 作成するか、[project] の `copy` から外してください
needs-no-copy-hint = git に無視させるか、[project] の `copy` から外してください
fix-no-design = 修正には説明する設計がありません
fix-no-design-hint = --understand build,land を使ってください
fix-unchecked = この修正をチェックするコマンドがありません。--check を指定するか、`munjigi init` でプロジェクトのチェックを探してください
request-holds-key = 依頼に { $name } の値が含まれているため、除きました
reports-no-cost = `{ $name }` はコストを報告しないため、ドルの予算には数えられません
needs-variable = チェックに必要な { $name } が設定されていません
needs-file = チェックに必要なファイル { $file } がありません
needs-no-copy = { $file } はコミット済みなので、複写は不要です
submodules-fill = `git submodule update --init --recursive` で取得できます
submodules-empty = 次のサブモジュールは空のため、実行でも空になります: { $names }。{ $fill }
builds-on-snapshot = { $files } への変更のスナップショットの上で作業します
starts-from-commit = { $files } への変更を含めず、最後のコミットから始めます。含めるには `--uncommitted include` を使います
names-uncommitted = 依頼にある { $files } は未コミットです。その作業がないと、変更が合わないか反映できないおそれがあります
base-needs-team = ベース設計を作れるのはチームだけです
base-needs-team-hint = `--tier quick` を外してください
ticket-no-tickets-hint = `--base` を外すか、ベース設計でチケットを分けてください
ticket-no-tickets = チケットの設計にチケットは置けません
unbuildable = この設計はそのままでは実装できません
base-unbuildable-hint = 先にチケットを設計してください: munjigi design { $file }#{ $ticket }
base-unbuildable = ベース設計には実装するものがありません
design-empty-hint = 先に設計を書くか、`munjigi run "やりたいこと"` で書かせてください
design-empty = { $file } は空です
check-empty = --check が空なので、決して失敗しません
check-empty-hint = シェルのコマンドを指定するか、省いてください
bad-path = パス `{ $path }`: { $why }
bad-path-hint = リポジトリ内のファイルかフォルダーを指定してください
standard-input = 標準入力
request-empty-hint = `munjigi run "日付のパーサーを直して"` のように、やりたいことを書いてください
request-empty = 依頼が空です
base-unusable = このベース設計はそのままでは使えません
no-ticket-known = あるチケット: { $tickets }
no-ticket-hint = チケットのある設計は `munjigi design --base` で作れます
no-ticket = { $file } にチケット { $id } はありません
base-undecided = ベース設計に、先に決めるべき未解決の論点があります: { $issues }
base-undecided-hint = その文書で各論点の状態を `resolved` に、または扱いを `unrelated` にしてください
no-remote-hint = `git remote add origin URL` で追加するか、[delivery] の `remote` で指定してください
no-remote = プッシュ先のリモートがありません
checkout-unusable = { $name } のチェックアウトは使えません: { $why }
no-checkout-hint = 設定の [repositories] に追加してください: "{ $name }" = "PATH"
no-checkout = 設計のスライスは複数のリポジトリにまたがりますが、{ $name } のチェックアウトがありません
no-folder = { $path } はフォルダーではありません
no-folder-hint = そこにクローンするか、[repositories] を直してください
nothing-to-follow = 完了した実行がないため、続きにするものがありません
not-done-hint = 進行中の実行には `munjigi say` と `munjigi amend` で指示します
not-done = { $run } はまだ完了していません
not-pulled = { $run } のプルリクエストはマージ済みか閉じられていますが、{ $current } は以前のままです
not-pulled-hint = 先に `git pull` をしてください。マージされていなければ `munjigi run` で新しく始めます
follows-on-branch = { $current } にその変更がないため、続きは { $branch } で行います
pull-request-closed = プルリクエスト { $number } は閉じられています
pull-request-closed-hint = --pr を付けずに、やりたいことを書いてください
no-comments = プルリクエスト { $number } に未解決のコメントはありません
no-comments-hint = やりたいことも書いてください
branch-behind = プルリクエスト { $number } の内容をすべて持つブランチ `{ $branch }` がここにありません
branch-behind-hint = `gh pr checkout { $number }` で最新にできます
post-needs-number-hint = `munjigi review 12 --post` のように指定してください
post-needs-number = コメントを投稿できるのはプルリクエストだけです
no-difference-hint = 範囲は `main..HEAD` のように古いコミットから新しいコミットへ書きます
no-difference = レビューする差分がありません
reviews-diff = レビューの対象は `git diff { $from } { $to }` です
no-forge = プルリクエストのあるリモートがありません
no-forge-hint = `main..HEAD` のように範囲を指定してください
foreign-pull-request = そのプルリクエストは { $url } のものではありません
foreign-pull-request-hint = そのリポジトリのクローンでレビューするか、[delivery] の `remote` で指定してください
reviews-uncommitted = 未コミットの作業をレビューします。コミットを見るには範囲を指定してください
no-parent = { $commit } と比べる親コミットがここにありません
no-parent-hint = より後のコミットを指定してください。浅いクローンなら `git fetch --unshallow` をします
no-common-history = ここには両者に共通の履歴がありません
no-common-history-hint = 浅いクローンなら `git fetch --unshallow` をしてください

## Driving, answering and steering

no-signals = Ctrl-C を受け取れません: { $error }
try-again = もう一度試してください
nothing-lost = 失われたものはありません。`munjigi resume { $run }` で続けられます
answer-sent = 送りました。実行は手が空いたら回答を受け取ります。
answer-goes-on = 回答しました。実行は続きます。
answer-more-open = 回答しました。{ $id } がまだ開いています: munjigi status { $run }
answer-resume = 回答しました。続けるには: munjigi resume { $run }
abort-sent = 送りました。実行は手が空いたら終了します。
clean-nothing = 残っているツリーはありません。
clean-removed = ツリーを削除しました: { $runs }
clean-kept = 未完了の実行がまだ使っています: { $runs }
detach-failed-hint = `munjigi resume { $run }` でここで続けられます
detach-failed = バックグラウンドで続けられません: { $error }
detached =
    バックグラウンドで続けます。出力は { $path } に書かれます。
    { $status }
say-nothing = 伝える内容がありません
say-nothing-hint = 例: `munjigi say "POSIX の範囲で書いて"`
say-sent = 送りました。実行は手が空いたら受け取ります。
say-resume = 記録しました。続けるには: munjigi resume { $run }
say-now = 記録しました。作業中のエージェントに割り込んで伝えます。
say-later = 記録しました。ビルダーの次のターンに届きます。割り込むには --now を使います。
amend-ended = { $run } は終了しています
amend-ended-hint = `munjigi followup "やりたいこと"` で続きを始められます
amend-no-design-hint = 設計についての質問では `edit` と `change` を選べます。実行の状況は `munjigi status` で分かります
amend-no-design = 承認されて実装中の設計がないため、修正できません
amend-unchanged-hint = 先に { $path } を編集するか、--note で変更内容を伝えてください
amend-unchanged = 設計は承認時のままです
amend-unbuildable = 今の設計はそのままでは実装できません
amend-noted = 記録しました。進行中のステップが終わったら差分を表示します。
edit-too-early = まだ何も実装されていません
edit-too-early-hint = 実行の状況は `munjigi status` で分かります
edit-other-open = スライス { $open } のツリーが開いています
edit-other-open-hint = 先にその編集を終えてください
edit-after-question = 開いている質問に答え、スライスの実装が始まるとツリーが開きます
edit-waiting = スライスの一時停止を待っています。チェック、ほかのスライス、開いている質問が先です。
no-slices = この実行にはまだスライスがありません
no-slices-hint = 状況は `munjigi status` で分かります
which-slice = どのスライスか特定できません
no-slice = スライス `{ $name }` はありません

## Verifying and reporting

rerun-interrupted = チェックが中断されました
rerun-interrupted-hint = もう一度実行してください
report-in-the-way = { $file } はすでにあり、HTML ページではありません
report-in-the-way-hint = 別のファイルを指定してください
cannot-write = { $file } に書き込めません: { $error }
report-no-folder-hint = 存在するフォルダー内のファイルを指定してください
count-events-one = イベント 1 件
count-events = イベント { $count } 件
log-sound = { $run }: 問題なし、{ $events }
guard-sound = ガードに問題はありません。
nothing-to-verify = 検証する実行もガードもありません。
doctor-guard-sound = ガードに問題はなく、フックも応答します。
doctor-no-guard = ここにガードはありません。`munjigi install` で追加できます。
doctor-sandbox = サンドボックス: { $level }。
doctor-unconfirmed = エージェント { $name }: munjigi.toml が未確認のため起動していません。
doctor-ready = エージェント { $name }: 準備完了{ $version }。
doctor-unready = エージェント { $name }: { $error }。
doctor-old-version = 、バージョン { $version }。munjigi は { $tested } でテストされているため、更新してください
doctor-version = 、バージョン { $version }

## The guard's commands

guard-not-offered = `{ $option }` はこの質問の選択肢ではありません
guard-not-offered-hint = approve か deny で答えてください
guard-approved = そのチャットの今のターンと次のターンに限り承認しました。
guard-denied = 拒否しました。
person-only = これは本人だけができる操作ですが、このコマンドはエージェントが起動しました
person-only-hint = チャットの外の、自分のターミナルで実行してください
chat-sandbox = このチャットのサンドボックスのため、munjigi は { $dir } に書き込めません
chat-sandbox-hint = サンドボックスの外での実行を求めるか、本人にコマンドを伝えてください
guard-no-checkout-hint = ガードは git リポジトリ用です。リポジトリを指定するか `git init` を実行してください
guard-no-checkout = { $dir } は git チェックアウトのフォルダーではありません
relay-long-note = 中継するメモは { $limit } 文字までです
relay-long-note-hint = 長いメモは本人が自分のターミナルで渡せます
installed = { $root } の { $hosts } 用 { $profile } ガード:
install-left-own = あなたの { $path } はそのままにしました
install-in-force = 設定により有効: { $line }
install-verified = 確認しました。これから始まるチャットにガードが働きます。
uninstalled =
    { $root } のガードはなくなりました:
    { $changes }
fault =
    { $id }: { $problem }
      次: { $next }
fault-proposal = 何も書き換えていません。提案は { $path } にあります。
install-no-change = 変更の必要はありませんでした
install-row = { $names } { $subcommands } に必要な権限: { $needs }
perm-temporary = 一時ファイル { $path } に書き込みます
perm-opaque = 解析できません: { $why }
perm-none-waiting = 待っている呼び出しはありません。
gate-needs-person = 本人が承認
task-no-match = 一致するものはありません。
task-archived = { $folder } に保管しました。
gate-passed = { $gate } ゲートを通過しました。
gate-end-turn = ここでターンを終えてください。するとこの質問が本人に表示されます。
gate-approved = 承認しました。
gate-rejected = 却下しました。
gate-withdrawn = { $gate } ゲートの通過を取り消しました。
gate-is-passed = 通過済み
gate-is-current = 現在
gate-is-optional = 任意
gate-is-required = 必須
