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
rejection-unanswered = no reply to your comments { $ids }
label-go-unanswered = Go on without those replies
thread-replied = reply to your comment { $comment }: { $text }
threads = Your comments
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
