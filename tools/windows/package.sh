#!/usr/bin/env bash
# Usage: package.sh BUILD OUTPUT
# Makes a ready folder, a portable zip and an installer in OUTPUT, from a build for Windows.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd -P)
# shellcheck source=tools/windows/cache.sh
. "$root/tools/windows/cache.sh"
prefix=$cache/prefix
output=$(realpath "$2")
folder=$output/Reprise
version=$(sed -n 's/^#define PACKAGE_VERSION "\(.*\)"/\1/p' "$1/config.h")

# Takes paths below the prefix. GLib, GTK and GStreamer find their data from where their DLLs lie.
take() {
  (cd "$prefix" && cp -r --parents "$@" "$folder")
}

# Takes the libraries that these programs or libraries import, and theirs in turn.
take_imports() {
  local name

  for name in $(x86_64-w64-mingw32-objdump -p "$@" | sed -n 's/^\tDLL Name: //p' | sort -u); do
    if [ -f "$prefix/bin/$name" ] && ! [ -f "$folder/bin/$name" ]; then
      take "bin/$name"
      take_imports "$prefix/bin/$name"
    fi
  done
}

list_sources() {
  local library

  echo "Reprise is free software under the GPL, version 3 or later. It comes with these libraries."
  echo "They were built from Debian's source packages, as tools/windows/ in Reprise's source says."
  echo
  for library in "$prefix"/share/licenses/*/; do
    echo "https://snapshot.debian.org/package/$(basename "$library")/$(cat "$library/version")/"
  done
}

rm -rf "$folder" "$output"/reprise-*.{zip,exe}
meson install -C "$1" --no-rebuild --quiet --strip --destdir "$folder"

# No program imports libzip, which is loaded when a zip is met.
take bin/libzip.dll bin/gspawn-win64-helper{,-console}.exe share/{icons,licenses,glib-2.0/schemas}
install -D -t "$folder/lib/gstreamer-1.0" "$prefix"/lib/gstreamer-1.0/*.dll
take_imports "$folder"/bin/{*.exe,libzip.dll} "$folder"/lib/gstreamer-1.0/*.dll

# Our Portuguese is Brazil's.
for language in $(<"$root/po/LINGUAS"); do
  find "$prefix/share/locale/${language/pt/pt_BR}" -regex '.*/\(glib20\|gtk40\|libadwaita\)\.mo' \
    -exec cp -t "$folder/share/locale/$language/LC_MESSAGES" {} +
done

cp "$root/LICENSE" "$folder/LICENSE.txt"
cp "$root/NOTICE" "$folder/NOTICE.txt"
list_sources >"$folder/SOURCES.txt"

(cd "$output" && zip -qr "reprise-$version.zip" Reprise)
LC_ALL=C.UTF-8 makensis -V2 -DVERSION="$version" -DFOLDER="$folder" \
  -DICON="$root/data/icons/reprise.ico" -DOUTPUT="$output/reprise-$version-setup.exe" \
  "$root/tools/windows/installer.nsi"
ls -d "$folder" "$output"/reprise-*.{zip,exe}
