awaits-turn = 다른 실행이 { $branch } 브랜치에 반영하는 중이므로 차례를 기다립니다
