#!/usr/bin/env bash
# Checks that every message can be translated, and is, with its format intact.
set -euo pipefail

cd "$(dirname "$0")/../.."
template=$(mktemp)
trap 'rm "$template"' EXIT

check() {
  local name=$1
  shift
  if "$@" >&2; then echo "ok - /catalogues/$name"; else echo "not ok - /catalogues/$name"; fi
}

lists_every_source() {
  ! grep -rlE --include='*.c' --include='*.h' --include='*.ui' \
    '\b(N?C?_|ngettext) ?\(|translatable=' src resources | grep -vxFf po/POTFILES.in
}

is_complete() {
  grep -qx "$1" po/LINGUAS && msgfmt --check -o /dev/null "po/$1.po" && msgcmp "po/$1.po" "$template"
}

xgettext --from-code=UTF-8 -k_ -kN_ -kC_:1c,2 -kNC_:1c,2 -f po/POTFILES.in -o "$template"

echo 1..14
check potfiles lists_every_source
for language in cs de es fr ja ko pl pt ro ru vi zh_CN zh_TW; do
  check "$language" is_complete "$language"
done
