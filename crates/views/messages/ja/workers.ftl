workers-on = { $text }（ワーカー { $worker }）
workers-lost = { $key } の途中でワーカー { $worker } の応答が途絶えました
workers-lost-turn = { $key } の途中でワーカー { $worker } の応答が途絶えました。そのターンの費用はすでに発生した可能性があり、やり直すと再び費用がかかります
workers-unconfined = ワーカー { $worker } はエージェントとチェックをサンドボックスなしで実行します
workers-refs-left = この実行の ref が { $remote } に残っています（{ $why }）。`git push --prune { $remote } '{ $refs }:{ $refs }'` で削除してください
workers-hint-install = munjigi-temporal を munjigi の隣か PATH に置いてください。このマシンで作業するなら `workers.temporal` を削除してください
workers-hint-remote = `workers.remote` に、あなたとワーカーがプッシュできる非公開リポジトリを指定してください
workers-hint-choose = それでよければ [workers] に remote = "{ $name }" を設定し、そうでなければ非公開リポジトリのアドレスを指定してください
workers-hint-name = ASCII の英字、数字、`-`、`_`、`.` だけを使い、英字か数字で始めてください
workers-hint-other-name = このワーカーに別の `--name` を付けるか、実行中のワーカーの `--places` を増やしてください
workers-hint-server = サーバーが動いていること、`workers.temporal` と TEMPORAL_* 変数が正しいことを確認してください
workers-hint-start = `munjigi-temporal worker --address { $address }` でワーカーを起動してください
workers-hint-version = こことワーカーに同じ munjigi をインストールしてワーカーを再起動してください
workers-hint-remedy = { $worker } で: { $remedy }
workers-hint-mend = ワーカー側で直すか、別のワーカーが引き継ぐようにそのワーカーを止めてください
workers-doctor = ターンとチェックは { $address } のワーカー上で、ワーカー自身のエージェントを使って実行されます。
