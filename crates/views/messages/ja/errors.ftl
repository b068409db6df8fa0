## How an error is shown

prefix-error = エラー:
prefix-hint = ヒント:
prefix-note = 注:

## The way out of each of the engine's and the guard's errors

hint-install = `munjigi install` を実行してください
hint-guard-unreadable = 何も変更していません。それを直すか、`munjigi doctor` を見てください
hint-doctor = ガードの直し方は `munjigi doctor` で分かります
hint-io = フォルダーの権限と空き容量を確認してください
hint-service = サービスを起動するか、[project] の `services` を直してください
hint-folders = --note "src/ docs/" のように、リポジトリのルートからのフォルダーを指定してください
hint-disk = 空き容量を増やしてください
hint-commit = HEAD など git が分かる名前で指定してください。`git fetch` で取得できるかもしれません
hint-git = git 2.32 以降をインストールし、PATH にあることを確認してください
hint-install-gh = GitHub CLI をインストールし、`gh auth login` でログインしてください
hint-gh = 番号と `gh auth status` の結果を確認してください
hint-gh-login = `gh auth login --hostname { $host }` を実行してください。GH_TOKEN か GITHUB_TOKEN にトークンがあると、そのログインの代わりに使われます
hint-gh-later = あとでもう一度試してください
hint-upgrade = munjigi を更新してください
hint-log = この実行の記録は信頼できません。ファイルを復元するか、実行のフォルダーを削除してください。作業は `git branch --list 'munjigi/*'` に出るブランチにあります
hint-sandbox = Landlock を有効にした Linux 5.19 以降で使えます。"auto" ならサンドボックスなしで続けます
hint-writable = チェックアウト、その git フォルダー、munjigi のフォルダーと重ならない絶対パスを指定してください
hint-settings = エージェントのプログラムが実行するものを決めるファイルです。続ける前に読んでください
hint-agent = 設定に [agents.{ $name }] を定義するか、[roles] を直してください
hint-checkout = プロジェクトの中で munjigi を実行してください。必要なら先に `git init` をします
hint-no-commits = 先にプロジェクトをコミットしてください: `git add -A && git commit`
hint-detached = `git switch BRANCH` で移るか、`git switch -c NAME` でここにブランチを作ってください
hint-bisect = `git bisect reset` で終了してください
hint-busy = `git { $what } --continue` か `git { $what } --abort` で終わらせてください
hint-identity = `git config --global` で user.name と user.email を設定してください
hint-branch-gone = `git branch { $branch } COMMIT` で作り直してください
hint-rename = 名前を変えてください: `git branch -m munjigi NAME`
hint-checkout-moved = 元の場所に戻すか、[repositories] に新しい場所を書き、`--config FILE` を付けて再開してください
hint-moved = リポジトリの現在のフォルダーに移動してください
hint-submodule = `git submodule update --init --recursive` を実行してください
hint-put-back-from = 元に戻してください。最後に読んだ内容は { $path } にあります
hint-put-back = 元に戻してください
hint-settled = 直すか削除してください。削除すると処理済みの提案がまた出ます
hint-start-one = `munjigi run "やりたいこと"` で始めてください
hint-no-runs = ここには実行がありません
hint-name-one = 次のどれかを指定してください: { $names }
hint-live = `munjigi status { $run }` で確認、`munjigi abort { $run }` で終了できます
hint-survivors = 終了させているところです。少し待ってからやり直してください
hint-ended = どう終わったかは `munjigi status { $run }` で分かります
hint-questions = 開いている質問は `munjigi status` で分かります
hint-answered = `munjigi resume` で続けるか、`munjigi abort` で中止してください
hint-options = 次のどれかで答えてください: { $options }。自分の言葉は --note に書きます
hint-note = --note "伝えたいこと" を付けてください
hint-diverged = `munjigi resume` が最後のチェックポイントから続けます
hint-outdated = `munjigi resume` が新しい内容について改めて尋ねます

## The configuration

config-unknown-key = 不明なキー `{ $unknown }`
config-unknown-value = 不明な値 `{ $unknown }`
config-mend-row = 設定の [[guard.programs]] のその項目を直してください
config-unfit = 設定ファイルどうしが合いません
config-mend-line = この行を直してください: { $line }
did-you-mean = 最も近いのは `{ $nearest }` です。使えるもの: { $known }
config-no-command-hint = 設定の [agents.{ $name }] に `command = ["program", "argument"]` を追加してください
config-no-command = エージェント `{ $name }` にコマンドがありません
config-no-agent = [roles] にあるエージェント `{ $name }` は定義されていません
config-empty-check = チェック `{ $name }` はコマンドが空なので、決して失敗しません
config-empty-check-hint = 設定の [checks.{ $name }] を埋めるか削除してください
config-service-hint = "localhost:5432" のような HOST:PORT か、ソケットのパスを書いてください
config-service = `{ $service }` はサービスのアドレスではありません
config-dollars-hint = 上限なしにするには `dollars` を省いてください
config-dollars = ドルの予算は 0 より大きくしてください

## Files and folders

no-current-folder = 現在のフォルダーを使えません: { $error }
no-current-folder-hint = プロジェクトのフォルダーに移動してください
no-own-binary = munjigi 自身のバイナリが見つかりません: { $error }
no-own-binary-hint = パスを指定して起動してください
no-state-folder = 実行のツリーを置くフォルダーがありません
no-state-folder-hint = HOME か XDG_STATE_HOME を設定してください
not-lasting = { $file } は読み直せるファイルではありません
not-lasting-hint = 先に設計をファイルに保存してください
cannot-read = { $name } を読めません: { $error }
cannot-read-hint = パスを確認してください
idle-pipe = このパイプに書き込むプロセスがありません
too-large = { $name } は { $size } を超えています
too-large-hint = 意図したファイルか確認してください
line-too-large = 標準入力の1行が { $size } を超えています
