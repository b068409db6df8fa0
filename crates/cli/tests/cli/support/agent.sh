#!/bin/sh
# A `command` agent. It keeps each request in TRACE, then plays the role's script from there, which
# sees N (this role's call, from 1), SLICE, REQUEST (a file), TRACE and REPO (the person's).
export TRACE="$1" REPO="$2"
cat >"$TRACE/request-$$"
field() { sed -n "s/.*\"$1\":\"\([^\"]*\)\".*/\1/p" "$TRACE/request-$$"; }
role=$(field role)
SLICE=$(field slice)
N=1
while [ -e "$TRACE/$role-$N.json" ]; do N=$((N + 1)); done
export N SLICE REQUEST="$TRACE/$role-$N.json"
mv "$TRACE/request-$$" "$REQUEST"
exec sh "$TRACE/$role.sh"
