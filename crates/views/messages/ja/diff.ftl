## The land gate in the browser

land-verdict-proved = 変更前は失敗、今は成功
land-verdict-unproved = 未証明
land-verdict-weakened = 弱められています
land-fixed = 以前は失敗し、今は成功するテスト { $count } 件
land-fixed-one = 以前は失敗し、今は成功するテスト 1 件
land-more-tests = ほか { $count } 件
land-before = 変更前
land-after = 変更後
land-failed = 失敗
land-passed = 成功
land-not-run-before = この実行には記録がありません。
land-no-output = 出力はありませんでした。
land-whole-output = 出力の全体
land-weakened-patch = それらのファイルの変更点
land-notes = 判断の前に
land-finding-fix = 提案: { $fix }

## The diff

diff-title = 変更内容
diff-nothing = まだ何も書かれていません。
diff-so-far = このページを開いた時点の変更内容です。まだチェックに通っていない可能性があります。
diff-refresh = 最新の内容を表示
diff-at-gate = 実行があなたの回答を待っています。
diff-go-to-gate = 証明を見て、コメントし、回答する
diff-renamed = 名前変更
diff-no-text = 非表示
diff-mode-file = 通常のファイル
diff-mode-executable = 実行可能
diff-mode-link = シンボリックリンク
diff-mode-submodule = サブモジュール
diff-bytes = { $size } バイト
diff-binary = バイナリファイル: { $sizes }
diff-too-large = 大きすぎてここには表示できません: { $sizes }。`munjigi diff` で表示できます。
diff-empty-file = 空のファイルです。
diff-crlf = 行末は CRLF です。
diff-no-newline = 末尾に改行なし
diff-rest-of-line = この行の残り { $size } バイトを表示
diff-unfold-all = 変更のない { $count } 行を表示
diff-unfold-first = 次の { $count } 行を表示
diff-unfold-last = 前の { $count } 行を表示
diff-retry = 再試行
diff-layout = レイアウト
diff-unified = 統合
diff-split = 左右に並べる
diff-scope = 表示する内容
diff-whole = 変更の全体
diff-since = 前回見たときから
diff-since-files = 前回見た内容と { $count } 個のファイルが異なります。
diff-since-files-one = 前回見た内容と 1 個のファイルが異なります。
diff-is-news = 前回から変更あり
diff-viewed = 確認済み
diff-fold = このファイルを折りたたむ、または開く
diff-how-to-comment = 行をクリックまたはタップするとコメントできます。
diff-to-answer = 回答する
diff-keys = キー操作
diff-key-file = 次のファイル、前のファイル
diff-key-change = 次の変更、前の変更
diff-key-line = 行を選んだあと、次の行、前の行
diff-key-viewed = ファイルを確認済みにする
diff-key-layout = 統合表示と左右表示の切り替え
diff-key-comment = その行にコメントする
diff-key-approve = 承認を選ぶ。続けて Enter で送信
diff-key-send = コメントを保存、または回答を送信
diff-key-help = このヘルプ
no-such-diff = この実行にその差分はありません
no-such-diff-hint = ページを再読み込みしてください

## Comments that have not been sent

drafts-title = 未送信のコメント
drafts-never-sent = 書いたまま送信しなかったコメント
drafts-send = コメントを送信
drafts-unsent = その回答では、これらのコメントは誰にも読まれません。送信するか、先に破棄してください。
drafts-discard = 破棄して回答する
drafts-draft = 下書き
drafts-outdated = その後この行は変更されました
drafts-edit = 編集
drafts-delete = 削除
drafts-label = あなたのコメント
drafts-placeholder = ここで何を変えるべきですか? すべてのコメントに回答が付きます。
drafts-unsaved = 今のところ、このブラウザにのみ保存されています:
drafts-done = 保存
drafts-cancel = キャンセル
