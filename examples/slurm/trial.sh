#!/bin/bash
# `make slurm`: start a private one-node Slurm, grade a small class through submit.sh, and
# compare the marks with those of one run. Its key, settings and state are in a temporary
# folder, and it listens on the loopback of a network namespace of its own.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin
here=$(cd "$(dirname "$0")" && pwd)
export UMPIRE=${UMPIRE:-$here/../../bin/umpire}

fail() {
    echo "trial.sh: $*" >&2
    exit 1
}

if [[ ${1:-} != --isolated ]]; then
    for program in munged mungekey slurmctld slurmd sbatch ip unshare; do
        command -v "$program" >/dev/null ||
            fail "$program is missing; install it with: apt-get install --no-install-recommends slurm-wlm iproute2"
    done
    ((EUID == 0)) || fail "this needs root, for slurmd and the network namespace"
    exec unshare --net bash "$0" --isolated
fi
ip link set lo up
ip address add 127.0.0.2/8 dev lo # With 127.0.0.1 alone, the C library resolves no IPv4 address for Slurm.
unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}"

work=$(mktemp -d)
export SLURM_CONF=$work/slurm.conf
daemons=() jobs_submitted=

no_jobs() { local queue && queue=$(squeue --noheader) && [[ -z $queue ]]; }
node_idle() { [[ $(sinfo --noheader --format %t 2>/dev/null) == idle ]]; }

# await SECONDS COMMAND...
await() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < deadline)) && kill -0 "${daemons[@]}" || return 1
        sleep 1
    done
}

finish() {
    local status=$? pid
    set +e
    if [[ $jobs_submitted ]] && ! no_jobs; then
        scancel --partition trial
        await 60 no_jobs
    fi
    for pid in "${daemons[@]}"; do
        kill "$pid" && wait "$pid"
    done
    if ((status == 0)); then rm -rf "$work"; else echo "The logs are in $work" >&2; fi
    exit "$status"
}
trap finish EXIT
trap 'exit 130' INT TERM HUP

# The last to start is the first to stop.
daemon() {
    "$@" >"$work/$1.log" 2>&1 &
    daemons=("$!" "${daemons[@]}")
}

chmod 755 "$work" # munged demands that its socket can be reached
mkdir -m 700 "$work"/{munge,state}
mkdir "$work"/{spool,class}
cat >"$SLURM_CONF" <<CONF
ClusterName=trial
SlurmctldHost=$(hostname -s)(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
MessageTimeout=60
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
# Room for two shards at once, whatever this machine has.
SlurmdParameters=config_overrides
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=4 RealMemory=8192
PartitionName=trial Nodes=node Default=YES State=UP
CONF

mungekey --create --keyfile "$work/munge/key"
daemon munged --foreground --key-file "$work/munge/key" --socket "$work/munge.socket" \
    --pid-file "$work/munge/pid" --seed-file "$work/munge/seed"
await 60 test -S "$work/munge.socket" || fail "munged did not start"
daemon slurmctld -D
daemon slurmd -D -N node
await 120 node_idle || fail "Slurm did not start"
echo "$(sinfo --version) is up, listening on: $(ss -Hltn | awk '{ print $4 }' | xargs)"

programs=$here/../../testdata/submissions/table-tennis/correct
cd "$work"
cp -R "$programs"/{c,java,python} class/
sed 's/difference > edges/difference >= edges/' class/c/main.c >class/band-edge.c
sed 's/Updated List/Updated list/' class/c/main.c >class/typo.c
sed 's/return 0;/return 0/' class/c/main.c >class/unbuilt.c

jobs_submitted=yes
"$here/submit.sh" 3 table-tennis class sharded --cases 200 >/dev/null
squeue --array --format '%.8i %.14j %.8T %E'
await 900 no_jobs || fail "the jobs did not end"
grep judging sharded/logs/shard-*.log
cat sharded/logs/report.log
completed=$(squeue --noheader --array --states COMPLETED | wc -l)
((completed == 4)) || fail "$completed of 4 jobs completed"

"$UMPIRE" grade table-tennis class --out whole --cases 200 >/dev/null
diff whole/grades.csv sharded/grades.csv || fail "the marks differ"
echo "Three shards on Slurm gave the same marks as one run."
