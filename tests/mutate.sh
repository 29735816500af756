#!/usr/bin/env bash
# Plants one fault at a time in a copy of the sources, and expects a test to notice it.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
copy=$root/build-mutate/source

# What goes wrong | the test | the file in src/ | what sed does to it
faults=(
  'The MAC is not checked|replay|replay/rp-container.c|s/!memeql_sec (mac, stored_mac, sizeof mac)/FALSE/'
  'Errors have the wrong sign|replay-fixtures|analysis/rp-analysis.c|s/= info->error_degrees \* 1000/= -info->error_degrees * 1000/'
  'A Twirl is dropped|chart|chart/rp-chart-timing.c|s/running_flags ^= RP_FLOOR_COUNTER_CLOCKWISE/running_flags ^= 0/'
  'The save guard stays down|game-playback|hook/rp-playback.c|s/rp_patcher_switch (RP_FEATURE_GUARD . /rp_patcher_switch (/'
  'The link admits anyone|game-setup|game/rp-game-link.c|s/!memeql_sec (hello, &self->secrets.hello, sizeof \*hello)/FALSE/'
  'A file is overwritten unasked|cli|util/rp-file.c|s/overwrite ? 0 : RENAME_NOREPLACE/0/'
  'Anonymising keeps the device id|edit|edit/rp-privacy.c|s/rp_run_set_string (&run->meta.device_id, "")/(void) 0/'
  'Checkpoints cost nothing|replay-fixtures|analysis/rp-score.c|s/FACTOR 0.9875/FACTOR 1/'
  'Edited runs count as bests|edit|library/rp-index-entry.c|s/self->group = 0;/(void) 0;/'
  'Chance passes for a finding|insight|analysis/rp-findings.c|s/FALSE_ALARM_CHANCE 0.002/FALSE_ALARM_CHANCE 200.0/; s/LEAST_RATIO 2/LEAST_RATIO 0/; s/LEAST_DRIFT_MS 4/LEAST_DRIFT_MS 0/'
  'Checksums of traces are ignored|trace|trace/rp-trace.c|s/rp_chunk_checksum (payload, size) == checksum/TRUE/'
  'JSON follows the locale|language|cli/rp-cli.c|s/rp_language_switch_off ()/(void) 0/'
  'A chart may nest without end|limits|chart/rp-dialect.c|s/\(MAX_DEPTH\) 64/\1 6400/'
)

compile() {
  ninja -C "$copy/build" "$@" >"$copy/build.log" || { cat "$copy/build.log" && exit 1; }
}

passes() {
  meson test -C "$copy/build" --no-rebuild "$1" >"$copy/test.log"
}

mkdir -p "$copy"
cp -r "$root"/{meson.build,meson_options.txt,src,data,po,resources,tests,bench} "$copy"
ln -sfn "$root/../shared" "$copy/../shared"
[ -d "$copy/build" ] || meson setup "$copy/build" "$copy" -Dproton=disabled --buildtype=plain >&2
compile

survivors=0
for fault in "${faults[@]}"; do
  IFS='|' read -r name test file change <<<"$fault"
  compile "tests/test-$test" src/reprise-cli
  passes "$test" || { echo "The test $test fails without any fault" && exit 1; }

  sed -i "$change" "$copy/src/$file"
  ! cmp -s "$root/src/$file" "$copy/src/$file" || { echo "No longer applies: $name" && exit 1; }
  compile "tests/test-$test" src/reprise-cli
  if passes "$test"; then
    echo "MISSED by $test: $name"
    survivors=$((survivors + 1))
  else
    echo "Caught by $test: $name"
  fi
  cp "$root/src/$file" "$copy/src/$file"
done

echo "$((${#faults[@]} - survivors)) passed, $survivors failed"
[ "$survivors" -eq 0 ]
