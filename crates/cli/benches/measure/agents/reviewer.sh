# shellcheck shell=sh
# Rejects until the count in the file $1 has reached $2.
cat >/dev/null
read -r round <"$1"
if [ "$round" -ge "$2" ]; then
    echo '{"verdict": "pass", "grounds": "Read it.", "findings": []}'
else
    printf '{"verdict": "fail", "grounds": "Read it.", "findings": [{"severity": "major", "file": "add.sh", "line": 1, "problem": "Fault %s.", "fix": "Again."}]}\n' "$round"
fi
