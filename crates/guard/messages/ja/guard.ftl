## Questions. The reply that one names must be among those that `short_answer` takes for a yes.

gate-still-waits = munjigi: 「はい」とも「いいえ」とも受け取れなかったため、{ $gate } ゲートは回答を待っています。「はい」か「いいえ」だけで返信してください。
broken = munjigi のガードが動作できませんでした: { $why }。自分のターミナルで `munjigi doctor` を実行すると直し方が分かり、`munjigi uninstall` で取り除けます。
status-no-task = ここではすべての変更が munjigi のゲートを通りますが、開いているタスクがありません。`munjigi task open "タイトル" --type product_feature` で開いてください（または product_bugfix。一覧は `munjigi task open --help`）。
content-code = コード
content-tests = テスト
content-fixtures = フィクスチャ
grant-opaque = munjigi が解析できないものを実行する
grant-content = { $path } に{ $content }を書く
call-in-folder = （場所: { $folder }）
stopped-call =
    munjigi がこの呼び出しを止めました{ $place }:
    { $call }次のことにあなたの承認が必要です:
    { $grants }
relay-cut = 質問はここで切れています。先に `munjigi status` で残りを読んでください。
relay-note =
    あなたの言葉として添えられるメモ:
    { $note }
relay =
    munjigi: エージェントが { $kind } の質問 { $id } にあなたの代わりに答えようとしています。
    { $question }
    あなたの回答がこれで正しいか確認してください: { $option } ({ $label })
    { $note }
ask-about-call = { $call }「はい」と返信すると、これだけを 1 ターンの間許可します。または自分のターミナルで: munjigi answer { $id } approve
call-still-waits = munjigi: 「はい」とも「いいえ」とも受け取れなかったため、止めた呼び出しは回答を待っています。「はい」か「いいえ」だけで返信してください。
commit-holds = 変更されたファイル:
commit-holds-more = ほか { $more } 件
gate-question = munjigi が「{ $title }」の { $gate } ゲートの承認を求めています。
gate-rests-on = 現在の内容の { $path } に基づきます。
gate-allows-nothing = プロジェクトへの変更は許可しません。
gate-allows =
    次のことだけを許可します:
    { $grants }
gate-reason = 示された理由: { $reason }
ask-about-gate = 「はい」と返信すると承認します。または自分のターミナルで: munjigi gate approve
status = { $kind } タスク「{ $title }」は { $gate } ゲートにあります: { $purpose }。
status-lapsed = { $path } が変わったため、{ $lapsed } 以降のゲートを通り直す必要があります。
status-approved = 承認済み: { $grants }。
status-waits = 本人の回答を待っています。`munjigi gate submit` でもう一度尋ねられます。
status-write = { $folder }/{ $file } を埋めてから `munjigi gate submit` を実行してください。
status-submit = その後 `munjigi gate submit` を実行してください。
status-optional = `munjigi gate open GATE` で先に通れる任意のゲート: { $gates }。
no-question-remedy = 一覧は `munjigi perm pending` で見られます。質問は次のメッセージで閉じます
no-question = `{ $id }` という開いている質問はありません
unconfirmed = このコマンドはエージェントが起動したもので、本人はこの回答を確認していません
unconfirmed-remedy = エージェントは、ガードが確認できるよう `munjigi answer` を単独で隠さずに実行します。本人はチャットの外の自分のターミナルで実行できます
ask-in-prompt =
    munjigi: 次のことにあなたの承認が必要です
    { $grants }

## Tasks and gates

gate-approved = munjigi: { $gate } ゲートを承認しました。
gate-rejected = munjigi: { $gate } ゲートを却下しました。
gate-lapsed = munjigi: その質問はもう有効ではないため、何も承認していません。
task-active = タスク「{ $title }」がまだ進行中です
task-active-remedy = 終わらせるか、本人が `munjigi task close` を実行してください。本人の承認があれば --parallel で別のタスクを並行して開けます
task-untitled = タスクにタイトルがありません
task-untitled-remedy = 短いタイトルを付けてください
gate-absent = { $kind } タスクは { $gate } を通りません
gate-absent-remedy = ゲートは `munjigi gate list` で分かります
gate-too-early = { $missing } を通過するまで { $gate } は開けません
no-gate-waits-remedy = エージェントが `munjigi gate submit` で尋ね、文書が変わればもう一度尋ねます
no-gate-waits = 回答を待っているゲートはありません
gate-not-passed = { $gate } はまだ通過していません
gate-not-passed-remedy = `munjigi gate list` を見てください
no-task = 開いているタスクがありません
not-strict-remedy = `munjigi install --profile strict` で切り替えられます
not-strict = タスクとゲートは strict プロファイルの機能です
no-document-remedy = 見出しの下に内容を書いてください: { $purpose }
no-document = { $gate } ゲートには { $path } が必要ですが、まだ内容がありません
or = または
outside-folder = { $path } はフォルダーです
outside-no-reason = { $path } はどのモジュールにもありません
outside-rules = { $path } にはルールが入っています
outside-unfit = { $path } は --outside では求められません
outside-folder-remedy = --outside にはファイルを正確に指定します
outside-no-reason-remedy = --reason で理由を書いてください
outside-rules-remedy = 提案を書いてください
outside-unfit-remedy = `munjigi gate submit --help` を見てください
not-in-module-remedy = 各ファイルを --outside で指定して --reason を付けるか、`guard.modules` を設定してください
not-in-module = { $path } は { $roots } の下にありません
cannot-grant-remedy = --skeleton は folder_skeleton で、ほかのオプションは implementation で使います
cannot-grant = { $gate } ゲートではそれを許可できません
cannot-allow-remedy = 書き込みはパスで求めます。秘密情報とガード自身のファイルは求められません
cannot-allow = --allow では { $name } を許可できません
no-scope = { $gate } ゲートには範囲が必要です

## Installing

misnamed = ガードのフックは munjigi という語で見分けますが、このバイナリのパスにはそれがありません
misnamed-remedy = 本来の名前で実行してください
hooks-not-to-commit = 。このマシンのパスを含むため、コミットしないでください
hooks-set = { $file } にフックを設定しました{ $theirs }
lock-written = 設定を { $path } に記録しました
excluded = 新しいファイルを .git/info/exclude に載せました
hooks-removed = { $file } からフックを取り除きました
trust-left = ロックがないため、Codex の config.toml の信頼の項目はそのままにしました
lock-removed = ロックを削除しました
lock-removed-logs-kept = ロックを削除し、記録は { $dir } に残しました
skill-written = スキル { $name } を書きました
skill-removed = スキル { $name } を削除しました
skill-left = 編集されたスキル { $name } はそのままにしました
trust-folder = 。このフォルダーも信頼させました。そうしないと Codex はここのフックを読みません。これにより Codex は既定でここを編集できます
trust-granted = { $path } で Codex にこれらのフックを信頼させました{ $and_project }
trust-revoked = { $path } からその信頼を取り除きました
codex-hooks-off = { $path } の `features.hooks = false` が Codex のすべてのフックを無効にしています
codex-distrusts-folder = このフォルダーを信頼していません
codex-distrusts-hooks = ガードのフックを信頼していません

## Faults

install = `munjigi install` を実行してください
reinstall = `munjigi uninstall` の後に `munjigi install` を実行してください
lock-missing-next = `munjigi install` か `munjigi uninstall` を実行してください
lock-missing = フックは設定されていますが、ガードのロックがありません
hook-silent = { $host } のフック: { $why }
proposal =
    # 提案: ガードの修復

    何も変更していません。
proposal-fault =
    - { $problem }
      - 次: { $next }
proposal-hooks = munjigi が { $file } に入れるフック:
program-missing = フックが実行する { $program } がありません
settings-changed = 設定の [guard] がインストール時と違います
settings-changed-next = 有効にするには `munjigi install` を実行してください
mend-file = そのファイルを直してください
hooks-missing = { $name } にガードのフックが一つもありません
hooks-changed-next = 元に戻すか、`munjigi uninstall` の後に `munjigi install` を実行してください
hooks-changed = { $name } のガードのフックが変更されています
codex-skips-next = `munjigi install` を実行してください。または、ここで Codex を起動してフォルダーを信頼し、/hooks でフックを確認してください
codex-skips = Codex はガードを通しません: { $why }
hooks-disabled = { $path } がすべてのフックを無効にしています
hooks-disabled-next = `disableAllHooks` を削除してください
codex-hooks-off-next = そのファイルの `[features]` から `hooks = false` を削除してください
hook-ill-formed = { $name } の { $entry } の形式が正しくないため、{ $host } はガードを含めてそのファイル全体を読み込みません
hook-ill-formed-next = その項目を直すか削除してください。グループには `hooks` のリスト、各フックには `type` と `command` が必要で、`timeout` は数値です
several-tasks-next = 一つだけ残して { $dir } から移してください
several-tasks = { $names } がすべて進行中です
log-without-task = { $dir } の記録にタスクがありません
projection-differs-next = このファイルは何も許可しません。次のゲートのコマンドが書き直します
projection-differs = { $name } の { $file } が記録と違います
probe-not-found = 見つかりません
probe-not-set = ツール呼び出しに設定されていません
probe-no-start = 起動できません: { $error }
probe-allowed = 禁止された呼び出しを拒否しませんでした（{ $status }）{ $reason }
log-damaged-next = 復元するか、{ $dir } をほかへ移してください。移すと中の承認は失われます

## Capabilities

capability-file-read-project = 秘密情報のないプロジェクトのファイルを読む
capability-file-read-archive = 保管されたタスクの詳細を読む
capability-file-read-raw_artifact = ログやクロール結果などの大きな出力を読む
capability-file-read-secret = キー、トークン、パスワード、環境ファイルを読む
capability-file-write-task_artifact = 進行中のタスクの文書を書く
capability-file-write-module = モジュールの中に書く
capability-file-write-folder_skeleton = 空のモジュールフォルダーと仮のページを作る
capability-file-write-outside_modules = どのモジュールにも属さないファイルを書く
capability-file-write-harness_core = ガード自身のルールや設定を書く
capability-file-delete = ファイルやフォルダーを削除する
capability-file-move = ファイルの名前や場所を変える
capability-file-symlink = シンボリックリンクやハードリンクを作る
capability-exec-readonly_info = 見るだけのコマンドを実行する
capability-exec-test = テストを実行する
capability-exec-build = プロジェクトをコンパイルまたはバンドルする
capability-exec-mutating = 何かを変更しうるコマンドを実行する
capability-exec-destructive = 作業やデータを元に戻せない形でまとめて捨てる
capability-exec-networked = ネットワークを使うコマンドを実行する
capability-network-web_research = ウェブを検索する、またはウェブの文書を読む
capability-network-live_target = 実際のサイト、サービス、マシンにリクエストを送る
capability-network-package_registry = パッケージレジストリに接続する
capability-network-authenticated = アカウントやトークンでネットワークを使う
capability-package-install = パッケージを追加、削除、インストールする
capability-package-update = パッケージを新しいバージョンに上げる
capability-git-commit = コミットを作る、または書き換える
capability-git-push = コミットや参照をリモートに送る
capability-git-remote_change = リモートを追加、編集、削除する
capability-installer-install = リポジトリにガードを入れる
capability-installer-update = ガードのファイルを最新にする
capability-installer-repair = ガードのファイルを直す
capability-installer-rollback = インストーラーが行ったことを元に戻す
capability-harness-core_change = ガード自体の動作を変える
capability-project-policy_change = このプロジェクトのポリシーを変える
capability-parallel-write = 複数のタスクや書き手を同時に動かす

## What is done at each gate

purpose-install = ガードが正しく入っていることだけを確認します
purpose-intake = プロジェクトを読まずに依頼を書き留めます
purpose-grill = プロジェクトを読まずに本人に意図を尋ねます
purpose-research = コードとウェブを読み、分かったことの出典を示します
purpose-compound_lookup = `munjigi task recall` で以前の教訓を探します。依頼が教訓より優先です
purpose-architecture_orientation = 技術的な選択肢を、決めずに説明します
purpose-prd = 何を作るかを述べます
purpose-issues = 作業の単位に分けます
purpose-module_structure = フォルダーは作らずに、どのモジュールを置くかを述べます
purpose-proposal = ルールは変えずに、変更を提案します
purpose-writing_plan = 実装を計画します
purpose-plan_review = 計画をレビューします。これで許可されるものはありません
purpose-folder_skeleton = 作る空のモジュールフォルダーを --skeleton で指定します
purpose-implementation = --code、--tests、--fixtures、--outside、--allow で正確な範囲を指定します
purpose-work = 承認された範囲の中で変更します
purpose-verification = 作業を確かめるコマンドを実行し、それぞれに期待する結果を書きます
purpose-acceptance = 何を受け入れるのかを本人に伝えます
purpose-compound_capture = 本人が確認できるように学んだことを記します。新しいルールは提案にとどめます
purpose-archive = 後から読む人のためにタスクをまとめます
purpose-handoff = 本人に頼まれたときだけ、いつでも handoff.md を書きます
