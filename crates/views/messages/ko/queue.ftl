strangers-text = 이 실행에는 쓰기 권한이 없는 { $author }의 글이 들어 있으므로 어떤 게이트도 미리 승인되지 않습니다.
