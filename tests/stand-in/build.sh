#!/bin/sh
# Compiles the stand-in's assemblies into the folder $1. Those in engine/ are common to all
# variants, and a variant's own folder is laid over them.
set -eu

out=$(realpath "$1")
cd "$(dirname "$0")"
engine=

# Takes the path of an assembly below $out, without ".dll", and mcs's arguments.
compile() {
  path=$out/$1.dll
  shift
  mkdir -p "${path%/*}"
  mcs -nologo -optimize+ -warnaserror -unsafe -target:library -out:"$path" \
    -lib:"${path%/*}" -lib:"$out/engine" "$@"
}

compile_engine() {
  name=$1
  shift
  compile "engine/$name" ${engine:+"-r:$engine"} "$@"
  engine=${engine:+$engine,}$name.dll
}

compile_game() {
  compile "$1/Assembly-CSharp" -target:exe -r:"$engine" -define:"$2" game/*.cs harness/*.cs
}

compile_engine UnityEngine.CoreModule engine/Core.cs engine/Object.cs engine/PlayerLoop.cs \
  engine/Graphics.cs
compile_engine UnityEngine.InputLegacyModule engine/Input.cs
compile_engine UnityEngine.AudioModule engine/Audio.cs
compile_engine UnityEngine.ScreenCaptureModule engine/ScreenCapture.cs
compile_engine UnityEngine.VideoModule engine/Video.cs
compile_engine SkyHook.Unity engine/SkyHook.cs
compile_engine RDTools tools/Json.cs
compile_engine Assembly-CSharp-firstpass tools/Steam.cs tools/RDFile.cs

r150='R150;HIT_TICK'
compile_game r148 R148
compile_game r149 R149
compile_game r150 "$r150"
compile_game r149-hit-tick 'R149;HIT_TICK'
compile_game no-achievements "$r150;NO_ACHIEVEMENTS"
compile_game no-guard "$r150;NO_GUARD"
compile_game one-ulp "$r150;ONE_ULP"
compile_game narrow "$r150;NARROW"

compile rdfile-in-tools/RDTools tools/Json.cs tools/RDFile.cs
compile rdfile-in-tools/Assembly-CSharp-firstpass tools/Steam.cs
compile_game rdfile-in-tools "$r150"

compile no-hook-callback/SkyHook.Unity -r:UnityEngine.CoreModule.dll -define:NO_HOOK_CALLBACK \
  engine/SkyHook.cs
cp "$out/r150/Assembly-CSharp.dll" "$out/no-hook-callback"

game=$engine,$out/r150/Assembly-CSharp.dll
compile SpectreReplay -r:"$game" SpectreReplay.cs
compile UnityModManager -r:"$engine" loader/ModManager.cs
for mod in AsyncInputOptimize AlwaysPerfect; do
  compile "$mod" -r:"$game" -r:UnityModManager.dll "loader/$mod.cs"
done
touch "$out"
