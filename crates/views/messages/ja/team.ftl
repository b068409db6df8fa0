qa-on-security = OWASP Top 10 についての QA の説明:
land-regression-tests = 指摘を受けて追加したテスト
awaits-readers = 変更は承認後にレビューします。レビューで異議が出るか文書が変わった場合だけ、もう一度確認します。
roster-design-calls = 実行全体のエージェント呼び出し: { $total } 回（差し戻し、修正、第3ラウンドがない場合）。
roster-run-calls =
    実行全体のエージェント呼び出し: スライスが 1 つなら約 { $total } 回で、1 つ増えるごとに { $per_slice } 回増えます。
    差し戻し、修正、第3ラウンドがない場合の回数です。
