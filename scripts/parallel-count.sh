#!/usr/bin/env bash
# Counts in shards with GNU parallel, one for each core at a time, and merges them.
# Run it again after any interruption: each shard resumes from its journal.
#
#     parallel-count.sh SHARDS FOLDER place 19 --torus
set -euo pipefail
[ $# -ge 3 ] || { echo "usage: $0 SHARDS FOLDER PUZZLE BOARD [options]" >&2; exit 2; }
shards=$1 folder=$2
shift 2

mkdir -p "$folder"
seq "$shards" | parallel --quote --halt soon,fail=1 \
  boardsat count "$@" --threads 1 --quiet --shard "{}/$shards" --journal "$folder/{}.journal"
boardsat merge "$folder"/*.journal
