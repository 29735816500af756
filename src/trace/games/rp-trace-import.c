#include "trace/games/rp-trace-import.h"

#include <glib/gi18n.h>

#include "trace/games/rp-games.h"
#include "trace/rp-bundle.h"
#include "trace/rp-publish.h"
#include "trace/rp-trace-cursor.h"
#include "util/rp-file.h"

#define PATTERN "gameplay_diff_capture.*.run*" RP_TRACE_EXTENSION
#define MANIFEST "manifest.json"
#define MANIFEST_VERSION 1

static GStrv
list_traces (const char *folder, GError **error)
{
  g_auto (GStrv) paths = rp_folder_list (folder, PATTERN, error);

  if (paths != NULL && paths[0] == NULL)
    return rp_fail_null (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("No file in that folder is named like %s"), PATTERN);

  return g_steal_pointer (&paths);
}

static const char *
check_origin (const RpTrace *trace)
{
  RP_REQUIRE (trace->game == &rp_crimsonland
                && rp_value_is (&trace->meta, "producer.impl", "frida_original")
                && rp_value_is (&trace->meta, "producer.impl_version", "22"),
              "producer = frida_original 22");
  RP_REQUIRE (
    rp_value_is (&trace->meta, "source.run_start_seed_source", "rng_state_before_bootstrap"),
    "run_start_seed_source = rng_state_before_bootstrap");
  RP_REQUIRE (trace->ticks.first == 0, "start_tick = 0");
  return NULL;
}

/* Reads all of it. */
static gboolean
find_first_draw (const RpTrace *trace, RpZone *zone, RpValue *first, GError **error)
{
  g_auto (RpTraceCursor) cursor = { .trace = trace, .walk = trace->ticks };

  *first = RP_NIL;
  for (gint64 tick = 0; tick <= trace->ticks.last; tick++)
    {
      const RpValue *record = rp_trace_cursor_get (&cursor, tick, error), *draw;

      if (record == NULL)
        return FALSE;
      if (!rp_value_is_nil (first, "") || rp_value_count (record, "channels.rng_stream") == 0)
        continue;

      draw = rp_value_items (record, "channels.rng_stream", NULL);
      *first = rp_value_extend (
        zone,
        rp_value_join (zone, rp_value_pick (zone, record, "tick_index"),
                       rp_value_pick (zone, draw, "state_before_u32 value_15")),
        "caller",
        rp_value_new_int (rp_value_is_nil (draw, "caller") ? -1 : rp_value_int (draw, "caller")),
        NULL);
    }

  return TRUE;
}

static json_object *
describe_case (const RpTrace *trace, const char *path, GError **error)
{
  const RpTraceGame *game = trace->game;
  const RpValue *source = rp_value_find (&trace->meta, "source");
  g_autoptr (RpZone) zone = rp_zone_new ();
  g_autofree char *name = g_path_get_basename (path);
  RpValue draw;

  if (!find_first_draw (trace, zone, &draw, error))
    return NULL;

  return rp_value_to_json ((RpValue[]){ rp_value_new_map (
    zone, "name", rp_value_take_text (zone, rp_trace_bundle_dup_path (name, "")), "crd",
    rp_value_take_text (zone, rp_trace_bundle_dup_path (name, RP_REPLAY_SUFFIX)), "cdt",
    rp_value_new_text (name), "source_cdt", rp_value_new_text (name), "game_mode_id",
    *rp_value_find (source, "mode_id"), "capture_format_version",
    rp_value_new_int (game->capture_version), "trace_format_version",
    rp_value_new_int (RP_TRACE_FORMAT_VERSION), "trace_schema_version",
    rp_value_new_int (game->schema_version), "replay_format_version",
    rp_value_new_int (game->replay_version), "tick_count", rp_value_new_int (trace->ticks.last + 1),
    "trace_tick_range", rp_tick_range_to_value (trace->ticks, zone), "seed",
    *rp_value_find (source, "seed"), "seed_source",
    *rp_value_find (source, "run_start_seed_source"), "seed_aligned", rp_value_new_bool (TRUE),
    "native_first_draw", draw, NULL) });
}

static json_object *
import_case (const char *path, RpPublication *publication, gboolean overwrite, GError **error)
{
  g_autofree char *replay = rp_trace_bundle_dup_path (path, RP_REPLAY_SUFFIX);
  g_autoptr (RpTrace) trace = rp_trace_open (path, error);
  g_autoptr (json_object) description = NULL;

  if (trace == NULL)
    return NULL;
  if (!rp_trace_require (check_origin (trace), error))
    return rp_file_prefix_error_null (error, path);

  if (!rp_trace_bundle_check_replay (trace, error)
      || (description = describe_case (trace, path, error)) == NULL
      || !rp_publication_add_copy (publication, path, overwrite, error)
      || !rp_publication_add_copy (publication, replay, overwrite, error))
    return NULL;

  return g_steal_pointer (&description);
}

json_object *
rp_trace_import (const char *from, const char *to, gboolean overwrite, GError **error)
{
  g_auto (GStrv) traces = list_traces (from, error);
  g_autofree char *place = g_build_filename (to, MANIFEST, NULL);
  g_autoptr (RpPublication) publication =
    traces != NULL && rp_file_check_free (place, overwrite, error) ? rp_publication_new (to, error)
                                                                   : NULL;
  g_autofree char *path =
    publication != NULL ? rp_publication_dup_path (publication, MANIFEST) : NULL;
  g_autoptr (json_object) manifest = json_object_new_object ();
  json_object *cases = json_object_new_array ();

  rp_json_set_int (manifest, "format_version", MANIFEST_VERSION);
  json_object_object_add (manifest, "cases", cases);
  if (publication == NULL)
    return NULL;

  for (char **trace = traces; *trace != NULL; trace++)
    {
      json_object *description = import_case (*trace, publication, overwrite, error);

      if (description == NULL)
        return NULL;
      json_object_array_add (cases, description);
    }

  return rp_json_save (manifest, path, error) && rp_publication_commit (publication, error)
           ? g_steal_pointer (&manifest)
           : NULL;
}
