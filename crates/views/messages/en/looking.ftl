## The list of runs

list-needs-you = Needs you
list-running = Running
list-rest = Ended
list-asks = asks: { $kind }
list-damaged = damaged
list-calls-one = 1 call
list-calls = { $count } calls
list-older = Older runs not shown: { $count }. Add `| less` to see them all.
list-none = There are no runs yet. Start one with `munjigi fix "what you want"`.
list-name-one = For one of them: munjigi status RUN
list-keys = Enter open  j/k choose  q leave

## Looking at a change, and trying it

type-to-look = Or look first: diff (d), try (t), try -- COMMAND, open (o).
type-to-look-or-view = Or look first: diff (d), try [-- COMMAND], open. Type `view` to page through.
status-look-first = To look first: munjigi diff, munjigi try [-- COMMAND], munjigi open
watch-keys-to-look = c diff of the change  t try it in a shell  o open it in your editor
watch-enter-goes-back = Enter goes back.
diff-none = { $run } has changed nothing so far
diff-spelled-out = the change holds control characters, which could hide lines in your pager, so it is shown with those spelled out
try-preparing = Making your tree ready
try-shell = This shell is in { $dir }, which holds the change. Leave it with `exit`.
try-cannot-start = cannot start `{ $program }`: { $error }
try-cannot-start-hint = see that it is on your PATH; for a shell line, use `munjigi try -- sh -c '…'`
try-not-set-up = the set-up command failed in this tree; run it there yourself to see why
try-has-edits = the tree also holds your edits of { $files }; they are offered when you answer the land gate
try-has-late-edits = the tree also holds your edits of { $files }; the run has ended, so they stay only there
edits-found = You have edited { $files }, in:
edits-conflict = The change has moved on since, and both versions stand between conflict markers in { $files }. Settle those first.
edits-question = Should your edits be part of the change?
