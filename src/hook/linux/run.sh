#!/bin/sh
# Starts A Dance of Fire and Ice with Reprise's hook. Steam's launch option is: ".../run" %command%

folder=$(cd "$(dirname "$0")" && pwd)

is_game() {
  case ${1##*/} in
    ADanceOfFireAndIce | ADanceOfFireAndIce.x86_64) return 0 ;;
    *) return 1 ;;
  esac
}

is_doorstop() {
  case $1 in
    *.sh) [ -e "${1%/*}/libdoorstop.so" ] || [ -d "${1%/*}/doorstop_libs" ] ;;
    *) return 1 ;;
  esac
}

if [ "${1-}" = --inside ]; then
  shift
  # LD_PRELOAD splits at spaces, which the game's folder has, so it gets a bare name.
  export LD_LIBRARY_PATH="$folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
  export LD_PRELOAD="libreprise-hook.so${LD_PRELOAD:+:$LD_PRELOAD}"
  exec "$@"
fi

# Steam's runtime starts the game in a container with an environment of its own. So this script
# puts itself into the command again, just before the game, and acts from inside.
#
# Doorstop's script does the same, and would take this one for the game. So it is taken along, to
# stand between the two.
doorstop=
for argument; do
  shift
  if [ -z "$doorstop" ] && is_doorstop "$argument"; then
    doorstop=$argument
    continue
  fi
  if is_game "$argument"; then
    set -- "$@" "$folder/run" --inside ${doorstop:+"$doorstop"}
  fi
  set -- "$@" "$argument"
done

exec "$@"
