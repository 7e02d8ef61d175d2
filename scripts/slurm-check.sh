#!/usr/bin/env bash
# Runs slurm-count.sh on a throwaway one-node Slurm that listens on loopback only.
# Needs root, boardsat on PATH, and Debian's slurmctld, slurmd, slurm-client and munge.
set -euo pipefail
for program in boardsat munged slurmctld slurmd sbatch; do
  command -v "$program" > /dev/null || { echo "$0: $program is not on PATH" >&2; exit 2; }
done
scripts=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
daemons=()
trap 'kill "${daemons[@]}" 2>/dev/null; wait; rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"
mkdir state spool

(umask 077; head -c 128 /dev/urandom > munge.key)
munged -F --force --key-file="$work/munge.key" --socket="$work/munge.socket" --pid-file="$work/munge.pid" \
  --seed-file="$work/munge.seed" > munge.log 2>&1 &
daemons+=($!)

export SLURM_CONF=$work/slurm.conf
cat > "$SLURM_CONF" <<CONF
ClusterName=boardsat
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket,cred_expire=5
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=localhost Default=YES State=UP
CONF

await() {
  for _ in $(seq 6000); do "$@" && return; sleep 0.1; done
  echo "gave up waiting for: $*" >&2
  tail ./*.log >&2
  exit 1
}
node_is_idle() { [ "$(sinfo -h -o %t 2>/dev/null)" = idle ]; }
queue_is_empty() { [ -z "$(squeue -h)" ]; }
expect() { [ "$(cat "$1/count")" = "$2" ] && echo "$1: $2" || { cat "$1/merge.log" >&2; exit 1; }; }

await test -S munge.socket
slurmctld -D > slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D -N localhost > slurmd.log 2>&1 &
daemons+=($!)
await node_is_idle

# The folder's name could pass for an option, and has a placeholder of Slurm's in it.
"$scripts/slurm-count.sh" 16 '-50%a {}' place 19 --torus
await queue_is_empty
expect './-50%a {}' 820496
test -s './-50%a {}/16.log'

# A longer count, with one task requeued in the middle of its work.
read -r _ array _ < <("$scripts/slurm-count.sh" 2 requeued place 17)
await grep -qs '"cube"' requeued/1.journal
scontrol requeue "${array}_1"
await queue_is_empty
grep -q terminated requeued/1.log
expect requeued 95815104

# A sweep in rounds. One task is killed and one requeued while each writes a part, and one round runs twice.
sweep=(4 swept quarter 28 --distinct --engine frontier --max-memory 100M)
writes_a_part() { compgen -G 'swept/scratch/*/[1-9]*.part.*.draft' > /dev/null; }
running_task() { task=$(squeue -h -r -t R -n boardsat -o %i | head -n 1); [ -n "$task" ]; }
interrupt() { writes_a_part && running_task && "$@" "$task" 2> /dev/null; }
"$scripts/slurm-count.sh" "${sweep[@]}"
await interrupt scancel --full --signal=KILL
await interrupt scontrol requeue
"$scripts/slurm-count.sh" "${sweep[@]}"
await queue_is_empty
expect swept 1120924326970482645724785944664901286951323
test ! -e swept/scratch
