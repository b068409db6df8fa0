awaits-turn = 別の実行が { $branch } に反映しているため、順番を待ちます
