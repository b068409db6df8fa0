hint-blocked = without `--to`, a change stays on this machine
repository-renamed = { $old } is now called { $new }, and munjigi uses that name; `git remote set-url` updates your remote
goes-upstream = the pull request will go from your fork to { $name }; `gh repo set-default` chooses another repository
base-unpushed = the pull request will also hold { $commits } of yours, unless you push your branch first
doctor-github = GitHub: ready; pull requests go to { $asked }.
doctor-github-fork = GitHub: ready; pull requests go from { $pushed } to { $asked }.
doctor-github-unready = GitHub: { $problem }.
undeliverable =
    The change could not go as far as its design says:
    { $reason }Mend that and try again, or build it all the same?
undeliverable-accept = Build it all the same

## Review threads

act-replies = replying to the review
pull-threads = review threads await a reply: { $threads }
threads-of-review = Review comments
threads-get-no-reply = the review threads will get no reply; for that, pass `--to push` and, without a terminal, `--post`
replies-reply = The reply:
replies = Post these replies on pull request { $number } of { $url }, under your name?
replies-approve = Post them
replies-stop = Post nothing, and go on
not_green-review = { $url } has new review comments again, after { $rounds } rounds of replies. Send those to the builder too?
