# shellcheck shell=sh
# Builds and reviews any slice. Each turn takes $1 seconds, and round $2 passes.
read -r request
[ "$1" = 0 ] || sleep "$1"
step=${request#*\"step\":\"build/}
slice=${step%%/*} step=${step#*/}
round=${step%%/*}
case $step in
"$round"/build*) echo "built $round" >"$slice.txt"; echo '{"status": "done", "summary": "Done."}' ;;
"$2"/*) echo '{"verdict": "pass", "grounds": "Read it.", "findings": []}' ;;
*) echo '{"verdict": "fail", "grounds": "Read it.", "findings": [{"severity": "major", "problem": "Not yet.", "fix": "Again."}]}' ;;
esac
