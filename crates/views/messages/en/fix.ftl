## A fix, which speaks of no slice, design or id

stage-build-fix = Build
finding-still-there = still there (the reviewer's command fails again)
finding-mended = mended (the reviewer's command now passes)
exit-nothing-yet = finds nothing to run yet
this-check = This check
before-the-change = before the change
you-asked-to-edit-fix = you asked to edit the files
run-state-alone = Run { $run } { $state }.
fix-final-checks =
    The change fails its final checks:
    { $evidence }What now?
fix-conflict =
    The change conflicts with what has changed beneath it:
    { $detail }Its work stays on { $branch }. Build it again on the new code?
fix-already-there = The branch already has all of this change. Is there more to build?
fix-editing =
    The builder is paused. Change any of the files, in:
    { $dir }
    Are you done?

## Its land gate

fix-check = `{ $command }` { $outcome }.
fix-check-by-exit = `{ $command }` { $outcome }, by its exit code alone.
fix-file-is-test = , which holds tests or their settings
fix-more-files = and { $files } more { $size }
fix-diff-elsewhere = The diff does not fit here: munjigi diff { $run }
fix-commit = Commit: { $subject }
fix-overruled = You overruled the reviewer.
land-unchanged = Nothing has changed since you sent it back.
fix-commit-with-receipt = Commit, with a receipt: { $subject }
land-receipt-in-note = The receipt will be kept in a git note, and in no commit.
