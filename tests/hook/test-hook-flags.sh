#!/usr/bin/env bash
# Builds the hook with the flags that distributions set. It must still load wherever the game does.
set -euo pipefail

source_root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints those of the flags that the compiler and the linker here know.
keep_known() {
  local flag

  for flag; do
    if echo 'int main (void) { return 0; }' |
      "${CC:-cc}" -O2 -Werror -Wl,--fatal-warnings "$flag" -x c - -o "$scratch/probe" 2>/dev/null; then
      printf '%s ' "$flag"
    fi
  done
}

# Those of the Flatpak's SDK, Fedora, Arch and Ubuntu together.
CFLAGS=$(keep_known -O2 -fexceptions -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3 -fstack-protector-strong \
  -fstack-clash-protection -fcf-protection -fasynchronous-unwind-tables -fno-omit-frame-pointer \
  -fno-plt -flto=auto -ffat-lto-objects -mtls-dialect=gnu2)
LDFLAGS=$(keep_known -flto=auto -Wl,-O1 -Wl,-z,relro -Wl,-z,now -Wl,--as-needed -Wl,--sort-common \
  -Wl,-Bsymbolic-functions -Wl,-z,pack-relative-relocs -Wl,-z,mark-plt)
export CFLAGS LDFLAGS

meson setup "$scratch/build" "$source_root" --buildtype=plain -Dtests=false -Dproton=disabled >&2
ninja -C "$scratch/build" src/hook/libreprise-hook.so >&2

echo 1..1
if "$source_root/src/hook/linux/check-portable.sh" "$scratch/build/src/hook/libreprise-hook.so" >&2; then
  echo "ok - /hook-flags/portable"
else
  echo "not ok - /hook-flags/portable"
fi
