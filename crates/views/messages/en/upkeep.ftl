## `init`

init-found = Found { $names }. Wrote { $path }:
init-no-home = there is no folder for your settings
init-no-home-hint = set HOME or XDG_CONFIG_HOME
init-exists = { $path } exists
init-exists-hint = edit it, or delete it to start again
init-folder-hint = check the folder
init-variable = Do the checks need the variable { $name }?
init-service = Do the checks need the service at { $service }?
init-copy = Copy the ignored file { $file } in for the checks? It is never committed.
init-share = Give agents that too, so that they can run the tests? Their model may then see it.

## `facets`

count-bytes-one = 1 byte
count-bytes = { $count } bytes
facet-left-out = { $fault }, so it is left out; { $hint }
facet-off-unknown = `off` under [facets] names `{ $pattern }`, which `munjigi facets list` does not have
facets-built-in = Built in:
facets-yours = Yours:
facets-repository = This repository's:
facets-left-out =
    Left out: { $fault }
      { $hint }
facet-replaced = replaced
facet-off = off
facet-no-role = no role; `roles: [builder]` would give it one
facet-every-role = every role
facet-paths = ; for { $paths }
facet-on-demand = ; read on demand
facet-no-prompt = there is no role or instruction `{ $name }`
facet-stand-ins = A run fills in each ‹stand-in›, and adds its checks and findings; --run prints one as it was sent.
facet-no-turn = no `{ $name }` has finished a turn in { $run }
facet-no-turn-hint = leave out --run to see what it would get
facet-size = { $bytes }, { $lines }, from { $ids }
facet-unknown = no built-in facet is named `{ $name }`
facet-ambiguous = several facets are named `{ $name }`
facet-no-home = you have no folder of your own
facet-no-home-hint = set HOME
facet-ejected = { $file } now takes the place of { $id }. Delete it to go back.
facet-exists = { $file } is there already
facet-exists-hint = edit it, or delete it first
facet-permissions-hint = check the folder's permissions

## `learn`

learn-ask-rule = accept, reword or reject? Enter leaves it for later.
learn-ask-sensor = accept or reject? Enter leaves it for later.
learn-none = there is none now
learn-known = `munjigi learn` shows these: { $ids }
learn-unknown = no proposal is named `{ $id }`
learn-nothing = Nothing has come up twice. `munjigi learn drafts` lists what has come up once.
learn-next = None is in force. Next: munjigi learn accept ID [--rule TEXT], or munjigi learn reject ID
learn-type-rule = The rule:
learn-no-drafts = No finished run has had a finding or a correction.
learn-sensor-wordless = a sensor has no words to change
learn-sensor-wordless-hint = leave out --rule
learn-rule-rejected = Rejected. It is not proposed again, and no design is told of it.
learn-sensor-rejected = Rejected. It is proposed again only on new cases.
learn-times = { $id }: this has come up { $count } times.
learn-rule =
    { $heading }{ $cases }The rule, for the { $roles }:
    { $rule }
learn-finding = a finding on the { $who }'s work
learn-correction = you told the { $who }
learn-in-file = , in { $file }
learn-empty-rule = the rule is empty
learn-empty-rule-hint = give its words, or leave out --rule
learn-rule-written = Runs that start from now on have the rule. It is in { $file }, for you to edit or delete.
sensor-prose = asked you something without its question tool
sensor-prose-effect = sends the agent back to ask with options
sensor-claim = said it was done with no test or build since its last change
sensor-claim-effect = sends the agent back to run one
sensor-edit = changed a file that it had not read
sensor-edit-effect = refuses such an edit
sensor-offer =
    { $id }: { $count } times, the agent in your chat { $seen }. The latest:
    { $cases }If those are real, set the sensor to block, which { $effect }.
sensor-by-hand = set { $id } = "block" under [guard.sensors] yourself, and run `munjigi install`
sensor-cannot = cannot change { $name }: { $error }
sensor-blocks = The sensor blocks from now on. The setting is in { $name }.

## `prune`

count-findings-one = 1 finding
count-findings = { $count } findings
prune-no-reason = that is not a reason
prune-no-reason-hint = say in a few words why it stays
prune-kept = Kept { $findings }; the reason is in { $file }.
prune-in-use = { $path } is not reported as unused, so it was not deleted
prune-in-use-hint = name one unused file or skill; any other finding is mended by an edit
prune-deleted = Deleted { $path }. `--restore` brings it back.
prune-not-in-trash = { $path } is not in the trash
prune-trash-holds = it holds { $paths }
prune-trash-empty = nothing from { $root } is in the trash
prune-trash-empty-hint = name the folder that was pruned, as in `munjigi prune ~/.claude --restore`
prune-restored = Restored { $path }.
prune-unreported = nothing is reported about { $path }
prune-unreported-hint = give a path as `munjigi prune --check` lists it
prune-ask-folder = Delete { $path } and all in it?
prune-ask-file = Delete { $path }?
prune-how = Type the reason to keep each as it is. Enter gives none; q stops.
prune-tally = Kept { $kept }, deleted { $deleted }, left { $left } for later.
prune-reasons = The reasons are in { $file }.
prune-restore-offer = `--restore [PATH]` brings back what was deleted.
prune-why = Why keep it?
prune-why-again = Say why in a few words, or press Enter.
count-instructions-one = 1 instruction file
count-instructions = { $count } instruction files
prune-or-delete = or `--delete PATH`
prune-next = hint: in a terminal, `{ $command }` asks about each; or use `--keep PATH --reason TEXT`{ $delete }
prune-clean = no findings
prune-unsure = { $unsure } perhaps unused
prune-explained = { $kept } kept with a reason
prune-keep-file-encoding = { $file }:{ $line }: it is not UTF-8 or UTF-16 text
prune-keep-file-encoding-hint = save it as UTF-8
prune-keep-file-hint = mend it; each [[keep]] has a `path`, a `kind` and a `reason`
trash-cannot-delete = cannot delete { $path }: { $error }
trash-cannot-restore = cannot restore { $path }: { $error }
trash-no-folder = there is no folder for the trash
trash-linked = { $path } is, through a link, in { $dir }
trash-linked-hint = other folders may use it too, so delete it there yourself
trash-exists = { $path } exists again, and is left as it is
trash-exists-hint = move it away first; the deleted one is { $path }
trash-hint = check the folders' permissions and the free space
prune-no-folder = { $path } is not a folder
prune-no-folder-hint = name a repository, a plugin, or an agent folder such as ~/.claude
prune-home = this is your home folder, and no repository
prune-home-hint = name the folder, as in `munjigi prune ~/.claude`
prune-absent = there is no { $path } in { $root }
prune-absent-hint = give a path as `munjigi prune --check` lists it, with the same folder
