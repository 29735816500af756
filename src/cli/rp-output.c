#include "cli/rp-output.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "util/rp-text.h"

#define ERASE_LINE "\r\033[K"
#define BAR_WIDTH 30

#define COLUMN_GAP 2

struct _RpTable
{
  const char *alignments;
  GPtrArray *cells;
};

G_GNUC_PRINTF (2, 0)
static void
print_line (FILE *stream, const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  g_autofree char *printable = rp_text_printable (text);

  fprintf (stream, "%s\n", printable);
}

void
rp_print_line (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  print_line (stdout, format, arguments);
  va_end (arguments);
}

void
rp_print_message (const char *format, ...)
{
  va_list arguments;

  fflush (stdout);
  va_start (arguments, format);
  print_line (stderr, format, arguments);
  va_end (arguments);
}

void
rp_print_note (const char *note)
{
  if (note != NULL)
    rp_print_message (_ ("Note: %s"), note);
}

void
rp_print_notes (GStrv notes)
{
  for (; *notes != NULL; notes++)
    rp_print_note (*notes);
}

gboolean
rp_can_print_progress (void)
{
  return g_log_writer_supports_color (fileno (stderr));
}

void
rp_print_progress (double fraction, const char *label)
{
  g_autofree char *bar = g_strnfill ((gsize) (BAR_WIDTH * fraction), '#');

  if (rp_can_print_progress ())
    fprintf (stderr, ERASE_LINE "[%-*s] %s", BAR_WIDTH, bar, label);
}

void
rp_print_status (const char *label)
{
  if (rp_can_print_progress ())
    fprintf (stderr, ERASE_LINE "%s", label);
}

void
rp_erase_progress (void)
{
  rp_print_status ("");
}

void
rp_print_json (json_object *value)
{
  puts (rp_json_format (value));
}

void
rp_print_result (gboolean json, json_object *value, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (json)
    rp_print_json (value);
  else
    print_line (stdout, format, arguments);
  va_end (arguments);
}

void
rp_print_json_count (const char *key, guint count)
{
  g_autoptr (json_object) object = json_object_new_object ();

  rp_json_set_int (object, key, count);
  rp_print_json (object);
}

void
rp_print_json_item (guint index, json_object *item)
{
  printf ("%s\n  %s", index == 0 ? "[" : ",",
          json_object_to_json_string_ext (item, JSON_C_TO_STRING_SPACED
                                                  | JSON_C_TO_STRING_NOSLASHESCAPE));
  json_object_put (item);
}

void
rp_print_json_end (guint n_items)
{
  puts (n_items == 0 ? "[]" : "\n]");
}

RpTable *
rp_table_new (const char *alignments)
{
  RpTable *self = g_new0 (RpTable, 1);

  self->alignments = alignments;
  self->cells = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
rp_table_free (RpTable *self)
{
  g_ptr_array_unref (self->cells);
  g_free (self);
}

void
rp_table_add (RpTable *self, const char *cell)
{
  g_ptr_array_add (self->cells, rp_text_printable (cell));
}

void
rp_table_take (RpTable *self, char *cell)
{
  rp_table_add (self, cell);
  g_free (cell);
}

void
rp_table_take_field (RpTable *self, const char *label, char *value)
{
  rp_table_add (self, label);
  rp_table_take (self, value);
}

static int
measure (const char *text)
{
  int width = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      if (g_ascii_isprint (*text))
        width++;
      else if (!g_unichar_iszerowidth (g_utf8_get_char (text)))
        width += 1 + g_unichar_iswide (g_utf8_get_char (text));
    }

  return width;
}

static void
append_spaces (GString *line, int count)
{
  while (count-- > 0)
    g_string_append_c (line, ' ');
}

void
rp_table_print (const RpTable *self)
{
  gsize n_columns = strlen (self->alignments);
  g_autofree int *widths = g_new0 (int, n_columns);
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint i = 0; i < self->cells->len; i++)
    {
      int width = measure (self->cells->pdata[i]);

      widths[i % n_columns] = MAX (widths[i % n_columns], width);
    }

  for (guint i = 0; i < self->cells->len; i++)
    {
      const char *cell = self->cells->pdata[i];
      int padding = widths[i % n_columns] - measure (cell);
      int before = self->alignments[i % n_columns] == 'r' ? padding : 0;

      append_spaces (line, before);
      g_string_append (line, cell);
      append_spaces (line, padding - before + COLUMN_GAP);
      if ((i + 1) % n_columns == 0)
        {
          puts (g_strchomp (line->str));
          g_string_truncate (line, 0);
        }
    }
}

void
rp_print_table_result (gboolean json, json_object *value, const RpTable *table)
{
  if (json)
    rp_print_json (value);
  else
    rp_table_print (table);
}

void
rp_print_lines (const char *text, void (*print) (const char *format, ...))
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    print ("%s", lines[i]);
}
