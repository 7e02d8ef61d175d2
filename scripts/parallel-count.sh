#!/usr/bin/env bash
# Counts in shards with GNU parallel, one for each core at a time, and merges them.
# Run it again after any interruption: each shard resumes from its journal.
#
#     parallel-count.sh SHARDS FOLDER place 19 --torus
set -euo pipefail
[ $# -ge 3 ] || { echo "usage: $0 SHARDS FOLDER PUZZLE BOARD [options]" >&2; exit 2; }
shards=$1 folder=$2
shift 2
[[ $shards =~ ^[1-9][0-9]*$ ]] || { echo "$0: SHARDS is a number from 1 up, not '$shards'" >&2; exit 2; }
[[ $folder != -* ]] || folder=./$folder
mkdir -p "$folder"

# parallel gets whole commands as its input, because it would replace {} and the like in arguments.
for ((shard = 1; shard <= shards; shard++)); do
  printf '%q ' boardsat count "$@" --threads 1 --quiet --shard "$shard/$shards" --journal "$folder/$shard.journal"
  printf '\0'
done | PARALLEL_SHELL=$BASH parallel --null --halt soon,fail=1
boardsat merge "$folder"/*.journal
