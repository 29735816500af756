#!/bin/sh
# Fails unless the hook loads wherever the game does, whatever system it was built on: it may need
# glibc's own libraries only, as of version 2.17.
set -eu

needs=$(objdump -p "$1")
echo "$needs" | grep -q 'NEEDED *libc.so'
! echo "$needs" | grep -E 'NEEDED|RPATH|RUNPATH|GLIBC_' |
  grep -Ev ' (lib(c|m|dl|pthread)\.so\.[0-9]|ld-linux.*|GLIBC_2\.([0-9]|1[0-7])(\.[0-9]+)?)$'
