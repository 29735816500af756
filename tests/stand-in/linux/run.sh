#!/bin/sh
# The mod loader's launch option: ./run.sh %command%
# Like Doorstop's script, it moves itself to just before the game's executable, and preloads there.
set -eu

folder=$(cd "$(dirname "$0")" && pwd)

if [ "${1##*/}" != ADanceOfFireAndIce ]; then
  for argument; do
    shift
    if [ "${argument##*/}" = ADanceOfFireAndIce ]; then
      set -- "$@" "$folder/run.sh"
    fi
    set -- "$@" "$argument"
  done
  exec "$@"
fi

export DOORSTOP_ENABLED=1
export LD_LIBRARY_PATH="$folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
export LD_PRELOAD="libdoorstop.so${LD_PRELOAD:+:$LD_PRELOAD}"
exec "$@"
