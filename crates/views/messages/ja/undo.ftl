## What `undo` did

run-was-undone = 取り消されました
state-undone = 取り消し済み
undo-removed = { $branch } から変更を取り除きました。{ $kept } に残っています。
undo-reverted = { $branch } でコミット { $commit } により変更を打ち消しました。
undo-unapplied = ファイルから変更を取り除きました。{ $kept } に残っています。
undo-way-back = 元に戻すには: { $command }
undo-only-here = プッシュはしておらず、Apply が行ったことも取り消していません。

## Why it could not

undo-none = ここで変更を反映または適用した実行はありません
undo-none-hint = `munjigi list` で実行を確認できます。終わっていない実行は `munjigi abort` で中止します
undo-nothing = { $run } はここに何も反映も適用もしていないため、取り消すものがありません
undo-nothing-hint = `munjigi status { $run }` で作業の場所が分かります。そのブランチを削除するか、プルリクエストを閉じてください
undo-unfinished = { $run } はまだ終わっていません
undo-unfinished-hint = 終わるのを待つか、`munjigi abort { $run }` で中止してください
undo-again = { $run } はすでに取り消されています
undo-again-hint = それより前の実行を取り消すには `munjigi list` の名前を指定してください。この変更を戻すには { $commands } を実行してください
undo-gone = { $run } の変更は { $branch } にもそのファイルにもないため、取り消すものがありません
undo-gone-hint = 別の実行を取り消すには `munjigi list` の名前を指定してください
undo-not-pulled = { $run } はリモートでマージされましたが、{ $branch } にはその変更がありません
undo-not-pulled-hint = 先に `git pull` を実行してください
undo-conflict = { $run } の取り消しは { $files } のその後の作業と競合するため、何も変更していません
undo-conflict-hint = 先にその作業を取り消すか退避するか、ファイルを自分で直してください。`munjigi diff { $run }` で変更を確認できます
