attachment-empty = { $path } is empty
attachment-empty-hint = check that the file was saved, or leave out its --attach
attachment-unknown = cannot attach { $path }: it is not a PNG, JPEG, GIF or WebP image, and its line { $line } is not UTF-8 text
attachment-unknown-hint = save it as one of those, and attach that
attachment-large-hint = crop the image, or attach only the end of the log
attachments-too-many = at most { $most } files can be attached at once
attachments-too-many-hint = attach those that matter most, or join the logs into one file
draft-guidance = Write what you want, save, and close the editor. An empty request starts nothing.
