clean-warm = 再利用ツリーを削除し、{ $size } を解放しました。次の実行は最初からビルドします。
clean-warm-limit = 実行の合間に、すべてのリポジトリの再利用ツリーが使う容量は最大 { $limit } です。
clean-under-way = ツリーを削除しています
