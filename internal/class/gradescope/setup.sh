#!/bin/bash
# Gradescope runs this once, as root, when it builds the image. It installs what is
# missing of the toolchains, and needs no network if nothing is.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
chmod u+x "$source/umpire"
chmod -R go-rwx "$source"
export XDG_CACHE_HOME=${XDG_CACHE_HOME:-/var/cache} # as in run_autograder

# Take out the languages that your course does not accept, for a smaller image.
declare -A packages=(@PACKAGES@)

# What the assignment's build settings name. Each is installed as the package of the same name.
programs=(@PROGRAMS@)

# What the assignment's unit tests and its solution use.
libraries=(@LIBRARIES@)

missing() { "$source/umpire" doctor | awk '$2 == "missing" { print $1 }'; }

# The newest on offer, as students write for the newest. Ubuntu 22.04's default is too old.
jdk() {
    apt-cache search --names-only '^openjdk-(17|21|25)-jdk-headless$' | cut -d ' ' -f 1 | sort | tail -n 1
}

wanted=()
for language in $(missing); do
    read -ra names <<<"${packages[$language]:-}"
    wanted+=("${names[@]}")
done
for library in "${libraries[@]}"; do
    dpkg -s "$library" 2>/dev/null | grep -q '^Status:.* installed$' || wanted+=("$library")
done
if ((${#wanted[@]})); then
    apt-get update
    newest=$(jdk)
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${wanted[@]/#jdk/${newest:-default-jdk-headless}}"
fi

for program in "${programs[@]}"; do
    if ! command -v "$program" >/dev/null; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${program##*/}" || true
    fi
    if ! command -v "$program" >/dev/null; then
        echo "setup.sh: the assignment needs $program; add the lines that install it to the top of setup.sh" >&2
        exit 1
    fi
done

"$source/umpire" doctor
for language in $(missing); do
    if [[ ${packages[$language]:-} ]]; then
        echo "setup.sh: $language is still missing; choose a newer base image, or take it out of setup.sh" >&2
        exit 1
    fi
done

# Each submission gets a new container, so what does not depend on the student is done now.
cd "$source"
./umpire export gradescope @ARGUMENTS@ --warm ||
    echo "setup.sh: the cache could not be filled, so each submission will take longer" >&2
