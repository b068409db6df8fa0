## A fix, which speaks of no slice, design or id

stage-build-fix = 実装
finding-still-there = まだ残っています（レビュアーのコマンドは再び失敗）
finding-mended = 直りました（レビュアーのコマンドは成功に変化）
exit-nothing-yet = 実行する対象がまだありません
this-check = このチェック
before-the-change = 変更前
you-asked-to-edit-fix = ファイルの編集を求めました
run-state-alone = 実行 { $run } は{ $state }。
fix-final-checks =
    変更が最終チェックで失敗します:
    { $evidence }どうしますか？
fix-conflict =
    変更が、その後に変わったコードと競合します:
    { $detail }作業は { $branch } に残ります。新しいコードの上で作り直しますか？
fix-already-there = この変更はすべてブランチにあります。ほかに実装するものはありますか？
fix-editing =
    ビルダーを一時停止しました。次の場所でファイルを編集してください:
    { $dir }
    終わりましたか？

## Its land gate

fix-check = `{ $command }` { $outcome }。
fix-check-by-exit = `{ $command }` { $outcome }（終了コードだけで判定）。
fix-file-is-test = 、テストまたはその設定
fix-more-files = ほかに { $files } { $size }
fix-diff-elsewhere = 差分はここに収まりません: munjigi diff { $run }
fix-commit = コミット: { $subject }
fix-overruled = あなたがレビューを却下しました。
land-unchanged = 差し戻してから何も変わっていません。
fix-commit-with-receipt = コミット（レシート付き）: { $subject }
land-receipt-in-note = レシートはコミットではなく git のノートに残ります。
