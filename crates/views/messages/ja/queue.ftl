strangers-text = この実行には書き込み権限のない { $author } の文章が含まれるため、どのゲートも事前承認されません。
budget-night = キューは今夜 { $spent } を使いました。予算は { $limit } です。失われたものはありません。

## How things stand

reached-commit = 反映済み
reached-branch = ブランチ上
reached-push = プッシュ済み
reached-pull-request = プルリクエスト
reached-merge = マージ済み
list-parked = { $time } まで上限待ち
queue-pull-request = プルリクエスト作成済み
queue-done = 完了
queue-aborted = 中止
queue-waiting = 要対応
queue-held = 保留
queue-running = 実行中
queue-queued = 待機中
queue-count = { $what } { $count } 件
queue-totals = キュー: { $counts } ({ $spent })
queue-budget = { $since } からの予算: { $used }
queue-used-up = 今夜の予算を使い切りました。続けるには、実行の質問、--budget、または [limits.night] で予算を上げてください。
queue-not-running = キューは動いていません。続けるには: munjigi queue run
queue-empty = キューは空です。`munjigi queue add "やりたいこと"` で追加するか、issue にラベルを付けてください。

## Why an entry is held

queue-written-by = 書き込み権限のない { $login } が書いた issue です。読んだうえで、すべてのゲートを確認しながら実行するには: { $add }
queue-labelled-by = 書き込み権限のない { $login } がラベルを付けました。読んだうえでラベルを付け直すか、次を実行してください: { $add }
queue-edited = ラベルが付いた後に編集されました。読んだうえでラベルを付け直すか、次を実行してください: { $add }
queue-withdrawn = issue が閉じられたか、ラベルが外されました。`munjigi resume { $run }` で続けるか、`munjigi abort { $run }` で中止してください。

## The commands

queue-added = { $id } をキューに追加しました。開始するには: munjigi queue run
queue-added-running = { $id } をキューに追加しました。キューは実行中で、順番が来ると開始します。
queue-removed = { $id } をキューから外しました。
queue-removed-with-run = { $id } をキューから外しました。実行は残っています。中止するには: munjigi abort { $id }
queue-approve = これらの issue の { $gates } を事前に承認しますか? 承認しない場合、各実行は最初のゲートで待ちます。
queue-unapproved = 各実行は最初のゲートで待ちます。`--approve { $gates }` を付けると先へ進みます
queue-unconfirmed = { $path } が未確認のため、各実行はまずその確認を待ちます
queue-cannot-look = issue を読めないため、後でもう一度試します: { $why }
queue-already-running = このリポジトリのキューはすでに実行中です
queue-already-running-hint = 追加した作業はそのキューが引き受けます。状況は `munjigi queue list` で確認できます
queue-no-entry = キューに `{ $name }` という項目はありません
queue-no-entry-hint = ID は `munjigi queue list` で確認できます
queue-which-entry = 該当する項目が複数あります
queue-which-entry-hint = 次のいずれかを指定してください: { $ids }
queue-no-label = リポジトリに `{ $label }` というラベルはありません
queue-no-label-hint = ラベルは `gh label list` で確認でき、`gh label create` で作成できます
queue-issue-closed = issue { $number } は閉じられています
queue-issue-closed-hint = `gh issue reopen { $number }` で開き直してください
queue-issue-has-run = { $run } がすでに issue { $number } に取り組んでいます
queue-issue-has-run-hint = `munjigi status { $run }` を確認するか、先にその実行を中止してください
queue-no-progress = { $run } を何度か再開しましたが、先へ進みませんでした
queue-no-progress-hint = 理由は `munjigi resume { $run }` で確認できます
queue-damaged-hint = ファイルを直すか、記録を失ってもよければ削除してください。実行そのものには影響しません
queue-awaits-place = キューの別の実行が作業中のため、順番を待ちます
