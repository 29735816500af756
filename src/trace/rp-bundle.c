#include "trace/rp-bundle.h"

#include <glib/gi18n.h>

#include "trace/rp-publish.h"
#include "trace/rp-zstd.h"
#include "util/rp-digest.h"

#define MAX_STORED_REPLAY_SIZE (RP_CRD_MAX_SIZE + (1 << 20))

char *
rp_trace_bundle_dup_path (const char *trace_path, const char *suffix)
{
  gsize length =
    strlen (trace_path)
    - (rp_file_has_extension (trace_path, RP_TRACE_EXTENSION) ? strlen (RP_TRACE_EXTENSION) : 0);

  return g_strdup_printf ("%.*s%s", (int) length, trace_path, suffix);
}

static void
add_companion (GStrvBuilder *paths, const char *trace_path, const char *suffix)
{
  g_autofree char *path = rp_trace_bundle_dup_path (trace_path, suffix);

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    g_strv_builder_add (paths, path);
}

GStrv
rp_trace_bundle_list_files (const char *trace_path)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  g_strv_builder_add (paths, trace_path);
  add_companion (paths, trace_path, RP_REPLAY_SUFFIX);
  add_companion (paths, trace_path, RP_EVIDENCE_SUFFIX);
  for (const RpTraceGame *const *game = rp_trace_games; *game != NULL; game++)
    add_companion (paths, trace_path, (*game)->report_suffix);

  return g_strv_builder_end (paths);
}

static gboolean
check_digest (const char *path, const RpValue *holder, const char *key, GError **error)
{
  g_autofree char *digest = rp_digest_file (path, error);

  return digest != NULL
         && (rp_value_is (holder, key, digest)
             || rp_trace_fail (
               error, _ ("It belongs to another bundle, or has changed: %s differs"), key));
}

/* The reader's memory does not last. */
static gboolean
take_copy (RpZstdReader *reader, RpZone *zone, RpValue *copy, GError **error)
{
  GString *packed = g_string_new (NULL);
  gboolean has_value = rp_zstd_reader_take_value (reader, copy, error);
  gsize size;

  if (has_value)
    rp_value_pack (copy, packed);
  size = packed->len;
  return rp_value_unpack (copy,
                          rp_value_take_text (zone, g_string_free (packed, FALSE)).via.str.ptr,
                          size, zone, has_value ? error : NULL);
}

static gboolean
read_replay_header (const RpTrace *trace, RpZstdReader *reader, RpZone *zone, RpValue *header,
                    GError **error)
{
  const RpTraceGame *game = trace->game;

  return take_copy (reader, zone, header, error)
         && rp_trace_check_version (header, "replay_format_version", game->replay_version, error)
         && rp_trace_game_conform (game, "replay_header", header, error)
         && (game->check_replay_header == NULL
             || rp_trace_require (game->check_replay_header (header), error))
         && rp_trace_require (
           game->check_replay_fits (header, rp_value_find (&trace->meta, "source")), error);
}

/* Without the header yet, they are only stepped over. */
static gboolean
read_steps (const RpTrace *trace, RpZstdReader *reader, const RpValue *header, GError **error)
{
  const RpType *type = rp_trace_game_get_type (trace->game, "step");
  guint32 count;
  RpValue step;

  if (!rp_zstd_reader_enter (reader, MSGPACK_OBJECT_ARRAY, &count, error))
    return FALSE;

  for (guint32 i = 0; i < count; i++)
    if (!rp_zstd_reader_take_value (reader, &step, error)
        || (!rp_value_is_nil (header, "")
            && (!rp_type_conform (type, &step, FALSE, NULL, error)
                || (trace->game->check_step != NULL
                    && !rp_trace_require (trace->game->check_step (header, &step), error)))))
      {
        g_prefix_error (error, _ ("Tick %lld: "), (long long) i);
        return FALSE;
      }

  return rp_trace_ensure (
    rp_value_is_nil (header, "") || count == trace->ticks.last + 1
      || (count > trace->ticks.last && !rp_value_is (&trace->meta, "source.kind", "capture")),
    "the replay has the ticks of the trace", error);
}

/* Later replays have no header, and begin with this key. */
static gboolean
check_later_version (const RpTrace *trace, RpZstdReader *reader, RpZone *zone, GError **error)
{
  RpValue version, holder;

  if (!rp_zstd_reader_take_value (reader, &version, error))
    return FALSE;

  holder = rp_value_new_map (zone, "format_version", version, NULL);
  return rp_trace_check_version (&holder, "format_version", trace->game->replay_version, error);
}

/* Says whether the steps came before the header, and so have yet to be checked. Unknown keys are
 * refused last, so that they do not hide a version. */
static gboolean
read_replay (const RpTrace *trace, const char *path, RpZone *zone, RpValue *header,
             gboolean *has_steps_first, GError **error)
{
  g_autoptr (RpZstdReader) reader = rp_zstd_reader_new (path, RP_CRD_MAX_SIZE, error);
  gboolean has_header = FALSE, has_steps = FALSE, is_sound = TRUE;
  guint32 count;
  RpValue value;

  if (reader == NULL || !rp_zstd_reader_enter (reader, MSGPACK_OBJECT_MAP, &count, error))
    return FALSE;

  for (guint32 i = 0; i < count && is_sound; i++)
    if (!rp_zstd_reader_take_value (reader, &value, error))
      is_sound = FALSE;
    else if (!has_header && rp_value_is (&value, "", "header"))
      is_sound = has_header = read_replay_header (trace, reader, zone, header, error);
    else if (!has_steps && rp_value_is (&value, "", "ticks"))
      {
        *has_steps_first = !has_header;
        is_sound = has_steps = read_steps (trace, reader, header, error);
      }
    else if (i == 0 && rp_value_is (&value, "", "format_version"))
      is_sound = check_later_version (trace, reader, zone, error);
    else
      is_sound = rp_zstd_reader_take_value (reader, &value, error);

  return is_sound
         && rp_trace_ensure (count == 2 && has_header && has_steps, "the keys are header and ticks",
                             error)
         && rp_zstd_reader_finish (reader, error);
}

gboolean
rp_trace_bundle_check_replay (const RpTrace *trace, GError **error)
{
  g_autofree char *path = rp_trace_bundle_dup_path (trace->path, RP_REPLAY_SUFFIX);
  g_autoptr (RpZone) zone = rp_zone_new ();
  RpValue header = RP_NIL;
  gboolean again = FALSE;
  RpFileStatus status;

  if (rp_file_query (path, &status, NULL) && (guint64) status.size > MAX_STORED_REPLAY_SIZE)
    g_set_error (error, RP_TRACE_ERROR, RP_TRACE_ERROR_DAMAGED,
                 _ ("It holds more than the limit of %u MiB"),
                 (guint) (MAX_STORED_REPLAY_SIZE >> 20));
  else if (read_replay (trace, path, zone, &header, &again, error)
           && (!again || read_replay (trace, path, zone, &header, &again, error))
           && check_digest (path, &trace->meta, "source.replay_sha256", error))
    return TRUE;

  return rp_file_prefix_error (error, path);
}

static gboolean
read_row (RpZstdReader *reader, RpZone *zone, RpValue *row, GError **error)
{
  const guint8 *bytes = rp_zstd_reader_take (reader, sizeof (guint32), error);
  guint32 size;

  if (bytes == NULL)
    return FALSE;

  memcpy (&size, bytes, sizeof size);
  msgpack_zone_clear (zone);
  bytes = rp_zstd_reader_take (reader, size, error);
  return bytes != NULL && rp_value_unpack (row, bytes, size, zone, error);
}

static const char *
check_evidence_header (const RpValue *header, const RpValue *source)
{
  RP_REQUIRE (
    rp_value_equal (rp_value_find (header, "raw_sha256"), rp_value_find (source, "sha256")),
    "raw_sha256 = source.sha256");
  RP_REQUIRE (rp_value_agree (header, source, "replay_sha256"),
              "replay_sha256 = source.replay_sha256");
  RP_REQUIRE (rp_value_agree (header, source, "run_id mode_id"), "the run is the trace's");
  return NULL;
}

static gboolean
read_evidence (const RpTrace *trace, RpZstdReader *reader, GError **error)
{
  const RpTraceGame *game = trace->game;
  const RpType *tick_type = rp_trace_game_get_type (game, "evidence_tick");
  const RpValue *source = rp_value_find (&trace->meta, "source");
  const guint64 first = rp_value_int (source, "global_tick_first");
  const gint64 count = trace->ticks.last + 1;
  g_autoptr (RpZone) zone = rp_zone_new ();
  RpValue row;

  if (!read_row (reader, zone, &row, error)
      || !rp_trace_check_version (&row, "evidence_format_version", game->evidence_version, error)
      || !rp_trace_check_version (&row, "trace_schema_version", game->schema_version, error)
      || !rp_trace_check_version (&row, "capture_format_version", game->capture_version, error)
      || !rp_trace_check_version (&row, "trace_format_version", RP_TRACE_FORMAT_VERSION, error)
      || !rp_trace_game_conform (game, "evidence_header", &row, error)
      || !rp_trace_require (check_evidence_header (&row, source), error)
      || !rp_trace_ensure (rp_value_int (&row, "tick_count") == count, "tick_count is the trace's",
                           error)
      || !check_digest (trace->path, &row, "trace_sha256", error))
    return FALSE;

  for (gint64 i = 0; i < count; i++)
    if (!read_row (reader, zone, &row, error)
        || !rp_type_conform (tick_type, &row, FALSE, NULL, error)
        || !rp_trace_ensure (rp_value_agree (&row, source, "run_id")
                               && rp_value_int (&row, "tick_index") == i
                               && (guint64) rp_value_int (&row, "global_tick_index") == first + i,
                             "the run's ticks count up by 1", error))
      {
        g_prefix_error (error, _ ("Tick %lld: "), (long long) i);
        return FALSE;
      }

  return read_row (reader, zone, &row, error) && rp_value_conform (&row, "evidence_footer", error)
         && rp_trace_ensure (
           rp_value_int (&row, "tick_count") == count && rp_value_int (&row, "first_tick") == 0
             && rp_value_int (&row, "last_tick") == count - 1
             && (guint64) rp_value_int (&row, "global_tick_last") == first + count - 1
             && rp_value_agree (&row, source, "global_tick_first global_tick_last"),
           "the footer has the bounds of the rows", error)
         && rp_zstd_reader_finish (reader, error);
}

gboolean
rp_trace_bundle_check_evidence (const RpTrace *trace, GError **error)
{
  g_autofree char *path = rp_trace_bundle_dup_path (trace->path, RP_EVIDENCE_SUFFIX);
  g_autoptr (RpZstdReader) reader = rp_zstd_reader_new (path, G_MAXUINT64, error);

  return (reader != NULL && read_evidence (trace, reader, error))
         || rp_file_prefix_error (error, path);
}

char *
rp_trace_bundle_move (const char *trace_path, const char *folder, GError **error)
{
  g_autoptr (RpPublication) publication = rp_publication_new (folder, error);
  g_auto (GStrv) paths = rp_trace_bundle_list_files (trace_path);
  g_autofree char *trace_name = g_path_get_basename (trace_path);

  for (char **path = paths; *path != NULL; path++)
    if (publication == NULL || !rp_publication_add_copy (publication, *path, FALSE, error))
      return NULL;

  if (!rp_publication_commit (publication, error))
    return NULL;

  for (char **path = paths; *path != NULL; path++)
    if (!rp_file_delete (*path, error))
      return NULL;

  return g_build_filename (folder, trace_name, NULL);
}
