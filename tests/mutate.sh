#!/usr/bin/env bash
# Plants one fault at a time in a copy of the sources, and expects a test to notice it.
# An argument chooses the faults whose names match it, as a regular expression.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
copy=$root/build-mutate/source

# What goes wrong | the test, and perhaps one of its cases | the file in src/ | what sed does to it
faults=(
  'The MAC is not checked|replay|model/replay/rp-container.c|s/!memeql_sec (mac, stored_mac, sizeof mac)/FALSE/'
  'Errors have the wrong sign|replay-fixtures|model/analysis/rp-analysis.c|s/= info->error_degrees \* 1000/= -info->error_degrees * 1000/'
  'A Twirl is dropped|chart|model/chart/rp-chart-timing.c|s/running_flags ^= RP_FLOOR_COUNTER_CLOCKWISE/running_flags ^= 0/'
  'The save guard stays down|game-playback /playback/nothing-is-saved|hook/playback/rp-guard.c|s/RP_FEATURE_GUARD, true/RP_FEATURE_GUARD, false/'
  'The link admits anyone|game-setup|game/link/rp-game-link.c|s/!memeql_sec (hello, &self->secrets.hello, sizeof \*hello)/FALSE/'
  'A file is overwritten unasked|replay|platform/unix/rp-files.c|s/overwrite ? 0 : RENAME_NOREPLACE/0/'
  'Anonymising keeps the device id|edit|model/edit/rp-privacy.c|s/rp_run_set_string (&run->meta.device_id, "")/(void) 0/'
  'Checkpoints cost nothing|replay-fixtures|model/analysis/rp-score.c|s/FACTOR 0.9875/FACTOR 1/'
  'Edited runs count as bests|edit|library/scan/rp-index-entry.c|s/self->group = 0;/(void) 0;/'
  'Chance passes for a finding|insight|model/insight/rp-findings.c|s/FALSE_ALARM_CHANCE/200.0/; s/LEAST_RATIO 2/LEAST_RATIO 0/; s/LEAST_DRIFT_MS 4/LEAST_DRIFT_MS 0/'
  'Chance passes for a passage|passages|model/insight/rp-passage-scan.c|s/FALSE_ALARM_CHANCE/200.0/'
  'Checksums of traces are ignored|trace|trace/rp-trace.c|s/rp_chunk_checksum (payload, size) == checksum/TRUE/'
  'JSON follows the locale|language|cli/rp-cli.c|s/rp_language_switch_off ()/(void) 0/'
  'A chart may nest without end|limits|model/chart/rp-dialect.c|s/\(MAX_DEPTH\) 64/\1 6400/'
  'Any chart that fits is confirmed|changed-chart /changed-chart/pause|model/analysis/rp-doubt.c|s/: check_evidence (run, chart)/: RP_DOUBT_NONE/'
  'A trim trusts unconfirmed totals|changed-chart /changed-chart/margin|model/edit/rp-edit-trim.c|s/disagreements (analysis) > 0/disagreements (analysis) > 999/'
  'A stored floor table keeps its old times|released-library|model/chart/rp-chart-table.c|s/if (version == 1)/if (version == 0)/'
  'A video shows typed keys|privacy /privacy/video|render/overlay/rp-key-plan.c|s/played_lanes/lanes/'
  'GC handles are cut|game-behaviour /behaviour/closed-editor/plain|hook/mono/rp-mono.c|s/%s_v2/%s/'
  'A new scene zeroes the start floor|game-behaviour /behaviour/start-floor|hook/playback/rp-level-loader.c|/RP_M_PREVIOUS_SCENE/d'
  'Speed-trial mode zeroes the start floor|game-behaviour /behaviour/start-floor|hook/playback/rp-level-loader.c|s/ && request->start_floor == 0//'
  'Saved progress replaces the start floor|game-behaviour /behaviour/start-floor|shared/rp-patches.inc|/LoadCheckpointProgress/d'
  'The editor overwrites the speed|game-playback /playback/editor|hook/playback/rp-level-loader.c|/RP_M_EDITOR_SPEED/d'
  'Grid moves are not recorded|game-behaviour /behaviour/grid-moves-and-first-taps|hook/level/rp-level.c|s/a->floor == b->floor/a->totals.floor == b->totals.floor/'
  'First taps are not recorded|game-behaviour /behaviour/grid-moves-and-first-taps|hook/level/rp-level.c|s/ && a->taps == b->taps//'
  'A free roam ends before its moves|game-behaviour /behaviour/grid-moves-and-first-taps|shared/rp-patches.inc|/UpdateFreeroam/s/REPLACE/PREFIX/'
  'A last tap is taken for a first|game-behaviour /behaviour/grid-moves-and-first-taps|hook/playback/rp-injector.c|s/taps > 1/taps > 99/'
  'A swallowed hit counts as made|game-behaviour /behaviour/swallowed-hit|hook/playback/rp-injector.c|s/ !advances;/ true;/'
  'A lost request is not repeated|game-behaviour /behaviour/lost-requests|hook/playback/rp-playback.c|s/MAX_REQUESTS 25/MAX_REQUESTS 0/'
  'A failed load is not noticed|game-behaviour /behaviour/failed-load|hook/playback/rp-playback.c|s/state != LOADING \(.. present\)/has_arrived \1/'
  'Destroyed objects pass as live|game-behaviour /behaviour/closed-editor/plain|hook/mono/rp-access.c|s/native->field != NULL/false/'
  'RDFile is sought in one assembly|game-behaviour /behaviour/members/rdfile-in-tools|shared/rp-catalog.h|s/file <= RP_IN_TOOLS/file <= RP_IN_GAME/'
  'GiveAchievements is required|game-behaviour /behaviour/members/no-achievements|shared/rp-patches.inc|/GiveAchievements/s/OPTIONAL/REQUIRED/'
  'The hook takes r149 for r148|game-behaviour /behaviour/verifies/r149|shared/rp-catalog.c|s/? 149 : 148/? 148 : 148/'
  'The app takes r149 for r148|game-behaviour /behaviour/verifies/r149|game/link/rp-game-level.c|s/return self->info.flags & RP_LEVEL_HAS_X_PERFECT/return self->info.build == 149 ? RP_ERA_OLD : self->info.build > 149/'
  'Totals are not reset|game-behaviour /behaviour/start-floor|hook/playback/rp-level-loader.c|s/rp_member_call (RP_M_RESET_TOTALS/if (false) &/'
  'Other totals count as success|game-behaviour /behaviour/other-totals|game/playback/rp-plan.c|s/counted\[i\] != wanted\[i\]/FALSE/'
  'A waiting save is swallowed|game-behaviour /behaviour/players-saves-are-kept|hook/playback/rp-guard.c|s/return is_sealed/return true/'
  'Statistics are uploaded|game-behaviour /behaviour/no-statistics|shared/rp-patches.inc|/UploadStatsToSteam/d'
  'Play time is left to be uploaded|game-behaviour /behaviour/no-statistics|hook/playback/rp-guard.c|s/rp_member_set (play_times.*/;/'
  'The staged chart stays chosen|game-behaviour /behaviour/leaves-nothing-behind|hook/playback/rp-level-loader.c|/RP_M_CUSTOM_PATHS, NULL, NULL/d'
  'Practice goes on in another level|game-practice /practice/another-level/custom|hook/playback/rp-playback.c|/rp_level_loader_hand_over/d'
  'Practice undoes the choice of difficulty|game-practice /practice/own-changes-are-kept|hook/playback/rp-level-loader.c|s/is_practice ? 0 : RULES/is_practice ? RULES : RULES/'
  'Misses get no mark|game-behaviour /behaviour/leaves-nothing-behind|hook/playback/rp-injector.c|s/rp_member_call (RP_M_MARK_MISS.*/;/'
  'Queued presses pile up|game-behaviour /behaviour/leaves-nothing-behind|hook/playback/rp-injector.c|s/count > 0/count > 99/'
  'Trace names have two dots|game-behaviour /behaviour/verifies/r148|game/playback/rp-verification.c|s/%.\*sjsonl/%.*s.jsonl/'
  'A trace keeps typing|game-behaviour /behaviour/typing-stays-in-the-replay|game/recording/rp-recording.c|s/if (is_played\[i\])/if (is_played != NULL)/'
  'A playback types|game-behaviour /behaviour/typing-stays-in-the-replay|game/playback/rp-plan.c|s/!listed->is_played/FALSE/'
  'Our launch option replaces the old one|game-mods /mods/keeps-doorstop|game/link/rp-game-folder.c|s/add_script (present,/add_script ("",/'
  'Our DLL takes the slot of Doorstop|proton /proton/beside-doorstop|hook/windows/rp-proxy.c|s/REPLACE (LoadLibraryA);/come_between (); &/'
  'Finding no save counts as a backup|game-mods /saves/in-the-game-folder|game/link/rp-game-folder.c|s/has_copied = saves->len > 0/has_copied = TRUE/'
  'A death at work leaves the hook on|game-mods /fuse/death-at-work-leaves-the-hook-off|hook/mono/rp-patcher.c|/rp_fuse_/d'
)

compile() {
  ninja -C "$copy/build" "$@" >"$copy/build.log" || { cat "$copy/build.log" && exit 1; }
}

passes() {
  meson test -C "$copy/build" --no-rebuild "$1" ${2:+--test-args "-p $2"} >"$copy/test.log"
}

mkdir -p "$copy"
cp -r "$root"/{meson.build,meson_options.txt,src,data,po,resources,tests,bench} "$copy"
ln -sfn "$root/../shared" "$copy/../shared"
[ -d "$copy/build" ] || meson setup "$copy/build" "$copy" -Dproton=enabled --buildtype=plain >&2
compile

n_planted=0
survivors=0
for fault in "${faults[@]}"; do
  IFS='|' read -r name test file change <<<"$fault"
  read -r test case <<<"$test"
  [[ $name =~ ${1:-.} ]] || continue
  n_planted=$((n_planted + 1))
  compile "tests/test-$test" src/reprise-cli
  passes "$test" "$case" || { echo "The test $test fails without any fault" && exit 1; }

  sed -i "$change" "$copy/src/$file"
  ! cmp -s "$root/src/$file" "$copy/src/$file" || { echo "No longer applies: $name" && exit 1; }
  compile "tests/test-$test" src/reprise-cli
  if passes "$test" "$case"; then
    echo "MISSED by $test: $name"
    survivors=$((survivors + 1))
  else
    echo "Caught by $test: $name"
  fi
  cp "$root/src/$file" "$copy/src/$file"
done

echo "$((n_planted - survivors)) passed, $survivors failed"
[ "$survivors" -eq 0 ]
