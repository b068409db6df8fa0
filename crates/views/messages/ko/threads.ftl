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
rejection-unanswered = 내 댓글 { $ids }에 답글이 없습니다
label-go-unanswered = 그 답글 없이 계속
thread-replied = 내 댓글 { $comment }에 대한 답글: { $text }
threads = 내 댓글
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
