#!/bin/sh
for pair in 2023:no 2024:yes 1900:no 2000:yes; do
    year=${pair%:*} expected=${pair#*:}
    got=$(sh leap.sh "$year")
    [ "$got" = "$expected" ] || { echo "FAIL $year: expected $expected, got $got"; exit 1; }
done
echo "4 years are right"
