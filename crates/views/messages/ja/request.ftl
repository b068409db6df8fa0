attachment-empty = { $path } が空です
attachment-empty-hint = ファイルが保存されているか確かめるか、その --attach を外してください
attachment-unknown = { $path } は添付できません。PNG、JPEG、GIF、WebP の画像ではなく、{ $line } 行目が UTF-8 のテキストではありません
attachment-unknown-hint = いずれかの形式で保存してから添付してください
attachment-large-hint = 画像を切り抜くか、ログの末尾だけを添付してください
attachments-too-many = 一度に添付できるファイルは { $most } 個までです
attachments-too-many-hint = 重要なものだけを添付するか、ログを一つのファイルにまとめてください
draft-guidance = やりたいことを書いて保存し、エディタを閉じてください。依頼が空なら何も始めません。
