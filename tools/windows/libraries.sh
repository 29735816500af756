#!/usr/bin/env bash
# Usage: libraries.sh [SOURCE...]
# Brings the cache of libraries for Windows up to date, in a Debian 13 system inside the cache.
# Without names it builds all that Reprise needs. The tests also need "mono".
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd -P)
# shellcheck source=tools/windows/cache.sh
. "$root/tools/windows/cache.sh"

in_debian_13() {
  "$root/tests/with-debian-13.sh" --in "$cache" "$@"
}

"$root/tools/needs.sh" chroot
in_debian_13 sh -ec 'tools/needs.sh cross
  sed -n "s/^deb /deb-src /p" /etc/apt/sources.list >/etc/apt/sources.list.d/sources.list
  apt-get update -qq'
[[ " $* " != *' mono '* ]] || in_debian_13 tools/needs.sh stand-in
in_debian_13 setpriv --reuid "$(id -u)" --regid "$(id -g)" --clear-groups \
  tools/windows/build-libraries.sh "$cache" "$@"
