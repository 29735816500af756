#!/usr/bin/env bash
# Breaks each rule of tools/check-layers.sh in a tree of its own, and expects the complaint.
set -euo pipefail

check=$(cd "$(dirname "$0")/../.." && pwd)/tools/check-layers.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The file in src/ | its one line | a part of the complaint, or nothing if it is allowed
cases=(
  'ui/run/a.c|#include "app/library/b.h"|'
  'platform/unix/a.c|#include <unistd.h>|'
  'model/chart/a.c|#include "library/core/b.h"|model/chart may not use'
  'model/chart/a.c|#include "model/edit/b.h"|model/chart may not use'
  'game/link/a.c|#include "hook/mono/b.h"|game/link may not use'
  'hook/link/a.c|#include <glib.h>|C library only'
  'app/edit/a.c|#include <gtk/gtk.h>|only ui/'
  'util/a.c|#include <unistd.h>|only platform/'
  'cli/a.c|#ifdef G_OS_WIN32|only platform/'
  'model/new/a.c|#include <glib.h>|not a folder'
)

# Takes the tree and the expected complaint.
judge() {
  local said verdict=ok

  mkdir -p "$1"/{tests,bench}
  if said=$("$check" "$1" 2>&1); then
    [ -z "$2" ] || verdict='not ok'
  else
    [[ -n $2 && $said == *"$2"* ]] || verdict='not ok'
  fi
  echo "$verdict - /layers/${1##*/}"
}

echo "1..$((${#cases[@]} + 1))"
for i in "${!cases[@]}"; do
  IFS='|' read -r file line complaint <<<"${cases[i]}"
  mkdir -p "$(dirname "$scratch/$i/src/$file")"
  echo "$line" >"$scratch/$i/src/$file"
  judge "$scratch/$i" "$complaint"
done

mkdir -p "$scratch/crowded/src/util"
echo '#include <glib.h>' | tee "$scratch"/crowded/src/util/{1..21}.c >/dev/null
judge "$scratch/crowded" '21 .c files'
