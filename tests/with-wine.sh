#!/bin/sh
# Runs a command with a Wine prefix of its own. The prefix links to /, and GLib's tests follow
# links when they clear their folders, so it must never lie in one of those.
set -eu

scratch=$(mktemp -d)
WINEPREFIX=$scratch/prefix
# A crash must end the program, and not wait in Wine's debugger.
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES=winedbg.exe= RP_HAS_WINE_PREFIX=1
unset DISPLAY WAYLAND_DISPLAY

# A service that is just starting survives the kill, and Meson would wait for its stderr to close.
log=$scratch/stderr.log
trap 'wineserver --kill || true; wineserver --wait; cat "$log" >&2; rm -rf "$scratch"' EXIT

# Otherwise Wine offers to download .NET and a browser, and adds itself to the user's menus.
WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' wineboot --init >>"$log" 2>&1
"$@" 2>>"$log"
