## Answers from the browser

answered-browser = 브라우저에서 한 내 답:
receipt-by-browser = 브라우저에서
stale-answer = 이 페이지가 보여 준 내용이 바뀌어 답을 받지 않았습니다
stale-answer-hint = 달라진 점을 읽고 다시 답하세요
comments-too-many = 한 번의 답에는 댓글을 { $limit }개까지 달 수 있는데 { $count }개가 있습니다
comments-too-many-hint = 같은 내용은 합치거나, 일부는 다음 차례로 미루세요
comments-too-long = { $number }번 댓글이 { $limit }자를 넘습니다
comments-too-long-hint = 줄이거나, 나머지는 메모에 쓰세요
comments-empty = { $number }번 댓글이 비어 있습니다
comments-empty-hint = 내용을 쓰거나 삭제하세요
comments-not-sent-back = 이 선택지는 아무것도 돌려보내지 않으므로 댓글을 읽을 상대가 없습니다
comments-not-sent-back-hint = 댓글과 함께 돌려보내거나, 먼저 댓글을 삭제하세요
comments-no-place = { $number }번 댓글이 달린 { $place }은(는) 이 질문에 없습니다
comments-no-place-hint = 삭제한 뒤 맞는 자리에 다시 쓰세요

## Comments on lines, and their replies

count-gate-comments = 댓글 { $count }개
count-gate-comments-one = 댓글 1개
rejection-unanswered = 댓글 { $ids }에 답글이 없습니다
label-go-unanswered = 그 답글 없이 계속
thread-replied = 댓글 { $comment }에 대한 답글: { $text }
threads = 내 댓글
threads-need-reading = 댓글에 대한 답글이 있으므로 --approve는 이 게이트에 답하지 않습니다.
thread-old-line = { $place } (변경 전)
thread-reply-changed = 바꾸었다는 답글:
thread-reply-unchanged = 바꾸지 않았다는 답글:
thread-no-reply = 답글이 없었고, 그대로 진행하기로 했습니다.
thread-changed-here = munjigi가 그 자리에서 확인한 변경:
thread-changed-elsewhere = munjigi가 확인하니 그 자리는 그대로이고, 파일의 다른 곳만 바뀌었습니다.
thread-unchanged = munjigi가 확인하니 그 파일은 바뀌지 않았습니다.
thread-unchanged-despite-reply = 하지만 munjigi가 확인하니 그 파일은 바뀌지 않았습니다.
thread-file-gone = munjigi가 확인하니 그 파일은 없어졌습니다.
thread-not-compared = munjigi가 그 자리를 전에 본 내용과 비교하지 못했습니다.

## What is no longer as a page showed it

stale-title = 그 뒤로 바뀐 것
stale-answered = 이 질문에는 이미 답했습니다({ $how }).
stale-asked-again = 그 뒤에 실행이 다시 물었습니다.
stale-spoken = 실행이 아직 받아들이지 않은 말이 있습니다. 받아들인 뒤에 다시 묻습니다.
stale-change = 지금의 변경은 전에 본 것과 이렇게 다릅니다:
stale-design = 지금의 글은 전에 본 것과 이렇게 다릅니다:
stale-branch = 변경을 검증한 뒤 { $branch }이(가) { $tip }(으)로 옮겨졌습니다. 승인하면 그 위에서 다시 검증하고, diff나 증거가 달라질 때만 다시 묻습니다. 브랜치에 새로 들어온 내용:
stale-edited = `munjigi try`의 트리를 편집했습니다. 이 변경에는 들어 있지 않으므로, 답한 뒤에 추가할지 묻습니다:
stale-cut = 나머지는 표시하지 않습니다.
