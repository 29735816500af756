#!/usr/bin/env bash
# Runs ./dev on made-up systems, whose only programs are mocks and a few basic tools.
set -euo pipefail

dev=$(cd "$(dirname "$0")/../.." && pwd)/dev
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mock() {
  printf '#!/bin/sh\n%s\n' "$2" >"$scratch/bin/$1"
  chmod +x "$scratch/bin/$1"
}

# Takes its os-release. It has every package and module but those that name gtk4, msgpack or libav.
make_system() {
  local tool lacks='case "$*" in *gtk4* | *msgpack* | *-libav) exit 1 ;; esac'

  rm -rf "${scratch:?}/bin"
  mkdir "$scratch/bin"
  printf '%b\n' "$1" >"$scratch/os-release"
  for tool in bash cat dirname env grep tr; do ln -s "$(command -v "$tool")" "$scratch/bin"; done
  for tool in cc msgfmt xmllint update-mime-database update-desktop-database; do mock "$tool" :; done
  for tool in pkg-config rpm pacman; do mock "$tool" "$lacks"; done
  for tool in meson ninja; do mock "$tool" 'echo building; exit 1'; done

  mock dpkg-query "$lacks; echo install ok installed"
  mock id 'echo 1000'
  mock sudo 'printf "sudo "; exec "$@"'
  mock apt-get 'echo apt-get "$@"'
  mock apt-cache 'echo Package: found'
}

# Takes the test's name, and how the output of "./dev run" must end.
check() {
  local output

  output=$(PATH=$scratch/bin RP_OS_RELEASE=$scratch/os-release "$dev" run 2>&1) || true
  if [[ $output = *"$(printf '%b' "$2")" ]]; then
    echo "ok - /needs/$1"
  else
    echo "$output" >&2
    echo "not ok - /needs/$1"
  fi
}

apt='sudo apt-get install -qq -y --no-install-recommends libgtk-4-dev'

make_system 'ID=debian\nVERSION_ID="13"'
check debian-13 "$apt libmsgpack-c-dev gstreamer1.0-libav\nbuilding"
mock apt-cache 'exit 100'
check debian-12 "$apt libmsgpack-dev gstreamer1.0-libav\nbuilding"
rm "$scratch/bin/sudo"
check no-sudo 'As root, run: apt-get install libgtk-4-dev libmsgpack-dev gstreamer1.0-libav'

make_system 'ID=ubuntu\nID_LIKE=debian'
check ubuntu "$apt libmsgpack-c-dev gstreamer1.0-libav\nbuilding"
make_system 'ID=elementary\nID_LIKE=ubuntu'
check like-ubuntu "$apt libmsgpack-c-dev gstreamer1.0-libav\nbuilding"

make_system 'ID=fedora'
check fedora 'sudo dnf install gtk4-devel msgpack-devel gstreamer1-plugin-libav'
make_system 'ID=nobara\nID_LIKE="rhel centos fedora"'
mock pkg-config :
check like-fedora 'sudo dnf install gstreamer1-plugin-libav'

make_system 'ID=arch'
check arch 'sudo pacman -S --needed gtk4 msgpack-c gst-libav'
mock pkg-config :
mock pacman :
check nothing-missing building

make_system 'ID="opensuse-tumbleweed"\nID_LIKE="opensuse suse"'
check other 'gtk4 (module; on Debian: libgtk-4-dev)\n  msgpack-c|msgpack (module; on Debian: libmsgpack-c-dev|libmsgpack-dev)'
echo 1..10
