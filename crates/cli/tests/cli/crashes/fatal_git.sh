#!/bin/sh
# Stands in for git and kills the engine, or fails, at the FATAL_CALL-th call that can write.
case " $* " in
*" rev-parse "* | *" cat-file "* | *" ls-tree "* | *" ls-files "* | *" for-each-ref "* | \
    *" diff-tree "* | *" status "* | *" config "* | *" merge-base "* | *" var "* | *" log "* | \
    *" symbolic-ref -q "* | *" --stdin-paths "*)
    exec "$REAL_GIT" "$@" ;;
esac

# Built-in commands only: the crash tests come through here thousands of times.
call="$*"
printf '%s\n' "${call%%"
"*}" >>"$TRACE/git-calls"
# Two may run at once, so each takes a number by making a file.
calls=1
while [ -e "$TRACE/call-$calls" ] || ! { set -C && true >"$TRACE/call-$calls"; } 2>/dev/null; do
    calls=$((calls + 1))
done
[ "$calls" -eq "${FATAL_CALL:-0}" ] || exec "$REAL_GIT" "$@"

case $FATAL_MOMENT in
fail) echo "fatal: scripted failure" >&2; exit 128 ;;
after) "$REAL_GIT" "$@"; kill -9 "$PPID" ;;
during) kill -9 "$PPID"; sleep 0.2; "$REAL_GIT" "$@" ;;
esac
touch "$TRACE/git-ended"
