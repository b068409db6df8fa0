## Answers from the browser

answered-browser = in the browser, you answered
receipt-by-browser = in the browser
stale-answer = Your answer was not taken, since what this page showed has changed
stale-answer-hint = read what is different, and answer again
comments-too-many = an answer takes at most { $limit } comments, and this one has { $count }
comments-too-many-hint = join those that say the same, or keep some for the next round
comments-too-long = comment { $number } is longer than { $limit } characters
comments-too-long-hint = shorten it, or put the rest in the note
comments-empty = comment { $number } is empty
comments-empty-hint = write it, or delete it
comments-not-sent-back = nobody would read your comments, since this option sends nothing back
comments-not-sent-back-hint = send the work back with them, or delete them first
comments-no-place = comment { $number } is on { $place }, which this question does not show
comments-no-place-hint = delete it, and write it again at its place

## Comments on lines, and their replies

count-gate-comments = { $count } comments
count-gate-comments-one = 1 comment
rejection-unanswered = no reply to the comments { $ids }
label-go-unanswered = Go on without those replies
thread-replied = reply to comment { $comment }: { $text }
threads = Your comments
threads-need-reading = --approve does not answer this gate, since it has replies to your comments.
thread-old-line = { $place }, before the change
thread-reply-changed = The reply says that it is changed:
thread-reply-unchanged = The reply says no change:
thread-no-reply = It got no reply, and you chose to go on.
thread-changed-here = munjigi sees this change there:
thread-changed-elsewhere = munjigi sees no change there, only elsewhere in that file.
thread-unchanged = munjigi sees no change in that file.
thread-unchanged-despite-reply = But munjigi sees no change in that file.
thread-file-gone = munjigi sees that the file is gone.
thread-not-compared = munjigi could not compare that place with what you saw.

## What is no longer as a page showed it

stale-title = What has changed since
stale-answered = The question has been answered already, { $how }.
stale-asked-again = The run has asked again since.
stale-spoken = You have said something that the run is yet to take in. It asks again once it has.
stale-change = The change now differs from the one that you saw:
stale-design = The text now differs from the one that you saw:
stale-branch = { $branch } has moved to { $tip } since the change was proved. If you approve, it is proved again there, and you are asked again only if the diff or its proof then differs. This is new on the branch:
stale-edited = You have edited the tree of `munjigi try`. That is no part of this change, so after your answer you are asked whether to add it:
stale-cut = The rest is not shown.
