#!/bin/sh
# Compiles the stand-in's assemblies into the folder $1.
set -eu

source=$(dirname "$0")
out=$(realpath "$1")
engine=

compile() {
  mcs -nologo -optimize+ -warnaserror -unsafe "$@"
}

mkdir -p "$out/engine" 

# Takes an assembly's name, and its sources.
compile_engine() {
  name=$1
  shift
  (cd "$source/engine" && compile -target:library -lib:"$out/engine" ${engine:+"-r:$engine"} \
    -out:"$out/engine/$name.dll" "$@")
  engine=${engine:+$engine,}$name.dll
}

compile_engine UnityEngine.CoreModule Core.cs Graphics.cs
compile_engine UnityEngine.InputLegacyModule Input.cs
compile_engine UnityEngine.AudioModule Audio.cs
compile_engine UnityEngine.ScreenCaptureModule ScreenCapture.cs
compile_engine UnityEngine.VideoModule Video.cs
compile_engine SkyHook.Unity SkyHook.cs

for variant in r149:R149 r150:R150 'no-guard:R150;NO_GUARD' 'one-ulp:R150;ONE_ULP' \
  'narrow:R150;NARROW'; do
  mkdir -p "$out/${variant%:*}"

  compile -lib:"$out/engine" -r:"$engine" -define:"${variant#*:}" \
    -out:"$out/${variant%:*}/Assembly-CSharp.dll" "$source"/game/*.cs
done

compile -target:library -lib:"$out/engine" -r:"$engine" -r:"$out/r150/Assembly-CSharp.dll" \
  -out:"$out/SpectreReplay.dll" "$source/SpectreReplay.cs"
touch "$out"
