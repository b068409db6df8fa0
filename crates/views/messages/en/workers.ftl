workers-on = { $text } on { $worker }
workers-lost = the worker { $worker } was lost during { $key }
workers-lost-turn = the worker { $worker } was lost during { $key }; that turn may have been paid for, and another try is paid for again
workers-unconfined = the worker { $worker } runs agents and checks without a sandbox
workers-refs-left = the run's refs are still on { $remote } ({ $why }); remove them with `git push --prune { $remote } '{ $refs }:{ $refs }'`
workers-hint-install = put munjigi-temporal beside munjigi or on your PATH, or remove `workers.temporal` to work on this machine
workers-hint-remote = set `workers.remote` to a private repository that you and the workers can push to
workers-hint-choose = if that is fine, set under [workers]: remote = "{ $name }"; otherwise set it to the address of a private repository
workers-hint-name = use ASCII letters, digits, `-`, `_` and `.`, and begin with a letter or a digit
workers-hint-other-name = give this one another `--name`, or give the other more `--places`
workers-hint-server = see that the server runs, and that `workers.temporal` and your TEMPORAL_* variables are right
workers-hint-start = start one with `munjigi-temporal worker --address { $address }`
workers-hint-version = install the same munjigi here and on the workers, and start them again
workers-hint-remedy = on { $worker }: { $remedy }
workers-hint-mend = mend that on the worker, or stop it so that another takes its steps
workers-doctor = Turns and checks run on the workers of { $address }, with their own agents.
