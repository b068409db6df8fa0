## `munjigi ui` in its terminal

ui-open-link = このリンクを開いてください。{ $minutes } 分以内に一度だけ使えます。
ui-keys = Enter で新しいリンクを表示します。Ctrl-C はサーバーだけを止め、実行は続きます。
ui-unencrypted = このリンクは暗号化されていません。通信を読める人は、コードを見たり、代わりに承認したりできます。Tailscale などの VPN か SSH トンネル経由でのみ使ってください。
ui-no-browser = ブラウザーを開けなかったので、リンクをご自分で開いてください。
ui-bad-address = アドレス `{ $address }` を解釈できません
ui-bad-address-hint = このマシンの IP アドレスか名前、または https://box.example.ts.net のようなプロキシのアドレスを指定してください
ui-port-taken = 別のプログラムが { $address } を使っています
ui-port-taken-hint = それが `munjigi ui` なら、そのターミナルで Enter を押すと新しいリンクが出ます。そうでなければ --port で別のポートを選んでください
ui-cannot-listen = { $address } で待ち受けできません: { $error }
ui-cannot-listen-hint = --listen にはこのマシンのアドレスを、--port には 1023 より大きい数を指定してください
ui-broken = サーバーを実行できません: { $error }

## Why the server refuses a request

ui-locked = このブラウザーには新しいリンクが必要です。
ui-new-link = `munjigi ui` のターミナルで Enter を押し、表示されたリンクを開いてください。
ui-dead-link = このリンクは期限切れか、サーバーを起動する前のものです。
ui-used-twice = リンクが二度使われたため、先に使った側を締め出しました。心当たりがなければ、実行にどんな回答が入ったか確認してください。
ui-service-worker = 別のプログラムがこのポートの Service Worker をブラウザーに残していました。それを削除し、すべてのブラウザーを締め出しました。
ui-foreign-host = munjigi はこの名前への要求には応えません。
ui-foreign-host-hint = ご自分の名前なら、`munjigi ui --listen` に指定してください。
ui-foreign-origin = munjigi は他のサイトからの要求を受け付けません。
ui-not-found = そのページはありません。
ui-not-found-hint = 実行が削除されたか、リポジトリが移動した可能性があります。すべての実行は受信箱にあります。
ui-malformed = フォームを読み取れません: { $why }
ui-malformed-hint = ページを再読み込みして、もう一度試してください。
ui-too-large = 要求が大きすぎます。フォームは { $mebibytes } MiB までです。
ui-too-large-hint = 添付ファイルの数か大きさを減らしてください。
ui-too-slow = 要求が届くまでに時間がかかりすぎました。
ui-too-many = munjigi への接続が多すぎます。
ui-too-many-hint = 不要なブラウザーで閉じるか、接続を占有しているプログラムを止めてください。
ui-crashed = munjigi に不具合があります。
ui-crashed-hint = `munjigi ui` のターミナルに詳細があります。報告してください。

## The shell

shell-no-script = munjigi には JavaScript が必要です。
shell-unreachable = munjigi に接続できません。実行は続いており、入力した内容も残っています。
shell-unreachable-hint = 止まっている場合は、`munjigi ui` をもう一度起動して新しいリンクを開いてください。
shell-goes-on = このタブは、入力した内容のまま自動的に再開します。
shell-remove-file = このファイルを外す

## The inbox

inbox-title = 受信箱
inbox-done = 完了
inbox-empty = 実行はまだありません。ここかターミナルで作業を始めると、ここに表示されます。
inbox-nothing-waits = 対応を待っているものはありません。
inbox-show-all = { $count } 件すべてを表示
inbox-asks-design = 設計のレビュー待ち
inbox-asks-land = 変更のレビュー待ち
inbox-asks-one = 質問 1 件
inbox-asks = 質問 { $count } 件

## The form that starts work

start-title = 作業を開始
start-repository = リポジトリ
start-repository-hint = そこでチェックアウトされているブランチから作業を始めます。
start-no-repository = munjigi が知っているリポジトリはまだありません。リポジトリの中で `munjigi ui` を起動するか、そこのターミナルで最初の実行を始めてください。
start-kind = 作業の種類
start-fix = 修正 (fix)
start-fix-hint = 小さな変更: ビルダー 1 人、チェック、レビュアー 1 人。
start-run = 実行 (run)
start-run-hint = 大きめの変更: 先に質問と設計を行います。
start-request = 依頼
start-request-hint = 何が問題ですか。何を変えたいですか。
start-attach = ファイルを添付
start-attach-hint = 依頼の欄にスクリーンショットを貼り付けることもできます。
start-check = チェック (任意)
start-check-hint = 今は失敗し、直れば成功するコマンドです。プロジェクト自身のチェックは常に実行されます。
start-submit = 開始

## A link for another device

link-tab = 端末を追加
link-title = 別のブラウザーやスマートフォンを追加
link-only-here = このリンクは、このマシンか SSH トンネル経由でのみ使えます。スマートフォンで使うには `munjigi ui --listen アドレス` で起動してください。このページに QR コードが表示されます。
link-qr-code = リンクの QR コード
link-another = 別のリンクを作る
