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

## Looking at a change, and trying it

type-to-look = 先に確かめるには: diff (d), try (t), try -- コマンド, open (o)
type-to-look-or-view = 先に確かめるには: diff (d), try [-- コマンド], open。全文は `view` で。
status-look-first = 先に確かめるには: munjigi diff, munjigi try [-- コマンド], munjigi open
watch-keys-to-look = c 変更の差分  t シェルで試す  o エディターで開く
watch-enter-goes-back = Enter で戻ります。
diff-none = { $run } はまだ何も変更していません
diff-spelled-out = 変更にはページャーで行を隠せる制御文字があるため、それらを文字で表して表示しました
try-preparing = ツリーを準備しています
try-shell = このシェルは変更の入った { $dir } にいます。`exit` で抜けられます。
try-cannot-start = `{ $program }` を起動できません: { $error }
try-cannot-start-hint = PATH にあるか確かめてください。シェルのコマンド行は `munjigi try -- sh -c '…'` で実行します
try-not-set-up = このツリーでは準備コマンドが失敗しました。理由はそこで自分で実行すると分かります
try-has-edits = ツリーにはあなたが編集した { $files } もあります。反映ゲートに答えると、含めるかどうかを尋ねます
try-has-late-edits = ツリーにはあなたが編集した { $files } もあります。実行は終了しているため、そこにだけ残ります
edits-found = 次の場所で { $files } を編集しています:
edits-conflict = その後に変更が進み、{ $files } には両方の内容が競合マーカー付きで入っています。先に解消してください。
edits-question = 編集内容を変更に含めますか？
