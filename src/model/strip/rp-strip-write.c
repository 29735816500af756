#include "model/strip/rp-strip-private.h"

#include <glib/gi18n.h>

#include "model/chart/rp-zipped-level.h"
#include "model/strip/rp-strict-json.h"
#include "model/strip/rp-strip-files.h"
#include "util/rp-error.h"
#include "util/rp-replace.h"

typedef struct
{
  const RpStrip *strip;
  const RpStripOptions *options;
  RpDialect reader;
  GString *out;
  RpStripFiles *files;
} Writer;

static void
copy_value (Writer *self, RpSpan value)
{
  self->reader.position = value.start;
  rp_strict_json_copy (self->out, &self->reader);
}

static void
add_key (Writer *self, RpSpan key, const char *separator)
{
  g_string_append (self->out, separator);
  rp_strict_json_copy_text (self->out, key);
  g_string_append (self->out, ": ");
}

/* NULL unless the member names a file, and needs another name for it. */
static const char *
find_moved_name (Writer *self, const RpMember *member)
{
  static const char *const keys[] = { "songFilename",    "bgImage",     "bgVideo",
                                      "previewImage",    "previewIcon", "artistPermission",
                                      "decorationImage", "trackTexture" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (rp_span_equal (member->key, keys[i]))
      {
        g_autofree char *name = rp_span_dup_string (member->value);

        return rp_strip_files_rename (self->files, name);
      }

  return NULL;
}

static void
copy_member_value (Writer *self, const RpMember *member)
{
  const char *moved = find_moved_name (self, member);

  if (moved != NULL)
    rp_strict_json_add_string (self->out, moved);
  else
    copy_value (self, member->value);
}

static GArray *
read_members (Writer *self, RpSpan object)
{
  self->reader.position = object.start;
  rp_dialect_read_object (&self->reader);
  return g_array_copy (self->reader.members);
}

static void
write_event (Writer *self, const RpStripItem *item)
{
  g_autoptr (GArray) members = read_members (self, item->text);

  if (item->text.start[0] != '{')
    {
      copy_value (self, item->text);
      return;
    }

  g_string_append (self->out, "{ ");
  for (guint i = 0; i < members->len; i++)
    {
      const RpMember *member = &g_array_index (members, RpMember, i);

      add_key (self, member->key, i > 0 ? ", " : "");
      if (item->is_translucent && (self->options->switches & RP_STRIP_BIT (TRACK_OPACITY))
          && rp_span_equal (member->key, "opacity"))
        g_string_append (self->out, "100");
      else
        copy_member_value (self, member);
    }
  g_string_append (self->out, " }");
}

static void
write_events (Writer *self, gboolean actions)
{
  const char *separator = "\n\t\t";

  g_string_append_c (self->out, '[');
  for (guint i = 0; i < self->strip->items->len; i++)
    {
      const RpStripItem *item = &g_array_index (self->strip->items, RpStripItem, i);

      if (item->is_action != actions || rp_strip_item_is_removed (item, self->options->switches))
        continue;

      g_string_append (self->out, separator);
      write_event (self, item);
      separator = ",\n\t\t";
    }
  g_string_append (self->out, "\n\t]");
}

/* Old builds know a toggle only as a word. */
static void
write_reset (Writer *self, guint index, RpSpan old)
{
  const char *value = rp_strip_resets[index].value;

  if (*value == '\0')
    g_string_append_printf (self->out, "%d", self->options->zoom);
  else if (rp_span_is_string (old) && (*value == 't' || *value == 'f'))
    g_string_append (self->out, *value == 't' ? "\"Enabled\"" : "\"Disabled\"");
  else
    g_string_append (self->out, value);
}

static gboolean
is_reset (const Writer *self, guint index)
{
  return (self->options->switches & 1U << rp_strip_resets[index].by) != 0;
}

static void
write_settings (Writer *self, RpSpan settings)
{
  g_autoptr (GArray) members = read_members (self, settings);
  gboolean is_present[RP_N_STRIP_RESETS] = { 0 };
  const char *separator = "\n\t\t";

  g_string_append_c (self->out, '{');
  for (guint i = 0; i < members->len; i++, separator = ",\n\t\t")
    {
      const RpMember *member = &g_array_index (members, RpMember, i);
      guint reset = 0;

      while (
        reset < RP_N_STRIP_RESETS
        && !(is_reset (self, reset) && rp_span_equal (member->key, rp_strip_resets[reset].key)))
        reset++;

      add_key (self, member->key, separator);
      if (reset == RP_N_STRIP_RESETS)
        copy_member_value (self, member);
      else
        {
          write_reset (self, reset, member->value);
          is_present[reset] = TRUE;
        }
    }

  for (guint i = 0; i < RP_N_STRIP_RESETS; i++)
    if (is_reset (self, i) && rp_strip_resets[i].is_needed && !is_present[i])
      {
        g_string_append_printf (self->out, "%s\"%s\": ", separator, rp_strip_resets[i].key);
        write_reset (self, i, (RpSpan){ 0 });
        separator = ",\n\t\t";
      }
  g_string_append (self->out, "\n\t}");
}

static void
write_root (Writer *self)
{
  g_string_append_c (self->out, '{');
  for (guint i = 0; i < self->strip->root->len; i++)
    {
      const RpMember *member = &g_array_index (self->strip->root, RpMember, i);

      add_key (self, member->key, i > 0 ? ",\n\t" : "\n\t");
      if (member->value.start[0] == '{' && rp_span_equal (member->key, "settings"))
        write_settings (self, member->value);
      else if (member->value.start[0] == '['
               && (member->value.start == self->strip->actions.start
                   || member->value.start == self->strip->decorations.start))
        write_events (self, member->value.start == self->strip->actions.start);
      else
        copy_value (self, member->value);
    }
  g_string_append (self->out, "\n}\n");
}

static GBytes *
write_chart (const RpStrip *strip, const RpStripOptions *options, RpStripFiles *files,
             GError **error)
{
  Writer self = { .strip = strip, .options = options, .out = g_string_new (NULL), .files = files };
  g_autoptr (RpChart) result = NULL;
  g_autoptr (GBytes) text = NULL;

  rp_dialect_init (&self.reader, strip->text);
  write_root (&self);
  rp_dialect_clear (&self.reader);
  text = g_string_free_to_bytes (self.out);

  result = rp_chart_parse (text, NULL);
  if (result != NULL && g_str_equal (result->id, strip->chart->id)
      && result->clock_lead == strip->chart->clock_lead)
    return g_steal_pointer (&text);

  return rp_fail_null (
    error, RP_CHART_ERROR, RP_CHART_ERROR_INVALID,
    _ ("The stripped chart would not have the same floors, so it was not saved"));
}

static gboolean
replace_source (const RpStrip *self, const RpStripOptions *options, GError **error)
{
  g_autofree char *path = rp_file_resolve (self->path);
  g_autoptr (RpStripFiles) files = rp_strip_files_new (path, path);
  g_autoptr (GBytes) text = write_chart (self, options, files, error);
  g_auto (RpDraft) draft = { 0 };

  return text != NULL && rp_draft_open (&draft, path, error) && rp_draft_write (&draft, text, error)
         && rp_strip_files_copy (files, error) && rp_file_replace (path, self->text, &draft, error);
}

static gboolean
save_copy (const RpStrip *self, const RpStripOptions *options, const char *path, gboolean overwrite,
           GError **error)
{
  g_autoptr (RpStripFiles) files = NULL;
  g_autoptr (GBytes) text = NULL;

  if (!rp_file_check_free (path, overwrite, error) || !rp_file_make_parent (path, error))
    return FALSE;

  files = rp_strip_files_new (self->path, path);
  text = write_chart (self, options, files, error);
  return text != NULL && rp_strip_files_copy (files, error)
         && rp_file_publish (path, text, overwrite, error);
}

gboolean
rp_strip_save (const RpStrip *self, const RpStripOptions *options, const char *path,
               gboolean overwrite, gboolean overwrite_source, GError **error)
{
  g_autofree char *zip_path = rp_zipped_level_dup_zip_path (path);

  if (zip_path != NULL)
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_READ_ONLY,
                    _ ("A chart cannot be saved into a zip. Choose another place."));
  if (!rp_file_is_same (path, self->path) && !g_str_equal (path, self->path))
    return save_copy (self, options, path, overwrite, error);
  if (overwrite_source)
    return replace_source (self, options, error);

  return rp_fail (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                  _ ("That is the source chart. Overwriting it has a switch of its own."));
}
