#!/usr/bin/env bash
# Usage: setup.sh BUILD [OPTION...]
# Sets up a Meson build directory for Windows, with this system's MinGW and the cached libraries.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd -P)
# shellcheck source=tools/windows/cache.sh
. "$root/tools/windows/cache.sh"

mkdir -p "$1"
# Meson's check of the compiler would start Wine in the user's own prefix.
cat >"$1/wine.ini" <<END
[binaries]
exe_wrapper = '$root/tools/windows/wine.sh'
[properties]
skip_sanity_check = true
END
exec meson setup --cross-file "$cache/cross.ini" --cross-file "$(realpath "$1/wine.ini")" "$1" "$root" "${@:2}"
