#!/usr/bin/env bash
# Counts in shards with GNU parallel, one for each core at a time, and merges them.
# Run it again after any interruption: each shard resumes from its journal.
#
#     parallel-count.sh SHARDS FOLDER place 19 --torus
#     parallel-count.sh SHARDS FOLDER quarter 32 --engine frontier --max-memory 1G
#
# The shards of a sweep take turns in rounds, through FOLDER/scratch unless you name another --scratch.
# --max-memory is for each of them.
set -euo pipefail
[ $# -ge 3 ] || { echo "usage: $0 SHARDS FOLDER PUZZLE BOARD [options]" >&2; exit 2; }
shards=$1 folder=$2
shift 2
[[ $shards =~ ^[1-9][0-9]*$ ]] || { echo "$0: SHARDS is a number from 1 up, not '$shards'" >&2; exit 2; }
for program in boardsat parallel; do
  command -v "$program" > /dev/null || { echo "$0: $program is not on PATH" >&2; exit 2; }
done
[[ $folder != -* ]] || folder=./$folder
mkdir -p "$folder"

# Shards that began to search without a scratch folder go on so, whichever engine is asked for.
if [ -d "$folder/scratch" ] || ! grep -qs '{"split"' "$folder"/*.journal; then
  set -- --scratch "$folder/scratch" "$@"
fi

work_done() { wc -c "$folder"/*.journal 2> /dev/null || true; }
while :; do
  before=$(work_done)
  rm -f "$folder/waiting"
  # parallel gets whole commands as its input, because it would replace {} and the like in arguments.
  for ((shard = 1; shard <= shards; shard++)); do
    printf '%q ' boardsat count "$@" --threads 1 --quiet --shard "$shard/$shards" --journal "$folder/$shard.journal"
    printf '|| { status=$?; [ $status = 75 ] || exit $status; touch %q; }\0' "$folder/waiting"
  done | PARALLEL_SHELL=$BASH parallel --null --halt soon,fail=1
  [ -e "$folder/waiting" ] && [ "$(work_done)" != "$before" ] || break
done
boardsat merge "$folder"/*.journal
rmdir "$folder/scratch" 2> /dev/null || true
