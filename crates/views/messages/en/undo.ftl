## What `undo` did

run-was-undone = was undone
state-undone = undone
undo-removed = The change is removed from { $branch }, and kept on { $kept }.
undo-reverted = The change is reverted on { $branch } by { $commit }.
undo-unapplied = The change is out of your files, and kept on { $kept }.
undo-way-back = To get it back: { $command }
undo-only-here = Nothing was pushed, and what an Apply did is not taken back.

## Why it could not

undo-none = no run has landed or applied a change here
undo-none-hint = `munjigi list` shows the runs, and `munjigi abort` gives up one that is unfinished
undo-nothing = { $run } has landed and applied nothing here, so there is nothing to undo
undo-nothing-hint = `munjigi status { $run }` says where its work is; delete that branch, or close its pull request
undo-unfinished = { $run } has not ended
undo-unfinished-hint = let it finish, or give it up with `munjigi abort { $run }`
undo-again = { $run } has been undone already
undo-again-hint = to undo an earlier run, name it, as `munjigi list` does; to get this change back, run { $commands }
undo-gone = the change of { $run } is neither on { $branch } nor in its files, so there is nothing to undo
undo-gone-hint = to undo another run, name it, as `munjigi list` does
undo-not-pulled = { $run } was merged on the remote, and { $branch } does not have its change
undo-not-pulled-hint = `git pull` first
undo-conflict = undoing { $run } conflicts with later work in { $files }, so nothing was changed
undo-conflict-hint = undo or stash that work first, or mend the files yourself; `munjigi diff { $run }` shows the change
