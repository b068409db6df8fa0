## Scopes, parallel tasks, lessons, handoffs and verification

never-written = どの承認があっても { $kind } タスクは { $path } を書けません
never-written-remedy = 範囲から外してください。秘密ファイルは本人が書き、それ以外には別の種類のタスクが必要です
which-task = どのタスクか分かりません。進行中のタスク: { $names }
which-task-remedy = --task で一つ指定してください
status-parallel = ほかのタスクも進行中のため、`task` と `gate` の各コマンドに `--task { $name }` を付けてください。
gate-lessons =
    今後のタスクに次の教訓が示されます:
    { $lessons }
handed-off = munjigi: handoff.md を書きました。次のチャットはこのプロンプトで始めてください:
restart-prompt = handoff.md とそこに書かれたファイルを読んで、現在の状況と最初にやることを教えてください。
restart-prompt-task = タスク「{ $title }」は { $gate } ゲートにあります。`munjigi task status --task { $name }` で確認してください。
status-verification = 表にコマンドごとの行を作り、期待する結果を書いてください。実際の結果と終了コードは munjigi が見たとおりに埋めます。Codex ではコマンドの末尾に `; echo exit=$?` を付けてください。
verification-columns = コマンド | 期待する結果 | 実際の結果 | 終了コード
verification-empty = verification.md にコマンドがなく、munjigi もこのゲートでチェックの実行を見ていません
verification-empty-remedy = ガードのあるチャットで作業を確かめるコマンドを実行し、表に書いてください
verification-unseen = munjigi はこのゲートで `{ $command }` の実行を見ていません
verification-unseen-remedy = verification.md に書いたとおりに実行するか、その行を削除してください
verification-no-exit-code = munjigi は `{ $command }` の終了コードを受け取っていません
verification-no-exit-code-remedy = 末尾に `; echo exit=$?` を付けて、フォアグラウンドでもう一度実行してください
verification-unexpected = verification.md に `{ $command }` の期待する結果がありません
verification-unexpected-remedy = 行と実際の結果は munjigi が書きました。2 列目を埋めてください

## Templates, each as `title: section / section`

headings-intake = 概要: 依頼の原文 / 与えられた制約
headings-grill = 意図: 質問と回答 / 望むこととその理由 / 望まないこと / 未解決の点
headings-research = 調査: プロジェクトの現在の動作 / 分かったことと出典 / まだ不明なこと
headings-compound_lookup = 以前の教訓: 検索した内容 / 当てはまる教訓 / 当てはまらない教訓
headings-architecture_orientation = 技術の選択: 選択肢 / それぞれの長所と短所 / 本人が決めること
headings-prd = 要件定義: 課題 / 要件 / 対象外 / 成功の確かめ方
headings-issues = 課題: 作業の単位 / 順序 / それぞれの完了条件
headings-module_structure = モジュール構成: モジュールと役割 / 依存関係
headings-proposal = 提案: 現在のルール / 変更内容 / 理由とリスク
headings-writing_plan = 実装計画: 手順 / 変更するファイル / テスト / リスク
headings-plan_review = 計画レビュー: 確認したこと / 指摘 / 結論
headings-folder_skeleton = フォルダー構成: 作るフォルダー / それぞれに入るもの
headings-implementation = 実装の範囲: 書くファイル / ほかに必要な操作 / 触れないもの
headings-work = 作業記録: 変更したこと / 計画との違い
headings-verification = 検証: 確認していないこと / 残るリスク
headings-acceptance = 受け入れ: できたもの / 試し方 / 残っていること
headings-compound_capture = 教訓: 学んだこと / 当てはまる場面 / 提案するルール
headings-archive = まとめ: 結果 / 決定事項 / 最初に読むもの
headings-handoff = 引き継ぎ: 現在の状況 / 決定事項 / 残りの作業 / リスク / 読むファイル
