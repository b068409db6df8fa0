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
