#!/usr/bin/env bash
# Runs a command in the source folder of a Debian 13 system, which debootstrap makes in
# build-debian-13/root. The source is read-only there, and build/ is build-debian-13/build.
# With "--in FOLDER" first, the system is FOLDER/root, and the command writes to FOLDER instead.
# With --offline the command gets a loopback of its own, and so meets no X display of the host.
#
# All mounts and processes live in namespaces that end with the command. The host never sees the
# mounts, so deleting build-debian-13 cannot reach through them.
set -euo pipefail

source=$(cd "$(dirname "$0")/.." && pwd -P)
work=$source/build-debian-13

# Prints nothing where apt has no Debian source, and debootstrap then takes its own default.
find_mirror() {
  command -v apt-get >/dev/null || return 0
  # shellcheck disable=SC2016
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

make_system() {
  local mirror

  mirror=$(find_mirror)
  echo "Installing Debian 13 in $system" >&2
  rm -rf --one-file-system "$system" "$system.partial"
  debootstrap --variant=minbase --include=ca-certificates,iproute2 trixie "$system.partial" \
    ${mirror:+"$mirror"} >"$work/debootstrap.log" || { tail "$work/debootstrap.log" >&2; exit 1; }

  # The system can be made again, so it needs neither flushed writes nor kept downloads.
  echo force-unsafe-io >"$system.partial/etc/dpkg/dpkg.cfg.d/unsafe-io"
  echo 'DPkg::Post-Invoke { "rm -f /var/cache/apt/archives/*.deb"; };' \
    >"$system.partial/etc/apt/apt.conf.d/clean"
  printf '#!/bin/sh\nexit 101\n' >"$system.partial/usr/sbin/policy-rc.d"
  chmod +x "$system.partial/usr/sbin/policy-rc.d"
  mv "$system.partial" "$system"
}

# Shows a folder of the host at the same path, if it exists.
share() {
  [ -d "$1" ] || return 0
  mkdir -p "$system$1"
  mount --bind -o ro "$1" "$system$1"
}

mount_all() {
  local device

  mount -t proc proc "$system/proc"
  mount -t sysfs -o ro sysfs "$system/sys"
  mount -t tmpfs tmpfs "$system/tmp"
  mount -t tmpfs -o mode=755 tmpfs "$system/dev"
  for device in full null random tty urandom zero; do
    touch "$system/dev/$device"
    mount --bind "/dev/$device" "$system/dev/$device"
  done
  mkdir -m 1777 "$system/dev/shm" "$system/dev/pts"
  mount -t devpts -o newinstance,ptmxmode=666 devpts "$system/dev/pts"
  ln -s pts/ptmx "$system/dev/ptmx"
  ln -s /proc/self/fd "$system/dev/fd"
  ln -s fd/0 "$system/dev/stdin"
  ln -s fd/1 "$system/dev/stdout"
  ln -s fd/2 "$system/dev/stderr"

  share "$source"
  share "$(dirname "$source")/shared"
  # A linked worktree keeps its commits elsewhere.
  share "$(git -C "$source" rev-parse --path-format=absolute --git-common-dir 2>/dev/null)"
  mkdir -p "$system$output_inside"
  mount --bind "$output" "$system$output_inside"
}

if [ "${1-}" != --in-namespaces ]; then
  as_root=()
  [ "$(id -u)" -eq 0 ] || as_root=(sudo "--preserve-env=http_proxy,RP_C_ARGS")
  if [ "${1-}" = --in ]; then mkdir -p "$2"; else mkdir -p "$work/build" "$source/build"; fi
  exec "${as_root[@]}" unshare --mount --propagation private --pid --mount-proc --fork --kill-child \
    "$0" --in-namespaces "$@"
fi
shift

output=$work/build
output_inside=$source/build
if [ "${1-}" = --in ]; then
  work=$2 output=$2 output_inside=$2
  shift 2
fi
system=$work/root

if [ "${1-}" = --offline ]; then
  set -- unshare --net sh -c 'ip link set lo up && exec "$@"' sh "${@:2}"
fi

[ -d "$system" ] || make_system
cp -L /etc/hosts /etc/resolv.conf "$system/etc/"
mount_all

# This shell stays as the first process, to reap orphans.
chroot "$system" env -i -C "$source" HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin \
  ${http_proxy:+"http_proxy=$http_proxy"} ${SUDO_UID:+"SUDO_UID=$SUDO_UID"} \
  ${RP_C_ARGS:+"RP_C_ARGS=$RP_C_ARGS"} "$@" || exit
