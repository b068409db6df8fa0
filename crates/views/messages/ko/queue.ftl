strangers-text = 이 실행에는 쓰기 권한이 없는 { $author }의 글이 들어 있으므로 어떤 게이트도 미리 승인되지 않습니다.
budget-night = 큐가 오늘 밤 { $spent }을(를) 썼고, 예산은 { $limit }입니다. 잃은 것은 없습니다.

## How things stand

reached-commit = 반영됨
reached-branch = 브랜치에 있음
reached-push = 푸시됨
reached-pull-request = 풀 리퀘스트
reached-merge = 병합됨
list-parked = { $time }까지 한도 대기
queue-pull-request = 풀 리퀘스트 열림
queue-done = 완료
queue-aborted = 중단됨
queue-waiting = 확인 필요
queue-held = 보류
queue-running = 실행 중
queue-queued = 대기 중
queue-count = { $what } { $count }개
queue-totals = 큐: { $counts } ({ $spent })
queue-budget = { $since } 이후의 예산: { $used }
queue-used-up = 오늘 밤의 예산을 다 썼습니다. 계속하려면 실행의 질문, --budget 또는 [limits.night]에서 예산을 올리세요.
queue-not-running = 큐가 실행 중이 아닙니다. 계속하려면: munjigi queue run
queue-empty = 큐가 비어 있습니다. `munjigi queue add "원하는 것"`으로 추가하거나 이슈에 라벨을 붙이세요.

## Why an entry is held

queue-written-by = 쓰기 권한이 없는 { $login }이(가) 쓴 이슈입니다. 읽어 본 뒤 모든 게이트를 직접 확인하며 실행하려면: { $add }
queue-labelled-by = 쓰기 권한이 없는 { $login }이(가) 라벨을 붙였습니다. 읽어 본 뒤 라벨을 다시 붙이거나 다음을 실행하세요: { $add }
queue-edited = 라벨이 붙은 뒤에 수정되었습니다. 읽어 본 뒤 라벨을 다시 붙이거나 다음을 실행하세요: { $add }
queue-withdrawn = 이슈가 닫혔거나 라벨이 제거되었습니다. `munjigi resume { $run }`으로 계속하거나 `munjigi abort { $run }`으로 중단하세요.

## The commands

queue-added = { $id }을(를) 큐에 넣었습니다. 시작하려면: munjigi queue run
queue-added-running = { $id }을(를) 큐에 넣었습니다. 큐가 실행 중이므로 차례가 되면 시작합니다.
queue-removed = { $id }을(를) 큐에서 뺐습니다.
queue-removed-with-run = { $id }을(를) 큐에서 뺐습니다. 실행은 남아 있습니다. 중단하려면: munjigi abort { $id }
queue-approve = 이 이슈들의 { $gates } 게이트를 미리 승인할까요? 승인하지 않으면 각 실행이 첫 게이트에서 기다립니다.
queue-unapproved = 각 실행은 첫 게이트에서 기다립니다. `--approve { $gates }`을(를) 주면 계속 진행합니다
queue-unconfirmed = { $path }을(를) 아직 확인하지 않았으므로 각 실행이 먼저 그 확인을 기다립니다
queue-cannot-look = 이슈를 읽을 수 없어 나중에 다시 시도합니다: { $why }
queue-already-running = 이 저장소의 큐가 이미 실행 중입니다
queue-already-running-hint = 추가한 작업은 그 큐가 가져가며, `munjigi queue list`로 상태를 볼 수 있습니다
queue-no-entry = 큐에 `{ $name }`(이)라는 항목이 없습니다
queue-no-entry-hint = `munjigi queue list`로 ID를 확인하세요
queue-which-entry = 해당하는 항목이 둘 이상입니다
queue-which-entry-hint = 다음 중 하나를 지정하세요: { $ids }
queue-no-label = 저장소에 `{ $label }` 라벨이 없습니다
queue-no-label-hint = `gh label list`로 라벨을 확인하고 `gh label create`로 만들 수 있습니다
queue-issue-closed = 이슈 { $number }은(는) 닫혀 있습니다
queue-issue-closed-hint = `gh issue reopen { $number }`(으)로 다시 여세요
queue-issue-has-run = { $run }이(가) 이미 이슈 { $number }을(를) 처리하고 있습니다
queue-issue-has-run-hint = `munjigi status { $run }`을(를) 보거나 그 실행을 먼저 중단하세요
queue-no-progress = { $run }을(를) 여러 번 재개했지만 진전이 없었습니다
queue-no-progress-hint = `munjigi resume { $run }`(으)로 이유를 확인하세요
queue-damaged-hint = 파일을 고치거나, 기록된 내용을 잃어도 된다면 삭제하세요. 실행 자체에는 영향이 없습니다
queue-awaits-place = 큐의 다른 실행이 작업 중이므로 차례를 기다립니다
