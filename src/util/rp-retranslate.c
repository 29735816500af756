#include "util/rp-retranslate.h"

#include <glib/gi18n.h>

#include "util/rp-byte-reader.h"
#include "util/rp-file.h"

#define MO_MAGIC "\xde\x12\x04\x95"
#define MAX_CATALOGUE_SIZE ((gsize) 16 * 1024 * 1024)
#define MAX_ARGUMENTS 9
/* A format needs so many letters of its own, and more if any text may come first. Otherwise
 * "%s of %s" would match other programs' words. */
#define MIN_LETTERS 4
#define MIN_LETTERS_AFTER_TEXT 9
/* Matching takes more than linear time, and a file can put any amount of text into a message. */
#define MAX_LINE_SIZE 2000
#define MAX_DEPTH 12
#define MAX_STEPS 1000000
/* The C library words the errors of system calls. */
#define SYSTEM_DOMAIN "libc"

/* One way in which a message reads. */
typedef struct
{
  const char *format; /* in some language */
  const char *domain;
  const char *key;    /* the English format, after its context if it has one */
  const char *plural; /* or NULL */
  gsize weight;       /* the number of its own bytes; 0 if it only joins two messages */
  const char *anchor; /* a stretch of them, to rule most texts out quickly */
} Wording;

typedef struct
{
  guint argument; /* from 0 */
  gboolean is_text;
  const char *end;
} Directive;

typedef struct
{
  const char *start[MAX_ARGUMENTS];
  const char *end[MAX_ARGUMENTS];
} Arguments;

G_LOCK_DEFINE_STATIC (wordings);
static const char *catalogue_folder;
static GPtrArray *catalogues; /* of GBytes, which the wordings point into */
static GHashTable *plain;     /* wordings without arguments, by format */
static GArray *formats;       /* the others, the weightiest first */
static GHashTable *results;   /* by stored message */
static guint steps_left;

/* Reads a printf directive at `at`. `count` is the number of those before it. */
static gboolean
read_directive (const char *at, guint *count, Directive *directive)
{
  gboolean is_numbered;

  if (at[0] != '%' || at[1] == '%' || at[1] == '\0')
    return FALSE;

  is_numbered = at[1] >= '1' && at[1] <= '9' && at[2] == '$';
  directive->argument = is_numbered ? (guint) (at[1] - '1') : MIN (*count, MAX_ARGUMENTS - 1);
  ++*count;
  at += 1 + strspn (at + 1, "0123456789$.+-'#hlz");
  directive->is_text = *at == 's' || *at == 'c';
  directive->end = at + (*at != '\0');
  return TRUE;
}

/* Steps over one byte of a format's own text. */
static const char *
skip_literal (const char *at)
{
  return at + (at[0] == '%' && at[1] == '%' ? 2 : 1);
}

static const char *
skip_context (const char *key)
{
  const char *end = strchr (key, '\004');

  return end != NULL ? end + 1 : key;
}

static gsize
count_own_bytes (const char *format, gboolean only_letters)
{
  Directive directive;
  gsize n_bytes = 0;
  guint count = 0;

  while (*format != '\0')
    if (read_directive (format, &count, &directive))
      format = directive.end;
    else
      {
        n_bytes += !only_letters || g_ascii_isalpha (*format);
        format = skip_literal (format);
      }

  return n_bytes;
}

static char *
dup_anchor (const char *format)
{
  Directive directive;
  guint count = 0;

  while (read_directive (format, &count, &directive))
    format = directive.end;

  return g_strndup (format, strcspn (format, "%"));
}

/* A single word could as well be a file's name, so only phrases count. */
static void
add_wording (Wording wording)
{
  const char *english = skip_context (wording.key);
  gboolean is_joint = g_str_equal (english, "%s: %s");

  if (strchr (english, ' ') == NULL || *wording.format == '\0')
    return;

  if (strchr (english, '%') == NULL)
    g_hash_table_replace (plain, (gpointer) wording.format, g_memdup2 (&wording, sizeof wording));
  else if (!g_str_equal (wording.domain, SYSTEM_DOMAIN)
           && (is_joint
               || count_own_bytes (english, TRUE)
                    >= (g_str_has_prefix (english, "%s") ? MIN_LETTERS_AFTER_TEXT : MIN_LETTERS)))
    {
      wording.weight = is_joint ? 0 : count_own_bytes (wording.format, FALSE);
      wording.anchor = dup_anchor (wording.format);
      g_array_append_val (formats, wording);
    }
}

/* An entry of a catalogue's table: one string, or a NUL between each of its plural forms. */
static const char *
read_entry (RpByteReader *table, GBytes *catalogue, const char **end)
{
  guint32 length = rp_byte_reader_i32 (table), offset = rp_byte_reader_i32 (table);
  const char *text = g_bytes_get_region (catalogue, 1, offset, (gsize) length + 1);

  if (table->overrun || text == NULL || text[length] != '\0')
    return NULL;

  *end = text + length;
  return text;
}

static void
add_catalogue (const char *folder, const char *language, const char *domain, gboolean add_english)
{
  g_autofree char *name = g_strconcat (domain, ".mo", NULL);
  g_autofree char *path = g_build_filename (folder, language, "LC_MESSAGES", name, NULL);
  g_autoptr (GBytes) catalogue = rp_file_read (path, MAX_CATALOGUE_SIZE, NULL);
  RpByteReader header, keys, translations;
  const char *key, *key_end, *text, *end;
  guint32 count;

  if (!rp_bytes_start_with (catalogue, MO_MAGIC))
    return;

  g_ptr_array_add (catalogues, g_bytes_ref (catalogue));
  header = keys = translations = rp_byte_reader_for_bytes (catalogue);
  rp_byte_reader_take (&header, 8);
  count = rp_byte_reader_i32 (&header);
  rp_byte_reader_take (&keys, (guint32) rp_byte_reader_i32 (&header));
  rp_byte_reader_take (&translations, (guint32) rp_byte_reader_i32 (&header));

  while (count-- > 0 && (key = read_entry (&keys, catalogue, &key_end)) != NULL
         && (text = read_entry (&translations, catalogue, &end)) != NULL)
    {
      const char *plural = key + strlen (key) < key_end ? key + strlen (key) + 1 : NULL;

      for (; text < end; text += strlen (text) + 1)
        add_wording ((Wording){ text, domain, key, .plural = plural });
      if (add_english)
        add_wording ((Wording){ skip_context (key), domain, key, .plural = plural });
      if (add_english && plural != NULL)
        add_wording ((Wording){ plural, domain, key, .plural = plural });
    }
}

static int
compare_weights (gconstpointer a, gconstpointer b)
{
  return (int) ((const Wording *) b)->weight - (int) ((const Wording *) a)->weight;
}

static void
load_wordings (void)
{
  g_auto (GStrv) languages = rp_folder_list (catalogue_folder, NULL, NULL);
  const char *system_folder = bindtextdomain (SYSTEM_DOMAIN, NULL);
  const char *domain = g_intern_string (textdomain (NULL));
  gboolean has_english = FALSE;

  catalogues = g_ptr_array_new ();
  plain = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  formats = g_array_new (FALSE, FALSE, sizeof (Wording));
  results = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; languages != NULL && languages[i] != NULL; i++)
    {
      g_autofree char *language = g_path_get_basename (languages[i]);
      guint n_before = catalogues->len;

      add_catalogue (catalogue_folder, language, domain, !has_english);
      if (catalogues->len > n_before && system_folder != NULL)
        add_catalogue (system_folder, language, SYSTEM_DOMAIN, !has_english);
      has_english = catalogues->len > 0;
    }

  g_array_sort (formats, compare_weights);
}

/* Whether printing `format` can give `text`. A number is taken whole, and a text as short as can
 * be. */
static gboolean
match (const char *format, guint count, const char *text, Arguments *arguments)
{
  Directive directive;
  const char *end;

  for (; !read_directive (format, &count, &directive); format = skip_literal (format), text++)
    if (*format != *text || *text == '\0')
      return *format == *text;

  arguments->start[directive.argument] = text;
  for (end = text + !directive.is_text; steps_left > 0; end++, steps_left--)
    {
      if (!directive.is_text && (end[-1] == '\0' || strchr ("0123456789.,+-e", end[-1]) == NULL))
        return FALSE;

      arguments->end[directive.argument] = end;
      if (match (directive.end, count, end, arguments))
        return TRUE;
      if (*end == '\0')
        break;
    }

  return FALSE;
}

static void append_message (GString *out, const char *text, guint depth);

/* What a message puts in quotes is the user's own text. */
static gboolean
is_quoted (const char *english, guint argument)
{
  Directive directive;
  guint count = 0;

  while (*english != '\0')
    if (!read_directive (english, &count, &directive))
      english = skip_literal (english);
    else if (directive.argument != argument)
      english = directive.end;
    else
      return g_str_has_prefix (directive.end, "”");

  return FALSE;
}

/* A language may leave the number out of its form for one. */
static gulong
find_quantity (const Wording *wording, const Arguments *arguments)
{
  Directive directive;
  guint count = 0;

  for (const char *at = wording->plural; *at != '\0'; at = skip_literal (at))
    if (read_directive (at, &count, &directive) && !directive.is_text
        && arguments->start[directive.argument] != NULL)
      return (gulong) g_ascii_strtoull (arguments->start[directive.argument], NULL, 10);

  return 1;
}

static void
append_wording (GString *out, const Wording *wording, const Arguments *arguments, guint depth)
{
  const char *format = skip_context (wording->plural != NULL
                                       ? dngettext (wording->domain, wording->key, wording->plural,
                                                    find_quantity (wording, arguments))
                                       : dgettext (wording->domain, wording->key));
  Directive directive;
  guint count = 0;

  while (*format != '\0')
    if (read_directive (format, &count, &directive))
      {
        const char *start = arguments->start[directive.argument];
        g_autofree char *value = start != NULL
                                   ? g_strndup (start, arguments->end[directive.argument] - start)
                                   : g_strdup ("1");

        if (directive.is_text && !is_quoted (wording->key, directive.argument))
          append_message (out, value, depth + 1);
        else
          g_string_append (out, value);
        format = directive.end;
      }
    else
      {
        g_string_append_c (out, *format);
        format = skip_literal (format);
      }
}

/* A format that begins with a text must not take in the file's name or the cause before it. */
static gboolean
has_fit_start (const Wording *wording, const Arguments *arguments)
{
  g_autofree char *first = NULL;
  Directive directive;

  if (!read_directive (wording->format, &(guint){ 0 }, &directive))
    return TRUE;

  first = g_strndup (arguments->start[directive.argument],
                     arguments->end[directive.argument] - arguments->start[directive.argument]);
  return wording->weight == 0 ? g_hash_table_contains (plain, first)
                              : strstr (first, ": ") == NULL && strstr (first, "：") == NULL;
}

static const Wording *
find_wording (const char *text, Arguments *arguments)
{
  const Wording *wording = g_hash_table_lookup (plain, text);

  for (guint i = 0; wording == NULL && i < formats->len; i++)
    {
      const Wording *candidate = &g_array_index (formats, Wording, i);

      if (candidate->format[0] == '%' ? strstr (text, candidate->anchor) == NULL
                                      : candidate->format[0] != text[0])
        continue;

      *arguments = (Arguments){ 0 };
      if (match (candidate->format, 0, text, arguments) && has_fit_start (candidate, arguments))
        wording = candidate;
    }

  return wording;
}

/* Messages are also strung together: as a prefix and the rest, as sentences, or as a list. Returns
 * what follows the first, or NULL. */
static const char *
append_first_of_several (GString *out, const char *text, guint depth)
{
  static const struct
  {
    const char *ending; /* of the first */
    const char *between;
  } seams[] = { { ": ", "" }, { "：", "" }, { ".", " " }, { "。", " " }, { "", ", " } };

  for (const char *at = text; *at != '\0'; at++)
    for (guint i = 0; i < G_N_ELEMENTS (seams); i++)
      {
        const char *end =
          g_str_has_prefix (at, seams[i].ending) ? at + strlen (seams[i].ending) : NULL;
        g_autofree char *first = end != NULL && g_str_has_prefix (end, seams[i].between)
                                   ? g_strndup (text, end - text)
                                   : NULL;
        Arguments arguments = { 0 };
        const Wording *wording = first != NULL ? find_wording (first, &arguments) : NULL;

        if (wording != NULL)
          {
            append_wording (out, wording, &arguments, depth);
            g_string_append (out, seams[i].between);
            return end + strlen (seams[i].between);
          }
      }

  return NULL;
}

static void
append_message (GString *out, const char *text, guint depth)
{
  Arguments arguments = { 0 };
  const char *colon = strstr (text, ": "), *rest;
  const Wording *wording;

  if (depth > MAX_DEPTH || strlen (text) > MAX_LINE_SIZE)
    {
      g_string_append (out, text);
      return;
    }

  if ((wording = find_wording (text, &arguments)) != NULL)
    append_wording (out, wording, &arguments, depth);
  else if ((rest = append_first_of_several (out, text, depth)) != NULL)
    append_message (out, rest, depth + 1);
  else if (colon != NULL) /* after a file's name */
    append_message (g_string_append_len (out, text, colon + 2 - text), colon + 2, depth + 1);
  else
    g_string_append (out, text);
}

void
rp_retranslate_init (const char *folder)
{
  catalogue_folder = g_intern_string (folder);
}

static const char *
get_line (const char *stored)
{
  char *line = g_hash_table_lookup (results, stored);

  if (line == NULL)
    {
      GString *out = g_string_new (NULL);

      steps_left = MAX_STEPS;
      append_message (out, stored, 0);
      line = g_string_free (out, FALSE);
      g_hash_table_insert (results, g_strdup (stored), line);
    }

  return line;
}

char *
rp_retranslate (const char *stored)
{
  g_auto (GStrv) lines = NULL;
  GString *out;

  if (stored == NULL || *stored == '\0' || catalogue_folder == NULL)
    return g_strdup (stored);

  lines = g_strsplit (stored, "\n", -1);
  out = g_string_new (NULL);

  G_LOCK (wordings);
  if (results == NULL)
    load_wordings ();
  for (guint i = 0; lines[i] != NULL; i++)
    g_string_append_printf (out, "%s%s", i > 0 ? "\n" : "", get_line (lines[i]));
  G_UNLOCK (wordings);

  return g_string_free (out, FALSE);
}
