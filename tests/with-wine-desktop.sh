#!/bin/sh
# Runs a command after giving the Wine prefix what every Windows has: fonts and a keyboard layout.
set -eu

windows=${WINEPREFIX:?}/drive_c/windows

fc-list --format '%{file}\n' | grep -E 'Cantarell-(Regular|Bold)|DejaVuSans(Mono)?\.|NotoSansCJK-Regular' |
  sort -u | xargs -r -d '\n' ln -sf -t "$windows/Fonts"

x86_64-w64-mingw32-gcc -shared -o "$windows/system32/kbdus.dll" "$(dirname "$0")/support/windows/keyboard.c"
# The Wine that made the prefix had no display, and so no OpenGL.
wineserver --kill || true
wineserver --wait
wine reg add 'HKLM\System\CurrentControlSet\Control\Keyboard Layouts\00000409' /v 'Layout File' /d kbdus.dll /f >&2

exec "$@"
