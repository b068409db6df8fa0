## Evidence, findings and rejections

finding-remaining = 未対応
finding-reproduced = munjigi が再現しました
finding-not-reproduced = 再現しません（レビュアーのコマンドは成功）
finding-not-tried = 確認も反証もできません（munjigi はレビュアーのコマンドを実行できず）
count-rules-one = 規則 1 件
count-rules = 規則 { $count } 件
unsound = { $check }: { $why }。
exit-passed = 成功
exit-failed = 終了コード { $code } で失敗
exit-timed-out = タイムアウト
exit-no-setup = 準備コマンドが失敗したため未実行
flaw-passes = 変更前は失敗するはずが成功するため、何も証明できません
flaw-fails = 変更前に成功するはずが、成功しません
flaw-cannot-start = 起動していないようです。これは失敗とは違います
flaw-times-out = タイムアウトしました。これは失敗とは違います（limits.check_seconds）
rejection-lint = 設計が{ $rules }に違反しています
rejection-lane = 変更できないファイルを変更しました: { $paths }
rejection-missing-tests = 作成していないファイルがあります: { $paths }
rejection-not-red = 変更前の { $checks } の結果が設計と違います
rejection-empty = 何も変更していません
rejection-checks = { $checks } が失敗しました
rejection-markers = { $files } に競合マーカーが残っています
rejection-submission = 作業の報告が事実と合いません
rejection-hooks = コミットフックが拒否しています
rejection-findings = レビューで指摘がありました: { $findings }
breach-undeclared = 担当のファイルではありません
breach-test = テストです
breach-decides = チェックの成否を左右します
breach-undoes = あなたの編集が失われます
breach-link = リポジトリの外を指すリンクです
breach-unstorable = そのままではコミットできません
breach = { $path }: { $kind }。変更は取り消しました

## Building

dispute-stands = ビルダーが { $finding } に異議を唱えましたが、指摘は維持されます: { $why }
dispute-dismissed = ビルダーが { $finding } に異議を唱え、指摘は棄却されました: { $why }
accepted-tests = { $commit } のテストを受理（確認: { $by }）
accepted-code = { $commit } のコードを受理（確認: { $by }）
claim-holds = { $id } 検証済み: { $claim }
claim-refuted = { $id } 反証済み: { $claim }
claim-judged-to-hold = { $id } 検証済み（レビュアーの判定）: { $claim }
claim-judged-refuted = { $id } 反証済み（レビュアーの判定）: { $claim }
claim-unsettled = { $id } munjigi では確認できず: { $claim }
defect-bug = バグ
defect-missing_test = テストの不足
defect-design_flaw = 設計の欠陥
defect-bad_finding = 誤った調査結果
kept-as-built = 実装済みのまま維持: { $slices }
conflicted = { $files } で競合しています。ビルダーが両方を残します
relocked = 再生成しました: { $files }
blamed = このスライスから { $check } が失敗します
answer-sent-back =
    { $role }の回答を差し戻します:
    { $problems }
builder-reports = ビルダーから { $file } について報告: { $problem }
unblocked = ビルダーが行き詰まったため、次を試します: { $idea }
qa-passes = QA 合格
qa-sends-back =
    QA が差し戻します:
    { $defects }
the-checks = チェック
recipe-no-command = レシピがコマンドではありません。
claim-seen = 実際の結果:
claim-expected = 期待した結果:
claim-script = レシピが文章のため、munjigi が実行するコマンドをエージェントが書きました:
claim-grounds = レビュアーの根拠:
refuted = このためスライス { $slices } が止まります。どうしますか？
builder-says = ビルダーの主張:
arbiter-undecided = 裁定者は判断できませんでした:
disputed =
    { $who }が指摘に異議を唱えています:
    { $finding }{ $builder }{ $arbiter }この指摘を維持しますか？
defect-in-slice = （スライス { $slice }）
shown-fails = 満たされていません
shown-twice = 直接確認し、munjigi も再確認
shown-by-qa = QA によれば直接確認済み
shown-munjigi-saw = munjigi が見た結果（終了コード { $exit }）:
shown-qa-says = QA の説明:
shown-by-proxy = 間接的な証拠のみ（{ $why }）
observation = { $file }（スライス { $slice } から）: { $problem }
qa-overruled = あなたが却下した QA の指摘
reported-by-builders = ビルダーからの報告

## Questions of a build

count-lines-one = 1 行
count-lines = { $count } 行
count-files-one = 1 ファイル
count-files = { $count } ファイル
untestable = テストが必要なのに、スライスにテストファイルがない項目
qa_rejects =
    QA は二度差し戻した変更を、また不合格としました:
    { $defects }どうしますか？
not_published =
    { $act }の結果がありません:
    { $reason }もう一度試しますか？
review_owed =
    後回しにしたスライス { $slice } のレビューが不合格です:
    { $findings }この実行の終了後に `munjigi followup` で直せます。続けますか？
deploy = { $command }{ $commit } のクリーンなチェックアウトでこれを一度実行し、スライス { $slice } を適用しますか？
deploy_by_hand =
    スライス { $slice } はあなたが適用します:
    { $command }適用しましたか？
needs_files =
    { $who }が担当外のファイルの変更を求めています:
    { $reason }{ $files } の変更を許可しますか？
unsound_checks =
    { $checks }チェックはこの実行の開始時点の内容で行われます。
    どうしますか？
project_check =
    何も変更しないうちから、プロジェクトのチェックが一つ失敗します:
    { $evidence }この実行で成功させる必要がありますか？
final_checks =
    スライスを合わせると失敗します:
    { $evidence }どのビルダーに直させますか？
design_breaks_checks =
    次は設計ファイルを加えると失敗し、除くと成功しました:
    { $evidence }チェックが不安定か、そのファイルを問題にしています。どうしますか？
conflict =
    スライス { $slice } は、その後に変わったコードと競合します:
    { $detail }作業は { $branch } に残ります。新しいコードの上で作り直しますか？
already_there = スライス { $slice } の変更はすべてブランチにあります。ほかに実装するものはありますか？
branch_keeps_moving = 最終チェックの間に { $branch } が動き続けています。もう一度試しますか？
outgrown =
    変更が { $files }、{ $lines }になりました。修正としては大きすぎます。
    修正のまま続けますか？
editing =
    スライス { $slice } を一時停止しました。次の場所でファイルを編集してください:
    { $dir }
    終わりましたか？
secrets =
    変更に秘密情報が含まれているようです:
    { $leaks }本物なら、エージェントが見たため失効させてください。どうしますか？
obstacle-uncommitted =
    未コミットの { $files } が上書きされます。
    先にコミット、スタッシュ、または移動してください。
obstacle-changed =
    { $files } が上書きされます。
    先にスタッシュするか移動してください。
obstacle-elsewhere =
    チェックアウトが別のブランチにあります。
    先に元のブランチへ戻ってください。
obstacle-busy =
    { $what } が進行中です。
    先に終わらせてください。
obstacle-refused =
    git のメッセージ:
    { $said }先にこれを解決してください。
obstructed =
    変更を { $branch } に反映できません。{ $why }あなたのファイルには触れていません。
    もう一度試しますか？
stall-limit = 差し戻しの上限（{ $limit } 回）に達しました
stall-unchanged = 差し戻しの後、何も変更しませんでした
stuck-says =
    エージェントの説明:
    { $said }
stuck =
    { $who }は{ $how }。最後の差し戻しの理由: { $why }。
    { $detail }{ $said }どうしますか？

## Their options

label-no-secrets = 秘密情報ではない。レシートに記録されます
label-must-mend = はい、ビルダーに直させる
label-dismiss = いいえ、棄却する。反映ゲートに表示されます
label-go-untested = テストなしで進める。反映ゲートに表示されます
label-go-on-anyway = それでも続ける。反映ゲートに表示されます
label-run-again = もう一度実行する
label-send-back-again = 助言を添えてもう一度差し戻す
label-overrule-qa = QA の指摘を却下する。反映ゲートに表示されます
label-have-read = 指摘を読んだ
label-yes = はい
label-no-further = いいえ、ここで止める
label-unapplied = 適用しないでおく
label-it-worked = はい、成功した
label-it-failed = はい、失敗した
label-seen-to = 自分で対処して適用した。続ける
label-leave-parked = これも保留中のものも、そのままにする
label-keep-both = ビルダーに両方を残させる
label-send-slice-back = スライス { $slice } をビルダーに差し戻す
label-send-back = ビルダーに差し戻す
label-edit-slice = スライス { $slice } のファイルを自分で編集する
label-edit-files = ファイルを自分で編集する
label-full-run = 設計の承認を伴う通常の実行としてやり直す
label-with-edits = 編集を含めてチェックとレビューをする
label-without-edits = 編集を含めずに続ける
label-commit-alone = 自分の作業を除いて再チェックし、単独でコミットする
label-have-reviewed = はい、レビューに回す
label-skip-hooks = フックを飛ばす。レシートに記録されます
label-land = 反映する
label-commit = コミットして続ける
label-apply = コミットせずに自分のファイルへ適用する
label-change-design = 設計者に設計を変更させ、影響する部分を作り直す
label-retry-advised = 助言を添えてやり直させる
label-check-again = チェックをもう一度実行する
label-show-design = 設計をそのまま表示する
label-overrule-reviewer = レビュアーの指摘を却下する。反映ゲートに表示されます
label-leave-design-out = 設計ファイルを変更から外す
label-take-for-failing = それがバグなので失敗と見なす。反映ゲートに表示されます
label-allow = 許可する。反映ゲートに表示されます
label-do-without = それなしで進めさせる
label-retest = テスターにテストを見直させる
label-must-pass = はい、成功するまで反映しない
label-waive = いいえ、この実行では除く。反映ゲートに表示されます
label-rebuild = 作り直す
label-keep = 専用のブランチに残し、反映しない

## The land gate

count-commits-one = コミット 1 件
count-commits = コミット { $count } 件
check-red-then-green = 変更前は失敗、今は{ $passes }
check-taken-for-red = 変更前は実行できず（あなたが失敗と判断）、今は{ $passes }
check-green = { $passes }
check-passes = 成功
check-passes-again = 二度目で成功
of-slice = スライス { $slice }
land-whole-diff = 差分の全体: git diff { $from } { $to }
land-commits = コミット
land-receipt-one = コミットにはレシート（チェックの内容を記した `Munjigi-` の行）が付きます。
land-receipt = 最後のコミットにはレシート（チェックの内容を記した `Munjigi-` の行）が付きます。
land-files = ファイル
land-checks = munjigi がこのツリーそのもので実行したチェック
land-unchecked = この変更はどのコマンドでもチェックされていません。
land-waived = あなたが免除したため未実行
land-extra-files = あなたが追加で許可したファイル
land-said = あなたの指示
land-overruled = あなたがレビューを却下したスライス
land-findings = 残っている指摘
land-grounds = レビュアーが述べた根拠
land-dismissed = 異議により棄却された指摘
land-claims = 実装時に検証するとした主張
land-untested = なしで進めたテスト
land-as-built = 反映される設計は改訂されており、これも併せて承認することになります:
land-no-secrets = あなたが秘密情報ではないとしたもの
land-unconfined = エージェントとチェックはサンドボックスなしで実行されました。
land-spent = 使用量: { $spent }
land-on-snapshot = 未コミットの作業の上で実装し、チェックしました。ファイルに適用しますか？
land-of-repository = （{ $name }）
land = { $commits }を { $branch }{ $place } に反映しますか？
land-on-new-branch = { $commits }を新しいブランチ{ $place }に置きますか？
land-hooks-skipped = あなたが飛ばしたコミットフック
land-hooks-passed = 成功したコミットフック
land-out-of-scope = ほかのパス向けのため未実行
land-edited-tests = 変更されたテストファイルやテスト設定
land-relocked = 再生成したロックファイル
land-unexplained-locks = マニフェストの変更なしに変わったロックファイル
land-new-at-root = ルートの新しいファイル
land-left-out = 書かれたものの、無視されるかチェックが作るフォルダーにあるため含まれないファイル
land-reviews-owed = マージ後にレビューするスライス
land-unreviewed = 誰もレビューしないスライス
land-by-hand = あなたが編集したファイル
land-held = 未解決の論点のため除いたスライス
land-spare-files = 設計の範囲外で、許可したフォルダー内のファイル
file-added = 追加
file-deleted = 削除
file-changed = 変更

## Delivery

apply-failed = 失敗しました
apply-cut-short = 途中で切れたため、成否が分かりません
committed = { $branch } にコミットしました: { $commits }
shipped-merged = マージ済み
shipped-pull-request = プルリクエスト
push = { $commit } を { $url } の { $branch } にプッシュしますか？
push-with-own =
    この変更は { $remote } にないかもしれないあなたの{ $commits }の上にあり、それも一緒に送られます。
    { $secrets }{ $commit } を { $url } の { $branch } にプッシュしますか？
push-secrets = それらのコミットに秘密情報が含まれているようです:
open-pull-request = { $text }このタイトルと本文で、{ $url } に { $branch } から { $into } へのプルリクエストを作成しますか？
merge = { $url } を { $commit } の時点で { $into } にマージしますか？
act-push = プッシュ
act-pull-request = プルリクエスト
act-merge = マージ
act-review = レビュー
onward-push = プッシュの前に改めて確認します。
onward-pull-request = プッシュとプルリクエストの前に改めて確認します。
onward-merge = プッシュ、プルリクエスト、マージの前に改めて確認します。
apply-said = 出力:
apply-parked = 保留中
deploy_failed =
    スライス { $slice } の適用は{ $how }:
    { $command }{ $output }{ $parked }munjigi がこれを再実行することはありません。どうしますか？
shipped-pushed = プッシュしました: { $url }
shipped-applied = 適用済み
shipped-not-applied = 未適用
shipped-left = 準備が動かないか、待っているものがないため未実装
