step-await-pull = GitHub 대기 중
status-awaits-pull = GitHub를 기다리는 중입니다: { $url }
pull-awaiting = { $url } 의 검사를 기다립니다
pull-passes = GitHub에서 통과: { $jobs }
pull-fails = GitHub에서 실패: { $jobs }
pull-thrown-out = 머지 대기열에서 빠졌습니다. 그곳에서 실패한 검사: { $jobs }
pull-fails-on-base = 대상 브랜치에서도 실패하므로 그대로 둡니다: { $jobs }
pull-repairing = 로그를 빌더에게 보냅니다 (수정 { $count }/{ $limit })
pull-behind = 대상 브랜치가 { $commit }(으)로 나아가, 그 위에서 변경을 다시 입증합니다
pull-merged = 풀 리퀘스트가 머지되었습니다
pull-still-queued = GitHub에 { $url } 을(를) 머지 대기열에서 빼도록 요청하지 못했으므로 그대로 머지될 수 있습니다
pull-merged-without = 마지막 커밋 없이 머지되었습니다. 그 커밋은 { $branch }에 남아 있습니다
act-enqueue = 머지 대기열 등록
enqueue = { $url } 을(를) { $commit } 기준으로 { $into }의 머지 대기열에 넣을까요?
merge-failing = 여기와 대상 브랜치 모두에서 실패 중 (사전 승인이 적용되지 않음)
land-on-pull-request = 위 내용은 커밋을 추가한 뒤의 전체 변경입니다. { $url } 에 커밋을 추가할까요?
land-failed-jobs = 이 커밋 전에 GitHub에서 실패한 검사
land-edited-ci = 바뀐 CI 설정 (사전 승인이 적용되지 않음)
land-takes-in = 다른 사람이 푸시한 커밋 (사전 승인이 적용되지 않음)
label-add-commit = 커밋을 추가합니다
not_green-limit = 빌더에게 허용된 횟수({ $limit }회)만큼 돌려보냈습니다.
not_green-unchanged = 빌더가 로그를 읽었지만 아무것도 바꾸지 않았습니다.
not_green-failing =
    { $url } 에서 다음 검사가 실패합니다: { $jobs }
    { $output }{ $how }
    { $said }어떻게 할까요?
not_green-unfinished =
    { $url } 의 다음 검사는 취소되었거나, 시작하지 못했거나, 승인을 기다리거나, 제때 끝나지 않았습니다: { $jobs }
    어떻게 할까요?
not_green-pushed =
    다른 사람이 { $url } 에 { $commit }을(를) 푸시했으며, munjigi는 이를 검사하지 않았습니다.
    { $files }어떻게 할까요?
not_green-behind = 대상 브랜치가 계속 움직여 { $url } 이(가) { $times }번 뒤처졌습니다. 어떻게 할까요?
not_green-held =
    munjigi가 { $url } 을(를) 더 진행할 수 없습니다:
    { $reason }어떻게 할까요?
not_green-retry = 풀 리퀘스트를 다시 확인합니다
not_green-include = 그 커밋을 받아들이고 전체 변경을 다시 검사하고 리뷰합니다
not_green-accept = 통과하지 않았지만 GitHub가 허용하는 데까지 진행합니다
not_green-stop = 풀 리퀘스트를 그대로 둡니다
status-fails-on-base = 대상 브랜치에서처럼 GitHub에서 실패 중: { $jobs }
nothing-to-wait-for = --wait에는 풀 리퀘스트가 필요하지만 이 실행은 그 전에 멈춥니다
nothing-to-wait-for-hint = `--to pr`이나 `--to merge`를 주거나 `--wait`를 빼세요
