#!/bin/sh
# Starts A Dance of Fire and Ice with Reprise's hook. Steam's launch option is: ".../run" %command%

folder=$(cd "$(dirname "$0")" && pwd)

is_game() {
  case ${1##*/} in
    ADanceOfFireAndIce | ADanceOfFireAndIce.x86_64) return 0 ;;
    *) return 1 ;;
  esac
}

is_shell() {
  case ${1##*/} in
    sh | bash) return 0 ;;
    *) return 1 ;;
  esac
}

is_doorstop() {
  case $1 in
    *.sh) [ -e "$(dirname -- "$1")/libdoorstop.so" ] || [ -d "$(dirname -- "$1")/doorstop_libs" ] ;;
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
# stand between the two, with the shell that runs it if the option names one.
game_follows=false
for argument; do
  ! is_game "$argument" || game_follows=true
done

shell=
doorstop=
for argument; do
  shift
  if ! $game_follows; then
    set -- "$@" "$argument"
  elif is_game "$argument"; then
    game_follows=false
    set -- "$@" "$folder/run" --inside ${shell:+"$shell"} ${doorstop:+"$doorstop"} "$argument"
  elif [ -z "$doorstop" ] && is_shell "$argument" && is_doorstop "$1"; then
    shell=$argument
  elif [ -z "$doorstop" ] && is_doorstop "$argument"; then
    doorstop=$argument
  else
    set -- "$@" "$argument"
  fi
done

exec "$@"
