strangers-text = This run holds text by { $author }, who has no write access, so no gate is answered in advance.
