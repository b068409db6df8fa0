## Scopes, parallel tasks, lessons, handoffs and verification

never-written = 어떤 승인으로도 { $kind } 작업은 { $path }을(를) 쓸 수 없습니다
never-written-remedy = 범위에서 빼세요. 비밀 파일은 사용자가 직접 쓰고, 그 밖의 파일에는 다른 종류의 작업이 필요합니다
which-task = 어느 작업인지 알 수 없습니다. 진행 중인 작업: { $names }
which-task-remedy = --task 로 하나를 지정하세요
status-parallel = 다른 작업도 진행 중이므로 `task`와 `gate` 명령마다 `--task { $name }`을 붙이세요.
gate-lessons =
    이후 작업에 다음 교훈이 제공됩니다:
    { $lessons }
handed-off = munjigi: handoff.md를 작성했습니다. 다음 채팅을 이 프롬프트로 시작하세요:
restart-prompt = handoff.md와 거기 적힌 파일을 읽고, 현재 상황과 가장 먼저 할 일을 알려 줘.
restart-prompt-task = 작업 "{ $title }"은(는) { $gate } 게이트에 있어. `munjigi task status --task { $name }`으로 확인해 줘.
status-verification = 표에 명령마다 한 줄씩 기대한 결과를 적으세요. 실제 결과와 종료 코드는 munjigi가 본 대로 채웁니다. Codex에서는 명령 끝에 `; echo exit=$?`를 붙이세요.
verification-columns = 명령 | 기대한 결과 | 실제 결과 | 종료 코드
verification-empty = verification.md에 명령이 없고, munjigi도 이 게이트에서 검사가 실행되는 것을 보지 못했습니다
verification-empty-remedy = 가드가 있는 채팅에서 작업을 확인하는 명령을 실행하고 표에 적으세요
verification-unseen = munjigi는 이 게이트에서 `{ $command }` 실행을 보지 못했습니다
verification-unseen-remedy = verification.md에 적힌 그대로 실행하거나 그 줄을 지우세요
verification-no-exit-code = munjigi는 `{ $command }`의 종료 코드를 받지 못했습니다
verification-no-exit-code-remedy = 끝에 `; echo exit=$?`를 붙여 포그라운드에서 다시 실행하세요
verification-unexpected = verification.md에 `{ $command }`의 기대한 결과가 없습니다
verification-unexpected-remedy = 줄과 실제 결과는 munjigi가 적었습니다. 둘째 칸을 채우세요

## Templates, each as `title: section / section`

headings-intake = 작업 개요: 요청 원문 / 주어진 제약
headings-grill = 의도: 질문과 답 / 원하는 것과 그 이유 / 원하지 않는 것 / 남은 질문
headings-research = 자료 조사: 프로젝트의 현재 동작 / 알아낸 것과 출처 / 아직 모르는 것
headings-compound_lookup = 이전 교훈: 찾아본 내용 / 적용되는 교훈 / 적용되지 않는 교훈
headings-architecture_orientation = 기술 구성: 선택지 / 각각의 장단점 / 사용자가 정할 것
headings-prd = 기획서: 문제 / 요구사항 / 범위 밖 / 성공을 확인하는 방법
headings-issues = 이슈: 작업 단위 / 순서 / 각각의 완료 조건
headings-module_structure = 모듈 구조: 모듈과 역할 / 의존 관계
headings-proposal = 제안: 현재 규칙 / 바꿀 내용 / 이유와 위험
headings-writing_plan = 구현 계획: 단계 / 바꿀 파일 / 테스트 / 위험
headings-plan_review = 계획 검토: 확인한 것 / 지적 사항 / 결론
headings-folder_skeleton = 폴더 구조: 만들 폴더 / 각 폴더에 들어갈 것
headings-implementation = 구현 범위: 쓸 파일 / 그 밖에 필요한 동작 / 건드리지 않는 것
headings-work = 작업 기록: 바뀐 것 / 계획과 달라진 점
headings-verification = 검증: 확인하지 못한 것 / 남은 위험
headings-acceptance = 사용자 확인: 완성된 것 / 확인하는 방법 / 남은 일
headings-compound_capture = 배운 점: 배운 것 / 적용되는 경우 / 제안할 규칙
headings-archive = 요약: 결과 / 결정 사항 / 먼저 읽을 것
headings-handoff = 인수인계: 현재 상황 / 결정 사항 / 남은 일 / 위험 / 읽을 파일
