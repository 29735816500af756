#!/bin/sh
# Prints the exports that Unity's Mono passes on to Debian's: all but those of unity-mono.c. The
# library for Linux has the same ones, and lets the stand-in be built before Mono for Windows is.
set -eu

echo EXPORTS
nm -D --defined-only "$(cc -print-file-name=libmonoboehm-2.0.so.1)" |
  sed -n '/ mono_gchandle_/d; s/.* T \(mono_.*\)/\1 = monoboehm.\1/p'
