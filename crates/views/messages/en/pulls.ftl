step-await-pull = waiting for GitHub
status-awaits-pull = Waiting for GitHub: { $url }
pull-awaiting = waiting for the checks of { $url }
pull-passes = passed on GitHub: { $jobs }
pull-fails = failed on GitHub: { $jobs }
pull-thrown-out = thrown out of the merge queue, where these failed: { $jobs }
pull-fails-on-base = failing on the base branch too, and so left alone: { $jobs }
pull-repairing = the logs go to the builder (repair { $count } of { $limit })
pull-behind = the base branch has moved on to { $commit }, so the change is to be proved again there
pull-merged = the pull request has been merged
pull-still-queued = GitHub could not be told to take { $url } out of the merge queue, so it may still be merged
pull-merged-without = it was merged without the latest commit, which stays on { $branch }
act-enqueue = the entry in the merge queue
enqueue = Add { $url } to the merge queue of { $into }, at { $commit }?
merge-failing = Failing here and on the base branch, which no approval in advance covers
land-on-pull-request = This is the whole change as it would then be. Add a commit to { $url }?
land-failed-jobs = Failed on GitHub before this commit
land-edited-ci = Settings of CI that changed, which no approval in advance covers
land-takes-in = Pushed by someone else, which no approval in advance covers
label-add-commit = Add the commit
not_green-limit = The builder has been sent back as often as is allowed ({ $limit }).
not_green-unchanged = The builder has read the logs and changed nothing.
not_green-failing =
    These checks fail on { $url }: { $jobs }
    { $output }{ $how }
    { $said }What now?
not_green-unfinished =
    These checks of { $url } were cancelled, could not start, await an approval or have not ended in time: { $jobs }
    What now?
not_green-pushed =
    Someone else has pushed { $commit } to { $url }, and munjigi has not checked it.
    { $files }What now?
not_green-behind = { $url } has fallen behind { $times } times, since its base branch keeps moving. What now?
not_green-held =
    munjigi can take { $url } no further:
    { $reason }What now?
not_green-retry = Look at the pull request again
not_green-include = Take those commits in, and check and review the whole change again
not_green-accept = Go on without their passing, as far as GitHub allows
not_green-stop = Leave the pull request as it is
status-fails-on-base = Failing on GitHub, as on the base branch: { $jobs }
nothing-to-wait-for = --wait needs a pull request, and this run would stop short of one
nothing-to-wait-for-hint = pass `--to pr` or `--to merge`, or leave `--wait` out
