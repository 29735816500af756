#include "model/formats/rp-share-file.h"

#include <glib/gi18n.h>

#include "model/formats/rp-replay-file.h"
#include "util/rp-byte-reader.h"
#include "util/rp-byte-writer.h"
#include "util/rp-error.h"
#include "util/rp-json.h"

#define VERSION 1
#define MANIFEST_NAME "reprise-share.json"
#define RUN_NAME "run.psprp"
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

GBytes *
rp_share_pack (const RpRun *run, const RpChart *chart, const RpZipItem *level, guint n_level_items,
               GError **error)
{
  static const char text[] = "{ \"version\": " G_STRINGIFY (VERSION) " }\n";
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (RpZipItem));
  g_autoptr (GBytes) manifest = g_bytes_new_static (text, strlen (text));
  g_autoptr (GBytes) replay = rp_replay_encode (run, RP_PACKAGING_PSPRP, error);
  g_autoptr (GBytes) table = chart != NULL ? make_table (chart) : NULL;
  const RpZipItem own[] = { { MANIFEST_NAME, manifest, FALSE },
                            { RUN_NAME, replay, FALSE },
                            { TABLE_NAME, table, TRUE } };

  if (replay == NULL)
    return NULL;

  g_array_append_vals (items, own, G_N_ELEMENTS (own) - (table == NULL));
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

GBytes *
rp_share_read (const char *path, GError **error)
{
  g_autoptr (RpZip) zip = rp_zip_open (path, error);
  const RpZipEntry *table_entry = zip != NULL ? rp_zip_find (zip, TABLE_NAME) : NULL;
  g_autoptr (GBytes) replay = NULL;
  g_autoptr (GBytes) table = NULL;
  GString *piece;

  if (zip == NULL || !check_manifest (zip, error)
      || (replay = rp_zip_read (zip, rp_zip_find (zip, RUN_NAME), RP_REPLAY_MAX_SIZE, error))
           == NULL
      || (table_entry != NULL
          && (table = rp_zip_read (zip, table_entry, RP_REPLAY_MAX_SIZE, error)) == NULL))
    return NULL;

  piece = g_string_new (MAGIC);
  rp_byte_writer_varint (piece, g_bytes_get_size (replay));
  rp_byte_writer_bytes (piece, replay);
  rp_byte_writer_bytes (piece, table);
  return g_string_free_to_bytes (piece);
}

gboolean
rp_share_detect (GBytes *bytes)
{
  return rp_bytes_start_with (bytes, MAGIC);
}

/* Only an edited run is taken, since such a run counts in nobody's statistics. */
static RpRun *
decode_run (const guint8 *data, gsize size, GError **error)
{
  g_autoptr (GBytes) replay = g_bytes_new (data, data != NULL ? size : 0);
  g_autoptr (RpRun) run = NULL;
  g_autofree char *edit_line = NULL;

  if (!rp_share_detect (replay) && (run = rp_replay_decode (replay, NULL, error)) == NULL)
    return NULL;

  edit_line = run != NULL ? rp_run_dup_edit_line (run) : NULL;
  return edit_line != NULL || refuse_damaged (error) ? g_steal_pointer (&run) : NULL;
}

RpRun *
rp_share_decode (GBytes *bytes, GError **error)
{
  RpByteReader reader = rp_byte_reader_for_bytes (bytes);
  g_autoptr (RpRun) run = NULL;
  g_autoptr (GBytes) table = NULL;
  g_autoptr (RpChart) chart = NULL;
  gsize size;

  rp_byte_reader_take (&reader, strlen (MAGIC));
  size = rp_byte_reader_varint (&reader);
  run = decode_run (rp_byte_reader_take (&reader, size), size, error);
  if (run == NULL || reader.remaining == 0)
    return g_steal_pointer (&run);

  table = g_bytes_new_static (reader.data, reader.remaining);
  chart = rp_chart_from_foreign_table (table, error);
  if (chart == NULL)
    return NULL;

  run->floor_table = rp_chart_to_table (chart);
  return g_steal_pointer (&run);
}
