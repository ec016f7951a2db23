#!/bin/sh
#SBATCH --job-name=umpire-report
#SBATCH --mem=1G
#SBATCH --time=10:00
# The marks and pages of all shards. It fails if anyone is left without a mark.
#
#   sbatch --dependency afterany:ARRAY report.sbatch OUT
exec "${UMPIRE:-umpire}" report "$@"
