# shellcheck shell=bash disable=SC2034
# Names the folder that holds the libraries for Windows. All checkouts share it.
cache=$(realpath -m "${RP_WINDOWS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/reprise-windows}")
