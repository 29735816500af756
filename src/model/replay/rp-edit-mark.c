#include "model/replay/rp-edit-mark.h"

#include "model/replay/rp-payload.h"
#include "util/rp-byte-writer.h"
#include "util/rp-digest.h"
#include "util/rp-json.h"
#include "util/rp-text.h"

#define MAGIC "RpEdited"
#define MAGIC_SIZE 8
#define TRAILER_SIZE (sizeof (guint32) + MAGIC_SIZE)
#define MARKER_VERSION 1
#define LINE_START RP_EDIT_LINE_PREFIX "Edited with Reprise: "
#define DIGEST_LENGTH 16

gsize
rp_run_get_marker_size (const RpRun *self)
{
  gsize tail_size = 0;
  const guint8 *tail = self->tail != NULL ? g_bytes_get_data (self->tail, &tail_size) : NULL;
  guint32 size;

  if (tail_size < MAGIC_SIZE + TRAILER_SIZE
      || memcmp (tail + tail_size - MAGIC_SIZE, MAGIC, MAGIC_SIZE) != 0)
    return 0;

  memcpy (&size, tail + tail_size - TRAILER_SIZE, sizeof size);
  return size >= MAGIC_SIZE + TRAILER_SIZE && size <= tail_size
             && memcmp (tail + tail_size - size, MAGIC, MAGIC_SIZE) == 0
           ? size
           : 0;
}

static json_object *
read_marker (const RpRun *self)
{
  gsize size = rp_run_get_marker_size (self);
  g_autofree char *text = size > 0
                            ? g_strndup ((const char *) g_bytes_get_data (self->tail, NULL)
                                           + g_bytes_get_size (self->tail) - size + MAGIC_SIZE,
                                         size - MAGIC_SIZE - TRAILER_SIZE)
                            : NULL;

  return text != NULL ? json_tokener_parse (text) : NULL;
}

gboolean
rp_run_is_edited (const RpRun *self)
{
  g_autofree char *line = rp_run_dup_edit_line (self);

  return line != NULL || rp_run_get_marker_size (self) > 0;
}

GStrv
rp_run_dup_edits (const RpRun *self)
{
  g_autoptr (json_object) marker = read_marker (self);
  json_object *operations = json_object_object_get (marker, "operations");
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *line = rp_run_dup_edit_line (self);

  if (json_object_is_type (operations, json_type_array))
    for (gsize i = 0; i < json_object_array_length (operations); i++)
      {
        const char *stored = json_object_get_string (json_object_array_get_idx (operations, i));
        g_autofree char *operation = rp_text_printable (stored != NULL ? stored : "");

        g_strv_builder_add (builder, operation);
      }
  else if (line != NULL)
    {
      char *list =
        line + strlen (g_str_has_prefix (line, LINE_START) ? LINE_START : RP_EDIT_LINE_PREFIX);

      list[strcspn (list, "#")] = '\0';
      return g_strsplit (g_strchomp (list), ", ", -1);
    }

  return g_strv_builder_end (builder);
}

char *
rp_run_dup_source_id (const RpRun *self)
{
  g_autoptr (json_object) marker = read_marker (self);
  const char *id = rp_json_get_text (marker, "source");

  return strlen (id) == 64 && strspn (id, "0123456789abcdef") == 64 ? g_strdup (id) : NULL;
}

void
rp_run_unmark (RpRun *self)
{
  g_auto (GStrv) lines = g_strsplit (self->meta.loaded_mods, "\n", -1);
  g_autoptr (GPtrArray) others = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  gsize size = rp_run_get_marker_size (self);

  for (guint i = 0; lines[i] != NULL; i++)
    if (!g_str_has_prefix (lines[i], RP_EDIT_LINE_PREFIX))
      g_ptr_array_add (others, lines[i]);

  g_free (self->meta.loaded_mods);
  self->meta.loaded_mods =
    others->len > 0 ? g_strjoinv ("\n", (GStrv) others->pdata) : g_strdup ("");

  if (size > 0)
    {
      g_autoptr (GBytes) tail = g_steal_pointer (&self->tail);

      self->tail = g_bytes_new_from_bytes (tail, 0, g_bytes_get_size (tail) - size);
    }
}

/* The line goes into the run's id, so its digest covers all that an edit can change. */
static void
add_line (RpRun *self, const char *const *operations)
{
  g_autoptr (GBytes) payload = rp_payload_encode (self);
  g_autofree char *digest = rp_digest_bytes_hex (payload);
  g_autofree char *list = g_strjoinv (", ", (GStrv) operations);
  g_autofree char *mods = g_steal_pointer (&self->meta.loaded_mods);

  self->meta.loaded_mods = g_strdup_printf ("%s%s" LINE_START "%s #%.*s", mods,
                                            *mods != '\0' ? "\n" : "", list, DIGEST_LENGTH, digest);
}

void
rp_run_mark (RpRun *self, const char *const *operations, const char *source_id)
{
  g_autoptr (json_object) marker = json_object_new_object ();
  GString *tail = g_string_new (NULL);
  const char *text;

  add_line (self, operations);

  rp_json_set_int (marker, "version", MARKER_VERSION);
  json_object_object_add (marker, "operations", rp_json_strv (operations));
  rp_json_set_string (marker, "source", source_id);
  text = json_object_to_json_string_ext (marker, JSON_C_TO_STRING_PLAIN);

  rp_byte_writer_bytes (tail, self->tail);
  g_string_append_printf (tail, MAGIC "%s", text);
  rp_byte_writer_i32 (tail, (gint32) (MAGIC_SIZE + strlen (text) + TRAILER_SIZE));
  g_string_append (tail, MAGIC);

  g_clear_pointer (&self->tail, g_bytes_unref);
  self->tail = g_string_free_to_bytes (tail);
}
