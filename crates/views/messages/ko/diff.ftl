## The land gate in the browser

land-verdict-proved = 변경 전 실패, 지금 통과
land-verdict-unproved = 입증되지 않음
land-verdict-weakened = 약화됨
land-fixed = 전에는 실패했고 지금은 통과하는 테스트 { $count }개
land-fixed-one = 전에는 실패했고 지금은 통과하는 테스트 1개
land-more-tests = 외 { $count }개
land-before = 변경 전
land-after = 변경 후
land-failed = 실패
land-passed = 통과
land-not-run-before = 이 실행에는 기록이 없습니다.
land-no-output = 출력이 없었습니다.
land-whole-output = 전체 출력
land-weakened-patch = 그 파일들에서 바뀐 내용
land-notes = 결정하기 전에
land-finding-fix = 제안: { $fix }

## The diff

diff-title = 변경 내용
diff-nothing = 아직 작성된 것이 없습니다.
diff-so-far = 이 페이지를 열었을 때의 변경 내용입니다. 아직 검사를 통과하지 않았을 수 있습니다.
diff-refresh = 최신 내용 보기
diff-at-gate = 실행이 답을 기다리고 있습니다.
diff-go-to-gate = 입증을 보고 댓글을 달고 답하기
diff-renamed = 이름 바뀜
diff-no-text = 표시 안 됨
diff-mode-file = 일반 파일
diff-mode-executable = 실행 파일
diff-mode-link = 심볼릭 링크
diff-mode-submodule = 서브모듈
diff-bytes = { $size }바이트
diff-binary = 바이너리 파일: { $sizes }
diff-too-large = 너무 커서 여기에 표시할 수 없습니다: { $sizes }. `munjigi diff`로 볼 수 있습니다.
diff-empty-file = 빈 파일입니다.
diff-crlf = 줄이 CRLF로 끝납니다.
diff-no-newline = 끝에 줄바꿈 없음
diff-rest-of-line = 이 줄의 나머지 { $size }바이트 보기
diff-unfold-all = 바뀌지 않은 { $count }줄 보기
diff-unfold-first = 다음 { $count }줄 보기
diff-unfold-last = 이전 { $count }줄 보기
diff-retry = 다시 시도
diff-layout = 배치
diff-unified = 한 줄로
diff-split = 나란히
diff-scope = 표시할 내용
diff-whole = 전체 변경
diff-since = 마지막으로 본 이후
diff-since-files = 전에 본 것과 파일 { $count }개가 다릅니다.
diff-since-files-one = 전에 본 것과 파일 1개가 다릅니다.
diff-is-news = 본 뒤에 바뀜
diff-viewed = 확인함
diff-fold = 이 파일 접기 또는 펴기
diff-how-to-comment = 줄을 클릭하거나 탭하면 댓글을 달 수 있습니다.
diff-to-answer = 답하기
diff-keys = 단축키
diff-key-file = 다음 파일, 이전 파일
diff-key-change = 다음 변경, 이전 변경
diff-key-line = 줄을 고른 뒤 다음 줄, 이전 줄
diff-key-viewed = 파일을 확인함으로 표시
diff-key-layout = 한 줄로 또는 나란히
diff-key-comment = 그 줄에 댓글 달기
diff-key-approve = 승인을 선택하고, Enter로 보내기
diff-key-send = 댓글 저장 또는 답 보내기
diff-key-help = 이 도움말
no-such-diff = 이 실행에는 그런 변경 내용이 없습니다
no-such-diff-hint = 페이지를 새로 고치세요

## Comments that have not been sent

drafts-title = 아직 보내지 않은 내 댓글
drafts-never-sent = 썼지만 보내지 않은 댓글
drafts-send = 댓글 보내기
drafts-unsent = 그 답으로는 아무도 이 댓글을 읽지 않습니다. 댓글을 보내거나 먼저 버리세요.
drafts-discard = 버리고 답하기
drafts-draft = 초안
drafts-outdated = 그 뒤 줄이 바뀜
drafts-edit = 수정
drafts-delete = 삭제
drafts-label = 내 댓글
drafts-placeholder = 여기서 무엇을 바꿔야 하나요? 모든 댓글에 답이 옵니다.
drafts-unsaved = 지금은 이 브라우저에만 저장되어 있습니다:
drafts-done = 저장
drafts-cancel = 취소
