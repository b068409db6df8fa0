attachment-empty = { $path }이(가) 비어 있습니다
attachment-empty-hint = 파일이 저장되었는지 확인하거나 해당 --attach를 빼세요
attachment-unknown = { $path }을(를) 첨부할 수 없습니다. PNG, JPEG, GIF, WebP 이미지가 아니고 { $line }번째 줄이 UTF-8 텍스트가 아닙니다
attachment-unknown-hint = 그중 하나의 형식으로 저장한 뒤 첨부하세요
attachment-large-hint = 이미지를 잘라 내거나 로그의 끝부분만 첨부하세요
attachments-too-many = 한 번에 첨부할 수 있는 파일은 { $most }개까지입니다
attachments-too-many-hint = 중요한 것만 첨부하거나 로그를 한 파일로 합치세요
draft-guidance = 원하는 것을 적고 저장한 뒤 편집기를 닫으세요. 요청이 비어 있으면 아무것도 시작하지 않습니다.
