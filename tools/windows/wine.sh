#!/usr/bin/env bash
# Runs a program for Windows under Wine, where it finds the cached libraries.
set -euo pipefail

# shellcheck source=tools/windows/cache.sh
. "$(dirname "$0")/cache.sh"

export WINEPATH="$cache/prefix/bin${WINEPATH:+;$WINEPATH}"
# Under Wine, only these draw legible text.
export GSK_RENDERER=cairo PANGOCAIRO_BACKEND=fontconfig
# These are meant for Linux's programs.
unset GDK_BACKEND DBUS_SESSION_BUS_ADDRESS RP_HAS_OWN_BUS
exec wine "$@"
