qa-on-security = OWASP Top 10 についての QA の説明:
land-regression-tests = 指摘を受けて追加したテスト
awaits-readers = 変更は承認後にレビューします。レビューで異議が出るか文書が変わった場合だけ、もう一度確認します。
