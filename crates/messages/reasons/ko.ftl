### Each id is the family and the variant of a `reasons!` enum, which holds the English.

## activity

activity-Waiting = { $resource } 대기 중
activity-Started = 시작함
activity-SettingUp = 트리 준비 중
activity-Copying = 설치된 의존성을 복사하는 중

## agent

agent-NotFound = 에이전트 프로그램 `{ $program }`을(를) 찾을 수 없습니다
agent-DoesNotStart = { $name }이(가) 시작되지 않습니다: { $why }
agent-TooOld = { $name } { $version } 버전은 munjigi에서 쓰기에 너무 오래되었습니다
agent-LoggedOut = { $name }에 로그인되어 있지 않습니다
agent-Shell = 에이전트의 셸이 작동하지 않습니다: { $why }
agent-Exited = 종료 코드 { $code }(으)로 끝났습니다
agent-Stopped = 강제로 종료되었습니다
agent-ClaudeNoBash = Claude Code의 설정이 Bash 도구를 막고 있습니다
agent-ClaudeSandbox = 관리형 설정이 Claude Code의 자체 샌드박스를 켜는데, 이는 munjigi의 샌드박스 안에서 시작할 수 없습니다
agent-ClaudeHook = Claude Code가 munjigi의 훅을 실행하지 않아, 자신의 명령과 편집을 거부하게 됩니다
agent-ClaudeRefusedCall = Claude Code가 자체 규칙이나 사용자 설정에 따라 거부했습니다
agent-ClaudeLoginRefused = 모델 서버가 Claude Code의 로그인을 거부했습니다
agent-ClaudeLimit = Claude Code가 속도나 사용량 한도에 닿았습니다
agent-Retrying = 모델을 다시 호출하려고 기다리는 중 ({ $error })
agent-CodexSandbox = Codex 자체 샌드박스가 동작하지 않습니다: { $why }
agent-ForbiddenWrite = 금지된 쓰기가 막히지 않았습니다
agent-Server = MCP 서버가 시작되지 않았습니다: { $said }
agent-AcpVersion = { $name }은(는) ACP 버전 { $version }을(를) 지원하지 않습니다
agent-BadOption = `{ $value }`(으)로 설정할 수 없습니다
agent-EndedEarly = 턴을 일찍 끝냈습니다: { $said }

## agent-remedy

agent-remedy-CorrectCommand = 설치하거나 설정의 [agents] 아래 `command`를 고치세요
agent-remedy-StartByItself = 단독으로 시작되는지 확인하세요
agent-remedy-Update = { $version } 버전 이상으로 업데이트하세요
agent-remedy-MendShell = SHELL이 작동하는 bash나 zsh를 가리키는지, 에이전트 자체 설정이 명령 실행을 허용하는지 확인하세요
agent-remedy-AddCredit = 에이전트가 쓰는 계정에 크레딧을 충전하세요
agent-remedy-RaiseLimit = 에이전트가 쓰는 계정의 지출 한도를 올리세요
agent-remedy-InstallClaude = Claude Code(`npm install -g @anthropic-ai/claude-code`)나 Codex를 설치하거나 munjigi.toml의 [agents]에 다른 에이전트를 적으세요. `munjigi demo`에는 필요 없습니다
agent-remedy-LogInToClaude = `claude auth login`을 실행하거나 ANTHROPIC_API_KEY를 설정하세요
agent-remedy-RelyOnClaude = [sandbox]에 `mode = "off"`를 설정해 Claude Code의 샌드박스에 맡기거나, 다른 에이전트를 쓰세요
agent-remedy-AllowHooks = `--bare` 없이 시작하고, 관리형 설정이 훅을 허용하는지 확인하세요
agent-remedy-InstallCodex = Codex(`npm install -g @openai/codex`)를 설치하거나 [roles]를 고치세요
agent-remedy-LogInToCodex = `codex login`을 실행하거나 CODEX_API_KEY 또는 제공자의 키를 설정하세요
agent-remedy-UpdateCodex = `codex sandbox true`가 되도록 Codex를 업데이트하거나(Linux에서는 사용자 네임스페이스 필요) 다른 에이전트를 쓰세요
agent-remedy-MendServer = Codex에서 그 서버가 시작되는지 확인하거나, 허용을 취소하세요
agent-remedy-AcpMode = 예를 들어 ["opencode", "acp"]처럼 ACP 모드로 시작하는 명령을 주세요
agent-remedy-OtherVersion = 지원하는 버전을 쓰세요
agent-remedy-CorrectOption = `model`이나 `effort`를 고치고 `--config FILE`로 재개하세요
agent-remedy-LogIn = 에이전트 프로그램에서 직접 로그인하거나 키를 설정하세요

## answer

answer-Unusable = 답을 쓸 수 없었습니다: { $why }
answer-TooLarge = 답이 너무 큽니다. 목록을 줄이고 파일 내용을 붙이지 말고 { $limit } 미만으로 써야 합니다
answer-NoObject = JSON 객체가 아닙니다: { $text }
answer-EmptyAnswers = 답이 비어 있었습니다
answer-EmptyField = `{ $field }`이(가) 비어 있습니다
answer-AnEmptyField = 비어 있는 `{ $field }`이(가) 있습니다
answer-EvenIfEmpty = `[]`이더라도 `{ $field }`이(가) 있어야 합니다
answer-Lacks = `{ $field }`을(를) 적어야 합니다
answer-LacksTwo = `{ $first }`, `{ $second }`을(를) 적어야 합니다
answer-LacksThree = `{ $first }`, `{ $second }`, `{ $third }`을(를) 적어야 합니다
answer-BlockedWithoutReason = `blocked`에는 `reason`이 필요합니다
answer-BlockedWithoutSummary = `blocked`에는 이유가 필요합니다
answer-OverFourQuestions = 질문은 한 번에 4개까지입니다
answer-EmptyQuestion = 질문의 `text`가 비어 있습니다
answer-OptionCount = 선택지는 2~4개여야 합니다
answer-ReadBackFields = 요약 확인에는 `to_do`와 `done_when`이 필요합니다
answer-NotClearOrQuestions = `clear`나 `questions`로 답해야 합니다
answer-NotReadBack = `read_back`으로 답해야 합니다
answer-StopCount = `stops`는 5개까지이고 각각 설명이 있어야 합니다
answer-QuizLength = `questions`는 3개까지입니다
answer-QuizFields = 질문마다 `right`, `why`와 `wrong`의 오답 1~3개가 필요합니다
answer-DesignParts = 설계에는 요구사항, 검사, 슬라이스가 필요합니다
answer-RunOrJudge = 검사마다 `run`과 `judge` 중 하나가 필요합니다
answer-RequirementIds = 요구사항 ID는 REQ1… 꼴입니다
answer-CheckIds = 검사 ID는 C1… 꼴입니다
answer-SliceIds = 슬라이스 ID는 A처럼 글자와 숫자로 씁니다
answer-ClaimIds = 미룬 주장의 ID는 R1… 꼴입니다
answer-TicketIds = 티켓 ID는 T1… 꼴입니다
answer-ContractIds = 계약 ID는 K1… 꼴입니다
answer-MissingResponses = `responses`에는 반론마다 답이 있어야 합니다
answer-SlicesInBase = 베이스 설계에는 `slices`가 아니라 `tickets`가 있어야 합니다
answer-TooFewTickets = 베이스 설계에는 `tickets`가 둘 이상 필요합니다
answer-TicketsOutsideBase = 이 설계에는 `tickets`가 아니라 `slices`가 있어야 합니다
answer-NoSlicePlan = 슬라이스마다 계획이 필요합니다
answer-NoReproduction = 버그 때문에 실패하는 검사를 담은 `reproduction`이 필요합니다
answer-OverSixClaims = 주장은 6개까지입니다
answer-ClaimFields = 주장에는 `title`, `statement`, `affects`가 필요합니다
answer-InClaim = 주장 "{ $title }": { $why }
answer-InAClaim = 주장: { $why }
answer-RecipeReadsNothing = 검증 절차가 아무것도 살펴보지 않습니다
answer-RecipeUsesTmp = 검증 절차가 /tmp를 씁니다. 현재 폴더나 $TMPDIR을 써야 합니다
answer-FailureWithoutOutput = 무엇이든 실패할 수 있으므로 예상한 실패에는 `output`이 필요합니다
answer-TrialOrBlocker = `trial`이나 `blocker`가 필요합니다
answer-OutputIsNoSymptom = `output`은 증상이어야 합니다
answer-OverTwelveFacts = 사실은 12개까지입니다
answer-NoRemark = `remarks`에 팀원 `{ $seat }`에 대한 내용이 없습니다
answer-ModelWithoutReason = `{ $name }`의 모델에는 `reason`이 필요합니다
answer-IssueFields = 이슈에는 `title`과 `why`가 필요합니다
answer-DecisionFields = `decision`에는 `options`가 필요합니다
answer-AlternativesFields = `alternatives`에는 `options` 2~4개와 `investigation`이 필요합니다
answer-ClarificationFields = `clarification`에는 `investigation`이 필요합니다
answer-BuilderDecidesFields = `builder_decides`에는 `rule`과, `reaches`의 슬라이스 하나가 필요합니다
answer-OverFourFollowUps = 후속 이슈는 4개까지입니다
answer-AnchorWithoutFinding = 실패한 기준에는 지적이 있어야 합니다
answer-DefectWithoutFindings = 결함은 `findings`에서 나와야 합니다
answer-DefectWithoutAction = 결함에는 `action`이 필요합니다
answer-DefectLeavesChoice = 선택이 남는 결함은 `fix_now`나 `open_issue`여야 합니다
answer-FindingNotInOneDefect = 각 지적의 ID는 정확히 한 결함에 있어야 합니다
answer-EmptySpec = 테스트 명세의 `test`가 비어 있습니다
answer-UnknownSlice = 슬라이스 `{ $id }`이(가) 없습니다
answer-CoveredByNoCommand = `covered_by`는 명령이 있는 검사여야 합니다
answer-InterfaceNotDriven = 사용자 인터페이스에는 이를 조작하는 테스트 명세가 필요합니다
answer-SliceNotCrossed = 슬라이스 { $id }에는 슬라이스 { $other }에 걸치는 테스트 명세가 필요합니다
answer-SliceWithoutSpec = 슬라이스 { $id }에 Tests는 있는데 테스트 명세가 없습니다
answer-ScreensNotDriven = 슬라이스 { $id }에는 화면을 조작하는 테스트 명세가 필요합니다
answer-NoFilesNamed = `needs_files`에는 `files`가 필요합니다
answer-NoCritique = `done`에는 `critique`가 필요합니다
answer-DisputeWithoutEvidence = 이의에는 `evidence`가 필요합니다
answer-IdeaCount = `ideas`는 1~20개여야 합니다
answer-UnknownIdea = `best`가 아이디어의 번호가 아닙니다
answer-EmptyFinding = 지적의 `problem`이 비어 있습니다
answer-PassWithBlocker = 치명적이거나 중대한 지적이 있는데 `pass`입니다
answer-FailWithoutBlocker = `fail`에는 치명적이거나 중대한 지적이 필요합니다
answer-OverTwoQuestions = 질문은 2개까지입니다
answer-OnlyProxy = 직접 보일 수 있는 것은 간접 증거로 통과하지 못합니다. `direct`나 `only_proxy`가 필요합니다
answer-DirectWithoutOutput = `direct`에는 `output`이 필요합니다
answer-FailureWithoutDefect = 실패한 요구사항에는 결함이 있어야 합니다
answer-EmptyDefect = 결함의 `problem`이 비어 있습니다
answer-DefectWithoutSlice = 버그나 빠진 테스트에는 `slice`의 ID가 필요합니다
answer-RequirementLeftOut = `requirements`에 { $id }이(가) 없습니다
answer-ReportsUnanswered = `reports`에는 답이 { $count }개 필요합니다

## design

design-AtLine = { $line }행: { $why }. { $hint }
design-KeptAsProse = { $why }. 본문으로 둡니다
design-Encoding = 문서가 UTF-8도, BOM이 있는 UTF-16도 아닙니다
design-TooManyLines = 문서가 { $most }줄을 넘습니다
design-TooManyProblems = 오류와 경고는 각각 { $most }개까지만 보여 줍니다
design-OpenFence = 이 코드 블록이 닫히지 않았습니다
design-OpenComment = 이 주석이 닫히지 않았습니다
design-OneHash = { $text } 절의 #이 하나뿐입니다
design-NoSection = { $text }은(는) 절이 아닙니다
design-SectionTwice = { $text } 절이 두 번 나옵니다 ({ $first }행에도 있음)
design-OutOfOrder = { $line }행: { $section }의 순서가 맞지 않습니다
design-BaseChanged = { $section }이(가) 베이스 설계와 다릅니다
design-OutsideSection = { $name }이(가) 해당 절 밖에 있습니다
design-HeadingLevel = { $name } 제목의 #이 3개가 아니라 { $level }개입니다
design-NoHeading = { $text }은(는) { $noun }의 제목이 아닙니다
design-LongId = id { $text }이(가) { $most }자를 넘습니다
design-IdTwice = { $name }이(가) 두 번 나옵니다 (처음은 { $first }행)
design-UnknownId = { $name }이(가) 없습니다
design-StrayField = 이 필드는 어느 { $noun }에도 속하지 않습니다
design-NoField = { $name }에 { $field }이(가) 없습니다
design-FieldTwice = { $name }에 { $field }이(가) 두 번 있습니다 (처음은 { $first }행)
design-UnknownField = { $text }은(는) { $noun }의 필드가 아닙니다
design-NotAsField = { $text }이(가) 필드 형식이 아닙니다
design-ForeignField = { $field }은(는) { $own }이(가) 아니라 { $noun }의 필드입니다
design-EmptyField = { $field }이(가) 비어 있습니다
design-BadValue = { $field }에 { $text }을(를) 쓸 수 없습니다
design-BadPath = 경로 { $text }: { $why }
design-PathIsPattern = 경로 { $text }은(는) 패턴입니다
design-DeepPath = 경로 { $text }의 깊이가 폴더 { $most }단계를 넘습니다
design-NoRequirementId = { $text }은(는) 요구사항 ID가 아닙니다
design-ItemWithoutId = 이 항목은 ID가 없어 본문으로 두며 검사가 필요 없습니다
design-EmptyRequirement = 요구사항 { $id }이(가) 비어 있습니다
design-Unproved = { $id }을(를) 증명하는 검사가 없습니다
design-RunAndJudge = { $name }에 Run과 Judge가 모두 있습니다
design-NoDisposition = 이 이슈는 미해결이고 Disposition이 없어 모든 슬라이스를 보류시킵니다
design-UnknownStatus = Status { $text }을(를) 알 수 없어 미해결로 칩니다
design-UsesTmp = { $field }이(가) 그때는 사라질 /tmp를 씁니다
design-Unverified = 아직 미검증으로 표시된 주장이 있습니다
design-Dangling = { $text }이(가) 가리키는 곳이 없습니다
design-NoChecks = 설계에 검사가 없습니다
design-NoSkill = 슬라이스 { $id }이(가) 지정한 스킬 { $name }이(가) 어느 스킬 폴더에도 없습니다. 에이전트에게는 이름만 전달합니다
design-NoSlices = 설계에 슬라이스가 없습니다
design-NoChecksOrSlices = 설계에 검사와 슬라이스가 없습니다
design-CountTwice = Slice count가 두 번 나옵니다 ({ $first }행에도 있음)
design-WrongCount = Slice count는 { $stated }인데 PR 이상인 슬라이스는 { $found }입니다
design-Between = { $least }~{ $most }
design-TooManySlices = 슬라이스가 { $count }개로, 한도 { $most }개를 넘습니다
design-TooManyFiles = 슬라이스 { $id }의 파일이 { $count }개로, { $most }개를 넘습니다
design-SliceLoop = 슬라이스가 서로를 기다립니다: { $slices }
design-BothAfters = 슬라이스 { $id }의 After와 Merge after 모두에 { $other }이(가) 있습니다
design-MergeOrder = 슬라이스 { $id }이(가) 뒤에 나오는 슬라이스 { $other } 다음에 머지됩니다
design-Overlap = 슬라이스 { $id }과(와) 슬라이스 { $other }이(가) 모두 { $path }을(를) 바꿉니다
design-PossibleOverlap = 슬라이스 { $id }와(과) { $other }이(가) 같은 저장소에 있다면 둘 다 { $path }을(를) 바꿉니다
design-FilesAndTests = 슬라이스 { $id }의 Files와 Tests 모두에 { $path }이(가) 있습니다
design-SlicesInBase = 베이스 설계에는 슬라이스가 아니라 티켓을 둡니다
design-TooManyTickets = 티켓이 { $count }개로 { $most }개를 넘습니다
design-TicketLoop = 티켓 { $id }이(가) 순환하는 After를 기다립니다
design-Providers = 계약 { $id }을(를) 제공하는 티켓이 { $count }개입니다
design-ConsumesEarly = 티켓 { $id }이(가) { $contract }을(를) 쓰는데 { $other } 뒤가 아닙니다
design-AfterWithoutReason = 티켓 { $id }이(가) 계약이나 사유 없이 { $other } 뒤에 있습니다
design-SharedPath = 티켓 { $id }과(와) { $other }이(가) 동시에 진행될 수 있는데 둘 다 { $path }을(를) 소유합니다
design-Untrue = { $field }이(가) 없거나 사실과 다릅니다
design-LongChain = 티켓 { $count }개가 줄지어 서로를 기다립니다

## design-hint

design-hint-SaveAsUtf8 = UTF-8로 저장하거나 `iconv -f CP949 -t UTF-8`로 변환하세요 (CP949 자리에 실제 인코딩)
design-hint-MoveDataOut = 설계를 나누고, 붙여 넣은 데이터는 별도 파일에 두세요
design-hint-SplitDesign = 설계를 나누세요
design-hint-MendEarlierFirst = 위의 문제부터 고치세요
design-hint-CloseFence = 블록이 끝나는 곳에 { $fence } 줄을 넣으세요
design-hint-CloseComment = 주석이 끝나는 곳에 -->를 넣으세요
design-hint-Write = "{ $example }"(으)로 쓰세요
design-hint-WriteLike = "{ $example }"처럼 쓰세요
design-hint-MeantSection = "## { $near }"을(를) 뜻했나요?
design-hint-JoinSections = 둘을 한 제목 아래로 합치세요
design-hint-RestoreBase = 되돌리세요. 아키텍트가 고치면 저절로 되돌아갑니다
design-hint-MoveUnder = "## { $section }" 아래로 옮기세요
design-hint-WriteHeading = "{ $example }"처럼 쓰고 ID에는 글자와 숫자만 쓰세요. 메모에는 ####를 쓰세요
design-hint-AddHeading = 그 위에 "{ $example }" 같은 제목을 넣으세요
design-hint-Shorten = 줄이세요
design-hint-ChangeId = 둘 중 하나에 다른 ID를 주세요
design-hint-NameEntry = "## { $section }" 아래에 있는 { $noun }을(를) 적거나 그곳에 추가하세요
design-hint-AddField = "**{ $field }**: { $example }"을(를) 추가하세요
design-hint-AddOneOf = "**{ $field }**:"을(를) 추가하고 다음 중 하나를 쓰세요: { $values }
design-hint-JoinFields = 둘을 합치거나 사이에 빠진 ### 제목을 넣으세요
design-hint-MeantField = "**{ $field }**:"을(를) 뜻했나요? 메모라면 표현을 바꾸세요
design-hint-WriteField = "**{ $field }**: 값"처럼 쓰세요
design-hint-MoveField = "## { $section }" 아래의 { $noun }(으)로 옮기세요
design-hint-OneOf = 다음 중 하나를 쓰세요: { $values }
design-hint-Number = 숫자를 적으세요
design-hint-NumberOrNothing = 숫자를 적거나 그 줄을 지우세요
design-hint-QuoteCommand = 명령 전체를 백틱 한 쌍이나 아래의 코드 블록에 넣으세요
design-hint-QuotePaths = 경로마다 백틱으로 감싸고 쉼표로 구분하세요
design-hint-NameFiles = 파일을 하나씩 적거나 폴더를 끝에 / 를 붙여 적으세요
design-hint-NameFolderAbove = 그 위의 폴더를 끝에 /를 붙여 적으세요
design-hint-Retype = 다시 입력하세요
design-hint-PathFromRoot = 저장소 안의 파일이나 폴더를 루트 기준으로 적으세요: `src/lib.rs`
design-hint-ListIds = { $noun } ID를 쉼표로 구분해 적거나 none이라고 쓰세요
design-hint-ListClaims = R1 같은 ID를 쉼표로 나누어 적으세요
design-hint-ListPermissions = 다음을 쉼표로 나누어 적거나 none을 적으세요: { $forms }
design-hint-ListScreens = order-list 같은 ID를 쉼표로 나누어 적거나 none을 적으세요
design-hint-ListLabels = |가 없는 검사 이름을 쉼표로 나누어 적거나 none을 적으세요
design-hint-NameResource = database 같은 이름 하나나 none을 적으세요
design-hint-NameRepo = owner/name을 적으세요. 이 저장소라면 그 줄을 지우세요
design-hint-Requirement = "- **REQ1**: 지켜져야 할 것"처럼 쓰세요
design-hint-Prove = 어느 검사의 Proves에 { $id }을(를) 넣거나 검사를 추가하세요
design-hint-RunOrJudge = 하나만 남기거나 검사 둘로 나누세요
design-hint-AddRun = "**Run**: `명령`"을 추가하세요. 명령으로 확인할 수 없으면 "**Judge**: 확인할 것"을 쓰세요
design-hint-AddProves = "**Proves**:"에 요구사항 ID나 none을 적으세요
design-hint-InlineScript = 스크립트나 데이터를 주장 안에 직접 적으세요
design-hint-Verify = 검증해서 Verified claims에 적거나 Deferred claims로 옮기세요
design-hint-NameHeading = 이 설계에 있는 제목을 적으세요
design-hint-Complete = 직접 추가하거나 `munjigi build`로 설계자에게 제안하게 하세요
design-hint-AddFiles = "**Files**: `경로`"에 바꿀 수 있는 경로를 모두 적으세요
design-hint-AddAfter = "**After**: none"을 추가하거나 바탕이 되는 슬라이스를 적으세요
design-hint-AddAfterReason = "**After reason**: 그 슬라이스들에서 필요한 것"을 추가하세요
design-hint-AddMergeReason = "**Merge reason**: 그 슬라이스들이 먼저 반영되어야 하는 이유"를 추가하세요
design-hint-AddApplier = "**Applied by**: pipeline"이나 "**Applied by**: person"을 추가하세요
design-hint-AddApply = "**Apply**: `명령`"을 추가하거나 Applied by를 지우세요
design-hint-RemoveOne = 둘 중 하나를 지우세요
design-hint-CorrectCount = 빠진 슬라이스를 추가하거나 "**Slice count**: { $count }"(이)라고 쓰세요
design-hint-SplitSlice = 나누거나 "**Size reason**: 나누면 깨지는 것"을 추가하세요
design-hint-BreakSliceLoop = 그중 하나를 After나 Merge after에서 빼거나 슬라이스를 합치세요
design-hint-KeepOneAfter = 그 코드가 필요하면 After에, 아니면 Merge after에 남기세요
design-hint-MoveSlice = 슬라이스 { $other }을(를) 슬라이스 { $id } 위로 옮기세요
design-hint-MoveToAfter = 슬라이스 { $id }에서 { $other }을(를) Merge after에서 After로 옮기거나 파일을 옮기세요
design-hint-BuildAfter = 슬라이스 { $id }에 "**After**: { $other }"을(를) 추가하거나 파일을 옮기세요
design-hint-FilesOrTests = 테스터가 쓴다면 Tests에, 아니면 Files에 남기세요
design-hint-SlicesInTickets = 슬라이스는 티켓별 설계에 둡니다
design-hint-SplitBase = 베이스 설계를 나누세요
design-hint-BreakTicketLoop = 순환에서 After 하나를 지우세요
design-hint-OneProvider = 정확히 한 티켓의 Provides에 적으세요
design-hint-Follow = { $id }의 After에 { $other }을(를) 추가하세요
design-hint-FollowOrMove = { $id }의 After에 { $other }을(를) 추가하거나 경로를 옮기세요
design-hint-StateAbove = 첫 티켓 위에 "**{ $field }**: { $value }"(이)라고 쓰세요
design-hint-ShortenChain = 사슬을 줄이거나 첫 티켓 위에 "**Depth reason**: …"을 추가하세요

## draft

draft-UndeclaredDoc = 고쳐야 할 문서가 어느 슬라이스에도 없습니다: { $doc }
draft-NoFailingCheck = 버그 때문에 구현 전에 실패하는 합격 조건이 없습니다
draft-Refuted = 설계가 반증된 주장 { $id }에 기대고 있습니다: { $claim } ({ $seen })
draft-Hedge = 검증된 주장 없이 추측("{ $word }")합니다: { $line }
draft-IdleComponent = 어느 요구사항에도 필요 없는 구성 요소입니다: `{ $name }`
draft-Unserved = { $id }을(를) 맡은 구성 요소가 없습니다
draft-Large = 슬라이스 { $id }의 파일이 { $most }개를 넘는데 크기 사유가 없습니다
draft-Mixed = 슬라이스 { $id }에 저장소 밖 작업이 섞여 있는데 권한 혼합 사유가 없습니다

## facet

facet-MisnamedFolder = munjigi는 이런 이름의 폴더를 읽지 않습니다
facet-TooManyFiles = 처음 { $most }개 파일만 읽습니다
facet-Unreadable = 읽을 수 없습니다: { $error }
facet-PathNotUtf8 = 경로가 UTF-8이 아닙니다
facet-LinkLeaves = 저장소 밖을 가리키는 링크입니다
facet-TooLarge = 1 MiB 이하의 파일이 아닙니다
facet-Encoding = UTF-8도, BOM이 있는 UTF-16도 아닙니다
facet-OpenFrontMatter = 머리말이 닫히지 않았습니다
facet-KeyTwice = `{ $key }`이(가) 두 번 나옵니다
facet-MisspeltKey = `{ $key }`은(는) 오타로 보입니다
facet-BadPattern = 패턴 { $error }
facet-UnknownRole = `{ $name }`은(는) 역할이 아닙니다
facet-NarrowedInstruction = 지시문 `{ $name }`을(를) 대신하므로 `roles`나 `paths`를 쓸 수 없습니다
facet-LeavesTaskOut = 지시문 `{ $name }`을(를) 대신하는데, 그러면 과제가 빠집니다
facet-UnknownFact = 이 과제에 없는 `{ $name }`을(를) 씁니다
facet-TemplateFails = 템플릿 오류: { $error }

## facet-hint

facet-hint-RenameTo = 이름을 `{ $name }`(으)로 바꾸세요
facet-hint-Prune = 쓰이지 않는 것은 `munjigi prune`으로 찾을 수 있습니다
facet-hint-MendOrDelete = 고치거나 지우세요
facet-hint-Rename = 이름을 바꾸세요
facet-hint-LinkFromHome = ~/.claude/ 같은 본인 폴더에서 링크하거나 여기로 복사하세요
facet-hint-Split = 나누거나 다른 곳으로 옮기세요
facet-hint-SaveAsUtf8 = UTF-8로 저장하세요
facet-hint-CloseFrontMatter = `---` 줄로 끝내세요
facet-hint-JoinKeys = 둘을 하나로 합치세요
facet-hint-NarrowingKeys = 파일의 대상을 좁히는 키는 `paths`와 `roles`입니다
facet-hint-Pattern = "src/**/*.ts" 같은 패턴을 적으세요
facet-hint-Roles = 역할: { $roles }
facet-hint-OtherName = 그 지시문에 덧붙이려면 파일 이름을 바꾸세요
facet-hint-OtherNameOrInclude = 덧붙이려면 파일 이름을 바꾸거나 파일에 { $line }을(를) 쓰세요
facet-hint-Facts = 쓸 수 있는 것: { $names }
facet-hint-MendOrEject = 고치거나, 파일을 지우고 다시 꺼내세요

## git

git-NoGit = git을 실행할 수 없습니다: { $error }
git-Git = git { $command } 명령이 실패했습니다: { $stderr }
git-NoSuchCommit = `{ $name }`에 해당하는 커밋이 없습니다
git-NotACheckout = git이 여기서 체크아웃을 찾지 못했습니다: { $said }
git-NoCommits = 저장소에 아직 커밋이 없습니다
git-DetachedHead = HEAD가 분리되어 있어 반영할 브랜치가 없습니다
git-Busy = { $operation } 작업이 진행 중입니다
git-NoIdentity = git에 사용자 정보가 없어 변경을 커밋할 수 없습니다
git-BranchGone = 실행을 시작한 브랜치 `{ $branch }`이(가) 없어졌습니다
git-BranchInTheWay = `munjigi` 브랜치 때문에 실행에 쓰는 `munjigi/…` 브랜치를 만들 수 없습니다
git-SubmoduleBehind = 서브모듈 { $path }에 커밋 { $commit }이(가) 없습니다
git-NotMoved = 브랜치가 움직이지 않았습니다
git-CommitMessage = 커밋 메시지
git-SecretFile = 이름으로 보아 비밀이 든 파일
forge-Cancelled = 요청이 취소되었습니다
forge-NoGh = gh를 실행할 수 없습니다: { $why }
forge-NotLoggedIn = gh가 { $host }에 로그인되어 있지 않습니다
forge-Unreachable = gh가 GitHub에 연결하지 못했습니다: { $said }
forge-NoReply = GitHub가 { $seconds }초 동안 응답하지 않았습니다
forge-RateLimited = GitHub의 요청 한도를 다 써서 { $minutes }분을 더 기다려야 합니다
forge-Refused = GitHub의 응답: { $message } (HTTP { $status })
forge-Query = GitHub의 응답: { $message }
forge-BadReply = GitHub의 응답을 쓸 수 없습니다: { $why }
forge-BadDescription = 설명을 쓸 수 없습니다: { $why }
forge-TooManyPages = GitHub의 목록이 { $pages }쪽을 넘습니다
blocker-NoRepository = 현재 로그인으로 볼 수 있는 { $name } 저장소가 GitHub에 없습니다. `git remote -v`와 `gh auth status`를 비교해 보세요
blocker-Archived = { $name } 저장소는 보관 처리되어 있습니다. 보관을 풀거나 다른 원격을 지정하세요
blocker-NoPushRight = { $name }에 푸시할 권한이 없습니다. `gh repo fork --remote`로 푸시할 포크를 만들 수 있습니다
blocker-NoMergeRight = { $name }에서 병합할 권한이 없습니다. `--to pr`까지만 진행하세요
blocker-Unrelated = { $pushed } 저장소는 { $asked }의 포크가 아니어서 그곳에 풀 리퀘스트를 보낼 수 없습니다. `gh repo set-default`로 저장소를 고르세요
blocker-SourceGone = 풀 리퀘스트 { $number }의 포크가 삭제되었습니다
blocker-SourceClosed = { $name }에 푸시할 권한이 없습니다. 풀 리퀘스트 { $number }의 작성자가 메인테이너의 수정을 허용할 수 있습니다
blocker-NoBase = { $name }에는 풀 리퀘스트의 대상이 될 `{ $branch }` 브랜치가 없습니다. 푸시하거나 다른 브랜치에서 시작하세요
blocker-BaseAhead = 변경이 { $name }의 `{ $branch }`에 없는 커밋 위에 놓이므로, 병합하면 아무도 검사하지 않은 트리가 됩니다. 먼저 푸시하세요
blocker-CannotPush = git이 터미널 없이는 { $url }에 푸시하지 못합니다. 키에 암호가 필요하면 `ssh-add`에 입력하고, HTTPS라면 `gh auth setup-git`을 실행하세요. git의 출력: { $said }

## guard

guard-Unreadable = { $path }을(를) 읽을 수 없습니다: { $why }
guard-NotInstalled = { $path }에 가드가 설치되어 있지 않습니다
guard-NewerFormat = 더 새로운 munjigi가 쓴 것입니다
guard-SeveralTasks = 진행 중인 작업이 둘 이상입니다
guard-NoTask = 작업이 들어 있지 않습니다
guard-CodexTables = `hooks`나 `projects`가 테이블이 아닙니다
guard-HooksTable = `hooks`가 목록의 테이블이 아닙니다

## log

log-Missing = { $path }이(가) 없습니다
log-Damaged = { $path }:{ $line }이(가) 손상되었습니다: { $why }
log-DamagedBlob = { $path }이(가) 해시와 맞지 않습니다
log-Unfit = { $path }이(가) 손상되었습니다: { $why }
log-Busy = 다른 프로세스가 { $path }을(를) 잠그고 있습니다
log-TooNew = { $path }은(는) 더 새로운 munjigi가 쓴 형식 { $version }입니다
log-Unchained = 앞 줄과 이어지지 않습니다
log-Changed = 기록된 줄과 다릅니다
log-NoEvent = 이벤트가 들어 있지 않습니다
log-CutOff = 기록된 이 줄보다 앞에서 로그가 끝납니다
log-UnknownFormat = 형식 { $version }은(는) 없습니다
log-NotPlain = 일반 파일이 아닙니다

## opaque

opaque-TooComplex = 너무 길거나 너무 깊게 중첩되어 있습니다
opaque-BadSyntax = 구문을 읽을 수 없습니다
opaque-ComputedScript = 실행 중에 만들어지는 스크립트를 실행합니다
opaque-UnseenScript = 다른 명령에서 오는 스크립트를 실행합니다
opaque-ComputedCommand = 명령 이름을 실행해 봐야 알 수 있습니다
opaque-ComputedSubcommand = 하위 명령을 실행해 봐야 알 수 있습니다
opaque-GitAlias = git 별칭이 환경 변수에서 옵니다
opaque-SedRuns = sed가 입력을 명령으로 실행합니다
opaque-AwkRuns = awk가 계산된 명령을 실행합니다
opaque-LongPath = { $kib } KiB가 넘는 경로가 있습니다
opaque-ManyPaths = 경로가 { $most }개를 넘습니다
opaque-LongPaths = 경로가 모두 { $kib } KiB를 넘습니다
opaque-PowerShell = PowerShell은 읽지 않습니다
opaque-NoCommand = 호출에 명령이 없습니다
opaque-EmptyPatch = 패치에 파일이 없습니다

## path

path-Empty = 저장소 전체이거나 비어 있습니다
path-Absolute = 절대 경로입니다
path-Outside = 저장소 밖을 가리킵니다
path-UnderGit = .git 아래에 있습니다
path-Control = 제어 문자가 들어 있습니다
path-Written = 경로 `{ $text }`: { $why }

## person

person-WantsTree = 사용자가 트리를 직접 고치려 합니다
person-SaysSo = 사용자의 판단입니다

## prune

prune-Unused = { $days }일 동안 바뀌지도, 참조되지도, 쓰이지도 않았습니다
prune-PerhapsUnused = { $days }일 동안 바뀌거나 참조되지 않았습니다. 쓰이는지는 알 수 없습니다
prune-TooLong = 본문이 { $lines }줄입니다. 상한은 { $cap }줄입니다
prune-BrokenReference = `{ $target }`이(가) 없습니다
prune-BrokenHook = 훅이 없는 파일 `{ $script }`을(를) 실행합니다
prune-HookWithoutRule = 훅 `{ $script }`이(가) 어느 규칙에도 없는 것을 강제합니다
prune-IdleHook = 이 훅을 실행하는 설정이나 스크립트가 없습니다
prune-File = 읽을 수 없습니다: { $error }
prune-NotJson = JSON이 아닙니다: { $error }
prune-ShallowClone = 얕은 클론입니다. `git fetch --unshallow`로 채울 수 있습니다
prune-NoGit = git을 실행할 수 없습니다: { $error }
prune-GitFailed = git의 메시지: { $said }
prune-NoHistory = 쓰이지 않는 파일은 찾지 않았습니다: { $cause }
prune-FewChats = 기록된 채팅이나 실행이 적어 이름으로 호출되는 것을 알 수 없으므로 ? 표시가 붙은 것은 검사를 실패시키지 않습니다
prune-NoInstructions = { $dir }에서 지시문을 찾지 못했습니다

## prune-hint

prune-hint-DeleteOrUse = 지우거나, 필요한 곳에서 참조하세요
prune-hint-Shorten = 줄이거나, 자세한 내용을 필요할 때 읽는 파일로 옮기세요
prune-hint-CorrectReference = 경로를 고치거나 참조를 빼세요
prune-hint-CorrectHook = 경로를 고치거나 훅을 빼세요
prune-hint-StateRule = 규칙에 그 스크립트를 적거나 훅을 빼세요
prune-hint-DeleteOrSet = 지우거나 설정에 추가하세요
prune-hint-CheckPermissions = 권한을 확인하세요
prune-hint-MendJson = 고치세요. 그대로 두면 훅이 실행되지 않을 수 있습니다

## publish

publish-RemoteChanged = `{ $name }`이(가) 더는 { $url }이(가) 아닙니다
publish-NoReply = { $seconds }초 동안 응답이 없었습니다
publish-NoPullRequest = { $url }은(는) 풀 리퀘스트가 아닙니다
publish-UncheckedCommits = 풀 리퀘스트에 munjigi가 검사하지 않은 커밋이 있습니다
publish-Retargeted = 풀 리퀘스트의 대상이 더 이상 { $branch } 브랜치가 아닙니다
publish-Closed = 풀 리퀘스트가 닫혀 있습니다. 다시 연 뒤 재시도하세요
publish-BaseMoved = 원격의 { $branch }이(가) { $commit }에 있지 않아, 병합하면 아무도 검사하지 않은 트리가 됩니다
publish-MergedUnchecked = munjigi가 검사하지 않은 커밋과 함께 누군가 병합했습니다
publish-BranchGone = 원격에 { $branch } 브랜치가 더는 없습니다
publish-ThrownOut = 병합 대기열에서 빠졌으며, 대상 브랜치에서 통과하는 검사 중 그곳에서 실패한 것은 없습니다. GitHub가 밝힌 이유는 `{ $reason }`입니다
publish-Method = 저장소가 `{ $wanted }` 방식을 허용하지 않습니다. `delivery.merge`를 `{ $allowed }` 값으로 바꾸고 `retry`로 답한 뒤 `--config FILE`로 재개하세요
publish-NoMethod = 저장소의 규칙이 어떤 병합 방식도 허용하지 않습니다
publish-ChecksFailed = GitHub가 병합을 막고 있으며, 그곳에서 실패한 검사는 다음과 같습니다: { $names }
publish-Blocked = 승인 리뷰 같은 규칙이 충족될 때까지 GitHub가 병합을 막습니다
publish-Draft = 풀 리퀘스트가 초안입니다. 준비 완료로 표시한 뒤 재시도하세요
publish-Behind = 풀 리퀘스트가 { $branch }보다 뒤처져 있습니다
publish-Conflicts = 풀 리퀘스트가 { $branch } 브랜치와 충돌합니다
publish-UnknownState = GitHub가 알려 준 풀 리퀘스트의 상태는 `{ $state }`이며, munjigi는 이것이 안전한지 알지 못합니다
publish-StillWaiting = { $seconds }초가 지났지만 아직 기다리는 중입니다: { $names }

## receipt

receipt-NoSandbox = 없음
receipt-UnknownCost = 알 수 없음
receipt-Calls = 호출 { $count }회
receipt-Tokens = 토큰 { $count }개
receipt-AtLeastTokens = 토큰 최소 { $count }개
receipt-AtLeast = 최소 { $amount }
receipt-Absent = 영수증이 없습니다
receipt-Newer = 더 새로운 munjigi가 쓴 형식의 영수증입니다
receipt-Edited = 영수증이 수정되었습니다
receipt-Malformed = 영수증의 형식이 잘못되었습니다
receipt-Tree = 영수증은 트리 { $theirs }의 것인데 커밋의 트리는 { $own }입니다
receipt-Base = 변경은 { $base } 위에서 만들어졌는데, 여기서는 다른 커밋 위에 있거나 다른 변경과 섞였거나 클론이 너무 얕습니다
receipt-Design = { $path }은(는) 승인된 설계가 아닙니다
receipt-Unlogged = { $run }의 기록에 그런 영수증이 없습니다
receipt-Fix = 설계 게이트가 없는 수정
receipt-OnSnapshot = 커밋하지 않은 작업 위에서 구현
receipt-HooksSkipped = 커밋 훅 건너뜀
receipt-Untested = 테스트 설계자가 요구한 테스트를 뺌
receipt-QaOverruled = QA 지적을 무시함
receipt-ExtraFiles = 추가 파일: { $items }
receipt-ByHand = 직접 수정: { $items }
receipt-TestsChanged = 바뀐 테스트: { $items }
receipt-SecondTry = 두 번째 시도에서 통과: { $items }
receipt-Reused = 다른 실행에서 같은 트리로 통과: { $items }
receipt-NoSecret = 비밀 정보가 아니라고 함: { $items }
receipt-Dismissed = 이의 제기로 기각된 지적: { $items }
receipt-Claims = 입증되지 않은 주장: { $items }
receipt-Judged = 리뷰어가 판정한 주장: { $items }
receipt-OnlyProxy = 간접 증거만 있음: { $items }
receipt-HeldBack = 보류된 슬라이스: { $items }

## role

role-NoAccess = 이번 라운드에는 프로젝트에 접근할 수 없습니다
role-Unchecked = 검사할 수 없습니다: { $why }
role-DrivesAgents = 역할은 munjigi나 다른 에이전트를 부릴 수 없습니다
role-Commits = 커밋은 munjigi가 만듭니다
role-OnlyReads = 읽기만 하는 역할입니다
role-NotGranted = { $need }. 이 권한은 받지 않았습니다
role-UnknownHost = 알 수 없는 호스트에 접속합니다
role-Destroys = 작업 폴더 밖의 데이터를 없앱니다
role-NoRoleHas = 어느 역할에도 { $capability } 권한은 없습니다
role-MayBeSecret = { $path }에 비밀이 있을 수 있습니다
role-NotYours = { $path }은(는) 이 역할의 것이 아닙니다
role-OutsideFolder = { $path }은(는) 작업 폴더 밖에 있습니다
role-IsTest = { $path }은(는) 바꿀 수 없는 테스트입니다
role-DecidesChecks = { $path }은(는) 검사의 통과 여부를 좌우합니다
role-Undeclared = { $path }은(는) 맡은 파일({ $files })에 없습니다
role-Needs = { $action }에는 `{ $permission }` 권한이 필요합니다
role-Tool = 이 도구
role-Packages = 설치된 패키지 변경
role-Registry = 패키지 레지스트리 조회
role-Web = 웹 사용
role-Request = 그 요청

## roster

roster-SeatCount = 이 팀의 팀원은 2~{ $most }명입니다. 더 필요한 일은 나누어야 합니다
roster-VerificationSeats = `verification` 팀원은 정확히 한 명이어야 합니다
roster-NoDomainSeat = `domain` 팀원이 한 명 이상 있어야 합니다
roster-ReproductionSeats = `reproduction` 팀원은 한 명까지입니다
roster-FifthSeat = 다섯째 팀원에는 `reason`(다른 팀원이 맡지 않는 도메인)이 필요합니다
roster-OverFourQuestions = 조사 질문은 4개까지입니다
roster-EmptyQuestion = 비어 있는 조사 질문이 있습니다
roster-BadName = 이름 `{ $name }`이(가) 영어 단어 하나가 아닙니다
roster-SameName = `{ $name }` 팀원이 둘입니다
roster-NoScope = `{ $name }`에 `scope`가 없습니다
roster-UnknownAgent = 에이전트 `{ $agent }`이(가) 설정되어 있지 않습니다
roster-BadModel = `{ $name }`의 `model`이 모델 이름이 아닙니다

## run

run-Diverged = 로그에 있는 단계 { $key }에 프로세스가 도달하지 않습니다
run-SettingsChanged = 에이전트의 턴 도중에 { $path }이(가) 바뀌었습니다
run-Elsewhere = 이 실행은 `{ $branch }`의 커밋하지 않은 작업 위에서 진행되는데 체크아웃이 그 브랜치를 떠났습니다
run-CheckoutMoved = { $name }의 체크아웃이 더 이상 { $path }에 없습니다
run-Moved = 실행 중에 저장소가 { $path }에서 옮겨졌습니다
run-DesignUnreadable = 설계 { $path }을(를) 읽을 수 없습니다: { $source }
run-SettledUnreadable = { $path }이(가) 손상되었습니다: { $why }
run-QueueUnreadable = { $path }이(가) 손상되었습니다: { $why }
run-NoRuns = 이 저장소에는 실행이 없습니다
run-NoSuchRun = `{ $name }`(이)라는 실행이 없습니다
run-WhichRun = 어느 실행인지 알 수 없습니다
run-Live = 다른 munjigi 프로세스가 { $run }을(를) 진행하고 있습니다
run-Survivors = { $run }이(가) 앞서 시작한 프로세스가 아직 실행 중입니다
run-Ended = { $run } 실행은 끝났습니다
run-NoSuchQuestion = `{ $id }`(이)라는 열린 질문이 없습니다
run-AlreadyAnswered = { $id }에는 이미 답했습니다
run-NotOffered = `{ $given }`은(는) 이 질문의 선택지가 아닙니다
run-NoteNeeded = `{ $option }`에는 메모가 필요합니다
run-Outdated = { $id }을(를) 물은 뒤 설계나 팀 구성이 바뀌어 답해도 효력이 없습니다
run-NoStart = 실행의 시작으로 시작하지 않습니다

## sandbox

sandbox-Read = munjigi: 샌드박스가 { $path } 읽기를 막습니다. 허용하려면 [sandbox] 아래에 read = [{ $quoted }]
sandbox-Write = munjigi: 샌드박스가 { $path } 쓰기를 막습니다. { $way }
sandbox-AllowWrite = 허용하려면 [sandbox]에 write = [{ $quoted }] 또는 mode = "off" 를 설정하세요
sandbox-OnlyWithout = 이것은 [sandbox]의 `mode = "off"`로만 허용할 수 있습니다
sandbox-Variable = munjigi: { $name }은(는) 전달하지 않습니다. 전달하려면 [{ $table }] 아래에 설정하세요: env = [{ $quoted }]

## sandbox-probe

sandbox-probe-Write = 금지된 쓰기가 막히지 않았습니다
sandbox-probe-Read = 금지된 읽기가 허용되었습니다

## secret

secret-PrivateKey = 개인 키
secret-AnthropicKey = Anthropic 키
secret-OpenAiKey = OpenAI 키
secret-OpenRouterKey = OpenRouter 키
secret-GoogleKey = Google 키
secret-GitHubToken = GitHub 토큰
secret-GitLabToken = GitLab 토큰
secret-SlackToken = Slack 토큰
secret-StripeKey = Stripe 키
secret-NpmToken = npm 토큰
secret-PypiToken = PyPI 토큰
secret-HuggingFaceToken = Hugging Face 토큰
secret-DigitalOceanToken = DigitalOcean 토큰
secret-JsonWebToken = JSON 웹 토큰
secret-AwsKey = AWS 키
secret-Value = { $name }의 값
secret-Password = { $name }에 든 비밀번호
secret-AgentKey = 에이전트의 키인 { $name }의 값

## size

size-Input = { $limit }보다 큽니다

## turn

turn-BrokeIn = 사용자가 끼어들었습니다
turn-Budget = 예산을 다 썼습니다
turn-Silent = { $seconds }초 동안 반응이 없어 종료했습니다

## unfounded

unfounded-Unsourced = "{ $claim }": { $why }. 출처를 찾거나 빼야 합니다.
unfounded-FromMemory = 기억에 의존한 것입니다
unfounded-NoSource = 읽었을 만한 출처가 없습니다
unfounded-NoSuchFile = { $path }이(가) 없습니다
unfounded-NoSuchLine = { $path }은(는) { $lines }줄뿐이어서 { $line }행이 없습니다
unfounded-LineOfFolder = { $path }은(는) 폴더여서 행이 없습니다
unfounded-FindingRefused = 지적 "{ $finding }"을(를) 받지 않습니다: { $why }
unfounded-NoLocation = 프로젝트의 파일과 행을 가리키지 않습니다
unfounded-NoDirection = 고칠 방향이 없습니다
unfounded-NoSymbol = 고칠 방향에 심벌이 없습니다. 바꿀 심벌을 백틱으로 적어야 합니다
unfounded-NoAttempt = 자기 비평에 실제로 시도한 내용이 없습니다. 작업을 깨뜨려 보고 그 `attempts`를 적어야 합니다
unfounded-AttemptFails = 시도 "{ $tried }"을(를) munjigi가 깨끗한 체크아웃에서 실행했으나 통과하지 않습니다: { $output }
unfounded-InDispute = { $id }에 대한 이의: { $why }
unfounded-RuledOn = 이미 판정이 났고 유효합니다
unfounded-NotBlocking = 그 ID의 차단 지적이 없습니다
unfounded-CitesNothing = 이 프로젝트의 파일을 하나도 인용하지 않습니다
unfounded-DecidesNothing = 아무것도 정하지 않았습니다. 선택과 이유가 필요합니다
unfounded-Hedges = "{ $choice }"에 추측("{ $word }")이 있습니다. 확인하거나 주장으로 만들어야 합니다
unfounded-RestsOnRefuted = "{ $choice }"이(가) 실행으로 반증된 { $id } "{ $claim }"에 기대고 있습니다 ({ $seen })
unfounded-RestsOnUnverified = "{ $choice }"이(가) 검증되지 않은 "{ $claim }"에 기대고 있습니다. 검증 절차가 있는 주장으로 만들어야 합니다
unfounded-DirectDiffers = { $id }: munjigi가 깨끗한 체크아웃에서 `direct`를 시도한 결과, { $why }
unfounded-Exits = { $exit }(으)로 끝났습니다: { $output }
unfounded-CannotRun = 실행할 수 없었습니다: { $why }

## worker

worker-Cancelled = 단계가 취소되었습니다
worker-UnknownAgent = `{ $name }`(이)라는 에이전트가 없습니다
worker-NoSandbox = `sandbox.mode`가 "require"인데 샌드박스가 없습니다: { $why }
worker-NeverWritable = `write`로 { $path }을(를) 열 수 없습니다
worker-DiskFull = { $path }이(가) 있는 디스크가 가득 찼습니다
worker-ServiceDown = 검사에 필요한 { $address }에서 응답이 없습니다

## workers

workers-NoProgram = `workers.temporal`이 설정되어 있는데 munjigi-temporal이 설치되어 있지 않습니다
workers-ProgramEnded = munjigi-temporal이 종료되었습니다: { $said }
workers-NoRemote = 워커는 git 원격 저장소를 통해 코드를 받는데 원격 저장소가 없습니다
workers-NoSuchRemote = 워커용 원격 저장소 `{ $name }`은(는) 원격 저장소도, 주소도, 폴더도 아닙니다
workers-RemoteNotChosen = 워커는 git 원격 저장소를 통해 코드를 받으므로, { $url }을(를) 읽을 수 있는 사람은 누구나 푸시하지 않은 작업과 에이전트의 대화 기록을 보게 됩니다
workers-Server = { $address }의 Temporal 서버를 쓸 수 없습니다: { $said }
workers-NoWorker = { $address }의 Temporal 서버에 연결된 워커가 없습니다
workers-OtherBuilds = 이 munjigi는 { $own }인데 모든 워커의 버전이 다릅니다: { $workers }
workers-Lost = { $step }을(를) 시작한 워커의 응답이 모두 끊겼습니다: { $workers }
workers-Failed = 워커 { $worker }에서: { $problem }
workers-Unfit = 워커 { $worker }이(가) 단계에 맞지 않는 결과를 보냈습니다
workers-BadName = 워커의 이름으로 `{ $name }`을(를) 쓸 수 없습니다
workers-NameInUse = { $name }(이)라는 워커가 여기서 이미 실행 중입니다
workers-Malformed = 요청의 형식이 잘못되었습니다
workers-RemoteNotServed = { $url }을(를) 통한 작업은 받지 않습니다. 허용하려면 워커 설정의 `workers.serve`에 이 주소를 추가하세요
workers-VariableNotGiven = 검사에 { $name }이(가) 필요합니다. 워커에서 이 변수를 설정하고 워커 설정의 `project.env`에 추가하세요
workers-FileNotGiven = 검사에 { $file }이(가) 필요합니다. 워커 자신의 사본을 { $place }에 두세요
workers-Queued = 워커에 자리가 나기를 기다리는 중
