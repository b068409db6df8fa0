# shellcheck shell=sh
# Takes $1 seconds over each turn. As the builder it runs the shell line $2.
read -r request
sleep "$1"
case $request in
*'"role":"builder"'*) sh -c "$2" && echo '{"status": "done", "summary": "Mended."}' ;;
*) echo '{"verdict": "pass", "grounds": "Read it.", "findings": []}' ;;
esac
