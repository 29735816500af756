#include "model/formats/rp-share-file.h"

#include <glib/gi18n.h>

#include "model/formats/rp-replay-file.h"
#include "model/replay/rp-payload.h"
#include "util/rp-byte-reader.h"
#include "util/rp-byte-writer.h"
#include "util/rp-error.h"
#include "util/rp-json.h"

#define VERSION 1
#define MANIFEST_NAME "reprise-share.json"
#define RUN_NAME "run.psprp"
#define IMPORT_NAME "import.bin"
#define TABLE_NAME "floors.bin"
#define MAX_MANIFEST_SIZE ((gsize) 64 * 1024)
/* Starts the piece that rp_share_read() makes, which is never stored. */
#define MAGIC "RpShared"

gboolean
rp_share_is_in_zip (const RpZip *zip)
{
  return rp_zip_find (zip, MANIFEST_NAME) != NULL;
}

gboolean
rp_path_names_run (const char *path)
{
  g_autoptr (RpZip) zip = rp_zip_has_extension (path) ? rp_zip_open (path, NULL) : NULL;

  return zip != NULL ? rp_share_is_in_zip (zip) : rp_replay_has_extension (path);
}

gboolean
rp_path_names_chart (const char *path)
{
  return rp_zip_has_extension (path) ? !rp_path_names_run (path) : rp_chart_has_extension (path);
}

/* A chart may name its song by a whole path, and the name is of no use without the song. */
static GBytes *
make_table (const RpChart *chart)
{
  g_autoptr (RpChart) copy = rp_chart_copy (chart);

  copy->song_file_name[0] = '\0';
  return rp_chart_to_table (copy);
}

/* import.bin stores these by their numbers. */
G_STATIC_ASSERT (RP_ORIGIN_CREPLAY == 2 && RP_ORIGIN_YCH == 3 && RP_ORIGIN_TUFREPLAY == 4);
G_STATIC_ASSERT (RP_SHORTFALL_FAILED == 1 && RP_SHORTFALL_ABORTED == 2);

/* What a replay has no place for: another mod's fields, and how the run ended. NULL for neither. */
static GBytes *
pack_import (const RpRun *run)
{
  const RpImport *import = &run->import;
  GString *out;

  if (import->origin == RP_ORIGIN_NATIVE && import->shortfall == RP_SHORTFALL_UNKNOWN)
    return NULL;

  out = g_string_new (NULL);
  rp_byte_writer_u8 (out, import->origin);
  rp_byte_writer_u8 (out, import->lacks_rate);
  rp_byte_writer_u8 (out, import->shortfall);
  rp_byte_writer_u8 (out, import->hits != NULL);
  rp_byte_writer_u8 (out, import->hit_times != NULL);
  rp_byte_writer_i32 (out, import->last_floor);

  for (guint i = 0; import->hits != NULL && i < run->n_hits; i++)
    {
      rp_byte_writer_write (out, import->hits[i].time_error);
      rp_byte_writer_u8 (out, import->hits[i].verdict);
    }
  for (guint i = 0; import->hit_times != NULL && i < run->n_hits; i++)
    rp_byte_writer_write (out, import->hit_times[i]);
  for (guint i = 0; import->key_floors != NULL && i < run->n_keys; i++)
    rp_byte_writer_i32 (out, import->key_floors[i]);

  return g_string_free_to_bytes (out);
}

static gboolean
unpack_import (RpByteReader reader, RpRun *run)
{
  RpImport *import = &run->import;
  guint origin = rp_byte_reader_u8 (&reader);

  if (origin >= RP_N_ORIGINS)
    return FALSE;

  import->origin = origin;
  import->lacks_rate = rp_byte_reader_u8 (&reader) != 0;
  import->shortfall = rp_byte_reader_u8 (&reader) % RP_N_SHORTFALLS;
  import->hits = rp_byte_reader_u8 (&reader) ? g_new0 (RpHitExtra, run->n_hits + 1) : NULL;
  import->hit_times = rp_byte_reader_u8 (&reader) ? g_new0 (double, run->n_hits + 1) : NULL;
  import->last_floor = rp_byte_reader_i32 (&reader);
  import->key_floors = origin == RP_ORIGIN_YCH ? g_new0 (gint32, run->n_keys + 1) : NULL;

  for (guint i = 0; import->hits != NULL && i < run->n_hits; i++)
    {
      rp_byte_reader_read (&reader, import->hits[i].time_error);
      import->hits[i].verdict = rp_byte_reader_u8 (&reader);
    }
  for (guint i = 0; import->hit_times != NULL && i < run->n_hits; i++)
    rp_byte_reader_read (&reader, import->hit_times[i]);
  for (guint i = 0; import->key_floors != NULL && i < run->n_keys; i++)
    import->key_floors[i] = rp_byte_reader_i32 (&reader);

  return !reader.overrun && reader.remaining == 0;
}

GBytes *
rp_share_pack (const RpRun *run, const RpChart *chart, const RpZipItem *level, guint n_level_items,
               GError **error)
{
  static const char text[] = "{ \"version\": " G_STRINGIFY (VERSION) " }\n";
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (RpZipItem));
  g_autoptr (GBytes) manifest = g_bytes_new_static (text, strlen (text));
  g_autoptr (GBytes) replay = rp_replay_encode (run, RP_PACKAGING_PSPRP, error);
  g_autoptr (GBytes) table = chart != NULL ? make_table (chart) : NULL;
  g_autoptr (GBytes) import = pack_import (run);
  const RpZipItem own[] = { { MANIFEST_NAME, manifest, FALSE },
                            { RUN_NAME, replay, FALSE },
                            { IMPORT_NAME, import, TRUE },
                            { TABLE_NAME, table, TRUE } };

  if (replay == NULL)
    return NULL;

  for (guint i = 0; i < G_N_ELEMENTS (own); i++)
    if (own[i].contents != NULL)
      g_array_append_vals (items, &own[i], 1);

  g_array_append_vals (items, level, n_level_items);
  return rp_zip_pack (&g_array_index (items, RpZipItem, 0), items->len, error);
}

static gboolean
refuse_damaged (GError **error)
{
  return rp_fail (error, RP_REPLAY_ERROR, RP_REPLAY_ERROR_DAMAGED, _ ("The shared run is damaged"));
}

static gboolean
check_manifest (RpZip *zip, GError **error)
{
  const RpZipEntry *entry = rp_zip_find (zip, MANIFEST_NAME);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (json_object) manifest = NULL;
  g_autofree char *text = NULL;
  gint64 version;

  if (entry == NULL)
    return rp_fail (error, RP_REPLAY_ERROR, RP_REPLAY_ERROR_NOT_A_REPLAY,
                    _ ("The zip holds no shared run"));
  if ((bytes = rp_zip_read (zip, entry, MAX_MANIFEST_SIZE, error)) == NULL)
    return FALSE;

  text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  manifest = json_tokener_parse (text);
  version = rp_json_get_int (manifest, "version");
  if (version > VERSION)
    return rp_fail (error, RP_REPLAY_ERROR, RP_REPLAY_ERROR_TOO_NEW,
                    _ ("The run was shared by a newer Reprise. Update Reprise to open it."));

  return (version > 0 && rp_zip_find (zip, RUN_NAME) != NULL) || refuse_damaged (error);
}

/* Each part follows its size. One that the zip lacks is empty. */
GBytes *
rp_share_read (const char *path, GError **error)
{
  static const char *const names[] = { RUN_NAME, IMPORT_NAME, TABLE_NAME };
  g_autoptr (RpZip) zip = rp_zip_open (path, error);
  g_autoptr (GString) piece = g_string_new (MAGIC);

  if (zip == NULL || !check_manifest (zip, error))
    return NULL;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const RpZipEntry *entry = rp_zip_find (zip, names[i]);
      g_autoptr (GBytes) part =
        entry != NULL ? rp_zip_read (zip, entry, RP_REPLAY_MAX_SIZE, error) : g_bytes_new (NULL, 0);

      if (part == NULL)
        return NULL;

      rp_byte_writer_varint (piece, g_bytes_get_size (part));
      rp_byte_writer_bytes (piece, part);
    }

  return g_string_free_to_bytes (g_steal_pointer (&piece));
}

gboolean
rp_share_detect (GBytes *bytes)
{
  return rp_bytes_start_with (bytes, MAGIC);
}

static GBytes *
take_part (RpByteReader *reader)
{
  gsize size = rp_byte_reader_varint (reader);
  const guint8 *data = rp_byte_reader_take (reader, size);

  return g_bytes_new (data, data != NULL ? size : 0);
}

/* Only an edited run is taken, since such a run counts in nobody's statistics. */
static RpRun *
decode_run (GBytes *replay, GBytes *import, GError **error)
{
  g_autoptr (GBytes) payload = rp_replay_unpack (replay, NULL, error);
  g_autoptr (RpRun) run = payload != NULL ? rp_payload_decode (payload, error) : NULL;
  g_autofree char *edit_line = run != NULL ? rp_run_dup_edit_line (run) : NULL;

  if (run == NULL)
    return NULL;

  return (edit_line != NULL
          && (g_bytes_get_size (import) == 0
              || unpack_import (rp_byte_reader_for_bytes (import), run)))
             || refuse_damaged (error)
           ? g_steal_pointer (&run)
           : NULL;
}

RpRun *
rp_share_decode (GBytes *bytes, GError **error)
{
  RpByteReader reader = rp_byte_reader_for_bytes (bytes);
  G_GNUC_UNUSED const guint8 *magic = rp_byte_reader_take (&reader, strlen (MAGIC));
  g_autoptr (GBytes) replay = take_part (&reader);
  g_autoptr (GBytes) import = take_part (&reader);
  g_autoptr (GBytes) table = take_part (&reader);
  g_autoptr (RpRun) run = decode_run (replay, import, error);
  g_autoptr (RpChart) chart = NULL;

  if (run == NULL || g_bytes_get_size (table) == 0)
    return g_steal_pointer (&run);
  if ((chart = rp_chart_from_foreign_table (table, error)) == NULL)
    return NULL;

  run->floor_table = rp_chart_to_table (chart);
  return g_steal_pointer (&run);
}
