hint-blocked = without `--to`, a change stays on this machine
repository-renamed = { $old } is now called { $new }, and munjigi uses that name; `git remote set-url` updates your remote
goes-upstream = the pull request will go from your fork to { $name }; `gh repo set-default` chooses another repository
base-unpushed = the pull request will also hold { $commits } of yours, unless you push your branch first
doctor-github = GitHub: ready; pull requests go to { $asked }.
doctor-github-fork = GitHub: ready; pull requests go from { $pushed } to { $asked }.
doctor-github-unready = GitHub: { $problem }.
