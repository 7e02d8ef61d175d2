#!/usr/bin/env bash
# How the files in this folder were made. They are pinned: add to them, but never make them again.
# Each case has words that meant something else then, or are refused now, but for the last two.
#
#     make.sh BOARDSAT       a build of commit 5f9b010. Needs cadical.
set -euo pipefail
boardsat=$(realpath "$1")
cd "$(dirname "$0")"

tail -n +2 cases.tsv | while IFS=$'\t' read -r name arguments _; do
  eval "set -- $arguments"
  "$boardsat" count "$@" --quiet --threads 1 --engine frontier --journal "$name.journal" > /dev/null
  for shard in 1 2; do
    "$boardsat" count "$@" --quiet --threads 1 --shard "$shard/2" --journal "$name.shard-$shard"
  done
  # A range has no export, and an export is not split by symmetry.
  if [ "$name" != sides ] && [ "$name" != types ]; then
    "$boardsat" export "$@" --quiet -o "$name.cnf.gz"
    cadical -q "$name.cnf.gz" > "$name.answer" || true
    "$boardsat" decode "$name.cnf.gz" "$name.answer" --quiet > "$name.txt" || true
  fi
done

"$boardsat" solve place 5 --torus --number max --quiet --certificate by-lines > /dev/null
"$boardsat" count place 4 --piece rook --number 5 --quiet --certificate impossible > /dev/null
"$boardsat" count place 3 --may-attack --quota rows=2 --quiet --certificate quota > /dev/null
"$boardsat" compare tile 4 --remove nw,se --tiles domino --solver /bin/false --repeat 1 --quiet --runs runs.csv > /dev/null
"$boardsat" compare tile 3x4 --tiles pieces.txt --repeat 1 --quiet --runs runs.csv > /dev/null
