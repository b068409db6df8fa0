## Questions. The reply that one names must be among those that `short_answer` takes for a yes.

gate-still-waits = munjigi: that was not understood as a yes or a no, so the { $gate } gate still waits. Reply "yes" or "no" by itself.
broken = munjigi's guard could not do its job: { $why }. Tell the person: `munjigi doctor`, in their own terminal, says how to mend it, and `munjigi uninstall` removes it.
status-no-task = Every change here goes through munjigi's gates, and no task is open. Open one with `munjigi task open "title" --type product_feature` (or product_bugfix; `munjigi task open --help` lists all).
content-code = code
content-tests = tests
content-fixtures = fixtures
grant-opaque = run something that munjigi cannot read
grant-content = write { $content } in { $path }
call-in-folder = , in { $folder }
stopped-call =
    munjigi stopped this call{ $place }:
    { $call }It needs your approval to:
    { $grants }
relay-cut = The question is cut here. Read the rest first, with `munjigi status`.
relay-note =
    With this note, as your words:
    { $note }
relay =
    munjigi: the agent wants to answer the { $kind } question { $id } for you.
    { $question }
    Confirm that your answer is: { $option } ({ $label })
    { $note }
ask-about-call = { $call }Reply "yes" to allow that and nothing else, for one turn. Or, in your own terminal: munjigi answer { $id } approve
call-still-waits = munjigi: that was not understood as a yes or a no, so the stopped call still waits. Reply "yes" or "no" by itself.
commit-holds = The changed files:
commit-holds-more = and { $more } more
gate-question = munjigi asks you to approve the { $gate } gate of "{ $title }".
gate-rests-on = It rests on { $path }, as that is now.
gate-allows-nothing = It allows no change to the project.
gate-allows =
    It allows this, and nothing else:
    { $grants }
gate-reason = The reason given: { $reason }
ask-about-gate = Reply "yes" to approve it. Or, in your own terminal: munjigi gate approve
status = The { $kind } task "{ $title }" is at the { $gate } gate: { $purpose }.
status-lapsed = { $path } changed, so { $lapsed } and the gates after it must be passed again.
status-approved = Approved: { $grants }.
status-waits = It waits for the person. `munjigi gate submit` puts the question to them again.
status-write = Fill in { $folder }/{ $file }, then run `munjigi gate submit`.
status-submit = Then run `munjigi gate submit`.
status-optional = Optional first, with `munjigi gate open GATE`: { $gates }.
no-question-remedy = `munjigi perm pending` lists them; a question closes with the next message
no-question = no open question is named `{ $id }`
unconfirmed = this command was started by an agent, and the person has not confirmed this answer
unconfirmed-remedy = an agent runs `munjigi answer` openly and by itself, so that the guard can ask; the person can run it in a terminal of their own, outside the chat
ask-in-prompt =
    munjigi: this needs your approval to
    { $grants }

## Tasks and gates

gate-approved = munjigi: the { $gate } gate is approved.
gate-rejected = munjigi: the { $gate } gate is rejected.
gate-lapsed = munjigi: that question no longer stands, so nothing was approved.
task-active = the task "{ $title }" is still active
task-active-remedy = finish it, or have the person run `munjigi task close`; with their approval, --parallel opens another beside it
task-untitled = the task has no title
task-untitled-remedy = give it a few words
gate-absent = a { $kind } task does not go through { $gate }
gate-absent-remedy = `munjigi gate list` shows its gates
gate-too-early = { $gate } cannot open before { $missing } is passed
no-gate-waits-remedy = the agent asks with `munjigi gate submit`, and again if its document changes
no-gate-waits = no gate is waiting for you
gate-not-passed = { $gate } has not been passed
gate-not-passed-remedy = see `munjigi gate list`
no-task = no task is open
not-strict-remedy = `munjigi install --profile strict` switches to it
not-strict = tasks and gates belong to the strict profile
no-document-remedy = write under its headings: { $purpose }
no-document = the { $gate } gate needs { $path }, which says nothing yet
or = or
outside-folder = { $path } is a folder
outside-no-reason = { $path } is in no module
outside-rules = { $path } holds rules
outside-unfit = { $path } cannot be asked for with --outside
outside-folder-remedy = --outside takes exact files
outside-no-reason-remedy = say why with --reason
outside-rules-remedy = write a proposal
outside-unfit-remedy = see `munjigi gate submit --help`
not-in-module-remedy = name each file with --outside and give a --reason, or set `guard.modules`
not-in-module = { $path } is not under { $roots }
cannot-grant-remedy = --skeleton belongs to folder_skeleton, and the other flags to implementation
cannot-grant = the { $gate } gate cannot grant that
cannot-allow-remedy = writes are asked for by path; secrets and the guard's own files cannot be
cannot-allow = --allow cannot grant { $name }
no-scope = the { $gate } gate needs a scope

## Installing

misnamed = the guard's hooks are known by the word munjigi, which this binary's path lacks
misnamed-remedy = run it under its own name
hooks-not-to-commit = ; they name a path on this machine, so do not commit them
hooks-set = set the hooks in { $file }{ $theirs }
lock-written = recorded the settings in { $path }
excluded = listed the new files in .git/info/exclude
hooks-removed = removed the hooks from { $file }
trust-left = without a lock, left any trust entries in Codex's config.toml
lock-removed = removed the lock
lock-removed-logs-kept = removed the lock, and kept the logs in { $dir }
skill-written = wrote the skill { $name }
skill-removed = removed the skill { $name }
skill-left = left the skill { $name }, which you have edited
trust-folder = , and this folder, without which Codex loads no hook from it; that also lets Codex edit here by default
trust-granted = told Codex, in { $path }, to trust these hooks{ $and_project }
trust-revoked = took that trust out of { $path }
codex-hooks-off = `features.hooks = false` in { $path } switches all of Codex's hooks off
codex-distrusts-folder = it does not trust this folder
codex-distrusts-hooks = it does not trust the guard's hooks

## Faults

install = run `munjigi install`
reinstall = run `munjigi uninstall`, then `munjigi install`
lock-missing-next = run `munjigi install`, or `munjigi uninstall`
lock-missing = the hooks are set, but the guard's lock is gone
hook-silent = the hook for { $host } { $why }
proposal =
    # Proposal: mend the guard

    Nothing has been changed.
proposal-fault =
    - { $problem }
      - Next: { $next }
proposal-hooks = The hooks that munjigi would put in { $file }:
program-missing = the hooks run { $program }, which is gone
settings-changed = [guard] in the configuration is not what was installed
settings-changed-next = run `munjigi install` to put it in force
mend-file = mend that file
hooks-missing = { $name } has none of the guard's hooks
hooks-changed-next = undo that, or run `munjigi uninstall`, then `munjigi install`
hooks-changed = the guard's hooks in { $name } were changed
codex-skips-next = run `munjigi install`; or start Codex here, trust the folder, and review them under /hooks
codex-skips = Codex would skip the guard: { $why }
hooks-disabled = { $path } switches all hooks off
hooks-disabled-next = remove `disableAllHooks`
codex-hooks-off-next = remove `hooks = false` from `[features]` in that file
hook-ill-formed = { $entry } in { $name } is ill-formed, so { $host } loads nothing from that file, not even the guard
hook-ill-formed-next = mend or remove that entry: a group needs a list `hooks`, and each hook a `type`, its `command`, and a number for any `timeout`
several-tasks-next = move all but one out of { $dir }
several-tasks = { $names } are all active
log-without-task = the log in { $dir } opens no task
projection-differs-next = it grants nothing; the next gate command writes it anew
projection-differs = { $file } of { $name } differs from its log
probe-not-found = cannot be found
probe-not-set = is not set for tool calls
probe-no-start = cannot be started: { $error }
probe-allowed = did not refuse a forbidden call as it should ({ $status }) { $reason }
log-damaged-next = restore it, or move { $dir } away, which gives up the approvals in it

## Capabilities

capability-file-read-project = read a file of the project that holds no secret
capability-file-read-archive = read the details of an archived task
capability-file-read-raw_artifact = read bulky captured output, such as a log or a crawl
capability-file-read-secret = read a key, a token, a password or an environment file
capability-file-write-task_artifact = write a document of the active task
capability-file-write-module = write inside a module
capability-file-write-folder_skeleton = lay out empty module folders and placeholder pages
capability-file-write-outside_modules = write a file that belongs to no module
capability-file-write-harness_core = write the guard's own rules or settings
capability-file-delete = remove a file or folder
capability-file-move = give a file another name or place
capability-file-symlink = make a symbolic or hard link
capability-exec-readonly_info = run a command that only looks
capability-exec-test = run a test suite
capability-exec-build = compile or bundle the project
capability-exec-mutating = run a command that may change things
capability-exec-destructive = discard work or data in bulk, with no way back
capability-exec-networked = run a command that uses the network
capability-network-web_research = search the web or read documentation there
capability-network-live_target = send a request to a real site, service or machine
capability-network-package_registry = contact a package registry
capability-network-authenticated = use the network under an account or token
capability-package-install = add, remove or install packages
capability-package-update = move packages to newer versions
capability-git-commit = make or rewrite a commit
capability-git-push = send commits or refs to a remote
capability-git-remote_change = add, edit or remove a remote
capability-installer-install = put the guard into a repository
capability-installer-update = bring the guard's files up to date
capability-installer-repair = mend the guard's files
capability-installer-rollback = undo what the installer did
capability-harness-core_change = change how the guard itself works
capability-project-policy_change = change this project's own policy
capability-parallel-write = have more than one task or writer active

## What is done at each gate

purpose-install = check that the guard is installed and sound, and do nothing else
purpose-intake = write the request down, without reading the project
purpose-grill = ask the person about intent, without reading the project
purpose-research = read the code and the web, and cite what you find
purpose-compound_lookup = find earlier lessons with `munjigi task recall`; the request outranks them
purpose-architecture_orientation = explain the technical choices without making them
purpose-prd = state what is to be built
purpose-issues = split it into pieces of work
purpose-module_structure = say which modules there will be, without making folders
purpose-proposal = propose the change to the rules, without making it
purpose-writing_plan = plan the implementation
purpose-plan_review = review the plan; this unlocks nothing
purpose-folder_skeleton = name the empty module folders to make, with --skeleton
purpose-implementation = name the exact scope, with --code, --tests, --fixtures, --outside and --allow
purpose-work = make the change, within the approved scope
purpose-verification = run the commands that check the work, and say what each should give
purpose-acceptance = tell the person what to accept
purpose-compound_capture = note what was learned, for the person to review; a new rule is only proposed
purpose-archive = sum the task up for whoever comes later
purpose-handoff = write handoff.md, at any time, but only when the person asks
