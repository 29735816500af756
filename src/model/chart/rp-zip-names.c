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
word_set_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
add_words (GHashTable *words, const char *text, gsize size)
{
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
}

static void
add_words_of_chart (GHashTable *words, RpZip *zip, const RpZipEntry *entry)
{
  g_autoptr (GBytes) text =
    rp_chart_has_extension (entry->name) ? rp_zip_read (zip, entry, RP_CHART_MAX_SIZE, NULL) : NULL;

  if (text != NULL)
    add_words (words, g_bytes_get_data (text, NULL), g_bytes_get_size (text));
}

static guint
count_known_words (const GArray *entries, const char *encoding, GHashTable *known)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GHashTable) words = word_set_new ();
  GHashTableIter iter;
  gpointer word;
  guint count = 0;

  for (guint i = 0; i < entries->len; i++)
    {
      g_autofree char *name =
        rp_zip_name_decode (&g_array_index (entries, RpZipEntry, i), encoding);

      g_string_append_printf (names, "%s/", name != NULL ? name : "");
    }

  add_words (words, names->str, names->len);
  g_hash_table_iter_init (&iter, words);
  while (g_hash_table_iter_next (&iter, &word, NULL))
    count += g_hash_table_contains (known, word);

  return count;
}

const char *
rp_zip_names_choose_encoding (RpZip *zip)
{
  const GArray *entries = rp_zip_get_entries (zip);
  g_autoptr (GHashTable) known = word_set_new ();
  gboolean is_stated = TRUE;
  guint best = 0, most = 0;

  for (guint i = 0; i < entries->len; i++)
    is_stated &= g_array_index (entries, RpZipEntry, i).is_utf8;
  for (guint i = 0; !is_stated && i < entries->len; i++)
    add_words_of_chart (known, zip, &g_array_index (entries, RpZipEntry, i));

  for (guint i = 0; g_hash_table_size (known) > 0 && i < G_N_ELEMENTS (encodings); i++)
    {
      guint count = count_known_words (entries, encodings[i], known);

      if (count > most)
        {
          most = count;
          best = i;
        }
    }

  return encodings[best];
}
