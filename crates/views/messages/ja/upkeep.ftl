## `init`

init-found = { $names } を見つけ、{ $path } を書きました:
init-no-home = 設定を置くフォルダーがありません
init-no-home-hint = HOME か XDG_CONFIG_HOME を設定してください
init-exists = { $path } はすでにあります
init-exists-hint = 編集するか、削除してやり直してください
init-folder-hint = フォルダーを確認してください
init-variable = チェックに環境変数 { $name } は必要ですか？
init-service = チェックに { $service } のサービスは必要ですか？
init-copy = 無視されているファイル { $file } をチェック用に複写しますか？コミットはされません。
init-share = エージェントもテストを実行できるよう、それを渡しますか？モデルが内容を見る可能性があります。

## `facets`

count-bytes-one = 1 バイト
count-bytes = { $count } バイト
facet-left-out = { $fault }。そのため除きます。{ $hint }
facet-off-unknown = [facets] の `off` にある `{ $pattern }` は `munjigi facets list` にありません
facets-built-in = 組み込み:
facets-yours = あなたのもの:
facets-repository = このリポジトリのもの:
facets-left-out =
    除外: { $fault }
    { $hint }
facet-replaced = 置き換え済み
facet-off = 無効
facet-no-role = 役割なし。`roles: [builder]` で指定できます
facet-every-role = すべての役割
facet-paths = ; 対象: { $paths }
facet-on-demand = ; 必要なときに読む
facet-no-prompt = 役割や指示 `{ $name }` はありません
facet-stand-ins = 実行が各 ‹仮の値› を埋め、チェックと指摘を加えます。実際に送ったものは --run で見られます。
facet-no-turn = { $run } でターンを終えた `{ $name }` はいません
facet-no-turn-hint = 渡される内容を見るには --run を外してください
facet-size = { $bytes }、{ $lines }、構成: { $ids }
facet-unknown = `{ $name }` という組み込みのファセットはありません
facet-ambiguous = `{ $name }` というファセットが複数あります
facet-no-home = あなた用のフォルダーがありません
facet-no-home-hint = HOME を設定してください
facet-ejected = 今後は { $file } が { $id } の代わりになります。戻すには削除してください。
facet-exists = { $file } はすでにあります
facet-exists-hint = 編集するか、先に削除してください
facet-permissions-hint = フォルダーの権限を確認してください

## `learn`

learn-ask-rule = accept（採用）、reword（書き直し）、reject（却下）のどれかを入力してください。Enter で後回しにします。
learn-ask-sensor = accept（採用）か reject（却下）を入力してください。Enter で後回しにします。
learn-none = 今は提案がありません
learn-known = `munjigi learn` に出るもの: { $ids }
learn-unknown = `{ $id }` という提案はありません
learn-nothing = 二度出た指摘はありません。一度出たものは `munjigi learn drafts` で見られます。
learn-next = まだどれも有効ではありません。次: munjigi learn accept ID [--rule TEXT] または munjigi learn reject ID
learn-type-rule = ルール:
learn-no-drafts = 指摘や訂正のあった完了済みの実行はありません。
learn-sensor-wordless = センサーには変える文言がありません
learn-sensor-wordless-hint = --rule を外してください
learn-rule-rejected = 却下しました。再提案はせず、設計にも伝えません。
learn-sensor-rejected = 却下しました。新しい事例が出たときだけ再提案します。
learn-times = { $id }: これは { $count } 回出ています。
learn-rule =
    { $heading }{ $cases }{ $roles }向けのルール:
    { $rule }
learn-finding = { $who }の作業への指摘
learn-correction = { $who }への指示
learn-in-file = 、場所: { $file }
learn-empty-rule = ルールが空です
learn-empty-rule-hint = 文言を書くか、--rule を外してください
learn-rule-written = これから始まる実行にこのルールが適用されます。{ $file } にあり、編集も削除もできます。
sensor-prose = 質問ツールを使わずに質問しました
sensor-prose-effect = 選択肢付きで尋ね直させます
sensor-claim = 最後の変更後にテストもビルドもせず完了と言いました
sensor-claim-effect = テストかビルドを実行させます
sensor-edit = 読んでいないファイルを変更しました
sensor-edit-effect = そうした編集を拒否します
sensor-offer =
    { $id }: チャットのエージェントが { $count } 回、{ $seen }。最近の例:
    { $cases }本当に問題なら、センサーをブロックにしてください。すると{ $effect }。
sensor-by-hand = 自分で [guard.sensors] に { $id } = "block" を設定し、`munjigi install` を実行してください
sensor-cannot = { $name } を変更できません: { $error }
sensor-blocks = 今後このセンサーはブロックします。設定は { $name } にあります。

## `prune`

count-findings-one = 指摘 1 件
count-findings = 指摘 { $count } 件
prune-no-reason = それは理由になっていません
prune-no-reason-hint = 残す理由を短く書いてください
prune-kept = { $findings }を残しました。理由は { $file } にあります。
prune-in-use = { $path } は未使用と報告されていないため、削除していません
prune-in-use-hint = 未使用のファイルかスキルを一つ指定してください。ほかの指摘は編集で直します
prune-deleted = { $path } を削除しました。`--restore` で戻せます。
prune-not-in-trash = { $path } はごみ箱にありません
prune-trash-holds = ごみ箱にあるもの: { $paths }
prune-trash-empty = ごみ箱に { $root } のものはありません
prune-trash-empty-hint = `munjigi prune ~/.claude --restore` のように、整理したフォルダーを指定してください
prune-restored = { $path } を戻しました。
prune-unreported = { $path } についての指摘はありません
prune-unreported-hint = `munjigi prune --check` に出るとおりのパスを指定してください
prune-ask-folder = { $path } とその中身をすべて削除しますか？
prune-ask-file = { $path } を削除しますか？
prune-how = そのまま残す理由をそれぞれ入力してください。Enter は理由なし、q で終了です。
prune-tally = { $kept } 件を残し、{ $deleted } 件を削除し、{ $left }を後回しにしました。
prune-reasons = 理由は { $file } にあります。
prune-restore-offer = 削除したものは `--restore [PATH]` で戻せます。
prune-why = 残す理由は？
prune-why-again = 理由を短く書くか、Enter を押してください。
count-instructions-one = 指示ファイル 1 件
count-instructions = 指示ファイル { $count } 件
prune-or-delete = または `--delete PATH`
prune-next = ヒント: ターミナルで `{ $command }` を実行すると一つずつ尋ねます。直接決めるには `--keep PATH --reason TEXT`{ $delete }
prune-clean = 指摘なし
prune-unsure = 未使用の疑い { $unsure } 件
prune-explained = 理由付きで残したもの { $kept } 件
prune-keep-file-encoding = { $file }:{ $line }: UTF-8 または UTF-16 のテキストではありません
prune-keep-file-encoding-hint = UTF-8 で保存してください
prune-keep-file-hint = 直してください。各 [[keep]] には `path`、`kind`、`reason` が必要です
trash-cannot-delete = { $path } を削除できません: { $error }
trash-cannot-restore = { $path } を戻せません: { $error }
trash-no-folder = ごみ箱を置くフォルダーがありません
trash-linked = { $path } はリンク経由で { $dir } にあります
trash-linked-hint = ほかのフォルダーも使っているかもしれないため、そこで自分で削除してください
trash-exists = { $path } がまたあるため、そのままにします
trash-exists-hint = 先にほかへ移してください。削除したものは { $path } にあります
trash-hint = 各フォルダーの権限と空き容量を確認してください
prune-no-folder = { $path } はフォルダーではありません
prune-no-folder-hint = リポジトリ、プラグイン、または ~/.claude などのエージェントのフォルダーを指定してください
prune-home = ここはホームフォルダーで、リポジトリではありません
prune-home-hint = `munjigi prune ~/.claude` のようにフォルダーを指定してください
prune-absent = { $root } に { $path } はありません
prune-absent-hint = 同じフォルダーで `munjigi prune --check` に出るとおりのパスを指定してください
