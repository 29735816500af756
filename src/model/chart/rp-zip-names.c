#include "model/chart/rp-zip-names.h"

#include "model/chart/rp-chart-files.h"
#include "model/chart/rp-chart.h"
#include "util/rp-text.h"

/* A stretch of characters beyond ASCII, which a chart may write as escapes. */
#define WORD_PATTERN "(?:[\\x80-\\xff]++|\\\\u[[:xdigit:]]{4}){1,255}+"

static const char *const encodings[] = { "UTF-8", "CP949", "CP936", "CP932", "CP950" };

/* macOS packs a second file beside each one, with the same extension. */
static gboolean
is_litter (const char *name)
{
  g_autofree char *last_part = g_path_get_basename (name);

  return g_str_has_prefix (name, "__MACOSX/") || g_str_has_prefix (last_part, "._");
}

/* A backslash is looked for only now, as its byte can be half of a character. */
char *
rp_zip_name_decode (const RpZipEntry *entry, const char *encoding)
{
  g_autofree char *text = entry->is_utf8
                            ? g_strdup (entry->name)
                            : g_convert (entry->name, -1, "UTF-8", encoding, NULL, NULL, NULL);
  g_autofree char *name = NULL;

  if (text == NULL || !g_utf8_validate (text, -1, NULL))
    {
      g_free (text);
      text = g_uri_escape_string (entry->name, "/\\ ()", FALSE);
    }

  name = rp_chart_tidy_file_name (text);
  return name != NULL && !is_litter (name) ? g_steal_pointer (&name) : NULL;
}

static GHashTable *
list_words (const char *text, gsize size)
{
  GHashTable *words = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GRegex) pattern = g_regex_new (WORD_PATTERN, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  g_regex_match_full (pattern, size > 0 ? text : "", (gssize) size, 0, 0, &match, NULL);
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *word = NULL;
      int start, end;

      g_match_info_fetch_pos (match, 0, &start, &end);
      word = rp_span_dup_string ((RpSpan){ text + start, end - start });
      g_hash_table_add (words, rp_text_fold_case (word));
    }

  return words;
}

/* Of the names whose encoding is not stated. */
static GHashTable *
list_words_of_names (const GArray *entries, const char *encoding)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < entries->len; i++)
    {
      const RpZipEntry *entry = &g_array_index (entries, RpZipEntry, i);
      g_autofree char *name = entry->is_utf8 ? NULL : rp_zip_name_decode (entry, encoding);

      if (name != NULL)
        g_string_append_printf (names, "%s/", name);
    }

  return list_words (names->str, names->len);
}

static guint
count_shared (GHashTable *words, GHashTable *others)
{
  GHashTableIter iter;
  gpointer word;
  guint count = 0;

  g_hash_table_iter_init (&iter, words);
  while (g_hash_table_iter_next (&iter, &word, NULL))
    count += g_hash_table_contains (others, word);

  return count;
}

/* `readings` has the names' words in each encoding. NULL if the entry has none of them. */
static const char *
ask_chart (RpZip *zip, const RpZipEntry *entry, const GPtrArray *readings)
{
  g_autoptr (GBytes) text = rp_zip_read (zip, entry, RP_CHART_MAX_SIZE, NULL);
  g_autoptr (GHashTable) words =
    text != NULL ? list_words (g_bytes_get_data (text, NULL), g_bytes_get_size (text)) : NULL;
  const char *best = NULL;

  for (guint i = 0, most = 0; words != NULL && i < readings->len; i++)
    {
      guint count = count_shared (words, readings->pdata[i]);

      best = count > most ? encodings[i] : best;
      most = MAX (most, count);
    }

  return best;
}

/* The first chart that can tell decides, since a pack of levels is opened once for each. */
const char *
rp_zip_names_choose_encoding (RpZip *zip)
{
  const GArray *entries = rp_zip_get_entries (zip);
  g_autoptr (GPtrArray) readings =
    g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);
  const char *chosen = NULL;
  gboolean is_stated = TRUE;

  for (guint i = 0; i < entries->len; i++)
    is_stated &= g_array_index (entries, RpZipEntry, i).is_utf8;
  if (is_stated)
    return encodings[0];

  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++)
    g_ptr_array_add (readings, list_words_of_names (entries, encodings[i]));
  for (guint i = 0; chosen == NULL && i < entries->len; i++)
    if (rp_chart_has_extension (g_array_index (entries, RpZipEntry, i).name))
      chosen = ask_chart (zip, &g_array_index (entries, RpZipEntry, i), readings);

  return chosen != NULL ? chosen : encodings[0];
}
