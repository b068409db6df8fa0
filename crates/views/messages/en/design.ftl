## Stages

stage-interview = Interview
stage-design = Design
stage-audit = Audit
phase-reproduction = Reproduction
phase-roster = The team
phase-research = Research
phase-proposals = Round 1: proposals
phase-cross_review = Round 2: cross-review
phase-measurement = Round 3: after the measurements
phase-synthesis = Writing the design
phase-fidelity = Each seat checks its part
phase-walkthrough = Open issues
phase-refinement = Refinement
phase-coherence = The seats read the whole
phase-review = Design review

## Options that several questions have

option-abort = Give the run up
option-other = Answer in your own words
option-edit = Edit the design yourself: { $path }
option-retry = Try again
recommended = recommended
recommendation = Recommended: { $option }. { $grounds }
what-now = What now?
it-says = The architect says:

## Reviews, walks through a change, facets and lessons

stage-review = Review
comments = Post these on pull request { $number } at { $url }, in your name?
comments-approve = Post them, as inline comments where the diff has the line
comments-stop = Post nothing
comments-total = Reviewed for { $lenses } and found { $counts } in all.
comments-posted = Posted: { $url }
comments-not-posted = Nothing was posted.
tour-design = A walk through the design, by an agent
tour-build = A walk through what was built, by an agent
tour-land = What is proved and what is not, by an agent
understanding = Question { $number } of { $of }. Your answer approves nothing.
understanding-skip = Skip the rest of these questions
agent_failed-skip = Go on without it
blocked-skip = Go on without it
understanding-right = right
understanding-wrong = the agent has another answer:
facet-set-aside = { $path } is not used this time, and the built-in instruction is: { $why }
learn-proposes = something in this run has come up before; `munjigi learn` proposes a rule

## Questions that any stage may ask

config = { $path } is new to munjigi, or has changed. It sets:
config-question = Do you trust it?
config-trust = Run these, now and until the file changes
uncommitted = You have not committed your changes to { $files }.
uncommitted-question = Build on them?
uncommitted-include = Build on a private snapshot of them
uncommitted-leave = Start from the last commit
and-more = { $first } and { $count } more
who = The { $role }
who-of-slice = The { $role } of slice { $slice }
agent_failed = The { $role } gave no usable answer:
agent_failed-log = `munjigi log --full` names the file with all that it printed.
agent_failed-remedy = To mend that, { $remedy }.
agent_failed-question = Try again?
blocked = { $who } says that it cannot go on:
blocked-retry = Have it try again, with your advice
budget-run = The run has used { $spent }, and its budget is { $limit }. Nothing is lost.
budget-step = The last turn has used { $spent }, and its budget is { $limit }. Nothing is lost.
budget-question = Go on?
budget-raise = Raise it to { $amount }
tokens-one = 1 token
tokens = { $count } tokens
agent-calls-one = 1 agent call
agent-calls = { $count } agent calls
tool-calls-one = 1 tool call
tool-calls = { $count } tool calls

## Progress

run-started = Run { $run } on { $branch } at { $commit }
resuming = Resuming { $run }
restored = Going on from the last checkpoint. What agents wrote is kept, and the checks run again.
stage-prepare = Set-up
stage-baseline = The project's checks
confined = { $by } confines what agents and checks write
confined-off = the sandbox is off
confined-unavailable = there is no sandbox, so agents and checks can write wherever you can: { $why }
asked = asked { $id } ({ $kind })
postponed = { $id } is open while the rest goes on; `munjigi status` shows it, and `munjigi answer` answers it
triaged-question = taken as a question
triaged-tweak = taken as a tweak
triaged-bug = taken as a bug
triaged-change = taken as a change of behaviour
triaged-feature = taken as a new feature
answered-terminal = you answered
answered-command = `munjigi answer` gave
answered-relayed = your chat relayed, and you confirmed,
answered-flag = --approve answered
withdrawn = A question is withdrawn, since what it was about has changed.
turn-answered = { $who } answered { $took }
turn-paused = { $who } is paused { $took }: { $reason }
turn-failed = { $who } failed { $took }: { $reason }
malformed = the { $role }'s answer is malformed: { $problem }
denied = the { $role } was refused `{ $call }`: { $why }
parked = { $agent } is at its limit; the run goes on by itself at { $time }
review-passes = { $role } passes it: { $grounds }
review-conditional = { $role } passes it, with minor findings: { $grounds }
review-fails = { $role } fails it: { $grounds }
draft-set-aside = you edited the draft while a new one was being made; yours is in { $path }
interrupted = Interrupted
aborted = Aborted.

## At the prompt

type-an-option = Type an option's number or name. Ctrl-C leaves the run to be resumed later.
type-freely = Type a number, or answer in your own words. Enter takes the first.
type-folders = Folders, from the repository's root:
type-words = In your words:
type-more = Anything to add? (Enter for no)

## The interview

to-do = To do
not-changing = Not changing
done-when = Done when
nothing-named = nothing named
read_back = Is that what you want?
read_back-confirm = Yes, design that
read_back-change = No, correct it
interview-skipped = the request says what done means
delivery-repositories = Which repositories does the work change?
delivery-repositories-1 = Only this one
delivery-apply = Does a command put it into effect after the merge, such as a migration or a deployment?
delivery-apply-1 = No
delivery-applied_by = Who runs that command?
delivery-applied_by-1 = A person
delivery-applied_by-2 = A pipeline
delivery-blast_radius = What must stop if that command fails?
delivery-blast_radius-1 = Everything that is left
not_reproduced = The bug did not show:
not_reproduced-retry = Try once more, with what you can tell of it
not_reproduced-accept = Go on; the design will call the cause a hypothesis

## Sizing

sized-quick = one surface in one repository, and at most one risk: one architect will do
tier = This is more than a small change.
tier-surfaces = It touches
tier-repositories = Repositories
tier-risks = Risks
tier-question = Have a team design it?
tier-team = Yes; you see the seats and the number of calls first
tier-quick = No, one architect and one plan reviewer
risk-shared_contract = a shared contract
risk-public_api = a public API
risk-database_schema = a database schema
risk-auth = authentication or authorisation
risk-outside_service = an outside service
risk-concurrency = concurrency
split = The work seems to split into pieces that each need a design:
split-question = One design, or a base design first?
split-team = One design for all of it
split-base = A base design, with tickets and the contracts between them; nothing is built

## The roster

roster = The team:
seat-domain = domain
seat-verification = verification
seat-reproduction = reproduction
roster-default-model = its default model
roster-reason = Reason
roster-research = Research before the debate
roster-calls = Agent calls from here: { $calls }, if nothing is sent back and no third round opens.
roster-access = They only read. munjigi runs their recipes in a throwaway checkout.
roster-question = Start this team?
roster-approve = Start it
roster-change = Have the lead change it
roster-edit = Edit the roster yourself: { $path }
roster-leave = Do without a team
broken_roster = The roster cannot be used as it is:
who-mends = Who mends it?

## The debate

consent = To test this claim:
consent-recipe = munjigi would run this, confined like a check:
consent-why = It needs your consent:
consent-question = Run it?
consent-defer = No; it stays unsettled
consent-allow = Yes, this once
no_answer = { $who } gave no usable answer ({ $phase }):
no_answer-retry = Have it try again, with your advice
no_answer-leave = Go on without it; that counts as no agreement
no_seat_left = No seat is left to design it. Hold the round again?
gap = no answer came from { $who } ({ $phase })
reproduced = the bug is reproduced
unreproduced = the bug is not reproduced
unsourced = dropped, since it has no source: { $claim }
fact-disputed = another explorer disputes this: { $claim }
grade-verified = { $id } holds: { $claim }
grade-refuted = { $id } is refuted: { $claim }
grade-deferred = { $id } cannot be settled yet: { $claim }
sent-back = { $who }'s answer is sent back

## The document

unsettled = One revision has not settled this:
unsettled-retry = Have the architect mend it, with your advice
unsettled-defer = Make it an open issue
unsettled-accept = Leave the design as it is
contradiction = The seat { $seat } objects to a decision:
contradiction-keep = The decision stands
contradiction-change = Have the architect change it
follow-ups = put on hold, for another walkthrough: { $titles }
folded = slice { $slice } is folded into slice { $into }

## The walkthrough

issue = Open issues left: { $left }. This one is { $category }.
category-decision = a decision
category-clarification = an assumption to confirm
category-alternatives = a choice between ways
category-risk = a trade-off
issue-found = What the code says:
issue-moot = It may be no issue at all:
issue-holds = Slices that it holds back while it is open
issue-holds-none = Left open, it holds back no slice.
issue-confirm = The assumption is right
issue-change = It is wrong; say what holds
issue-discuss = Ask about it first
issue-accept = Accept the trade-off
issue-redesign = It needs a redesign; put it on hold
issue-defer = Decide later
issue-team = Have a small team debate it
issue-drop = Take it out of the design
issue-keep = It is an issue; ask me
issue-skip = Skip this one
issue-stop = Put all that are left on hold
undecided = These must be decided first:
undecided-question = They hold back slice { $slices }. What now?
undecided-decide = Go through them, and approve the design anew
undecided-leave = Build only the other slices

## Refinement

design-at = Design { $hash }, in { $path }
on-hold = Issues on hold
refine = Is there anything to change?
refine-done = No; have the seats read it once more, then show it for approval
refine-change = Ask the architect something, or for a change
refine-team = Have a fresh team debate a question
refine-decide = Go through the issues on hold
base_changed = The base design { $path } has changed since its ticket was copied.
base_changed-retry = Look again; I have put it back
base_changed-accept = Go on with the copy, which names the old hash

## The design gate

broken_design = The design cannot be built as it is:
broken_design-change = Have the architect change it
files = Files that may change
lock-files = and lock files
shared-files = and, in any slice
commands = Commands that munjigi will run
permissions = Permissions
by-configuration = the { $role }, by configuration
no-permissions = No agent is given installs, the network or MCP servers.
spare = Open for files that the design forgot
overlap = You have uncommitted changes in these, which would keep it from landing
judged = Judged by the reviewer, not run
carried-out = Also carried out, as the design says
not-carried-out = In the design, but not carried out by this run
warnings = Warnings
held = Slices that an open issue holds back
refused = A build would stop at these files
refusal-secret = it may hold secrets
refusal-never_committed = it is copied in, and never committed
refusal-agent_settings = it holds an agent's own settings
gaps = Written without
unreviewed = No plan reviewer has read this text.
review-clean = The plan reviewer found nothing.
review-findings = The plan reviewer found
cohered = The coherence pass is over. No seat reads the corrections that came of it.
past-coherence = This text has changed since the coherence pass, and no seat has read the change.
amendment = Changed since the design { $hash } that you approved:
amendment-rebuilt = Slices that are built anew
amendment-reviewed = Slices that are kept, and reviewed again
amendment-kept = Slices that keep their results
amendment-dropped = Slices that are dropped
amendment-too-late = Slices that have landed already, so that their changes are not built
design_rejected = The design's reviewers do not pass it
design_rejected-change = Have the architect mend it
design_rejected-accept = Overrule them, and show me the design
critic-clean = The critic's last reading found nothing.
critic-findings = The critic's last reading found
is-base = This is a base design. Nothing is built until a ticket has a design of its own.
holds-tickets = No ticket can be designed until these are decided
spans-repositories = Its slices are in several repositories, and not all have a checkout under [repositories].
design = Approve this design?
design-and-save = Approve and save this design?
design-approve = Approve it as it stands
design-change = Have the architect change it
design-edit = Edit that file yourself
design-widen = Approve it, and allow extra files in folders that you name
frozen = the design is frozen at { $hash }
saved = The design is saved as { $path }.

## The audit

audit_outdated = The design changed while it was being read, so the readings are of an older text. Audit the new one?
audit-errors = Rules that it breaks
audit-readers = readers: { $readers }
owner-fix_now = To mend in the design
owner-open_issue = For you to decide
owner-before_build = To verify before building
owner-after_build = To look for in the built code
owner-rejected = Rejected
audit-implied = Together they point to a missing requirement:
audit-counts = Findings by reader: { $raw }. Defects after reconciling: { $defects }.
audit-sound = Design { $hash } breaks no rule, and has no critical or major defect.
audit-unsound = Design { $hash } is not sound. The audit changed nothing.
