## Questions on a page

question-heading = A question for you
question-send = Send the answer
question-approve = Approve
question-save = Save, and go on
question-note-optional = Anything to add? (optional)
question-edit-here = Edit the text yourself, here
question-text = The text
question-text-hint = It is saved to { $path }, and read again before anything is built on it.
question-hand = The run pauses, and names a folder on its machine for you to edit.
question-editing = That folder is on the machine that runs munjigi. Edit it with any editor, and then answer here. There, this opens yours:
question-answered = “{ $question }” was answered elsewhere: “{ $answer }”.
question-withdrawn = “{ $question }” is closed, since the run has moved on.
question-land = Land this change?
question-show-now = Show the run as it is now

## The design on a page

design-gate = The design gate
design-to-answer = This design waits for your approval. Go to the answer ↓
design-changes = Changed since the last revision
design-edited = The file has been edited since this was asked
design-edited-hint = The text below can no longer be approved. Choose to edit the text and save it, and you are asked about the file as it is.
design-remarks = Before you approve
design-allows = What approving allows
design-order = The order of the slices
design-comment-on = Comment on { $part }
design-comment-hint = A comment on any part goes to the architect.
design-part-changed = changed
design-source = The exact text
design-approved = approved
design-none = This run has no design yet.

## A run's page

run-tabs = This run's pages
run-overview = Overview
run-stages = Stages
run-history = Steps
run-newest-first = newest first
run-earlier = Earlier steps
run-budget = Budget: { $used }
run-role = Role
run-answer = { $how } “{ $label }”
run-stop = Stop
run-resume = Resume
run-say = Tell the builder something
run-say-hint = It hears this at its next turn, and so do the reviewers.
run-say-more = More options
run-say-to = For
run-say-to-all = every slice
run-say-files = A screenshot or a log
run-say-now = Interrupt the turn
run-say-send = Send
run-abort-sure = Give this run up? It cannot be resumed. What was written stays on its branches.
run-aborted = This run was given up. Rewind starts a new one from its work.
run-undo = Undo the change
run-undo-sure = Take this run's change back out of your branch and files? It is kept, so you can get it back.
run-rewind = Rewind
run-rewind-hint = A new run starts from a checkpoint, and this one stays as it is.
run-rewind-to = Start from
run-rewind-note = What should be different (optional)
run-rewind-agent = Another agent for a role
run-rewind-same = None; as configured
run-rewind-start = Start a new run
run-rewind-sure = Start a new run from this checkpoint? Its agents begin at once.

## A step's page

step-others = Other steps
step-previous = Previous
step-next = Next
step-cut-short = cut short
step-not-recorded = All that it prints is here once it has ended.
step-answer = Its answer
step-gist = The gist of its output
step-prompt = Prompt
step-transcript = Transcript
step-output = Output
step-thought = Thinking
step-nothing = It printed nothing.
step-more = Show more
