#!/usr/bin/env bash
# Builds Debian's GLib with ThreadSanitizer into $1/lib. A plain GLib's locks are invisible to it.
set -euo pipefail

prefix=$1
mkdir -p "$prefix/lists/partial"
cd "$prefix"

# shellcheck disable=SC2016
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' | sort -u >sources.list
apt=(apt-get -qq -o Dir::Etc::SourceList="$prefix/sources.list" -o Dir::Etc::SourceParts=-
  -o Dir::State::Lists="$prefix/lists" -o Dir::Cache="$prefix")
"${apt[@]}" update
"${apt[@]}" source glib2.0

meson setup build glib2.0-*/ --prefix "$prefix" --libdir lib -Db_sanitize=thread -Db_lundef=false \
  -Dtests=false -Dnls=disabled -Doptimization=1
meson install -C build
