## Starting a run

needs-variable-hint = set it, or take it out of `env` under [project]
needs-file-hint = make it, or take it out of `copy` under [project]
needs-no-copy-hint = have git ignore it, or take it out of `copy` under [project]
fix-no-design = a fix has no design to walk through
fix-no-design-hint = use --understand build,land
fix-unchecked = no command will check this fix; give --check, or have `munjigi init` find the project's own
request-holds-key = the request holds the value of { $name }; it is left out
reports-no-cost = `{ $name }` reports no cost, so no budget of dollars can count its calls
needs-variable = the checks need { $name }, which is not set
needs-file = the checks need the file { $file }, which is not there
needs-no-copy = { $file } is committed, so it needs no copying
submodules-fill = `git submodule update --init --recursive` fills them
submodules-empty = these submodules are empty here and so in the run: { $names }; { $fill }
builds-on-snapshot = the run builds on a snapshot of your changes to { $files }
starts-from-commit = the run starts from your last commit, without your changes to { $files }; `--uncommitted include` builds on them
names-uncommitted = this task names { $files }, which you have not committed; without that work, the change may not fit it or land
base-needs-team = only a team makes a base design
base-needs-team-hint = leave out `--tier quick`
ticket-no-tickets-hint = leave out `--base`, or split the ticket in its own base design
ticket-no-tickets = a ticket's design cannot have tickets
unbuildable = the design cannot be built as it is
base-unbuildable-hint = design a ticket first: munjigi design { $file }#{ $ticket }
base-unbuildable = a base design has nothing to build
design-empty-hint = write the design first, or have one written: `munjigi run "what you want"`
design-empty = { $file } is empty
check-empty = --check is empty, so it could never fail
check-empty-hint = give a shell line, or leave it out
bad-path = the path `{ $path }` { $why }
bad-path-hint = name a file or folder of the repository
standard-input = standard input
request-empty-hint = say what you want, as in `munjigi run "fix the date parser"`
request-empty = the request is empty
base-unusable = the base design cannot be used as it is
no-ticket-known = it has { $tickets }
no-ticket-hint = `munjigi design --base` makes a design with tickets
no-ticket = { $file } has no ticket { $id }
base-undecided = the base design has open issues to decide first: { $issues }
base-undecided-hint = there, set each one's Status to `resolved`, or its Disposition to `unrelated`
no-remote-hint = add one with `git remote add origin URL`, or name it as `remote` under [delivery]
no-remote = there is no remote to push to
checkout-unusable = the checkout of { $name } cannot be used: { $why }
no-checkout-hint = add under [repositories]: "{ $name }" = "PATH"
no-checkout = the design's slices are in several repositories, and { $name } has no checkout
no-folder = { $path } is no folder
no-folder-hint = clone it there, or correct [repositories]
nothing-to-follow = no run is done here, so there is nothing to follow
not-done-hint = while it is under way, `munjigi say` and `munjigi amend` steer it
not-done = { $run } is not done
not-pulled = the pull request of { $run } is merged or closed, and { $current } is as it was before
not-pulled-hint = `git pull` first; if it was not merged, start anew with `munjigi run`
follows-on-branch = { $current } does not have that change, so the follow-up goes on { $branch }
pull-request-closed = pull request { $number } is closed
pull-request-closed-hint = say what you want without --pr
no-comments = pull request { $number } has no unresolved comment
no-comments-hint = say what you want as well
branch-behind = there is no branch `{ $branch }` here with all that pull request { $number } has
branch-behind-hint = `gh pr checkout { $number }` brings it up to date
post-needs-number-hint = name it, as in `munjigi review 12 --post`
post-needs-number = comments can be posted only on a pull request
no-difference-hint = a range goes from the older commit to the newer, as in `main..HEAD`
no-difference = there is no difference to review
reviews-diff = the diff is that of `git diff { $from } { $to }`
no-forge = there is no remote to have pull requests
no-forge-hint = name a range, as in `main..HEAD`
foreign-pull-request = that pull request is not one of { $url }
foreign-pull-request-hint = review it in a clone of its repository, or name that as `remote` under [delivery]
reviews-uncommitted = your uncommitted work is reviewed; name a range for commits
no-parent = { $commit } has no parent here to compare it with
no-parent-hint = name a later commit; in a shallow clone, `git fetch --unshallow`
no-common-history = the two have no history in common here
no-common-history-hint = in a shallow clone, `git fetch --unshallow`

## Driving, answering and steering

no-signals = cannot catch Ctrl-C: { $error }
try-again = try again
nothing-lost = nothing is lost: `munjigi resume { $run }` goes on
answer-sent = Sent. The run will take the answer when it is free.
answer-goes-on = Answered. The run goes on.
answer-more-open = Answered. { $id } is still open: munjigi status { $run }
answer-resume = Answered. Go on with: munjigi resume { $run }
abort-sent = Sent. The run will end when it is free.
clean-nothing = No trees were left over.
clean-removed = Removed the trees of { $runs }.
clean-kept = Still needed by unfinished runs: { $runs }.
detach-failed-hint = `munjigi resume { $run }` goes on here
detach-failed = cannot go on in the background: { $error }
detached =
    It goes on in the background, and prints to { $path }.
    { $status }
say-nothing = there is nothing to say
say-nothing-hint = as in `munjigi say "keep it POSIX"`
say-sent = Sent. The run will take it when it is free.
say-resume = Noted. Go on with: munjigi resume { $run }
say-now = Noted. An agent that is at work on this is interrupted, and told.
say-later = Noted. It reaches the builder at its next turn; --now would interrupt.
amend-ended = { $run } has ended
amend-ended-hint = `munjigi followup "what you want"` goes on from it
amend-no-design-hint = a question about the design offers `edit` and `change`; `munjigi status` shows where the run stands
amend-no-design = no approved design is being built that could be amended
amend-unchanged-hint = edit { $path } first, or say what is to change with --note
amend-unchanged = the design is as you approved it
amend-unbuildable = the design cannot be built as it is now
amend-noted = Noted. Once the steps under way have ended, the run shows you the difference.
edit-too-early = nothing has been built yet
edit-too-early-hint = `munjigi status` shows where the run stands
edit-other-open = the tree of slice { $open } is open
edit-other-open-hint = finish that edit first
edit-after-question = the tree opens once the open question is answered and the slice is being built
edit-waiting = Waiting for the slice to pause. A check, another slice or an open question comes first.
no-slices = the run has no slices yet
no-slices-hint = `munjigi status` shows where it stands
which-slice = more than one slice could be meant
no-slice = there is no slice `{ $name }`

## Verifying and reporting

rerun-interrupted = the checks were interrupted
rerun-interrupted-hint = run them again
report-in-the-way = { $file } is there, and is no HTML page
report-in-the-way-hint = name another file
cannot-write = cannot write { $file }: { $error }
report-no-folder-hint = name a file in a folder that exists
count-events-one = 1 event
count-events = { $count } events
log-sound = { $run }: sound, { $events }
guard-sound = The guard is sound.
nothing-to-verify = There are no runs to verify, and no guard.
doctor-guard-sound = The guard is sound, and its hooks answer.
doctor-no-guard = No guard is installed here; `munjigi install` adds one.
doctor-sandbox = Sandbox: { $level }.
doctor-unconfirmed = Agent { $name }: not started, since you have not confirmed munjigi.toml.
doctor-ready = Agent { $name }: ready{ $version }.
doctor-unready = Agent { $name }: { $error }.
doctor-old-version = , version { $version }; update it, since munjigi is tested with { $tested }
doctor-version = , version { $version }

## The guard's commands

guard-not-offered = `{ $option }` is not an option of this question
guard-not-offered-hint = answer one of: approve, deny
guard-approved = Approved, for this turn of that chat and the next.
guard-denied = Denied.
person-only = only the person can do that, and this command was started by an agent
person-only-hint = run it in a terminal of your own, outside the chat
chat-sandbox = this chat's sandbox does not let munjigi write in { $dir }
chat-sandbox-hint = ask to run it outside the sandbox, or give the person the command
guard-no-checkout-hint = the guard is for a git repository; name one, or run `git init`
guard-no-checkout = { $dir } is not a folder of a git checkout
relay-long-note = a relayed note has at most { $limit } characters
relay-long-note-hint = the person can give a longer one in a terminal of their own
installed = The { $profile } guard for { $hosts } in { $root }:
install-left-own = left your own { $path } alone
install-in-force = in force from your configuration: { $line }
install-verified = Verified. Chats that start from now on are guarded.
uninstalled =
    No guard is in { $root } now:
    { $changes }
fault =
    { $id }: { $problem }
      next: { $next }
fault-proposal = Nothing was rewritten. A proposal is in { $path }.
install-no-change = nothing needed changing
install-row = { $names } { $subcommands } needs { $needs }
perm-temporary = writes the temporary file { $path }
perm-opaque = opaque: { $why }
perm-none-waiting = No stopped call is waiting.
gate-needs-person = approved by the person
task-no-match = Nothing matches.
task-archived = Archived in { $folder }.
gate-passed = Passed { $gate }.
gate-end-turn = End your turn now: the person is then shown this question.
gate-approved = Approved.
gate-rejected = Rejected.
gate-withdrawn = Withdrew { $gate }.
gate-is-passed = passed
gate-is-current = current
gate-is-optional = optional
gate-is-required = required
