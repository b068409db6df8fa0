## How an error is shown

prefix-error = error:
prefix-hint = hint:
prefix-note = note:

## The way out of each of the engine's and the guard's errors

hint-install = run `munjigi install`
hint-guard-unreadable = nothing was changed; mend that, or see `munjigi doctor`
hint-doctor = `munjigi doctor` says how to mend the guard
hint-io = check the folder's permissions and the free space
hint-service = start it, or correct `services` under [project]
hint-folders = name folders from the repository's root, as in --note "src/ docs/"
hint-disk = free some space
hint-commit = name one as git does, such as HEAD; `git fetch` may bring it
hint-git = install git 2.32 or later, and see that it is on PATH
hint-install-gh = install the GitHub CLI, and log in with `gh auth login`
hint-gh = check the number, and that `gh auth status` is content
hint-gh-login = run `gh auth login --hostname { $host }`; a token in GH_TOKEN or GITHUB_TOKEN takes the place of that login
hint-gh-later = try again later
hint-upgrade = upgrade munjigi
hint-log = nothing in this run can be trusted; restore the file, or delete the run's folder. Its work is on the branches that `git branch --list 'munjigi/*'` shows
hint-sandbox = Linux 5.19 with Landlock on has one; "auto" goes on without
hint-writable = give an absolute path that neither holds nor lies in the checkout, its git folder or munjigi's own
hint-settings = it says what the agent program runs, so read it before you go on
hint-agent = define [agents.{ $name }], or correct [roles]
hint-checkout = run munjigi in your project, after `git init` if need be
hint-no-commits = commit the project first: `git add -A && git commit`
hint-detached = `git switch BRANCH`, or start one here: `git switch -c NAME`
hint-bisect = end it with `git bisect reset`
hint-busy = finish it with `git { $what } --continue`, or `git { $what } --abort`
hint-identity = set user.name and user.email with `git config --global`
hint-branch-gone = make it again with `git branch { $branch } COMMIT`
hint-rename = rename it: `git branch -m munjigi NAME`
hint-checkout-moved = move it back, or give its new place under [repositories] and resume with `--config FILE`
hint-moved = change to the folder where it is now
hint-submodule = run `git submodule update --init --recursive`
hint-put-back-from = put it back; the text last read is in { $path }
hint-put-back = put it back
hint-settled = mend it, or delete it, and settled proposals come back
hint-start-one = start one with `munjigi run "what you want"`
hint-no-runs = there are no runs here
hint-name-one = name one of: { $names }
hint-live = `munjigi status { $run }` shows it; `munjigi abort { $run }` ends it
hint-survivors = they are being ended; try again in a moment
hint-ended = `munjigi status { $run }` shows how
hint-questions = `munjigi status` lists the open questions
hint-answered = go on with `munjigi resume`, or `munjigi abort`
hint-options = answer one of: { $options }; your own words go in --note
hint-note = add --note "your words"
hint-diverged = `munjigi resume` goes on from the last checkpoint
hint-outdated = `munjigi resume` asks again about the new text

## The configuration

config-unknown-key = unknown key `{ $unknown }`
config-unknown-value = unknown value `{ $unknown }`
config-mend-row = mend that row of [[guard.programs]]
config-unfit = the configuration files do not fit together
config-mend-line = mend this line: { $line }
did-you-mean = the nearest is `{ $nearest }`; known here: { $known }
config-no-command-hint = add `command = ["program", "argument"]` to [agents.{ $name }]
config-no-command = the agent `{ $name }` has no command
config-no-agent = [roles] names the agent `{ $name }`, which is not defined
config-empty-check = the check `{ $name }` has an empty command, which could never fail
config-empty-check-hint = fill in or remove [checks.{ $name }]
config-service-hint = write HOST:PORT, as in "localhost:5432", or the path of a socket
config-service = `{ $service }` is not the address of a service
config-dollars-hint = leave `dollars` out for no limit
config-dollars = a budget of dollars must be above 0

## Files and folders

no-current-folder = cannot use the current folder: { $error }
no-current-folder-hint = change to your project
no-own-binary = cannot find munjigi's own binary: { $error }
no-own-binary-hint = start it by its path
no-state-folder = there is no folder for a run's trees
no-state-folder-hint = set HOME or XDG_STATE_HOME
not-lasting = { $file } is not a file that can be read again
not-lasting-hint = save the design to a file first
cannot-read = cannot read { $name }: { $error }
cannot-read-hint = check the path
idle-pipe = nothing writes to this pipe
too-large = { $name } is larger than { $size }
too-large-hint = check that it is the file you meant
line-too-large = a line of standard input is larger than { $size }
