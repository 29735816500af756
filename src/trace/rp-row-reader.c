#include "trace/rp-row-reader.h"

#include <glib/gi18n.h>

#include "util/rp-digest.h"
#include "util/rp-file.h"

#define CHUNK_SIZE 65536
/* msgpack-c reads 32 levels. */
#define MAX_DEPTH 30
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct _RpRowReader
{
  char *path;
  GInputStream *input;
  RpFileStatus status;
  struct sha256_ctx digest;
  gint64 size;
  json_tokener *tokener;
  GString *text; /* of the line */
  gint64 line;
  gsize n_read; /* of the chunk */
  gsize n_used;
  char chunk[CHUNK_SIZE];
};

RpRowReader *
rp_row_reader_new (const char *path, GError **error)
{
  g_autoptr (RpRowReader) self = g_new0 (RpRowReader, 1);

  self->path = g_canonicalize_filename (path, NULL);
  self->text = g_string_new (NULL);
  self->tokener = json_tokener_new_ex (MAX_DEPTH);
  json_tokener_set_flags (self->tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
  sha256_init (&self->digest);

  if (rp_file_query (path, &self->status, error) || rp_file_prefix_error (error, path))
    self->input = rp_file_open_stream (path, error);

  return self->input != NULL ? g_steal_pointer (&self) : NULL;
}

void
rp_row_reader_free (RpRowReader *self)
{
  g_clear_object (&self->input);
  json_tokener_free (self->tokener);
  g_string_free (self->text, TRUE);
  g_free (self->path);
  g_free (self);
}

/* With its line feed; empty at the end. GIO's own would take a line of any length. */
static gboolean
read_line (RpRowReader *self, GError **error)
{
  const char *end = NULL;

  g_string_truncate (self->text, 0);
  self->line++;

  while (end == NULL && self->text->len <= RP_TRACE_MAX_PIECE_SIZE)
    {
      const char *start;

      if (self->n_used == self->n_read)
        {
          gssize count =
            g_input_stream_read (self->input, self->chunk, sizeof self->chunk, NULL, error);

          if (count <= 0)
            return count == 0 || rp_file_prefix_error (error, self->path);

          sha256_update (&self->digest, count, (const guint8 *) self->chunk);
          self->size += count;
          self->n_read = count;
          self->n_used = 0;
        }

      start = self->chunk + self->n_used;
      end = memchr (start, '\n', self->n_read - self->n_used);
      self->n_used = end != NULL ? (gsize) (end + 1 - self->chunk) : self->n_read;
      g_string_append_len (self->text, start, self->chunk + self->n_used - start);
    }

  return self->text->len <= RP_TRACE_MAX_PIECE_SIZE
         || rp_trace_fail (error, _ ("The line is longer than the limit of 256 MiB"));
}

/* In its strict mode, json-c 0.18 takes every byte above 127 for a control character. So those
 * characters are written as escapes, unless they are an error as they stand. */
static void
escape_non_ascii (GString *text)
{
  g_autofree gunichar2 *units = NULL;
  gboolean is_escaped = FALSE;

  if (g_str_is_ascii (text->str) || !g_utf8_validate_len (text->str, text->len, NULL))
    return;

  units = g_utf8_to_utf16 (text->str, -1, NULL, NULL, NULL);
  g_string_truncate (text, 0);
  for (const gunichar2 *unit = units; *unit != 0; unit++)
    {
      if (*unit < 0x80 || is_escaped)
        g_string_append_c (text, *unit < 0x80 ? (char) *unit : '?');
      else
        g_string_append_printf (text, "\\u%04x", *unit);
      is_escaped = !is_escaped && *unit == '\\';
    }
}

gboolean
rp_row_reader_next (RpRowReader *self, RpZone *zone, RpValue *row, gboolean *has_row,
                    GError **error)
{
  g_autoptr (json_object) json = NULL;
  enum json_tokener_error failure;

  do
    {
      if (!read_line (self, error))
        return FALSE;

      *has_row = self->text->len > 0;
      if (self->line == 1 && g_str_has_prefix (self->text->str, BYTE_ORDER_MARK))
        g_string_erase (self->text, 0, strlen (BYTE_ORDER_MARK));
    }
  while (*has_row && strspn (self->text->str, " \t\r\n") == self->text->len);

  if (!*has_row)
    return TRUE;

  escape_non_ascii (self->text);
  json_tokener_reset (self->tokener);
  json = json_tokener_parse_ex (self->tokener, self->text->str, (int) self->text->len + 1);
  failure = json_tokener_get_error (self->tokener);
  if (failure == json_tokener_success
      && json_tokener_get_parse_end (self->tokener) < self->text->len)
    failure = json_tokener_error_parse_unexpected;
  if (failure == json_tokener_success && !rp_value_from_json (row, json, zone))
    failure = json_tokener_error_parse_number;

  return failure == json_tokener_success
         || rp_trace_fail (error, _ ("It is not valid JSON: %s"),
                           json_tokener_error_desc (failure));
}

gint64
rp_row_reader_get_line (RpRowReader *self)
{
  return self->line;
}

RpValue
rp_row_reader_describe_file (RpRowReader *self, RpZone *zone)
{
  return rp_value_new_map (
    zone, "path", rp_value_take_text (zone, g_filename_display_basename (self->path)), "sha256",
    rp_value_take_text (zone, rp_digest_finish (&self->digest)), "size",
    rp_value_new_int (self->size), "mtime_ns", rp_value_new_int (self->status.modified_ns), NULL);
}
