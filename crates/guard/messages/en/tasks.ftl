## Scopes, parallel tasks, lessons, handoffs and verification

never-written = no approval lets a { $kind } task write { $path }
never-written-remedy = leave it out; a secret file is for the person to write, and any other needs a task of another type
which-task = it is not clear which task is meant; the active ones are: { $names }
which-task-remedy = name one with --task
status-parallel = Other tasks are active too, so add `--task { $name }` to each `task` and `gate` command.
gate-lessons =
    Later tasks will be offered these lessons:
    { $lessons }
handed-off = munjigi: handoff.md is written. Start the next chat with this:
restart-prompt = Read handoff.md and the files that it names. Tell me where things stand and what you would do first.
restart-prompt-task = The task "{ $title }" is at the { $gate } gate; see `munjigi task status --task { $name }`.
status-verification = Give each command a row in its table, with what you expect. munjigi fills in the result and the exit code that it saw. In Codex, end each command with `; echo exit=$?`.
verification-columns = command | expected | actual | exit code
verification-empty = verification.md lists no command, and munjigi saw no check run at this gate
verification-empty-remedy = run the commands that check the work in the guarded chat, and list them in the table
verification-unseen = munjigi did not see `{ $command }` run at this gate
verification-unseen-remedy = run it exactly as verification.md has it, or remove its row
verification-no-exit-code = munjigi was not told the exit code of `{ $command }`
verification-no-exit-code-remedy = run it again in the foreground, with `; echo exit=$?` at its end
verification-unexpected = verification.md does not say what was expected of `{ $command }`
verification-unexpected-remedy = munjigi has written the rows and their results; fill in the second column

## Templates, each as `title: section / section`

headings-intake = Brief: The request, as it was made / Limits that were set
headings-grill = Intent: Questions and answers / What is wanted, and why / What is not wanted / Still open
headings-research = Research: What the project does today / Findings and their sources / Still unknown
headings-compound_lookup = Earlier lessons: What was searched for / Lessons that apply / Lessons that do not
headings-architecture_orientation = Technical choices: The options / What each gains and costs / For the person to decide
headings-prd = PRD: Problem / Requirements / Out of scope / How success is checked
headings-issues = Issues: Pieces of work / Their order / When each is done
headings-module_structure = Module structure: Modules and their jobs / What depends on what
headings-proposal = Proposal: The rule today / The change / Why, and at what risk
headings-writing_plan = Plan: Steps / Files to change / Tests / Risks
headings-plan_review = Plan review: What was checked / Findings / Verdict
headings-folder_skeleton = Folder skeleton: Folders to make / What each will hold
headings-implementation = Scope of the work: Files to write / Other actions needed / What stays untouched
headings-work = Work log: What changed / Departures from the plan
headings-verification = Verification: Not checked / Remaining risks
headings-acceptance = Acceptance: What was delivered / How to try it / What is left
headings-compound_capture = Lessons: What was learned / When it applies / Rules to propose
headings-archive = Summary: Outcome / Decisions / What to read first
headings-handoff = Handoff: Where things stand / Decisions / Work that is left / Risks / Files to read
