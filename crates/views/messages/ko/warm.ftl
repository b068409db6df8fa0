clean-warm = 재사용 트리를 지웠습니다({ $size }). 다음 실행은 처음부터 빌드합니다.
clean-warm-limit = 실행 사이에 모든 저장소의 재사용 트리가 차지하는 공간은 최대 { $limit }입니다.
clean-under-way = 트리를 지우는 중
