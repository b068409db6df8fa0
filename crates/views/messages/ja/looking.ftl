## The list of runs

list-needs-you = 要対応
list-running = 実行中
list-rest = 終了
list-asks = 質問: { $kind }
list-damaged = 破損
list-calls-one = 呼び出し 1 回
list-calls = 呼び出し { $count } 回
list-older = これより古い実行 { $count } 件は省略しました。すべて見るには `| less` を付けてください。
list-none = 実行はまだありません。`munjigi fix "やりたいこと"` で始められます。
list-name-one = 1 件だけ見るには: munjigi status RUN
list-keys = Enter 開く  j/k 選択  q 終了
