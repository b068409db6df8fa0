#!/bin/sh
# Does what `git commit` does with the hooks in MUNJIGI_HOOKS, in a clone whose index holds the
# change, and commits nothing.
hook() {
    path=$MUNJIGI_HOOKS/$1
    shift
    [ ! -x "$path" ] || "$path" "$@"
}
git symbolic-ref HEAD "refs/heads/$MUNJIGI_BRANCH" || exit
git -c core.logAllRefUpdates=false update-ref HEAD "$MUNJIGI_BASE" || exit
git config user.name munjigi && git config user.email munjigi@localhost || exit

# Many formatters fail when they have mended something, and pass the next time.
if ! hook pre-commit; then
    git diff --quiet && exit 1
    git add -u && hook pre-commit || exit
fi
git diff --cached --name-only --no-renames -z >.git/STAGED || exit
hook prepare-commit-msg .git/COMMIT_EDITMSG message && hook commit-msg .git/COMMIT_EDITMSG
