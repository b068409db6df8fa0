## Stages

stage-interview = インタビュー
stage-design = 設計
stage-audit = 設計の監査
phase-reproduction = 再現
phase-roster = チーム編成
phase-research = 調査
phase-proposals = 第1ラウンド: 提案
phase-cross_review = 第2ラウンド: 相互レビュー
phase-measurement = 第3ラウンド: 測定の反映
phase-synthesis = 設計文書の作成
phase-fidelity = 各席による反映の確認
phase-walkthrough = 未解決の論点
phase-refinement = 仕上げ
phase-coherence = 全体の整合性の確認
phase-review = 設計レビュー

## Options that several questions have

option-abort = 実行を中止する
option-other = 自分の言葉で答える
option-edit = 設計を自分で編集する: { $path }
option-retry = もう一度試す
recommended = 推奨
recommendation = 推奨: { $option }。{ $grounds }
what-now = どうしますか？
it-says = 設計者の回答:

## Reviews, walks through a change, facets and lessons

stage-review = レビュー
comments = これらをあなたの名前で { $url } のプルリクエスト { $number } に投稿しますか?
comments-approve = 投稿する。diff にある行にはインラインコメントにする
comments-stop = 投稿しない
comments-total = { $lenses } の観点でレビューしました。結果は { $counts } です。
comments-posted = 投稿しました: { $url }
comments-not-posted = 何も投稿していません。
tour-design = エージェントによる設計の説明
tour-build = エージェントによる実装の説明
tour-land = エージェントによる、証明されたことと残ることの説明
understanding = 質問 { $number } / { $of }。この回答は何も承認しません。
understanding-skip = 残りの質問を飛ばす
agent_failed-skip = これなしで続ける
blocked-skip = これなしで続ける
understanding-right = 正解です
understanding-wrong = エージェントの答えは違います:
facet-set-aside = 今回は { $path } の代わりに組み込みの指示を使います: { $why }
learn-proposes = 今回の実行に以前と同じ指摘があります。`munjigi learn` がルールを提案します

## Questions that any stage may ask

config = { $path } は初めて見るものか、変更されています。設定内容:
config-question = このファイルを信頼しますか？
config-trust = ファイルが変わるまで、この内容で実行する
uncommitted = コミットしていない変更があります: { $files }
uncommitted-question = この変更の上で作業しますか？
uncommitted-include = 変更の非公開スナップショットの上で作業する
uncommitted-leave = 最後のコミットから始める
and-more = { $first } ほか { $count } 件
who = { $role }
who-of-slice = スライス { $slice } の { $role }
agent_failed = { $role } から使える回答がありません:
agent_failed-log = 出力全体のあるファイルは `munjigi log --full` で分かります。
agent_failed-remedy = 対処法: { $remedy }.
agent_failed-question = もう一度試しますか？
blocked = { $who } はこれ以上進められないと言っています:
blocked-retry = 助言を添えてやり直させる
budget-run = この実行の使用量は { $spent }、予算は { $limit } です。失われたものはありません。
budget-step = 直前のターンの使用量は { $spent }、予算は { $limit } です。失われたものはありません。
budget-question = 続けますか？
budget-raise = 予算を { $amount } に上げる
tokens-one = 1 トークン
tokens = { $count } トークン
agent-calls-one = エージェント呼び出し 1 回
agent-calls = エージェント呼び出し { $count } 回
tool-calls-one = ツール呼び出し 1 回
tool-calls = ツール呼び出し { $count } 回

## Progress

run-started = 実行 { $run }（{ $branch }、{ $commit }）
resuming = { $run } を再開します
restored = 最後のチェックポイントから続けます。エージェントが書いたものは残り、チェックはもう一度実行されます。
stage-prepare = 準備
stage-baseline = プロジェクトのチェック
confined = エージェントとチェックの書き込みを { $by } で制限します
confined-off = サンドボックスは無効です
confined-unavailable = サンドボックスがないため、エージェントとチェックはあなたと同じ場所に書き込めます: { $why }
asked = 質問 { $id }（{ $kind }）
postponed = 残りの作業が進む間、質問 { $id } が開いています。`munjigi status` で確認し、`munjigi answer` で回答できます
triaged-question = 質問として扱います
triaged-tweak = 小さな調整として扱います
triaged-bug = バグとして扱います
triaged-change = 動作の変更として扱います
triaged-feature = 新機能として扱います
answered-terminal = あなたの回答:
answered-command = `munjigi answer` による回答:
answered-relayed = チャットから中継され、あなたが確認した回答:
answered-flag = --approve による回答:
withdrawn = 対象が変わったため、質問を一つ取り下げます。
turn-answered = { $who } が回答しました { $took }
turn-paused = { $who } は一時停止中です { $took }: { $reason }
turn-failed = { $who } は失敗しました { $took }: { $reason }
malformed = { $role } の回答は形式に合いません: { $problem }
denied = { $role } の `{ $call }` を拒否しました: { $why }
parked = { $agent } は上限に達しました。{ $time } に自動で再開します
review-passes = { $role }: 合格。{ $grounds }
review-conditional = { $role }: 軽微な指摘付きで合格: { $grounds }
review-fails = { $role }: 不合格。{ $grounds }
draft-set-aside = 新しい草案の作成中に編集された内容は { $path } にあります
interrupted = 中断しました
aborted = 実行を中止しました。

## At the prompt

type-an-option = 選択肢の番号か名前を入力してください。Ctrl-C で抜けても後で再開できます。
type-freely = 番号を入力するか、自分の言葉で答えてください。Enter は最初のものを選びます。
type-folders = リポジトリのルートからのフォルダー:
type-words = 内容:
type-more = 付け加えることは？（なければ Enter）

## The interview

to-do = やること
not-changing = 変えないこと
done-when = 完了の条件
nothing-named = なし
read_back = この内容で合っていますか？
read_back-confirm = はい、これで設計する
read_back-change = いいえ、訂正する
interview-skipped = 依頼に完了の条件が書かれています
delivery-repositories = どのリポジトリを変更しますか？
delivery-repositories-1 = このリポジトリだけ
delivery-apply = マージ後に、マイグレーションやデプロイなどの適用コマンドが必要ですか？
delivery-apply-1 = いいえ
delivery-applied_by = そのコマンドは誰が実行しますか？
delivery-applied_by-1 = 人
delivery-applied_by-2 = パイプライン
delivery-blast_radius = そのコマンドが失敗したら、何を止めますか？
delivery-blast_radius-1 = 残りの作業すべて
not_reproduced = バグは再現しませんでした:
not_reproduced-retry = 分かっていることを添えて、もう一度試す
not_reproduced-accept = 続ける。原因は仮説として記録されます

## Sizing

sized-quick = リポジトリも領域も一つでリスク要因も一つ以下のため、設計者一人で進めます
tier = 小さな変更とは言えません。
tier-surfaces = 変わる領域
tier-repositories = リポジトリ数
tier-risks = リスク要因
tier-question = チームで設計しますか？
tier-team = はい。先に席と呼び出し回数を示します
tier-quick = いいえ、設計者とレビュアー一人ずつ
risk-shared_contract = 共有の契約
risk-public_api = 公開 API
risk-database_schema = データベースのスキーマ
risk-auth = 認証・認可
risk-outside_service = 外部サービス
risk-concurrency = 並行処理
split = それぞれに設計が必要な部分に分かれるようです:
split-question = 一つの設計にしますか、先にベース設計を作りますか？
split-team = 全体を一つの設計にする
split-base = チケットと契約を定めるベース設計。実装はしません

## The roster

roster = チーム:
seat-domain = ドメイン
seat-verification = 検証
seat-reproduction = 再現
roster-default-model = 既定のモデル
roster-reason = 理由
roster-research = 議論の前の調査
roster-calls = この先のエージェント呼び出し: { $calls } 回（差し戻しと第3ラウンドがない場合）。
roster-access = 各席は読むだけです。レシピは munjigi が使い捨てのチェックアウトで実行します。
roster-question = このチームで始めますか？
roster-approve = 始める
roster-change = リードに変更させる
roster-edit = 編成を自分で編集する: { $path }
roster-leave = チームなしで進める
broken_roster = この編成はそのままでは使えません:
who-mends = 誰が直しますか？

## The debate

consent = 次の主張を確かめるために:
consent-recipe = munjigi が次をチェックと同じ隔離の下で実行します:
consent-why = 同意が必要な理由:
consent-question = 実行しますか？
consent-defer = いいえ、未確認のままにする
consent-allow = はい、今回だけ
no_answer = { $who } から使える回答がありません（{ $phase }）:
no_answer-retry = 助言を添えてやり直させる
no_answer-leave = 抜きで進める。同意とは見なしません
no_seat_left = 設計する席が残っていません。このラウンドをやり直しますか？
gap = { $who } の回答がありません（{ $phase }）
reproduced = バグを再現しました
unreproduced = バグを再現できませんでした
unsourced = 出典がないため除外: { $claim }
fact-disputed = 別の調査担当が異議を唱えました: { $claim }
grade-verified = { $id } 検証済み: { $claim }
grade-refuted = { $id } 反証済み: { $claim }
grade-deferred = { $id } 実装時に検証: { $claim }
sent-back = { $who } の回答を差し戻します

## The document

unsettled = 一度の修正では解決しませんでした:
unsettled-retry = 助言を添えて設計者に直させる
unsettled-defer = 未解決の論点にする
unsettled-accept = 設計をそのままにする
contradiction = { $seat } 席が決定に異議を唱えています:
contradiction-keep = 決定を維持する
contradiction-change = 設計者に変更させる
follow-ups = 次のウォークスルーまで保留: { $titles }
folded = スライス { $slice } をスライス { $into } に統合します

## The walkthrough

issue = 残りの論点: { $left } 件。分類: { $category }
category-decision = 要決定
category-clarification = 要確認
category-alternatives = 代替案の選択
category-risk = リスクの受容
issue-found = 調査の結果:
issue-moot = 論点ではないかもしれません:
issue-holds = 未解決の間は保留されるスライス
issue-holds-none = 未解決のままでも、保留されるスライスはありません。
issue-confirm = 前提は正しい
issue-change = 違う。正しい内容を伝える
issue-discuss = 先に質問する
issue-accept = トレードオフを受け入れる
issue-redesign = 再設計が必要。保留にする
issue-defer = 後で決める
issue-team = 小さなチームに議論させる
issue-drop = 設計から削除する
issue-keep = 論点として残す
issue-skip = これだけ飛ばす
issue-stop = 残りをすべて保留にする
undecided = 先に次を決める必要があります:
undecided-question = スライス { $slices } を実装できません。どうしますか？
undecided-decide = 論点を確認し、設計を改めて承認する
undecided-leave = ほかのスライスだけ実装する

## Refinement

design-at = 設計 { $hash }、場所: { $path }
on-hold = 保留中の論点
refine = ほかに変えることはありますか？
refine-done = ない。各席がもう一度読んでから承認に進む
refine-change = 設計者に質問するか、変更を頼む
refine-team = 新しいチームに議論させる
refine-decide = 保留中の論点を確認する
base_changed = チケットの複写後にベース設計 { $path } が変更されました。
base_changed-retry = 元に戻したので、もう一度確認する
base_changed-accept = 以前のハッシュを記した写しで続ける

## The design gate

broken_design = この設計はそのままでは実装できません:
broken_design-change = 設計者に変更させる
files = 変更されうるファイル
lock-files = およびロックファイル
shared-files = および全スライスで
commands = munjigi が実行するコマンド
permissions = 権限
by-configuration = { $role }（設定による）
no-permissions = どのエージェントにもインストール、ネットワーク、MCP サーバーを許可しません。
spare = 設計にないファイルを許すフォルダー
overlap = 未コミットの変更があり、反映を妨げるファイル
judged = 実行せずレビュアーが判断
carried-out = 設計に従って併せて実行
not-carried-out = 設計にあるが、この実行では行わないこと
warnings = 警告
held = 未解決の論点で保留されるスライス
refused = 実装が止まるファイル
refusal-secret = 秘密情報を含む可能性があります
refusal-never_committed = 複写されるだけでコミットされません
refusal-agent_settings = エージェント自身の設定です
gaps = 欠けている回答
unreviewed = 計画レビュアーはこの文書を読んでいません。
review-clean = 計画レビュアーの指摘はありません。
review-findings = 計画レビュアーの指摘
cohered = 整合性の確認は済みました。それに伴う修正は各席が読み直しません。
past-coherence = 整合性の確認後に変更されており、変更はどの席も読んでいません。
amendment = 承認済みの設計 { $hash } からの変更:
amendment-rebuilt = 作り直すスライス
amendment-reviewed = 維持して再レビューするスライス
amendment-kept = 結果を維持するスライス
amendment-dropped = 取り除かれるスライス
amendment-too-late = すでに反映済みのため変更を実装しないスライス
design_rejected = 設計のレビュアーが合格としていません
design_rejected-change = アーキテクトに直させる
design_rejected-accept = レビューを退けて設計を表示する
critic-clean = 批評役の最後の読みでは指摘がありません。
critic-findings = 批評役の最後の指摘
is-base = これはベース設計です。実装にはチケットごとの設計が必要です。
holds-tickets = 次を決めるまでチケットは設計できません
spans-repositories = スライスが複数のリポジトリにまたがっていますが、[repositories] にチェックアウトがないものがあります。
design = この設計を承認しますか？
design-and-save = この設計を承認して保存しますか？
design-approve = このまま承認する
design-change = 設計者に変更させる
design-edit = そのファイルを自分で編集する
design-widen = 承認し、指定したフォルダーでは追加のファイルを許す
frozen = 設計を { $hash } で凍結しました
saved = 設計を { $path } に保存しました。

## The audit

audit_outdated = 読んでいる間に設計が変わったため、結果は古い文書のものです。新しい文書を監査しますか？
audit-errors = 違反している規則
audit-readers = 発見した読み手: { $readers } 人
owner-fix_now = 設計で直すもの
owner-open_issue = あなたが決めるもの
owner-before_build = 実装前に確かめるもの
owner-after_build = 実装後に確かめるもの
owner-rejected = 却下
audit-implied = まとめると、欠けている要件があります:
audit-counts = 読み手ごとの指摘: { $raw }。突き合わせ後の欠陥: { $defects }。
audit-sound = 設計 { $hash } に規則違反や重大な欠陥はありません。
audit-unsound = 設計 { $hash } には問題があります。監査は何も変更していません。
