#!/usr/bin/env bash
# Clones the last commit, builds and installs it and its Debian package, deletes the clone, and runs
# what each installed.
set -euo pipefail

source_root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

check() {
  local name=$1
  shift
  if "$@" >&2; then echo "ok - /install/$name"; else echo "not ok - /install/$name"; fi
}

wait_for() {
  for _ in $(seq 600); do
    if "$@"; then return; fi
    sleep 0.1
  done
  return 1
}

# Indexes a folder, finds a clear, renders it, and speaks German.
does_the_main_job() {
  local cli=$1/bin/reprise-cli run

  export HOME=$scratch/$1-home
  "$cli" index replays &&
    run=$("$cli" list --json is:clear is:charted | grep -o '[^"]*clear-r150[^"]*') &&
    "$cli" render "$run" -o "$HOME/run.mp4" --size 320x180 --fps 10 &&
    [ "$(ffprobe -v error -show_entries stream=codec_name -of csv=p=0 "$HOME/run.mp4" | xargs)" = "h264 aac" ] &&
    LOCPATH=$RP_LOCALES LC_ALL=de_DE.UTF-8 "$cli" --help | grep Aufruf
}

has_opened() {
  [ -n "$(find "/proc/$1/fd" -lname '*/reprise/index.db')" ]
}

# The demo is showing until the replay arrives, which brings up the player's own library.
double_click_reaches_the_window() {
  local window status=0

  export HOME=$scratch/window-home PATH=$scratch/prefix/bin:$PATH
  export XDG_DATA_DIRS=$scratch/prefix/share:/usr/share
  reprise-cli demo list >/dev/null
  G_MESSAGES_DEBUG=Reprise-ui G_DEBUG=fatal-criticals reprise >window.log 2>&1 &
  window=$!

  wait_for grep -q 'First rows painted' window.log && ! has_opened "$window" &&
    gio open replays/clear-r150.sprp && wait_for has_opened "$window" || status=1
  kill "$window"
  return "$status"
}

has_mime_types() {
  local file

  for file in replays/clear-r150.sprp replays/plain-gzip.psprp imports/crp4.crpl2 imports/ych-v2.ychreplaygz; do
    XDG_DATA_DIRS=$scratch/prefix/share:/usr/share gio info -a standard::content-type "$file" |
      grep -E 'x-(spectre-|c|ych-)replay' || return 1
  done
}

has_manual() {
  local page

  page=$(man --warnings -l prefix/share/man/man1/reprise{,-cli}.1 2>warnings) && ! [ -s warnings ] &&
    grep -q 'trace bisect' <<<"$page" && grep -q -- --supersample <<<"$page" &&
    grep -A 7 'game self-test' <<<"$page" | grep -q -- --launch
}

complete_line() {
  COMP_WORDS=(prefix/bin/reprise-cli "$@")
  COMP_CWORD=$#
  _reprise_cli "${COMP_WORDS[0]}"
  echo "${COMPREPLY[*]}"
}

completes() {
  # shellcheck source=data/reprise-cli.bash
  . prefix/share/bash-completion/completions/reprise-cli
  [ "$(complete_line in)" = "index info insight" ] && [ "$(complete_line chart f)" = floors ] &&
    [ "$(complete_line game s)" = self-test ] &&
    [ "$(complete_line render a.sprp --su)" = --supersample ] &&
    [ "$(complete_line game play --ve)" = --verify ] && [ -z "$(complete_line info '')" ]
}

# The project has no homepage yet, of which AppStream 1.0 warns.
has_valid_metainfo() {
  local report

  report=$(appstreamcli validate --no-net prefix/share/metainfo/*.xml) ||
    [ "$(grep '^[EW]:' <<<"$report" | grep -o '[^ ]*$')" = url-homepage-missing ]
}

has_screenshots() {
  grep -o '[a-z-]*\.png' prefix/share/metainfo/*.xml | (cd deb/usr/share/doc/reprise/docs && xargs ls)
}

if ! git -C "$source_root" rev-parse HEAD >/dev/null 2>&1 || ! command -v dh >/dev/null; then
  printf '1..1\nok - /install/all # SKIP It needs a git checkout and debhelper\n'
  exit
fi

cd "$scratch"
git clone -q "file://$source_root" clone
cp -r clone/tests/data/{replays,imports} .
rm -r replays/damaged
meson setup clone/build clone --prefix "$scratch/prefix" -Dtests=false --buildtype=plain >&2
meson install -C clone/build >&2
check hook-is-portable clone/src/hook/linux/check-portable.sh clone/build/src/hook/libreprise-hook.so
check flatpak-manifest flatpak-builder --show-manifest clone/flatpak/*.json
rm -rf clone/build
(cd clone && DEB_BUILD_OPTIONS="noopt noautodbgsym" dpkg-buildpackage -b --no-sign >&2)
dpkg-deb -x reprise_*.deb deb
rm -rf clone
unset XDG_DATA_HOME XDG_CACHE_HOME XDG_CONFIG_HOME

check main-job-from-clone does_the_main_job prefix
check main-job-from-deb does_the_main_job deb/usr
check double-click double_click_reaches_the_window
check mime-types has_mime_types
check desktop-file desktop-file-validate prefix/share/applications/*.desktop
check metainfo has_valid_metainfo
check screenshots has_screenshots
check manual has_manual
check completion completes
echo 1..11
