strangers-text = This run holds text by { $author }, who has no write access, so no gate is answered in advance.
budget-night = The queue has used { $spent } tonight, and its budget is { $limit }. Nothing is lost.

## How things stand

reached-commit = landed
reached-branch = on a branch
reached-push = pushed
reached-pull-request = pull request
reached-merge = merged
list-parked = at a limit until { $time }
queue-pull-request = with a pull request
queue-done = done
queue-aborted = aborted
queue-waiting = waiting for you
queue-held = held
queue-running = running
queue-queued = queued
queue-count = { $count } { $what }
queue-totals = Queue: { $counts } ({ $spent })
queue-budget = Budget since { $since }: { $used }
queue-used-up = The night's budget is used up. To go on tonight, raise it at a run's question, with --budget, or in [limits.night].
queue-not-running = The queue is not running. To go on: munjigi queue run
queue-empty = The queue is empty. Add to it with `munjigi queue add "what you want"`, or label an issue.

## Why an entry is held

queue-written-by = { $login } wrote it, and has no write access. Read it; to run it with every gate asked: { $add }
queue-labelled-by = { $login } labelled it, and has no write access. Read it, then label it again or run: { $add }
queue-edited = It was edited after it was labelled. Read it, then label it again or run: { $add }
queue-withdrawn = Its issue was closed or lost the label. Go on with `munjigi resume { $run }`, or give up with `munjigi abort { $run }`.

## The commands

queue-added = Queued { $id }. To start: munjigi queue run
queue-added-running = Queued { $id }. The queue is running, and will take it in its turn.
queue-removed = Removed { $id } from the queue.
queue-removed-with-run = Removed { $id } from the queue. Its run stays; to give that up: munjigi abort { $id }
queue-approve = Approve { $gates } in advance for these issues? Otherwise each run waits for you at its first gate.
queue-unapproved = each run will wait for you at its first gate; `--approve { $gates }` lets them go on
queue-unconfirmed = you have not confirmed { $path }, so each run will wait for that first
queue-cannot-look = cannot read the issues, and will try again: { $why }
queue-already-running = the queue of this repository is running already
queue-already-running-hint = it takes whatever you add, and `munjigi queue list` shows how it stands
queue-no-entry = nothing in the queue is named `{ $name }`
queue-no-entry-hint = `munjigi queue list` shows the ids
queue-which-entry = more than one entry could be meant
queue-which-entry-hint = name one of { $ids }
queue-no-label = the repository has no label `{ $label }`
queue-no-label-hint = `gh label list` shows its labels, and `gh label create` makes one
queue-issue-closed = issue { $number } is closed
queue-issue-closed-hint = reopen it with `gh issue reopen { $number }`
queue-issue-has-run = { $run } is at work on issue { $number } already
queue-issue-has-run-hint = see `munjigi status { $run }`, or abort that run first
queue-no-progress = { $run } was resumed several times and came no further
queue-no-progress-hint = `munjigi resume { $run }` shows why
queue-damaged-hint = mend it, or delete it and lose what it recorded; the runs themselves are not affected
queue-awaits-place = other runs of the queue are at work, so this one waits its turn
