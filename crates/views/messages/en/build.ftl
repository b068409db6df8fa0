## Evidence, findings and rejections

finding-remaining = remaining
finding-reproduced = reproduced by munjigi
finding-not-reproduced = not reproduced (the reviewer's command passes)
finding-not-tried = neither confirmed nor refuted (munjigi could not run the reviewer's command)
count-rules-one = 1 rule
count-rules = { $count } rules
unsound = { $check } { $why }.
exit-passed = passed
exit-failed = failed with exit { $code }
exit-timed-out = timed out
exit-no-setup = did not run, because the set-up command failed
flaw-passes = should fail before the change but passes, so it would prove nothing
flaw-fails = should pass before the change but does not
flaw-cannot-start = seems not to start, which is not the same as failing
flaw-times-out = timed out, which is not the same as failing (limits.check_seconds)
rejection-lint = the design breaks { $rules }
rejection-lane = it may not change { $paths }
rejection-missing-tests = it did not write { $paths }
rejection-not-red = { $checks } did not behave as designed before the change
rejection-empty = it changed nothing
rejection-checks = { $checks } failed
rejection-markers = conflict markers are left in { $files }
rejection-submission = what it says of its work does not hold up
rejection-hooks = the commit hooks refuse it
rejection-findings = the review found { $findings }
breach-undeclared = is not among its files
breach-test = is a test
breach-decides = decides whether the checks pass
breach-undoes = would lose your edit
breach-link = is a link that leaves the repository
breach-unstorable = cannot be committed as it is
breach = { $path } { $kind }; the change was undone

## Building

dispute-stands = the builder disputes { $finding }, which stands: { $why }
dispute-dismissed = the builder disputes { $finding }, which is dismissed: { $why }
accepted-tests = tests accepted by { $by } at { $commit }
accepted-code = code accepted by { $by } at { $commit }
claim-holds = { $id } holds: { $claim }
claim-refuted = { $id } is refuted: { $claim }
claim-judged-to-hold = { $id } holds, as judged by a reviewer: { $claim }
claim-judged-refuted = { $id } is refuted, as judged by a reviewer: { $claim }
claim-unsettled = { $id } could not be settled by munjigi: { $claim }
defect-bug = bug
defect-missing_test = missing test
defect-design_flaw = design flaw
defect-bad_finding = bad finding
kept-as-built = kept as built: { $slices }
conflicted = it conflicts in { $files }; its builder is to keep both sides
relocked = regenerated { $files }
blamed = { $check } begins to fail with this slice
answer-sent-back =
    the { $role }'s answer is sent back:
    { $problems }
builder-reports = the builder reports of { $file }: { $problem }
unblocked = the builder is blocked, and is to try: { $idea }
qa-passes = QA passes it
qa-sends-back =
    QA sends it back:
    { $defects }
the-checks = the checks
recipe-no-command = Its recipe is no command.
claim-seen = Seen:
claim-expected = Expected:
claim-script = The recipe is prose, so an agent wrote this for munjigi to run:
claim-grounds = The reviewer's grounds:
refuted = It stops slice { $slices }. What now?
builder-says = The builder says:
arbiter-undecided = The arbiter could not decide:
disputed =
    { $who } disputes a finding:
    { $finding }{ $builder }{ $arbiter }Does the finding stand?
defect-in-slice = in slice { $slice }
shown-fails = does not hold
shown-twice = seen directly, and again by munjigi
shown-by-qa = seen directly, by QA's word
shown-munjigi-saw = munjigi saw (exit { $exit }):
shown-qa-says = QA says:
shown-by-proxy = only proxy evidence ({ $why })
observation = { $file } (from slice { $slice }): { $problem }
qa-overruled = You overruled QA on
reported-by-builders = Reported by builders

## Questions of a build

count-lines-one = 1 line
count-lines = { $count } lines
count-files-one = 1 file
count-files = { $count } files
untestable = These need a test, and their slices have no Tests
qa_rejects =
    QA has sent the change back twice, and rejects it again:
    { $defects }What now?
not_published =
    There is no result from { $act }:
    { $reason }Try again?
review_owed =
    The review that slice { $slice } was owed fails it:
    { $findings }`munjigi followup` can mend that once this run has ended. Go on?
deploy = { $command }Apply slice { $slice } by running this once, on a clean checkout of { $commit }?
deploy_by_hand =
    Slice { $slice } is yours to apply:
    { $command }Have you done it?
needs_files =
    { $who } asks to change files that it was not given:
    { $reason }May it change { $files }?
unsound_checks =
    { $checks }Checks run on what the run started from.
    What now?
project_check =
    One of the project's checks fails before anything is changed:
    { $evidence }Must this run make it pass?
final_checks =
    The slices together fail:
    { $evidence }Which builder should mend that?
design_breaks_checks =
    These failed with the design file added, and passed without it:
    { $evidence }Either they are flaky, or they object to that file. What now?
conflict =
    Slice { $slice } conflicts with what has changed beneath it:
    { $detail }Its work stays on { $branch }. Build it again on the new code?
already_there = The branch already has all that slice { $slice } changes. Is there more to build?
branch_keeps_moving = { $branch } keeps moving while the final checks run. Try again?
outgrown =
    The change has grown to { $lines } in { $files }, which is a lot for a fix.
    Go on as a fix?
editing =
    Slice { $slice } is paused. Change any of its files, in:
    { $dir }
    Are you done?
secrets =
    The change seems to hold secrets:
    { $leaks }A real one should be revoked, since an agent has seen it. What now?
obstacle-uncommitted =
    your uncommitted { $files } would be overwritten.
    Commit, stash or move that first.
obstacle-changed =
    your { $files } would be overwritten.
    Stash or move that first.
obstacle-elsewhere =
    your checkout is on another branch.
    Switch back first.
obstacle-busy =
    a { $what } is in progress.
    Finish that first.
obstacle-refused =
    git says:
    { $said }Mend that first.
obstructed =
    The change cannot land on { $branch }, because { $why } Nothing of yours was touched.
    Try again?
stall-limit = has reached the limit of rejections ({ $limit })
stall-unchanged = has handed in the same work that was rejected
stuck-says =
    It says:
    { $said }
stuck =
    { $who } { $how }. The last time, { $why }.
    { $detail }{ $said }What now?

## Their options

label-no-secrets = They are no secrets; the receipt will say so
label-must-mend = Yes, the builder must mend it
label-dismiss = No, dismiss it; the land gate will say so
label-go-untested = Go without them; the land gate will say so
label-go-on-anyway = Go on all the same; the land gate will say so
label-run-again = Run it again
label-send-back-again = Send it back once more, with your advice
label-overrule-qa = Overrule QA; the land gate will say so
label-have-read = I have read the findings
label-yes = Yes
label-no-further = No, go no further with it
label-unapplied = Leave it unapplied
label-it-worked = Yes, and it worked
label-it-failed = Yes, and it failed
label-seen-to = I have seen to it, and it is applied; go on
label-leave-parked = Leave it, and all that is parked
label-keep-both = Have its builder keep both sides
label-send-slice-back = Send slice { $slice } back to its builder
label-send-back = Send it back to the builder
label-edit-slice = Edit slice { $slice }'s files yourself
label-edit-files = Edit the files yourself
label-full-run = Start over as a full run, with a design for you to approve
label-with-edits = Check and review it with my edits
label-without-edits = Go on without my edits
label-commit-alone = Check it again without your work, and commit it alone
label-have-reviewed = Yes, have it reviewed
label-skip-hooks = Skip the hooks; the receipt will say so
label-land = Land it
label-commit = Commit it, and go on
label-apply = Apply it to your files, uncommitted
label-change-design = Have the architect change the design, and build again what that touches
label-retry-advised = Have it try again, with your advice
label-check-again = Run the checks again
label-show-design = Show me the design as it is
label-overrule-reviewer = Overrule the reviewer; the land gate will say so
label-leave-design-out = Leave the design file out of the change
label-take-for-failing = That is the bug, so take it for failing; the land gate will say so
label-allow = Allow it; the land gate will say so
label-do-without = Have it do without
label-retest = Have the tester revise the tests
label-must-pass = Yes, it must pass before anything lands
label-waive = No, leave it out of this run; the land gate will say so
label-rebuild = Build it again
label-keep = Keep it on its own branch, and land nothing

## The land gate

count-commits-one = 1 commit
count-commits = { $count } commits
check-red-then-green = failed before and { $passes }
check-taken-for-red = could not run before, which you took for failing, and { $passes }
check-green = { $passes }
check-passes = passes
check-passes-again = passes at the second try
of-slice = slice { $slice }
land-whole-diff = The whole diff: git diff { $from } { $to }
land-commits = Commits
land-receipt-one = The commit will carry a receipt: `Munjigi-` lines that say how it was checked.
land-receipt = The last commit will carry a receipt: `Munjigi-` lines that say how it was checked.
land-files = Files
land-checks = Checks that munjigi ran on this very tree
land-unchecked = No command has checked this change.
land-waived = Waived by you, and not run
land-extra-files = Extra files that you allowed
land-said = You said
land-overruled = You overruled the reviewer of slice
land-findings = Findings that remain
land-grounds = Reviewers' grounds, in their own words
land-dismissed = Findings dismissed in a dispute
land-claims = Deferred claims
land-untested = Tests that you went without
land-as-built = The design that lands is revised, which you approve too:
land-no-secrets = No secrets, by your word
land-unconfined = Agents and checks ran without a sandbox.
land-spent = Spent: { $spent }
land-on-snapshot = It was built and checked on your uncommitted work. Apply it to your files?
land-of-repository = of { $name }
land = Land { $commits } on { $branch }{ $place }?
land-on-new-branch = Put { $commits } on a new branch{ $place }?
land-hooks-skipped = Commit hooks skipped by you
land-hooks-passed = Commit hooks that passed
land-out-of-scope = For other paths, and not run
land-edited-tests = Test files or test settings that changed
land-relocked = Lock files regenerated
land-unexplained-locks = Lock files changed without their manifests
land-new-at-root = New files at the root
land-left-out = Written, but ignored or in a folder that a check makes, and so left out
land-reviews-owed = Slices to be reviewed only after the merge
land-unreviewed = Slices that nobody reviews
land-by-hand = Edited by you
land-held = Slices left out for an open issue
land-spare-files = Beyond the design, in the folders that you opened
file-added = added
file-deleted = deleted
file-changed = changed

## Delivery

apply-failed = failed
apply-cut-short = was cut short, so it may or may not have worked
committed = Committed on { $branch } as { $commits }.
shipped-merged = Merged
shipped-pull-request = Pull request
push = Push { $commit } to { $branch } at { $url }?
push-with-own =
    The change stands on { $commits } of yours that { $remote } is not known to have, and that would go too.
    { $secrets }Push { $commit } to { $branch } at { $url }?
push-secrets = They seem to hold secrets:
open-pull-request = { $text }Open a pull request of { $branch } into { $into } at { $url }, with this title and body?
merge = Merge { $url } into { $into }, at { $commit }?
act-push = the push
act-pull-request = the pull request
act-merge = the merge
act-review = the review
onward-push = You are asked again before the push.
onward-pull-request = You are asked again before the push and the pull request.
onward-merge = You are asked again before the push, the pull request and the merge.
apply-said = It said:
apply-parked = Parked
deploy_failed =
    The apply of slice { $slice } { $how }:
    { $command }{ $output }{ $parked }munjigi never runs it again. What now?
shipped-pushed = Pushed to { $url }.
shipped-applied = Applied
shipped-not-applied = Not applied
shipped-left = Not built, for want of a set-up that works or of what they wait for
