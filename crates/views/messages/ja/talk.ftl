label-other-check = チェックを直し、作業は残す
type-check = 修正なしでは失敗するコマンド:
you-gave-checks = チェックを直しました: { $lines }
amend-checks-noted = 記録しました。進行中のステップが終わったら、新しいチェックで作業を確かめます。
amend-no-fix = --check を使えるのは修正（fix）だけで、この実行は修正ではありません
amend-no-fix-hint = チェックは設計にあります。`munjigi amend --note "変更内容"` で設計を変えられます
label-afresh-with = 別のエージェント（{ $agent }）で一からやり直す。今の作業はブランチに残る
label-afresh = 同じエージェントの新しい会話で一からやり直す。今の作業はブランチに残る
