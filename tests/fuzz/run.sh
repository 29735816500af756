#!/usr/bin/env bash
# Usage: run.sh BUILD SECONDS [NAME...]. With 0 seconds, a short pass from the seeds alone.
set -euo pipefail

export build=$1 seconds=$2
shift 2
[ $# -gt 0 ] || set -- replay imports chart capture trace queries weaver link layout

fuzz() {
  local corpus=$build/corpus/$1 log=$build/$1.log limits=(-max_total_time="$seconds")

  if [ "$seconds" -eq 0 ]; then
    corpus=$build/seeds/$1
    limits=(-seed=1 -runs=2000)
    rm -rf "$corpus"
  fi

  mkdir -p "$corpus"
  if RP_FUZZ_TARGET=$1 "$build/tests/fuzz/reprise-fuzz" "${limits[@]}" -timeout=30 -max_len=50000 \
    -artifact_prefix="$build/$1-" "$corpus" >"$log" 2>&1; then
    echo "$1: $(tail -n 1 "$log")"
  else
    echo "$1: FAILED"
    grep -v '^#[0-9]' "$log" | tail -n 60
    return 1
  fi
}

export -f fuzz
export G_SLICE=always-malloc UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
# msgpack-c reserves room for whatever count it reads, and copes with getting none. GLib does not.
export ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=512
LSAN_OPTIONS=print_suppressions=0:suppressions=$(dirname "$0")/../leaks.supp
export LSAN_OPTIONS
# shellcheck disable=SC2016
printf '%s\n' "$@" | xargs -P "$(nproc)" -n 1 bash -c 'fuzz "$0"'
