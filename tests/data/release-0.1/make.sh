#!/usr/bin/env bash
# How the files in this folder were made. They are pinned: add to them, but never make them again.
#
#     make.sh BOARDSAT       a build of commit 52e8981. Needs cadical and a C compiler.
set -euo pipefail
boardsat=$(realpath "$1")
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Only a slow sweep saves layers. This makes the clock race, and ends the process at save STOP_AT.
cc -shared -fPIC -x c -o "$scratch/stop.so" - <<'C'
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
int clock_gettime(clockid_t clock, struct timespec *now) {
    static long seconds;
    *now = (struct timespec){__atomic_add_fetch(&seconds, 1, __ATOMIC_RELAXED), 0};
    return 0;
}
int rename(const char *from, const char *to) {
    static int saves;
    int status = renameat(AT_FDCWD, from, AT_FDCWD, to);
    if (++saves == atoi(getenv("STOP_AT"))) _exit(status);
    return status;
}
C

tail -n +2 cases.tsv | while IFS=$'\t' read -r name arguments _; do
  read -ra words <<< "$arguments --quiet --threads 1"
  "$boardsat" count "${words[@]}" --engine search --journal "$name.journal" > /dev/null
  for shard in 1 2; do
    "$boardsat" count "${words[@]}" --engine sat --shard $shard/2 --journal "$name.shard-$shard"
  done
  for saves in 8 6 4 3 2; do
    rm -f "$name.sweep"
    STOP_AT=$saves LD_PRELOAD=$scratch/stop.so \
      "$boardsat" count "${words[@]}" --engine frontier --journal "$name.sweep" > /dev/null
    [ ! -e "$name.sweep.layer" ] || break
  done
  "$boardsat" export "${words[@]}" -o "$name.cnf.gz"
  gzip -dc "$name.cnf.gz" | cadical -q > "$name.answer" || [ $? = 10 ]
  "$boardsat" decode "$name.cnf.gz" "$name.answer" --quiet > "$name.txt"
done
