label-other-check = 검사를 바로잡고 작업은 유지합니다
type-check = 수정 없이는 실패해야 하는 명령:
you-gave-checks = 검사를 바로잡았습니다: { $lines }
amend-checks-noted = 기록했습니다. 진행 중인 단계가 끝나면 새 검사로 작업을 확인합니다.
amend-no-fix = --check는 수정(fix)에만 쓸 수 있는데, 이 실행은 수정이 아닙니다
amend-no-fix-hint = 검사는 설계에 있습니다. `munjigi amend --note "바꿀 내용"`으로 설계를 바꾸세요
label-afresh-with = 다른 에이전트({ $agent })로 새로 시작합니다. 지금 작업은 브랜치에 남습니다
label-afresh = 같은 에이전트의 새 대화로 새로 시작합니다. 지금 작업은 브랜치에 남습니다
