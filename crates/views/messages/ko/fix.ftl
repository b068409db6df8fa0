## A fix, which speaks of no slice, design or id

stage-build-fix = 구현
finding-still-there = 아직 남아 있음 (리뷰어의 명령이 다시 실패함)
finding-mended = 고쳐짐 (리뷰어의 명령이 이제 통과함)
exit-nothing-yet = 아직 실행할 대상이 없습니다
this-check = 이 검사
before-the-change = 변경 전
you-asked-to-edit-fix = 파일 직접 수정을 요청했습니다
run-state-alone = 실행 { $run }: { $state }.
fix-final-checks =
    변경이 최종 검사에서 실패합니다:
    { $evidence }어떻게 할까요?
fix-conflict =
    변경이 그사이 바뀐 코드와 충돌합니다:
    { $detail }작업은 { $branch }에 남습니다. 새 코드 위에서 다시 구현할까요?
fix-already-there = 이 변경은 모두 이미 브랜치에 있습니다. 더 구현할 것이 있습니까?
fix-editing =
    빌더를 멈췄습니다. 다음 위치에서 파일을 고치세요:
    { $dir }
    다 고치셨습니까?

## Its land gate

fix-check = `{ $command }` { $outcome }.
fix-check-by-exit = `{ $command }` { $outcome } (종료 코드만으로 판정).
fix-file-is-test = , 테스트 또는 테스트 설정
fix-more-files = 그 밖에 { $files } { $size }
fix-diff-elsewhere = 변경 내용이 여기에 다 들어가지 않습니다: munjigi diff { $run }
fix-commit = 커밋: { $subject }
fix-overruled = 본인이 리뷰를 무시했습니다.
land-unchanged = 돌려보낸 뒤로 바뀐 것이 없습니다.
fix-commit-with-receipt = 커밋 (영수증 포함): { $subject }
land-receipt-in-note = 영수증은 커밋이 아니라 git 노트에 남습니다.
