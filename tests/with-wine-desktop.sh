#!/bin/sh
# Runs a command after giving the Wine prefix what every Windows has: fonts and a keyboard layout.
set -eu

windows=${WINEPREFIX:?}/drive_c/windows

fc-list --format '%{file}\n' | grep -E 'Cantarell-(Regular|Bold)|DejaVuSans(Mono)?\.|NotoSansCJK-Regular|NotoColorEmoji' |
  sort -u | xargs -r -d '\n' ln -sf -t "$windows/Fonts"
# Left alone, fontconfig reads the host's folders too, and now and then mixes up their caches.
echo '<fontconfig><dir>WINDOWSFONTDIR</dir><cachedir>LOCAL_APPDATA_FONTCONFIG_CACHE</cachedir></fontconfig>' \
  >"$windows/fonts.conf"

x86_64-w64-mingw32-gcc -shared -o "$windows/system32/kbdus.dll" "$(dirname "$0")/support/windows/keyboard.c"
# The Wine that made the prefix had no display, and so no OpenGL.
wineserver --kill || true
wineserver --wait
wine reg add 'HKLM\System\CurrentControlSet\Control\Keyboard Layouts\00000409' /v 'Layout File' /d kbdus.dll /f >&2
wine reg add 'HKCU\Environment' /v FONTCONFIG_FILE /d 'C:\windows\fonts.conf' /f >&2

exec "$@"
