#!/bin/sh
# install.sh DIR [VARIANT|doorstop]…
#
# Makes DIR a game folder with the stand-in: r150, or a variant of build.sh. "doorstop" adds the mod
# loader and its mod. Run the copy in the build folder, which lies beside the parts.
set -eu

parts=$(dirname "$0")
folder=${1:?usage: install.sh DIR [VARIANT|doorstop]...}
data=$folder/ADanceOfFireAndIce_Data
shift
[ $# -gt 0 ] || set -- r150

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

for what; do
  if [ "$what" = doorstop ]; then
    put "$folder" "$parts/libdoorstop.so" "$parts/run.sh"
    put "$data/Managed/UnityModManager" "$parts/assemblies/UnityModManager.dll"
    put "$folder/Mods/AsyncInputOptimize" "$parts/assemblies/AsyncInputOptimize.dll"
    echo '{"Id": "AsyncInputOptimize", "Version": "1.0.0", "AssemblyName": "AsyncInputOptimize.dll"}' \
      >"$folder/Mods/AsyncInputOptimize/Info.json"
  elif [ -e "$parts/assemblies/$what/Assembly-CSharp.dll" ]; then
    put "$folder" "$parts/ADanceOfFireAndIce" "$parts/UnityPlayer.so"
    put "$data/MonoBleedingEdge/x86_64" "$parts/libmonobdwgc-2.0.so"
    put "$data/Managed" "$parts/assemblies/engine"/*.dll
    put "$data/Managed" "$parts/assemblies/$what"/*.dll
  else
    echo "No variant $what has been built in $parts" >&2
    exit 1
  fi
done
