# shellcheck shell=sh disable=SC2016
# Mends add.sh, a little differently in each round. $1 is the file that counts the rounds.
cat >/dev/null
read -r round <"$1"
round=$((round + 1))
echo $round >"$1"
printf '# %s\necho $(($1 + $2))\n' $round >add.sh
echo '{"status": "done", "summary": "It adds."}'
