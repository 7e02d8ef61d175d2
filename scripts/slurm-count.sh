#!/usr/bin/env bash
# Submits a count as a Slurm job array, and a merge that waits for it. The count ends up in FOLDER/count.
#
#     slurm-count.sh SHARDS FOLDER place 19 --torus
#
# A requeued task resumes from its journal. If tasks fail or reach their time limit, the merge says in
# FOLDER/merge.log which to run again: repeat the command, with TASKS=3,17 in front to submit only those.
# sbatch's own variables (SBATCH_PARTITION, SBATCH_TIMELIMIT, ...) and CPUS set the resources.
set -euo pipefail
[ $# -ge 3 ] || { echo "usage: $0 SHARDS FOLDER PUZZLE BOARD [options]" >&2; exit 2; }
shards=$1 folder=$2
shift 2
boardsat=$(command -v boardsat)
[[ $shards =~ ^[1-9][0-9]*$ ]] || { echo "$0: SHARDS is a number from 1 up, not '$shards'" >&2; exit 2; }
[[ $folder == /* ]] || folder=$PWD/$folder
[[ $folder != *\\* ]] || { echo "$0: Slurm cannot name logs in a folder with a backslash" >&2; exit 2; }
mkdir -p "$folder"
# In the name of a log, Slurm takes % for the start of a placeholder.
logs=${folder//%/%%}

# The number of shards is an argument, because SLURM_ARRAY_TASK_COUNT changes when only some are resubmitted.
array=$(sbatch --parsable --job-name=boardsat --array="${TASKS:-1-$shards}" --cpus-per-task="${CPUS:-1}" \
  --requeue --open-mode=append --output="$logs/%a.log" /dev/stdin "$boardsat" "$shards" "$folder" "$@" <<'TASK'
#!/bin/sh
boardsat=$1 shards=$2 folder=$3
shift 3
exec "$boardsat" count "$@" --threads "$SLURM_CPUS_PER_TASK" \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" --journal "$folder/$SLURM_ARRAY_TASK_ID.journal"
TASK
)

# afterany, since under afterok one failed task would leave the merge waiting for ever, and silent.
merge=$(sbatch --parsable --job-name=boardsat-merge --dependency="afterany:${array%%;*}" \
  --requeue --output="$logs/merge.log" /dev/stdin "$boardsat" "$folder" <<'MERGE'
#!/bin/sh
exec "$1" merge "$2"/*.journal -o "$2/count"
MERGE
)
echo "array ${array%%;*} merge ${merge%%;*}"
