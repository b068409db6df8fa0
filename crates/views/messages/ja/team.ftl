qa-on-security = OWASP Top 10 についての QA の説明:
land-regression-tests = 指摘を受けて追加したテスト
