## The land gate in the browser

land-verdict-proved = Seen to fail before, passes now
land-verdict-unproved = Unproved
land-verdict-weakened = Weakened
land-fixed = { $count } tests failed before and pass now
land-fixed-one = 1 test failed before and passes now
land-more-tests = and { $count } more
land-before = Before the change
land-after = With the change
land-failed = failed
land-passed = passed
land-not-run-before = This run has no record of it.
land-no-output = It printed nothing.
land-whole-output = Whole output
land-weakened-patch = What changed in those files
land-notes = Before you decide
land-finding-fix = Suggested: { $fix }

## The diff

diff-title = The change
diff-nothing = Nothing has been written yet.
diff-so-far = This is the change as it was when you opened the page. It may not have passed its checks.
diff-refresh = Show the latest
diff-at-gate = The run waits for your answer.
diff-go-to-gate = See the proof, comment and answer
diff-renamed = renamed
diff-no-text = not shown
diff-mode-file = ordinary file
diff-mode-executable = executable
diff-mode-link = symbolic link
diff-mode-submodule = submodule
diff-bytes = { $size } bytes
diff-binary = A binary file: { $sizes }
diff-too-large = Too large to show here: { $sizes }. `munjigi diff` prints it.
diff-empty-file = The file is empty.
diff-crlf = Its lines end in CRLF.
diff-no-newline = no newline at the end
diff-rest-of-line = Show the other { $size } bytes of this line
diff-unfold-all = Show { $count } unchanged lines
diff-unfold-first = Show the next { $count } lines
diff-unfold-last = Show the previous { $count } lines
diff-retry = Try again
diff-layout = Layout
diff-unified = Unified
diff-split = Side by side
diff-scope = What to show
diff-whole = Whole change
diff-since = Since I last looked
diff-since-files = { $count } files differ from what you saw.
diff-since-files-one = 1 file differs from what you saw.
diff-is-news = changed since you looked
diff-viewed = Viewed
diff-fold = Fold or unfold this file
diff-how-to-comment = Click or tap a line to comment on it.
diff-to-answer = Answer
diff-keys = Keys
diff-key-file = Next and previous file
diff-key-change = Next and previous change
diff-key-line = Next and previous line, once a line is chosen
diff-key-viewed = Mark the file as viewed
diff-key-layout = Unified or side by side
diff-key-comment = Comment on the line
diff-key-approve = Choose to approve; Enter then sends it
diff-key-send = Save the comment, or send the answer
diff-key-help = This help
no-such-diff = this run has no such diff
no-such-diff-hint = reload the page

## Comments that have not been sent

drafts-title = Your comments, not sent yet
drafts-never-sent = Comments that you wrote and never sent
drafts-send = Send the comments
drafts-unsent = With that answer, nobody would read these comments. Send them, or discard them first.
drafts-discard = Discard them and answer
drafts-draft = Draft
drafts-outdated = the line has changed since
drafts-edit = Edit
drafts-delete = Delete
drafts-label = Your comment
drafts-placeholder = What should change here? Each comment gets an answer.
drafts-unsaved = So far it is kept only in this browser:
drafts-done = Save
drafts-cancel = Cancel
