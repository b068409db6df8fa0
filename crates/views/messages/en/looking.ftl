## The list of runs

list-needs-you = Needs you
list-running = Running
list-rest = Ended
list-asks = asks: { $kind }
list-damaged = damaged
list-calls-one = 1 call
list-calls = { $count } calls
list-older = Older runs not shown: { $count }. Add `| less` to see them all.
list-none = There are no runs yet. Start one with `munjigi fix "what you want"`.
list-name-one = For one of them: munjigi status RUN
list-keys = Enter open  j/k choose  q leave
