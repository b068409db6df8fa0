### Each id is the family and the variant of a `reasons!` enum, which holds the English.

## activity

activity-Waiting = { $resource } を待っています
activity-Started = 開始しました
activity-SettingUp = ツリーを準備しています
activity-Copying = インストール済みの依存関係をコピーしています

## agent

agent-NotFound = エージェントのプログラム `{ $program }` が見つかりません
agent-DoesNotStart = { $name } が起動しません: { $why }
agent-TooOld = { $name } { $version } は munjigi で使うには古すぎます
agent-LoggedOut = { $name } にログインしていません
agent-Shell = エージェントのシェルが動きません: { $why }
agent-Exited = 終了コード { $code } で終了しました
agent-Stopped = 強制終了されました
agent-ClaudeNoBash = Claude Code の設定により Bash ツールが使えません
agent-ClaudeSandbox = 管理設定により Claude Code 自身のサンドボックスが有効ですが、munjigi のサンドボックス内では起動できません
agent-ClaudeHook = Claude Code が munjigi のフックを実行しないため、自身のコマンドと編集を拒否してしまいます
agent-ClaudeRefusedCall = Claude Code が自身の規則またはあなたの設定により拒否しました
agent-ClaudeLoginRefused = モデルのサーバーが Claude Code のログインを拒否しました
agent-ClaudeLimit = Claude Code がレートまたは使用量の上限に達しました
agent-Retrying = モデルの再試行を待っています（{ $error }）
agent-CodexSandbox = Codex 自身のサンドボックスが動きません: { $why }
agent-ForbiddenWrite = 禁止された書き込みが通ってしまいました
agent-Server = MCP サーバーが起動しませんでした: { $said }
agent-AcpVersion = { $name } は ACP のバージョン { $version } に対応していません
agent-BadOption = `{ $value }` には設定できません
agent-EndedEarly = ターンを途中で終えました: { $said }

## agent-remedy

agent-remedy-CorrectCommand = インストールするか、設定の [agents] の `command` を直してください
agent-remedy-StartByItself = 単独で起動するか確認してください
agent-remedy-Update = バージョン { $version } 以降に更新してください
agent-remedy-MendShell = SHELL が動作する bash か zsh を指していること、エージェント自身の設定がコマンドの実行を許していることを確認してください
agent-remedy-AddCredit = エージェントが使うアカウントにクレジットを追加してください
agent-remedy-RaiseLimit = エージェントが使うアカウントの支出上限を引き上げてください
agent-remedy-InstallClaude = Claude Code（`npm install -g @anthropic-ai/claude-code`）か Codex をインストールするか、munjigi.toml の [agents] に別のエージェントを書いてください。`munjigi demo` には不要です
agent-remedy-LogInToClaude = `claude auth login` を実行するか、ANTHROPIC_API_KEY を設定してください
agent-remedy-RelyOnClaude = [sandbox] に `mode = "off"` を設定して Claude Code のものに任せるか、別のエージェントを使ってください
agent-remedy-AllowHooks = `--bare` なしで起動し、管理設定がフックを許可していることを確認してください
agent-remedy-InstallCodex = Codex（`npm install -g @openai/codex`）をインストールするか、[roles] を直してください
agent-remedy-LogInToCodex = `codex login` を実行するか、CODEX_API_KEY かプロバイダーのキーを設定してください
agent-remedy-UpdateCodex = `codex sandbox true` が動くよう Codex を更新するか（Linux ではユーザー名前空間が必要）、別のエージェントを使ってください
agent-remedy-MendServer = Codex 自体でそのサーバーが起動するか確認するか、許可を外してください
agent-remedy-AcpMode = たとえば ["opencode", "acp"] のように、ACP モードで起動するコマンドを指定してください
agent-remedy-OtherVersion = 対応するバージョンを使ってください
agent-remedy-CorrectOption = `model` か `effort` を直し、`--config FILE` で再開してください
agent-remedy-LogIn = エージェントのプログラムでログインするか、キーを設定してください

## answer

answer-Unusable = 回答を使えませんでした: { $why }
answer-TooLarge = 回答が大きすぎます。リストを短くし、ファイルを貼らずに { $limit } 未満にする必要があります
answer-NoObject = JSON オブジェクトではありません: { $text }
answer-EmptyAnswers = 回答が空でした
answer-EmptyField = `{ $field }` が空です
answer-AnEmptyField = 空の `{ $field }` があります
answer-EvenIfEmpty = `[]` でも `{ $field }` が必要です
answer-Lacks = `{ $field }` を書く必要があります
answer-LacksTwo = `{ $first }` と `{ $second }` を書く必要があります
answer-LacksThree = `{ $first }`、`{ $second }`、`{ $third }` を書く必要があります
answer-BlockedWithoutReason = `blocked` には `reason` が必要です
answer-BlockedWithoutSummary = `blocked` には理由が必要です
answer-OverFourQuestions = 質問は一度に 4 個までです
answer-EmptyQuestion = 質問の `text` が空です
answer-OptionCount = 選択肢は 2〜4 個です
answer-ReadBackFields = 確認の要約には `to_do` と `done_when` が必要です
answer-NotClearOrQuestions = `clear` か `questions` で答える必要があります
answer-NotReadBack = `read_back` で答える必要があります
answer-StopCount = `stops` は 5 個までで、それぞれ説明が必要です
answer-QuizLength = `questions` は 3 個までです
answer-QuizFields = 各質問には `right`、`why`、`wrong` の誤答 1〜3 個が必要です
answer-DesignParts = 設計には要件、チェック、スライスが必要です
answer-RunOrJudge = 各チェックには `run` か `judge` のどちらかが必要です
answer-RequirementIds = 要件の ID は REQ1… の形です
answer-CheckIds = チェックの ID は C1… の形です
answer-SliceIds = スライスの ID は A のように英数字で書きます
answer-ClaimIds = 保留した主張の ID は R1… の形です
answer-TicketIds = チケットの ID は T1… の形です
answer-ContractIds = 契約の ID は K1… の形です
answer-MissingResponses = `responses` には異議ごとの応答が必要です
answer-SlicesInBase = ベース設計には `slices` ではなく `tickets` を書きます
answer-TooFewTickets = ベース設計には二つ以上の `tickets` が必要です
answer-TicketsOutsideBase = この設計には `tickets` ではなく `slices` を書きます
answer-NoSlicePlan = 各スライスに計画が必要です
answer-NoReproduction = バグのために失敗するチェックを含む `reproduction` が必要です
answer-OverSixClaims = 主張は 6 個までです
answer-ClaimFields = 主張には `title`、`statement`、`affects` が必要です
answer-InClaim = 主張「{ $title }」: { $why }
answer-InAClaim = 主張: { $why }
answer-RecipeReadsNothing = 検証手順が何も調べていません
answer-RecipeUsesTmp = 検証手順が /tmp を使っています。現在のフォルダーか $TMPDIR を使う必要があります
answer-FailureWithoutOutput = 何でも失敗し得るので、想定した失敗には `output` が必要です
answer-TrialOrBlocker = `trial` か `blocker` が必要です
answer-OutputIsNoSymptom = `output` は症状である必要があります
answer-OverTwelveFacts = 事実は 12 個までです
answer-NoRemark = `remarks` にメンバー `{ $seat }` への言及がありません
answer-ModelWithoutReason = `{ $name }` のモデルには `reason` が必要です
answer-IssueFields = 課題には `title` と `why` が必要です
answer-DecisionFields = `decision` には `options` が必要です
answer-AlternativesFields = `alternatives` には 2〜4 個の `options` と `investigation` が必要です
answer-ClarificationFields = `clarification` には `investigation` が必要です
answer-BuilderDecidesFields = `builder_decides` には `rule` と、`reaches` にちょうど一つのスライスが必要です
answer-OverFourFollowUps = 後続の課題は 4 個までです
answer-AnchorWithoutFinding = 満たさない基準には指摘が必要です
answer-DefectWithoutFindings = 欠陥は `findings` に基づく必要があります
answer-DefectWithoutAction = 欠陥には `action` が必要です
answer-DefectLeavesChoice = 選択の余地がある欠陥は `fix_now` か `open_issue` です
answer-FindingNotInOneDefect = 各指摘の ID はちょうど一つの欠陥に入る必要があります
answer-EmptySpec = テスト仕様の `test` が空です
answer-UnknownSlice = スライス `{ $id }` はありません
answer-CoveredByNoCommand = `covered_by` はコマンドのあるチェックである必要があります
answer-InterfaceNotDriven = ユーザーインターフェースには、それを操作するテスト仕様が必要です
answer-SliceNotCrossed = スライス { $id } には、スライス { $other } にまたがるテスト仕様が必要です
answer-SliceWithoutSpec = スライス { $id } に Tests はありますが、テスト仕様がありません
answer-ScreensNotDriven = スライス { $id } には、画面を操作するテスト仕様が必要です
answer-NoFilesNamed = `needs_files` には `files` が必要です
answer-NoCritique = `done` には `critique` が必要です
answer-DisputeWithoutEvidence = 異議には `evidence` が必要です
answer-IdeaCount = `ideas` は 1〜20 個です
answer-UnknownIdea = `best` がアイデアの番号ではありません
answer-EmptyFinding = 指摘の `problem` が空です
answer-PassWithBlocker = 致命的または重大な指摘があるのに `pass` です
answer-FailWithoutBlocker = `fail` には致命的または重大な指摘が必要です
answer-OverTwoQuestions = 質問は 2 個までです
answer-OnlyProxy = 直接示せるものは間接的な証拠では通りません。`direct` か `only_proxy` が必要です
answer-DirectWithoutOutput = `direct` には `output` が必要です
answer-FailureWithoutDefect = 失敗した要件には欠陥の記載が必要です
answer-EmptyDefect = 欠陥の `problem` が空です
answer-DefectWithoutSlice = バグや不足テストには `slice` の ID が必要です
answer-RequirementLeftOut = `requirements` に { $id } がありません
answer-ReportsUnanswered = `reports` には { $count } 件の回答が必要です

## design

design-AtLine = { $line } 行目: { $why }。{ $hint }
design-KeptAsProse = { $why }。本文として残します
design-Encoding = 文書が UTF-8 でも、BOM 付きの UTF-16 でもありません
design-TooManyLines = 文書が { $most } 行を超えています
design-TooManyProblems = エラーと警告はそれぞれ { $most } 件までを表示しています
design-OpenFence = このコードブロックが閉じられていません
design-OpenComment = このコメントが閉じられていません
design-OneHash = 節 { $text } の # が一つです
design-NoSection = { $text } は節ではありません
design-SectionTwice = 節 { $text } が二度あります（{ $first } 行目にも）
design-OutOfOrder = { $line } 行目: { $section } の順序が違います
design-BaseChanged = { $section } がベース設計と違います
design-OutsideSection = { $name } が本来の節の外にあります
design-HeadingLevel = { $name } の見出しの # が 3 個ではなく { $level } 個です
design-NoHeading = { $text } は { $noun } の見出しではありません
design-LongId = id { $text } が { $most } 文字を超えています
design-IdTwice = { $name } が二度あります（最初は { $first } 行目）
design-UnknownId = { $name } はありません
design-StrayField = このフィールドはどの { $noun } にも属していません
design-NoField = { $name } に { $field } がありません
design-FieldTwice = { $name } に { $field } が二度あります（最初は { $first } 行目）
design-UnknownField = { $text } は { $noun } のフィールドではありません
design-NotAsField = { $text } がフィールドの形で書かれていません
design-ForeignField = { $field } は { $own } ではなく { $noun } のフィールドです
design-EmptyField = { $field } が空です
design-BadValue = { $field } に { $text } は使えません
design-BadPath = パス { $text }: { $why }
design-PathIsPattern = パス { $text } はパターンです
design-DeepPath = パス { $text } の深さがフォルダー { $most } 階層を超えています
design-NoRequirementId = { $text } は要件の ID ではありません
design-ItemWithoutId = この項目は ID がないため本文として残し、チェックは不要です
design-EmptyRequirement = 要件 { $id } が空です
design-Unproved = { $id } を証明するチェックがありません
design-RunAndJudge = { $name } に Run と Judge の両方があります
design-NoDisposition = この論点は未解決で Disposition がないため、すべてのスライスを保留にします
design-UnknownStatus = Status { $text } は不明なため、未解決として扱います
design-UsesTmp = { $field } は、その時にはなくなる /tmp を使っています
design-Unverified = 未検証のままの主張があります
design-Dangling = { $text } の指す先がありません
design-NoChecks = 設計にチェックがありません
design-NoSkill = スライス { $id } が指定するスキル { $name } はどのスキルフォルダにもありません。エージェントには名前だけを伝えます
design-NoSlices = 設計にスライスがありません
design-NoChecksOrSlices = 設計にチェックとスライスがありません
design-CountTwice = Slice count が二度あります（{ $first } 行目にも）
design-WrongCount = Slice count は { $stated } ですが、PR 以降のスライスは { $found } です
design-Between = { $least }〜{ $most }
design-TooManySlices = スライスが { $count } 個あり、上限の { $most } を超えています
design-TooManyFiles = スライス { $id } のファイルは { $count } 個で、{ $most } 個を超えています
design-SliceLoop = スライスが互いを待っています: { $slices }
design-BothAfters = スライス { $id } の After と Merge after の両方に { $other } があります
design-MergeOrder = スライス { $id } は、後に書かれたスライス { $other } の後にマージされます
design-Overlap = スライス { $id } とスライス { $other } がどちらも { $path } を変更します
design-PossibleOverlap = スライス { $id } と { $other } が同じリポジトリにあるなら、両方が { $path } を変更します
design-FilesAndTests = スライス { $id } の Files と Tests の両方に { $path } があります
design-SlicesInBase = ベース設計にはスライスではなくチケットを置きます
design-TooManyTickets = チケットが { $count } 件あり、{ $most } 件を超えています
design-TicketLoop = チケット { $id } は循環する After を待っています
design-Providers = 契約 { $id } を提供するチケットが { $count } 件あります
design-ConsumesEarly = チケット { $id } は { $contract } を使いますが、{ $other } の後ではありません
design-AfterWithoutReason = チケット { $id } は契約も理由もなく { $other } の後になっています
design-SharedPath = チケット { $id } と { $other } は同時に進みうるのに、どちらも { $path } を持っています
design-Untrue = { $field } がないか、事実と違います
design-LongChain = { $count } 件のチケットが一列に互いを待っています

## design-hint

design-hint-SaveAsUtf8 = UTF-8 で保存するか、`iconv -f CP949 -t UTF-8` で変換してください（CP949 は実際のエンコーディングに）
design-hint-MoveDataOut = 設計を分け、貼り付けたデータは別のファイルに置いてください
design-hint-SplitDesign = 設計を分割してください
design-hint-MendEarlierFirst = まず上の問題を直してください
design-hint-CloseFence = ブロックの終わりに { $fence } の行を入れてください
design-hint-CloseComment = コメントの終わりに --> を入れてください
design-hint-Write = "{ $example }" と書いてください
design-hint-WriteLike = "{ $example }" のように書いてください
design-hint-MeantSection = "## { $near }" のことですか？
design-hint-JoinSections = 二つを一つの見出しの下にまとめてください
design-hint-RestoreBase = 元に戻してください。アーキテクトが改訂すれば自動で戻ります
design-hint-MoveUnder = "## { $section }" の下に移してください
design-hint-WriteHeading = "{ $example }" のように書き、ID には英数字だけを使ってください。メモには #### を使います
design-hint-AddHeading = その上に "{ $example }" のような見出しを置いてください
design-hint-Shorten = 短くしてください
design-hint-ChangeId = どちらかに別の ID を付けてください
design-hint-NameEntry = "## { $section }" の下にある { $noun } を書くか、そこに追加してください
design-hint-AddField = "**{ $field }**: { $example }" を追加してください
design-hint-AddOneOf = "**{ $field }**:" を追加し、次のどれかを書いてください: { $values }
design-hint-JoinFields = 二つをまとめるか、間に抜けている ### 見出しを入れてください
design-hint-MeantField = "**{ $field }**:" のことですか？メモなら書き方を変えてください
design-hint-WriteField = "**{ $field }**: 値" のように書いてください
design-hint-MoveField = "## { $section }" の下の { $noun } に移してください
design-hint-OneOf = 次のどれかを書いてください: { $values }
design-hint-Number = 数を書いてください
design-hint-NumberOrNothing = 数を書くか、その行を削除してください
design-hint-QuoteCommand = コマンド全体を一組のバッククォートか、下のコードブロックに入れてください
design-hint-QuotePaths = 各パスをバッククォートで囲み、コンマで区切ってください
design-hint-NameFiles = ファイルを一つずつ書くか、フォルダーを末尾に / を付けて書いてください
design-hint-NameFolderAbove = その上のフォルダーを、末尾に / を付けて書いてください
design-hint-Retype = 入力し直してください
design-hint-PathFromRoot = リポジトリ内のファイルかフォルダーをルートから書いてください: `src/lib.rs`
design-hint-ListIds = { $noun } の ID をコンマで区切って書くか、none と書いてください
design-hint-ListClaims = R1 のような ID をカンマで区切って書いてください
design-hint-ListPermissions = 次をカンマで区切って書くか、none と書いてください: { $forms }
design-hint-ListScreens = order-list のような ID をカンマで区切って書くか、none と書いてください
design-hint-ListLabels = | を含まないチェック名をカンマで区切って書くか、none と書いてください
design-hint-NameResource = database のような名前を一つか、none を書いてください
design-hint-NameRepo = owner/name を書いてください。このリポジトリならその行を消します
design-hint-Requirement = "- **REQ1**: 満たすべきこと" のように書いてください
design-hint-Prove = どれかのチェックの Proves に { $id } を加えるか、チェックを追加してください
design-hint-RunOrJudge = どちらかを残すか、チェックを二つに分けてください
design-hint-AddRun = "**Run**: `コマンド`" を追加してください。コマンドで確かめられなければ "**Judge**: 確認すること" を書きます
design-hint-AddProves = "**Proves**:" に要件の ID か none を書いてください
design-hint-InlineScript = スクリプトやデータを主張の中に書いてください
design-hint-Verify = 検証して Verified claims に記すか、Deferred claims に移してください
design-hint-NameHeading = この設計にある見出しを書いてください
design-hint-Complete = 自分で追加するか、`munjigi build` で設計者に提案させてください
design-hint-AddFiles = "**Files**: `パス`" に変更しうるパスをすべて書いてください
design-hint-AddAfter = "**After**: none" を追加するか、土台にするスライスを書いてください
design-hint-AddAfterReason = "**After reason**: それらのスライスから必要なもの" を追加してください
design-hint-AddMergeReason = "**Merge reason**: それらのスライスを先に反映すべき理由" を追加してください
design-hint-AddApplier = "**Applied by**: pipeline" か "**Applied by**: person" を追加してください
design-hint-AddApply = "**Apply**: `コマンド`" を追加するか、Applied by を消してください
design-hint-RemoveOne = どちらかを削除してください
design-hint-CorrectCount = 足りないスライスを追加するか、"**Slice count**: { $count }" と書いてください
design-hint-SplitSlice = 分割するか、"**Size reason**: 分けると壊れるもの" を追加してください
design-hint-BreakSliceLoop = どれかを After か Merge after から外すか、スライスを統合してください
design-hint-KeepOneAfter = そのコードが必要なら After に、そうでなければ Merge after に残してください
design-hint-MoveSlice = スライス { $other } をスライス { $id } の上に移してください
design-hint-MoveToAfter = スライス { $id } で { $other } を Merge after から After に移すか、ファイルを移してください
design-hint-BuildAfter = スライス { $id } に "**After**: { $other }" を追加するか、ファイルを移してください
design-hint-FilesOrTests = テスターが書くなら Tests に、そうでなければ Files に残してください
design-hint-SlicesInTickets = スライスは各チケットの設計に置きます
design-hint-SplitBase = ベース設計を分けてください
design-hint-BreakTicketLoop = 循環の After を一つ削除してください
design-hint-OneProvider = ちょうど一つのチケットの Provides に書いてください
design-hint-Follow = { $id } の After に { $other } を追加してください
design-hint-FollowOrMove = { $id } の After に { $other } を追加するか、パスを移してください
design-hint-StateAbove = 最初のチケットの上に "**{ $field }**: { $value }" と書いてください
design-hint-ShortenChain = 連鎖を短くするか、最初のチケットの上に "**Depth reason**: …" を追加してください

## draft

draft-UndeclaredDoc = 更新すべき { $doc } がどのスライスにもありません
draft-NoFailingCheck = バグのために実装前に失敗するチェックがありません
draft-Refuted = 設計が反証済みの主張 { $id } に依拠しています: { $claim }（{ $seen }）
draft-Hedge = 検証した主張なしに推測（「{ $word }」）しています: { $line }
draft-IdleComponent = 構成要素 `{ $name }` はどの要件にも必要ありません
draft-Unserved = { $id } を担う構成要素がありません
draft-Large = スライス { $id } のファイルが { $most } 個を超えますが、理由がありません
draft-Mixed = スライス { $id } にリポジトリ外の作業が混在していますが、理由がありません

## facet

facet-MisnamedFolder = munjigi はこの名前のフォルダーを読みません
facet-TooManyFiles = 最初の { $most } 個のファイルだけを読みます
facet-Unreadable = 読めません: { $error }
facet-PathNotUtf8 = パスが UTF-8 ではありません
facet-LinkLeaves = リポジトリの外を指すリンクです
facet-TooLarge = 1 MiB 以下のファイルではありません
facet-Encoding = UTF-8 でも、BOM 付きの UTF-16 でもありません
facet-OpenFrontMatter = フロントマターが閉じられていません
facet-KeyTwice = `{ $key }` が二度あります
facet-MisspeltKey = `{ $key }` は綴りの誤りのようです
facet-BadPattern = パターン { $error }
facet-UnknownRole = `{ $name }` は役割ではありません
facet-NarrowedInstruction = 指示 `{ $name }` を置き換えるため、`roles` や `paths` は使えません
facet-LeavesTaskOut = 指示 `{ $name }` を置き換えますが、それでは課題が抜け落ちます
facet-UnknownFact = この課題にない `{ $name }` を使っています
facet-TemplateFails = テンプレートのエラー: { $error }

## facet-hint

facet-hint-RenameTo = 名前を `{ $name }` に変えてください
facet-hint-Prune = 使われていないものは `munjigi prune` で見つかります
facet-hint-MendOrDelete = 直すか削除してください
facet-hint-Rename = 名前を変えてください
facet-hint-LinkFromHome = ~/.claude/ など自分のフォルダーからリンクするか、ここにコピーしてください
facet-hint-Split = 分割するか、別の場所へ移してください
facet-hint-SaveAsUtf8 = UTF-8 で保存してください
facet-hint-CloseFrontMatter = `---` の行で終えてください
facet-hint-JoinKeys = 二つを一つにまとめてください
facet-hint-NarrowingKeys = ファイルの対象を絞るキーは `paths` と `roles` です
facet-hint-Pattern = "src/**/*.ts" のようなパターンを書いてください
facet-hint-Roles = 役割: { $roles }
facet-hint-OtherName = その指示に付け足すには、ファイル名を変えてください
facet-hint-OtherNameOrInclude = 付け足すには、ファイル名を変えるか、中に { $line } と書いてください
facet-hint-Facts = 使えるもの: { $names }
facet-hint-MendOrEject = 直すか、ファイルを削除してもう一度取り出してください

## git

git-NoGit = git を実行できません: { $error }
git-Git = git { $command } が失敗しました: { $stderr }
git-NoSuchCommit = `{ $name }` に当たるコミットがありません
git-NotACheckout = git はここにチェックアウトを見つけられません: { $said }
git-NoCommits = リポジトリにまだコミットがありません
git-DetachedHead = HEAD が切り離されているため、反映先のブランチがありません
git-Busy = { $operation } が進行中です
git-NoIdentity = git にユーザー情報がないため、変更をコミットできません
git-BranchGone = 実行を始めたブランチ `{ $branch }` がなくなっています
git-BranchInTheWay = ブランチ `munjigi` があるため、実行で使う `munjigi/…` を作れません
git-SubmoduleBehind = サブモジュール { $path } にコミット { $commit } がありません
git-NotMoved = ブランチが動きませんでした
git-CommitMessage = コミットメッセージ
git-SecretFile = 名前から秘密を含むと分かるファイル
forge-Cancelled = リクエストは取り消されました
forge-NoGh = gh を実行できません: { $why }
forge-NotLoggedIn = gh は { $host } にログインしていません
forge-Unreachable = gh が GitHub に接続できませんでした: { $said }
forge-NoReply = GitHub から { $seconds } 秒間応答がありませんでした
forge-RateLimited = GitHub のレート制限に達しており、あと { $minutes } 分かかります
forge-Refused = GitHub の応答: { $message } (HTTP { $status })
forge-Query = GitHub の応答: { $message }
forge-BadReply = GitHub の応答を使えません: { $why }
forge-BadDescription = 説明を使えません: { $why }
forge-TooManyPages = GitHub の一覧が { $pages } ページを超えています
blocker-NoRepository = 今のログインで見えるリポジトリ { $name } は GitHub にありません。`git remote -v` と `gh auth status` を見比べてください
blocker-Archived = { $name } はアーカイブされています。アーカイブを解除するか、別のリモートを指定してください
blocker-NoPushRight = { $name } にプッシュする権限がありません。`gh repo fork --remote` でプッシュ先のフォークを作れます
blocker-NoMergeRight = { $name } でマージする権限がありません。`--to pr` までにしてください
blocker-Unrelated = { $pushed } は { $asked } のフォークではないため、そこへプルリクエストを送れません。`gh repo set-default` でリポジトリを選んでください
blocker-SourceGone = プルリクエスト { $number } の送り元のフォークは削除されています
blocker-SourceClosed = { $name } にプッシュする権限がありません。プルリクエスト { $number } の作成者はメンテナーによる編集を許可できます
blocker-NoBase = { $name } にはプルリクエストの対象となるブランチ `{ $branch }` がありません。プッシュするか、別のブランチから始めてください
blocker-BaseAhead = 変更は { $name } の `{ $branch }` にないコミットの上に載るため、マージすると誰もチェックしていないツリーになります。先にプッシュしてください
blocker-CannotPush = git は端末なしでは { $url } にプッシュできません。鍵にパスフレーズが必要なら `ssh-add` に渡し、HTTPS なら `gh auth setup-git` を実行してください。git の出力: { $said }

## guard

guard-Unreadable = { $path } を読めません: { $why }
guard-NotInstalled = { $path } にガードはインストールされていません
guard-NewerFormat = より新しい munjigi が書いたものです
guard-SeveralTasks = 進行中のタスクが複数あります
guard-NoTask = タスクが入っていません
guard-CodexTables = `hooks` か `projects` がテーブルではありません
guard-HooksTable = `hooks` がリストのテーブルではありません

## log

log-Missing = { $path } がありません
log-Damaged = { $path }:{ $line } が壊れています: { $why }
log-DamagedBlob = { $path } がハッシュと一致しません
log-Unfit = { $path } が壊れています: { $why }
log-Busy = 別のプロセスが { $path } をロックしています
log-TooNew = { $path } はより新しい munjigi が書いた形式 { $version } です
log-Unchained = 前の行とつながりません
log-Changed = 書き込まれた行と違います
log-NoEvent = イベントが入っていません
log-CutOff = 書き込まれたはずのこの行より前でログが終わっています
log-UnknownFormat = 形式 { $version } はありません
log-NotPlain = 通常のファイルではありません

## opaque

opaque-TooComplex = 長すぎるか、入れ子が深すぎます
opaque-BadSyntax = 構文を読めません
opaque-ComputedScript = 実行時に組み立てられるスクリプトを実行します
opaque-UnseenScript = 別のコマンドから来るスクリプトを実行します
opaque-ComputedCommand = コマンド名が実行時にしか分かりません
opaque-ComputedSubcommand = サブコマンドが実行時にしか分かりません
opaque-GitAlias = git のエイリアスが環境変数から来ています
opaque-SedRuns = sed が入力をコマンドとして実行します
opaque-AwkRuns = awk が計算したコマンドを実行します
opaque-LongPath = { $kib } KiB を超えるパスがあります
opaque-ManyPaths = パスが { $most } 個を超えています
opaque-LongPaths = パスの合計が { $kib } KiB を超えています
opaque-PowerShell = PowerShell は読みません
opaque-NoCommand = 呼び出しにコマンドがありません
opaque-EmptyPatch = パッチにファイルがありません

## path

path-Empty = リポジトリ全体を指すか、空です
path-Absolute = 絶対パスです
path-Outside = リポジトリの外を指しています
path-UnderGit = .git の下にあります
path-Control = 制御文字を含んでいます
path-Written = パス `{ $text }`: { $why }

## person

person-WantsTree = あなたがツリーを編集します
person-SaysSo = あなたの判断です

## prune

prune-Unused = { $days } 日間、変更も参照も使用もされていません
prune-PerhapsUnused = { $days } 日間、変更も参照もされていません。使われているかは不明です
prune-TooLong = 本文が { $lines } 行あります。上限は { $cap } 行です
prune-BrokenReference = `{ $target }` は存在しません
prune-BrokenHook = フックが、存在しない `{ $script }` を実行します
prune-HookWithoutRule = フック `{ $script }` は、どのルールにもないことを強制しています
prune-IdleHook = このフックを実行する設定もスクリプトもありません
prune-File = 読めません: { $error }
prune-NotJson = JSON ではありません: { $error }
prune-ShallowClone = 浅いクローンです。`git fetch --unshallow` で完全にできます
prune-NoGit = git を実行できません: { $error }
prune-GitFailed = git のメッセージ: { $said }
prune-NoHistory = 未使用のファイルは調べていません: { $cause }
prune-FewChats = 記録されたチャットや実行が少なく、名前で呼ばれるものを判断できないため、? の付いたものはチェックを失敗させません
prune-NoInstructions = { $dir } に指示は見つかりません

## prune-hint

prune-hint-DeleteOrUse = 削除するか、必要な場所から参照してください
prune-hint-Shorten = 短くするか、詳細を必要なときに読むファイルへ移してください
prune-hint-CorrectReference = パスを直すか、参照を外してください
prune-hint-CorrectHook = パスを直すか、フックを外してください
prune-hint-StateRule = ルールにそのスクリプトを書くか、フックを外してください
prune-hint-DeleteOrSet = 削除するか、設定に追加してください
prune-hint-CheckPermissions = 権限を確認してください
prune-hint-MendJson = 直してください。このままではフックが動かないかもしれません

## publish

publish-RemoteChanged = `{ $name }` はもう { $url } ではありません
publish-NoReply = { $seconds } 秒間応答がありませんでした
publish-NoPullRequest = { $url } はプルリクエストではありません
publish-UncheckedCommits = プルリクエストに munjigi がチェックしていないコミットがあります
publish-Retargeted = プルリクエストの対象はもう { $branch } ではありません
publish-Closed = プルリクエストは閉じられています。開き直してから再試行してください
publish-BaseMoved = リモートの { $branch } が { $commit } にないため、マージすると誰もチェックしていないツリーになります
publish-MergedUnchecked = munjigi がチェックしていないコミットとともに、誰かがマージしました
publish-BranchGone = リモートにブランチ { $branch } がもうありません
publish-ThrownOut = マージキューから外されましたが、ベースで成功するチェックのうち、そこで失敗したものはありません。GitHub が示す理由は `{ $reason }` です
publish-Method = リポジトリは `{ $wanted }` を許可していません。`delivery.merge` を `{ $allowed }` にし、`retry` と答えてから `--config FILE` を付けて再開してください
publish-NoMethod = リポジトリのルールはどのマージ方法も許可していません
publish-ChecksFailed = GitHub がマージをブロックしています。失敗したチェック: { $names }
publish-Blocked = 承認レビューなどのルールが満たされるまで、GitHub はマージをブロックします
publish-Draft = プルリクエストは下書きです。レビュー可能にしてから再試行してください
publish-Behind = プルリクエストが { $branch } より遅れています
publish-Conflicts = プルリクエストが { $branch } と競合しています
publish-UnknownState = GitHub によるとプルリクエストの状態は `{ $state }` で、munjigi はそれが安全かどうか分かりません
publish-StillWaiting = { $seconds } 秒たっても、まだ { $names } を待っています

## receipt

receipt-NoSandbox = なし
receipt-UnknownCost = 不明
receipt-Calls = 呼び出し { $count } 回
receipt-Tokens = { $count } トークン
receipt-AtLeastTokens = { $count } トークン以上
receipt-AtLeast = { $amount } 以上
receipt-Absent = レシートがありません
receipt-Newer = より新しい munjigi が書いた形式のレシートです
receipt-Edited = レシートが編集されています
receipt-Malformed = レシートの形式が正しくありません
receipt-Tree = レシートはツリー { $theirs } のものですが、コミットのツリーは { $own } です
receipt-Base = 変更は { $base } の上で作られましたが、ここでは別のコミットの上にあるか、ほかの変更と混ざっているか、クローンが浅すぎます
receipt-Design = { $path } は承認された設計ではありません
receipt-Unlogged = { $run } の記録にそのレシートはありません
receipt-Fix = 設計ゲートのない修正
receipt-OnSnapshot = 未コミットの作業の上で実装
receipt-HooksSkipped = コミットフックを省略
receipt-Untested = テスト設計者が求めたテストを省略
receipt-QaOverruled = QA の指摘を却下
receipt-ExtraFiles = 追加のファイル: { $items }
receipt-ByHand = 手で編集: { $items }
receipt-TestsChanged = 変更されたテスト: { $items }
receipt-SecondTry = 二度目で成功: { $items }
receipt-Reused = 別の実行で同じツリーに対して成功: { $items }
receipt-NoSecret = 秘密情報ではないと判断: { $items }
receipt-Dismissed = 異議により棄却された指摘: { $items }
receipt-Claims = 裏付けのない主張: { $items }
receipt-Judged = レビュアーが判定した主張: { $items }
receipt-OnlyProxy = 間接的な証拠のみ: { $items }
receipt-HeldBack = 保留されたスライス: { $items }

## role

role-NoAccess = このラウンドではプロジェクトにアクセスできません
role-Unchecked = チェックできません: { $why }
role-DrivesAgents = 役割は munjigi や他のエージェントを動かせません
role-Commits = コミットは munjigi が作ります
role-OnlyReads = 読むだけの役割です
role-NotGranted = { $need }。この権限は与えられていません
role-UnknownHost = 特定できないホストに接続します
role-Destroys = 作業フォルダーの外のデータを破壊します
role-NoRoleHas = どの役割にも { $capability } はありません
role-MayBeSecret = { $path } は秘密を含むかもしれません
role-NotYours = { $path } はこの役割のものではありません
role-OutsideFolder = { $path } は作業フォルダーの外にあります
role-IsTest = { $path } は変更できないテストです
role-DecidesChecks = { $path } はチェックの合否を左右します
role-Undeclared = { $path } は担当ファイル（{ $files }）にありません
role-Needs = { $action }には権限 `{ $permission }` が必要です
role-Tool = このツール
role-Packages = インストール済みパッケージの変更
role-Registry = パッケージレジストリへの問い合わせ
role-Web = ウェブの利用
role-Request = そのリクエスト

## roster

roster-SeatCount = このチームのメンバーは 2〜{ $most } 人です。それ以上必要な作業は分けてください
roster-VerificationSeats = `verification` のメンバーはちょうど一人です
roster-NoDomainSeat = `domain` のメンバーが一人以上必要です
roster-ReproductionSeats = `reproduction` のメンバーは一人までです
roster-FifthSeat = 五人目には `reason`（他の誰も担当しない領域）が必要です
roster-OverFourQuestions = 調査の質問は 4 個までです
roster-EmptyQuestion = 空の調査の質問があります
roster-BadName = 名前 `{ $name }` が英単語一つではありません
roster-SameName = `{ $name }` というメンバーが二人います
roster-NoScope = `{ $name }` に `scope` がありません
roster-UnknownAgent = エージェント `{ $agent }` は設定されていません
roster-BadModel = `{ $name }` の `model` はモデル名ではありません

## run

run-Diverged = ログにあるステップ { $key } にプロセスが到達しません
run-SettingsChanged = エージェントのターン中に { $path } が変更されました
run-Elsewhere = この実行は `{ $branch }` の未コミットの作業の上で進んでいますが、チェックアウトがそのブランチを離れました
run-CheckoutMoved = { $name } のチェックアウトはもう { $path } にありません
run-Moved = 実行中にリポジトリが { $path } から移動されました
run-DesignUnreadable = 設計 { $path } を読めません: { $source }
run-SettledUnreadable = { $path } が壊れています: { $why }
run-QueueUnreadable = { $path } が壊れています: { $why }
run-NoRuns = このリポジトリに実行はありません
run-NoSuchRun = `{ $name }` という実行はありません
run-WhichRun = どの実行か特定できません
run-Live = 別の munjigi プロセスが { $run } を進めています
run-Survivors = { $run } が以前に起動したプロセスがまだ動いています
run-Ended = { $run } は終了しています
run-NoSuchQuestion = `{ $id }` という開いている質問はありません
run-AlreadyAnswered = { $id } は回答済みです
run-NotOffered = `{ $given }` はこの質問の選択肢ではありません
run-NoteNeeded = `{ $option }` にはメモが必要です
run-Outdated = { $id } を尋ねた後に設計かチーム編成が変わったため、回答は無効になります
run-NoStart = 実行の開始から始まっていません

## sandbox

sandbox-Read = munjigi: サンドボックスが { $path } の読み取りを止めています。許可するには [sandbox] に read = [{ $quoted }]
sandbox-Write = munjigi: サンドボックスが { $path } への書き込みを止めています。{ $way }
sandbox-AllowWrite = 許可するには [sandbox] に write = [{ $quoted }] か mode = "off" を設定してください
sandbox-OnlyWithout = これを許可できるのは [sandbox] の `mode = "off"` だけです
sandbox-Variable = munjigi: { $name } は渡されていません。渡すには [{ $table }] の下に設定してください: env = [{ $quoted }]

## sandbox-probe

sandbox-probe-Write = 禁止された書き込みが通ってしまいました
sandbox-probe-Read = 禁止された読み取りが通りました

## secret

secret-PrivateKey = 秘密鍵
secret-AnthropicKey = Anthropic のキー
secret-OpenAiKey = OpenAI のキー
secret-OpenRouterKey = OpenRouter のキー
secret-GoogleKey = Google のキー
secret-GitHubToken = GitHub のトークン
secret-GitLabToken = GitLab のトークン
secret-SlackToken = Slack のトークン
secret-StripeKey = Stripe のキー
secret-NpmToken = npm のトークン
secret-PypiToken = PyPI のトークン
secret-HuggingFaceToken = Hugging Face のトークン
secret-DigitalOceanToken = DigitalOcean のトークン
secret-JsonWebToken = JSON Web Token
secret-AwsKey = AWS のキー
secret-Value = { $name } の値
secret-Password = { $name } のパスワード
secret-AgentKey = エージェントのキーである { $name } の値

## size

size-Input = { $limit } を超えています

## turn

turn-BrokeIn = あなたが割り込みました
turn-Budget = 予算を使い切りました
turn-Silent = { $seconds } 秒間反応がないため停止しました

## unfounded

unfounded-Unsourced = 「{ $claim }」: { $why }。出典を探すか、外す必要があります。
unfounded-FromMemory = 記憶によるものです
unfounded-NoSource = 読めたはずの出典がありません
unfounded-NoSuchFile = { $path } は存在しません
unfounded-NoSuchLine = { $path } は { $lines } 行しかなく、{ $line } 行目はありません
unfounded-LineOfFolder = { $path } はフォルダーなので行がありません
unfounded-FindingRefused = 指摘「{ $finding }」は受け付けません: { $why }
unfounded-NoLocation = プロジェクトのファイルと行を示していません
unfounded-NoDirection = 直す方向を示していません
unfounded-NoSymbol = 直す方向にシンボルがありません。変更するシンボルをバッククォートで示す必要があります
unfounded-NoAttempt = 自己批評に実際に試したことがありません。作業を壊そうと試し、その `attempts` を示す必要があります
unfounded-AttemptFails = 試行「{ $tried }」を munjigi がクリーンなチェックアウトで実行しましたが、通りません: { $output }
unfounded-InDispute = { $id } への異議: { $why }
unfounded-RuledOn = すでに裁定済みで、有効です
unfounded-NotBlocking = その ID のブロックする指摘はありません
unfounded-CitesNothing = このプロジェクトのファイルを一つも引用していません
unfounded-DecidesNothing = 何も決めていません。選択とその理由が必要です
unfounded-Hedges = 「{ $choice }」に推測（「{ $word }」）があります。確かめるか、主張にする必要があります
unfounded-RestsOnRefuted = 「{ $choice }」は、実行で反証された { $id }「{ $claim }」に依拠しています（{ $seen }）
unfounded-RestsOnUnverified = 「{ $choice }」は未検証の「{ $claim }」に依拠しています。検証手順のある主張にする必要があります
unfounded-DirectDiffers = { $id }: munjigi がクリーンなチェックアウトで `direct` を試した結果、{ $why }
unfounded-Exits = { $exit } で終了しました: { $output }
unfounded-CannotRun = 実行できませんでした: { $why }

## worker

worker-Cancelled = ステップは取り消されました
worker-UnknownAgent = `{ $name }` というエージェントはありません
worker-NoSandbox = `sandbox.mode` が "require" ですが、サンドボックスがありません: { $why }
worker-NeverWritable = `write` で { $path } は開けません
worker-DiskFull = { $path } のあるディスクがいっぱいです
worker-ServiceDown = チェックに必要な { $address } から応答がありません

## workers

workers-NoProgram = `workers.temporal` が設定されていますが、munjigi-temporal がインストールされていません
workers-ProgramEnded = munjigi-temporal が終了しました: { $said }
workers-NoRemote = ワーカーは git のリモート経由でコードを受け取りますが、リモートがありません
workers-NoSuchRemote = ワーカー用のリモート `{ $name }` は、リモートでもアドレスでもフォルダーでもありません
workers-RemoteNotChosen = ワーカーは git のリモート経由でコードを受け取るため、{ $url } を読める人は誰でも、未プッシュの作業とエージェントの会話記録を見られます
workers-Server = { $address } の Temporal サーバーを使えません: { $said }
workers-NoWorker = { $address } の Temporal サーバーに接続しているワーカーがありません
workers-OtherBuilds = この munjigi は { $own } ですが、どのワーカーもバージョンが異なります: { $workers }
workers-Lost = { $step } を始めたワーカーの応答がすべて途絶えました: { $workers }
workers-Failed = ワーカー { $worker } で: { $problem }
workers-Unfit = ワーカー { $worker } がステップに合わない結果を送ってきました
workers-BadName = ワーカーの名前に `{ $name }` は使えません
workers-NameInUse = { $name } という名前のワーカーがここですでに動いています
workers-Malformed = 依頼の形式が正しくありません
workers-RemoteNotServed = { $url } 経由の作業は受け付けません。許可するには、ワーカーの設定の `workers.serve` にこのアドレスを追加してください
workers-VariableNotGiven = チェックには { $name } が必要です。ワーカーでこの変数を設定し、ワーカーの設定の `project.env` に追加してください
workers-FileNotGiven = チェックには { $file } が必要です。ワーカー自身のコピーを { $place } に置いてください
workers-Queued = ワーカーの空きを待っています
