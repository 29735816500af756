#!/usr/bin/env bash
# Usage: build-libraries.sh CACHE [SOURCE...]
# Cross-builds the libraries of recipes.sh, or only the named ones, into CACHE/prefix. libraries.sh
# runs it in Debian 13, in the source folder. A library is built again when its recipe or the
# version of its source package changes.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
root=$PWD
cache=$1
wanted=" ${*:2} "
prefix=$cache/prefix
host=x86_64-w64-mingw32
jobs=$(nproc)

# With ccache, an interrupted library goes on where it stopped.
export PATH=/usr/lib/ccache:$PATH CCACHE_DIR=$cache/work/ccache CCACHE_DEPEND=1
export CCACHE_SLOPPINESS=pch_defines,time_macros
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig:$prefix/share/pkgconfig

set_up_meson() {
  env -u PKG_CONFIG_LIBDIR meson setup _build --cross-file "$cache/cross.ini" --prefix "$prefix" \
    --buildtype plain -Doptimization=2 --strip --wrap-mode nodownload -Dauto_features=disabled "$@"
}

with_meson() {
  set_up_meson "$@"
  ninja -C _build -j "$jobs" install
}

with_cmake() {
  cmake -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
    -DCMAKE_C_COMPILER=$host-gcc -DCMAKE_CXX_COMPILER=$host-g++ -DCMAKE_RC_COMPILER=$host-windres \
    -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY \
    -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' \
    -DBUILD_SHARED_LIBS=ON -DBUILD_TESTING=OFF "$@"
  ninja -C _build -j "$jobs" install/strip
}

with_configure() {
  ./configure --prefix="$prefix" "$@"
  make -j "$jobs"
  make install
}

with_autotools() {
  [ -x configure ] || autoreconf --install
  with_configure --host=$host --enable-shared --disable-static CFLAGS=-O2 \
    CPPFLAGS="-I$prefix/include" LDFLAGS="-s -L$prefix/lib" "$@"
}

# Notes what the package must say of a library: its licence, and where its source is.
record() {
  local source=$1 version=$2 copyright=$3

  install -D -m 644 "$copyright" "$prefix/share/licenses/$source/copyright"
  echo "$version" >"$prefix/share/licenses/$source/version"
}

build() {
  local source=$1 version=$2

  apt-get source -qq --only-source "$source=$version"
  cd ./*/
  record "$source" "$version" debian/copyright
  "${@:3}"
}

# Usage: library SOURCE RECIPE [OPTION...]
# RECIPE is a function, which gets the options and starts in the unpacked source package.
library() {
  local source=$1 work=$cache/work/$1 stamp=$cache/stamps/$1 log=$cache/logs/$1.log version key

  [[ $wanted = '  ' || $wanted = *" $source "* ]] || return 0
  version=$(apt-cache showsrc --only-source "$source" | sed -n 's/^Version: //p' | sort -V | tail -1)
  key="$version $({ echo "$prefix ${*:2}" && declare -f "$2"; } | sha256sum)"

  (
    # Another checkout may be building into the same cache.
    flock 9
    [ "$(cat "$stamp" 2>/dev/null)" != "$key" ] || exit 0

    echo "Building $source $version for Windows" >&2
    trap '[ $? -eq 0 ] || { tail -n 30 "$log"; echo "That failed. The whole log is $log"; } >&2' EXIT
    rm -rf "$stamp" "$work"
    mkdir "$work"
    cd "$work"
    (time build "$source" "$version" "${@:2}") >"$log" 2>&1 9>&-
    rm -rf "$work"
    echo "$key" >"$stamp"
  ) 9>"$work.lock"
}

# Copies a DLL that comes with the compiler.
runtime() {
  local file package

  file=$(realpath "$("$host-gcc" -print-file-name="$1")")
  package=$(dpkg-query --search "$file" | cut -d : -f 1)
  [ ! "$file" -nt "$prefix/bin/$1" ] || "$host-strip" "$file" -o "$prefix/bin/$1"
  record "$(dpkg-query -W -f '${source:Package}' "$package")" \
    "$(dpkg-query -W -f '${source:Version}' "$package")" "/usr/share/doc/$package/copyright"
}

mkdir -p "$cache"/{work,stamps,logs} "$prefix"/{bin,include,lib/pkgconfig}
# Meson would configure every checkout again if the file were touched.
cross=$(sed "s|@PREFIX@|$prefix|" "$here/cross.ini.in")
[ "$(cat "$cache/cross.ini" 2>/dev/null)" = "$cross" ] || echo "$cross" >"$cache/cross.ini"

# shellcheck source=tools/windows/recipes.sh
. "$here/recipes.sh"
# shellcheck source=tools/windows/mono.sh
[[ $wanted != *" mono "* ]] || . "$here/mono.sh"
