## Answers from the browser

answered-browser = ブラウザでのあなたの回答:
receipt-by-browser = ブラウザで
stale-answer = このページが表示していた内容が変わったため、回答は受け付けられませんでした
stale-answer-hint = 違いを読んでから、もう一度回答してください
comments-too-many = 1 回の回答に付けられるコメントは { $limit } 件までですが、{ $count } 件あります
comments-too-many-hint = 同じ内容のものをまとめるか、一部を次の回に回してください
comments-too-long = { $number } 番目のコメントが { $limit } 文字を超えています
comments-too-long-hint = 短くするか、残りをメモに書いてください
comments-empty = { $number } 番目のコメントが空です
comments-empty-hint = 内容を書くか、削除してください
comments-not-sent-back = この選択肢は何も差し戻さないため、コメントは誰にも読まれません
comments-not-sent-back-hint = コメントを付けて差し戻すか、先にコメントを削除してください
comments-no-place = { $number } 番目のコメントの場所 { $place } は、この質問にはありません
comments-no-place-hint = 削除して、正しい場所に書き直してください

## Comments on lines, and their replies

count-gate-comments = コメント { $count } 件
count-gate-comments-one = コメント 1 件
rejection-unanswered = コメント { $ids } に返信がありません
label-go-unanswered = その返信なしで進める
thread-replied = コメント { $comment } への返信: { $text }
threads = あなたのコメント
threads-need-reading = コメントへの返信があるため、--approve はこのゲートに回答しません。
thread-old-line = { $place } (変更前)
thread-reply-changed = 変更したという返信:
thread-reply-unchanged = 変更しないという返信:
thread-no-reply = 返信はなく、あなたはそのまま進めることを選びました。
thread-changed-here = munjigi がその場所で確認した変更:
thread-changed-elsewhere = munjigi の確認では、その場所は変わらず、ファイルの別の場所だけが変わっています。
thread-unchanged = munjigi の確認では、そのファイルは変わっていません。
thread-unchanged-despite-reply = しかし munjigi の確認では、そのファイルは変わっていません。
thread-file-gone = munjigi の確認では、そのファイルはなくなっています。
thread-not-compared = munjigi はその場所を、あなたが見た内容と比較できませんでした。

## What is no longer as a page showed it

stale-title = その後に変わったこと
stale-answered = この質問にはすでに回答しています ({ $how })。
stale-asked-again = その後、実行はもう一度尋ねています。
stale-spoken = 実行がまだ取り込んでいない指示があります。取り込んだ後でもう一度尋ねます。
stale-change = 現在の変更は、あなたが見たものと次の点が違います:
stale-design = 現在の文面は、あなたが見たものと次の点が違います:
stale-branch = 変更を検証した後で { $branch } が { $tip } に進みました。承認するとその上でもう一度検証し、差分か証拠が変わったときだけ再び尋ねます。ブランチに加わった内容:
stale-edited = `munjigi try` のツリーを編集しています。この変更には含まれないため、回答の後で加えるかどうかを尋ねます:
stale-cut = 残りは表示しません。
