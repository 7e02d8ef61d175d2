#!/usr/bin/env bash
# Submits a count as a Slurm job array, and a merge that waits for it. The count ends up in FOLDER/count.
#
#     slurm-count.sh SHARDS FOLDER place 19 --torus
#     slurm-count.sh SHARDS FOLDER quarter 36 --engine frontier
#
# The shards of a sweep take turns in rounds, through FOLDER/scratch unless you name another --scratch.
# The merge submits the next round for as long as some shard waits and the last round got further.
# To end that, `scancel --name=boardsat-merge` first.
#
# A requeued task resumes from its journal. If tasks fail or reach their time limit, the merge says in
# FOLDER/merge.log which to run again: repeat the command, with TASKS=3,17 in front to submit only those.
# sbatch's own variables (SBATCH_PARTITION, SBATCH_TIMELIMIT, ...) and CPUS set the resources.
set -euo pipefail
[ $# -ge 3 ] || { echo "usage: $0 SHARDS FOLDER PUZZLE BOARD [options]" >&2; exit 2; }
shards=$1 folder=$2
shift 2
for program in boardsat sbatch; do
  command -v "$program" > /dev/null || { echo "$0: $program is not on PATH" >&2; exit 2; }
done
boardsat=$(command -v boardsat)
[[ $shards =~ ^[1-9][0-9]*$ ]] || { echo "$0: SHARDS is a number from 1 up, not '$shards'" >&2; exit 2; }
[[ $folder == /* ]] || folder=$PWD/$folder
[[ $folder != *\\* ]] || { echo "$0: Slurm cannot name logs in a folder with a backslash" >&2; exit 2; }
mkdir -p "$folder"
# In the name of a log, Slurm takes % for the start of a placeholder.
logs=${folder//%/%%}

# Shards that began to search without a scratch folder go on so, whichever engine is asked for.
scratch=()
if [ -d "$folder/scratch" ] || ! grep -qs '{"split"' "$folder"/*.journal; then
  scratch=(--scratch "$folder/scratch")
fi
waiting=$folder/waiting-$$-$RANDOM
before=$(wc -c "$folder"/*.journal 2> /dev/null | cksum || true)

# The number of shards is an argument, because SLURM_ARRAY_TASK_COUNT changes when only some are resubmitted.
array=$(sbatch --parsable --job-name=boardsat --array="${TASKS:-1-$shards}" --cpus-per-task="${CPUS:-1}" \
  --requeue --open-mode=append --output="$logs/%a.log" /dev/stdin \
  "$boardsat" "$shards" "$folder" "$waiting" ${scratch[@]+"${scratch[@]}"} "$@" <<'TASK'
#!/bin/sh
boardsat=$1 shards=$2 folder=$3 waiting=$4
shift 4
# Slurm may signal this shell alone. The count must hear of it, and have the time to save its work.
trap 'kill $count; wait $count; exit' TERM USR1 USR2
"$boardsat" count "$@" --threads "$SLURM_CPUS_PER_TASK" \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" --journal "$folder/$SLURM_ARRAY_TASK_ID.journal" &
count=$!
wait $count
status=$?
[ $status = 75 ] || exit $status
touch "$waiting"
TASK
)

# afterany, since under afterok one failed task would leave the merge waiting for ever, and silent.
merge=$(sbatch --parsable --job-name=boardsat-merge --dependency="afterany:${array%%;*}" \
  --requeue --output="$logs/merge.log" /dev/stdin \
  "$boardsat" "$(realpath "$0")" "$shards" "$folder" "$waiting" "$before" "$@" <<'MERGE'
#!/bin/sh
boardsat=$1 script=$2 shards=$3 folder=$4 waiting=$5 before=$6
shift 6
if [ -e "$waiting" ] && [ "$(wc -c "$folder"/*.journal | cksum)" != "$before" ]; then
  TASKS= "$script" "$shards" "$folder" "$@" && rm -f "$waiting"
  exit
fi
rm -f "$waiting"
"$boardsat" merge "$folder"/*.journal -o "$folder/count" || exit
rmdir "$folder/scratch" 2> /dev/null || true
MERGE
)
echo "array ${array%%;*} merge ${merge%%;*}"
