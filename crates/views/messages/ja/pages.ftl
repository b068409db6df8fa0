## Questions on a page

question-heading = あなたへの質問
question-send = 回答を送る
question-approve = 承認する
question-save = 保存して続ける
question-note-optional = 付け加えること（任意）
question-edit-here = ここで自分で編集する
question-text = 本文
question-text-hint = { $path } に保存され、先へ進む前に読み直されます。
question-hand = 実行を止めて、そのマシン上の編集用フォルダを示します。
question-editing = このフォルダは munjigi が動いているマシンにあります。好きなエディタで編集してから、ここで回答してください。そのマシンでは次のコマンドでエディタが開きます:
question-answered = 「{ $question }」は別の場所で回答されました:「{ $answer }」
question-withdrawn = 実行の状況が変わったため、「{ $question }」は閉じられました。
question-land = この変更を反映しますか？
question-show-now = 現在の状態を表示

## The design on a page

design-gate = 設計ゲート
design-to-answer = この設計は承認待ちです。回答へ ↓
design-changes = 前の版からの変更
design-edited = この質問のあとでファイルが編集されました
design-edited-hint = 下の本文はもう承認できません。編集を選んで保存すると、現在のファイルについて改めて尋ねます。
design-remarks = 承認する前に
design-allows = 承認すると許可されること
design-order = スライスの順序
design-comment-on = { $part } にコメントする
design-comment-hint = どの部分へのコメントも設計者に届きます。
design-part-changed = 変更あり
design-source = 原文をそのまま表示
design-approved = 承認済み
design-none = この実行にはまだ設計がありません。

## A run's page

run-tabs = この実行のページ
run-overview = 概要
run-stages = 段階
run-history = 経過
run-newest-first = 新しい順
run-earlier = それ以前の経過
run-budget = 予算: { $used }
run-role = 役割
run-answer = { $how }「{ $label }」
run-stop = 停止
run-resume = 再開
run-say = ビルダーに伝える
run-say-hint = 次のターンで伝わり、レビュアーにも届きます。
run-say-more = その他のオプション
run-say-to = 宛先
run-say-to-all = すべてのスライス
run-say-files = スクリーンショットやログ
run-say-now = いまのターンに割り込む
run-say-send = 送信
run-abort-sure = この実行を中止しますか？再開はできません。書かれたものはブランチに残ります。
run-aborted = この実行は中止されました。巻き戻しで、その作業から新しい実行を始められます。
run-undo = 変更を取り消す
run-undo-sure = この実行の変更をブランチとファイルから取り消しますか？保管されるので、あとで戻せます。
run-rewind = 巻き戻し
run-rewind-hint = チェックポイントから新しい実行を始めます。この実行はそのまま残ります。
run-rewind-to = 開始する地点
run-rewind-note = 変えてほしいこと（任意）
run-rewind-agent = 役割を担う別のエージェント
run-rewind-same = なし（設定どおり）
run-rewind-start = 新しい実行を始める
run-rewind-sure = このチェックポイントから新しい実行を始めますか？エージェントはすぐに動き出します。

## A step's page

step-others = ほかのステップ
step-previous = 前へ
step-next = 次へ
step-cut-short = 途中で中断
step-not-recorded = 出力は、終了後にここに表示されます。
step-answer = 回答
step-gist = 出力の要点
step-prompt = プロンプト
step-transcript = やり取りの記録
step-output = 出力
step-thought = 思考
step-nothing = 出力はありません。
step-more = 続きを表示
