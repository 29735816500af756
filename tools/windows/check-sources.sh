#!/usr/bin/env bash
# Usage: check-sources.sh BUILD
# Compiles the app for Windows with warnings as errors, and has clang-tidy read its Windows files.
# It needs none of the libraries for Windows: it borrows this system's headers, and links nothing.
# BUILD is a finished build for Linux, which has the generated headers.
set -euo pipefail

cd "$(dirname "$0")/../.."
build=$1
headers=$build/windows-headers
modules=(libadwaita-1 gstreamer-1.0 json-c)

rm -rf "$headers"
mkdir -p "$headers"

# Only what is not the C library's, since MinGW has its own.
for name in sqlite3.h zip{,conf}.h zstd{,_errors}.h blake2.h nettle brotli msgpack{,.h} epoxy KHR libav{codec,filter,format,util} \
  libsw{resample,scale}; do
  find /usr/include -maxdepth 2 -name "$name" -exec ln -s {} "$headers" \; -quit
done

# GLib's headers are the same on each system, but for this one.
sed -E 's/G_OS_UNIX/G_OS_WIN32\n#define G_PLATFORM_WIN32/; s/(un)?signed long/& long/; s/##(U?)L\)/##\1LL)/; s/"l([iu]?)"/"ll\1"/
  s/SIZEOF_LONG +8/SIZEOF_LONG 4/; s/\(g(u?)long\) \((.)\)/(g\1int64) (\2)/; s/int GPid/void *GPid/
  s/G_M(AX|IN)(U?)LONG/G_M\1\2INT64/; /_ALLOCA_H|_VISIBILITY/d' \
  "$(pkg-config --variable=libdir glib-2.0)/glib-2.0/include/glibconfig.h" >"$headers/glibconfig.h"
sed 's/__THROW//; s/__attribute_format_arg__ (\(.\))/__attribute__ ((format_arg (\1)))/g
  s/#include <features.h>/#include <stddef.h>\n#define LC_MESSAGES 1729\nwchar_t *wbindtextdomain (const char *, const wchar_t *);/
  /_DECLS/d' /usr/include/libintl.h >"$headers/libintl.h"

read -ra flags <<<"-isystem $headers -isystem tools/windows/headers $(pkg-config --cflags-only-I "${modules[@]}" |
  sed -E 's|-I/usr/include/x86_64-linux-gnu( \|$)||; s/-I/-isystem /g')"
flags+=(-Isrc -Itests/support -I"$build"{,/src,/src/util,/src/render} -D_GNU_SOURCE -DG_LOG_DOMAIN='"Reprise"'
  -DRP_BUILD_ROOT='""')

# The hook needs no library, so every build with Proton compiles it for Windows.
find src -name '*.c' -not -path 'src/hook/*' -not -path '*/unix/*' -not -name 'generate-*' -print0 |
  xargs -0 -P "$(nproc)" -n 8 x86_64-w64-mingw32-gcc -fsyntax-only -Werror -Wall -Wextra \
    -Wno-unused-parameter "${flags[@]}"

# The window's tests need GTK's header for Windows.
find src tests -path '*/windows/*.c' -not -name 'rp-test-window-*' -print0 |
  xargs -0 -P "$(nproc)" -I {} clang-tidy --quiet {} -- --target=x86_64-w64-mingw32 "${flags[@]}" \
    2> >(grep -v 'warnings\? generated' >&2)
echo "Compiled the sources for Windows."
