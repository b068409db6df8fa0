#!/bin/sh
# A `command` agent. It keeps each request in TRACE, then plays the role's script from there, which
# sees N (this role's call, from 1), STEP, SLICE, PLAYER, REQUEST (a file), TRACE and REPO (the person's).
export TRACE="$1" REPO="$2"
cat >"$TRACE/request-$$"
field() { sed -n "s/.*\"$1\":\"\([^\"]*\)\".*/\1/p" "$TRACE/request-$$"; }
role=$(field role)
STEP=$(field step) SLICE=$(field slice) PLAYER=$(field player)
N=1
# A link is refused if the name is taken, so agents that run side by side get different numbers.
until [ ! -e "$TRACE/$role-$N.json" ] && ln "$TRACE/request-$$" "$TRACE/$role-$N.json"; do
    [ -e "$TRACE/$role-$N.json" ] || exit 1
    N=$((N + 1))
done
export N STEP SLICE PLAYER REQUEST="$TRACE/$role-$N.json"
exec sh "$TRACE/$role.sh"
