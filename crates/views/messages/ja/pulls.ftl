step-await-pull = GitHub 待ち
status-awaits-pull = GitHub を待っています: { $url }
pull-awaiting = { $url } のチェックを待っています
pull-passes = GitHub で成功: { $jobs }
pull-fails = GitHub で失敗: { $jobs }
pull-thrown-out = マージキューから外されました。そこで失敗したチェック: { $jobs }
pull-fails-on-base = ベースブランチでも失敗しているため、そのままにします: { $jobs }
pull-repairing = ログをビルダーに渡します（修正 { $count }/{ $limit }）
pull-behind = ベースブランチが { $commit } に進んだため、その上で変更を改めて検証します
pull-merged = プルリクエストがマージされました
pull-still-queued = { $url } をマージキューから外すよう GitHub に伝えられなかったため、そのままマージされる可能性があります
pull-merged-without = 最新のコミットを含まずにマージされました。そのコミットは { $branch } に残っています
act-enqueue = マージキューへの追加
enqueue = { $url } を { $commit } の時点で { $into } のマージキューに追加しますか？
merge-failing = ここでもベースブランチでも失敗中（事前承認の対象外）
land-on-pull-request = 上記はコミット追加後の変更全体です。{ $url } にコミットを追加しますか？
land-failed-jobs = このコミットの前に GitHub で失敗したチェック
land-edited-ci = 変更された CI の設定（事前承認の対象外）
land-takes-in = 他の人がプッシュしたコミット（事前承認の対象外）
label-add-commit = コミットを追加する
not_green-limit = ビルダーへの差し戻しが上限（{ $limit }回）に達しました。
not_green-unchanged = ビルダーはログを読みましたが、何も変更しませんでした。
not_green-failing =
    { $url } で次のチェックが失敗しています: { $jobs }
    { $output }{ $how }
    { $said }どうしますか？
not_green-unfinished =
    { $url } の次のチェックは、キャンセルされたか、開始できなかったか、承認を待っているか、時間内に終わりませんでした: { $jobs }
    どうしますか？
not_green-pushed =
    他の人が { $url } に { $commit } をプッシュしました。munjigi はこれをチェックしていません。
    { $files }どうしますか？
not_green-behind = ベースブランチが動き続けているため、{ $url } は { $times } 回遅れました。どうしますか？
not_green-held =
    munjigi は { $url } をこれ以上進められません:
    { $reason }どうしますか？
not_green-retry = プルリクエストをもう一度確認する
not_green-include = そのコミットを取り込み、変更全体を改めてチェックしレビューする
not_green-accept = 成功していないまま、GitHub が許す範囲で進める
not_green-stop = プルリクエストをそのままにする
status-fails-on-base = ベースブランチと同様に GitHub で失敗中: { $jobs }
nothing-to-wait-for = --wait にはプルリクエストが必要ですが、この実行はその手前で止まります
nothing-to-wait-for-hint = `--to pr` か `--to merge` を指定するか、`--wait` を外してください
