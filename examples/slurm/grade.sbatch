#!/bin/sh
#SBATCH --job-name=umpire-grade
#SBATCH --cpus-per-task=2
#SBATCH --mem=4G
#SBATCH --time=1:00:00
#SBATCH --requeue
# One shard of a class. A shard that is run again goes on where it stopped.
#
#   sbatch --array 1-8 grade.sbatch 8 ASSIGNMENT SUBMISSIONS --out OUT [FLAG...]
#
# The number of shards is an argument so that `--array 3` can repeat one of them.
set -eu
shards=$1
shift
# Load your toolchains here, for example: module load java
exec "${UMPIRE:-umpire}" grade --shard "$SLURM_ARRAY_TASK_ID/$shards" --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
