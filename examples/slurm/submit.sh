#!/bin/sh
# Grade a class on Slurm: an array of shards, and then a job that reports on them all.
#
#   submit.sh SHARDS ASSIGNMENT SUBMISSIONS OUT [FLAG of umpire grade...]
#
# Every node must see umpire (on PATH, or in $UMPIRE), the submissions and OUT. Choose a
# partition or an account with Slurm's own variables, such as SBATCH_PARTITION.
# It prints the id of the report job. The summary is then in OUT/logs/report.log.
set -eu
if [ $# -lt 4 ] || ! [ "$1" -ge 1 ] 2>/dev/null; then
    echo "usage: $0 SHARDS ASSIGNMENT SUBMISSIONS OUT [FLAG...]" >&2
    exit 2
fi
here=$(dirname "$0") shards=$1 assignment=$2 submissions=$3 out=$4
shift 4
mkdir -p "$out/logs"

array=$(sbatch --parsable --array "1-$shards" --output "$out/logs/shard-%a.log" \
    "$here/grade.sbatch" "$shards" "$assignment" "$submissions" --out "$out" "$@")
# afterany: the report is needed most when a shard has failed, as it says which.
sbatch --parsable --dependency "afterany:${array%%;*}" --output "$out/logs/report.log" \
    "$here/report.sbatch" "$out"
