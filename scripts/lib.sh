# shellcheck shell=bash
# What the scripts share.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# need PROGRAM WHAT-TO-INSTALL
need() {
  command -v "$1" >/dev/null || { echo "$1 is not on the PATH; install $2." >&2; exit 2; }
}

build() {
  need java "a JDK, 17 or newer"
  need mvn "Maven 3.8 or newer"
  echo "Building (the first time, Maven downloads for a few minutes)..."
  (cd "$root" && mvn -B -q -Djansi.noreset=true -Dmaven.test.skip=true package)
}

# run MODULE ARGUMENT...: runs a module's jar in a process group of its own. Ctrl-C then reaches only this script, and
# the jar stops its servers in order, where otherwise all would be interrupted at once.
run() {
  local jar=$root/$1/target/$1.jar pid status=0
  shift
  set -m
  java -Dlikes.root="$root" -jar "$jar" "$@" </dev/null &
  pid=$!
  set +m
  trap 'kill -TERM "$pid" 2>/dev/null || true' INT TERM HUP
  wait "$pid" || status=$?
  while kill -0 "$pid" 2>/dev/null; do wait "$pid" || true; done
  return "$status"
}
