## What `undo` did

run-was-undone = 되돌려졌습니다
state-undone = 되돌림
undo-removed = { $branch }에서 변경을 제거했습니다. { $kept }에 남아 있습니다.
undo-reverted = { $branch }에서 { $commit } 커밋으로 변경을 되돌렸습니다.
undo-unapplied = 파일에서 변경을 걷어냈습니다. { $kept }에 남아 있습니다.
undo-way-back = 다시 가져오려면: { $command }
undo-only-here = 아무것도 푸시하지 않았고, Apply가 한 일은 되돌리지 않았습니다.

## Why it could not

undo-none = 여기서 변경을 반영하거나 적용한 실행이 없습니다
undo-none-hint = `munjigi list`로 실행을 볼 수 있고, 끝나지 않은 실행은 `munjigi abort`로 중단합니다
undo-nothing = { $run }은(는) 여기에 반영하거나 적용한 것이 없어 되돌릴 것이 없습니다
undo-nothing-hint = `munjigi status { $run }`에 작업 위치가 나옵니다. 그 브랜치를 지우거나 풀 리퀘스트를 닫으세요
undo-unfinished = { $run }은(는) 아직 끝나지 않았습니다
undo-unfinished-hint = 끝날 때까지 두거나 `munjigi abort { $run }`로 중단하세요
undo-again = { $run }은(는) 이미 되돌렸습니다
undo-again-hint = 더 이전 실행을 되돌리려면 `munjigi list`에 나오는 이름을 지정하세요. 이 변경을 다시 가져오려면 { $commands }을(를) 실행하세요
undo-gone = { $run }의 변경이 { $branch }에도 그 파일에도 없어 되돌릴 것이 없습니다
undo-gone-hint = 다른 실행을 되돌리려면 `munjigi list`에 나오는 이름을 지정하세요
undo-not-pulled = { $run }은(는) 원격에서 머지되었고 { $branch }에는 그 변경이 없습니다
undo-not-pulled-hint = 먼저 `git pull`을 실행하세요
undo-conflict = { $run }을(를) 되돌리면 { $files }의 이후 작업과 충돌하여 아무것도 바꾸지 않았습니다
undo-conflict-hint = 그 작업을 먼저 되돌리거나 치워 두거나, 파일을 직접 고치세요. `munjigi diff { $run }`로 변경을 볼 수 있습니다
