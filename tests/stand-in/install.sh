#!/bin/sh
# install.sh DIR [windows] [VARIANT|doorstop]…
#
# Makes DIR a game folder with the stand-in: r150, or a variant of build.sh. "doorstop" adds the mod
# loader and its mod. "windows" takes the game for Windows, which a build for Windows always does.
# Run the copy in the build folder, which lies beside the parts.
set -eu

parts=$(dirname "$0")
system='@SYSTEM@'
cache='@CACHE@'
folder=${1:?usage: install.sh DIR [windows] [VARIANT|doorstop]...}
shift
if [ "${1-}" = windows ]; then
  system=windows
  shift
fi
[ $# -gt 0 ] || set -- r150

data=$folder/ADanceOfFireAndIce_Data
[ "$system" != windows ] || data="$folder/A Dance of Fire and Ice_Data"

for file in "$folder"/*_Data/globalgamemanagers; do
  if [ -e "$file" ]; then
    echo "$folder holds a real game" >&2
    exit 1
  fi
done

# Takes a folder, and the parts to put in it.
put() {
  destination=$1
  shift
  mkdir -p "$destination"
  cp -f "$@" "$destination"
}

put_player() {
  if [ "$system" != windows ]; then
    put "$folder" "$parts/ADanceOfFireAndIce" "$parts/UnityPlayer.so"
    put "$data/MonoBleedingEdge/x86_64" "$parts/libmonobdwgc-2.0.so"
  elif [ -e "$cache/stamps/mono" ]; then
    put "$folder" "$parts/UnityPlayer.dll"
    cp -f "$parts/game.exe" "$folder/A Dance of Fire and Ice.exe"
    put "$folder/MonoBleedingEdge/EmbedRuntime" "$parts/mono-2.0-bdwgc.dll" "$cache/mono/monoboehm.dll"
    put "$data/Managed" "$cache"/mono/mscorlib.dll "$cache"/mono/System*.dll
  else
    echo "There is no Mono for Windows yet. Run: tools/windows/libraries.sh mono" >&2
    exit 1
  fi
}

put_loader() {
  if [ "$system" != windows ]; then
    put "$folder" "$parts/libdoorstop.so" "$parts/run.sh"
  else
    put "$folder" "$parts/winhttp.dll"
    printf '[General]\nenabled=true\n' >"$folder/doorstop_config.ini"
  fi
}

for what; do
  if [ "$what" = doorstop ]; then
    put_loader
    put "$data/Managed/UnityModManager" "$parts/assemblies/UnityModManager.dll"
    put "$folder/Mods/AsyncInputOptimize" "$parts/assemblies/AsyncInputOptimize.dll"
    echo '{"Id": "AsyncInputOptimize", "Version": "1.0.0", "AssemblyName": "AsyncInputOptimize.dll"}' \
      >"$folder/Mods/AsyncInputOptimize/Info.json"
  elif [ -e "$parts/assemblies/$what/Assembly-CSharp.dll" ]; then
    put_player
    put "$data/Managed" "$parts/assemblies/engine"/*.dll
    put "$data/Managed" "$parts/assemblies/$what"/*.dll
  else
    echo "No variant $what has been built in $parts" >&2
    exit 1
  fi
done
