#include "render/scene/rp-rich-text.h"

#include <pango/pango.h>

#include "model/chart/rp-properties.h"

/* A size tag counts in pixels, of which an em has as many as one of the game's units. */
#define PIXELS_PER_EM 100
#define LARGEST_PERCENTAGE 1000

static const char *const families[RP_N_FONTS] = {
  "Sans",          "Arial,Sans",  "Comic Sans MS,Sans",    "Courier New,Monospace",
  "Georgia,Serif", "Impact,Sans", "Times New Roman,Serif",
};

/* NULL if the value makes no sense. */
static char *
describe_colour (const char *value)
{
  gsize length = strlen (value);
  gsize alpha_digits = value[0] != '#' ? 0 : length == 9 ? 2 : length == 5 ? 1 : 0;
  g_autofree char *opaque = g_strndup (value, length - alpha_digits);
  guint64 alpha = 0xff;
  PangoColor colour;

  if (!pango_color_parse (&colour, opaque)
      || (alpha_digits > 0
          && !g_ascii_string_to_unsigned (value + length - alpha_digits, 16, 0, 0xff, &alpha,
                                          NULL)))
    return NULL;

  /* To Pango, an alpha of 0 means that there is none. */
  return g_strdup_printf ("color='#%04x%04x%04x' alpha='%u'", colour.red, colour.green, colour.blue,
                          MAX ((guint) alpha * (alpha_digits == 1 ? 0x1111 : 0x101), 1));
}

static char *
describe (const char *name, const char *value)
{
  double size = g_ascii_strtod (value, NULL) * 100 / PIXELS_PER_EM;

  if (g_str_equal (name, "b"))
    return g_strdup ("weight='bold'");
  if (g_str_equal (name, "i"))
    return g_strdup ("style='italic'");
  if (g_str_equal (name, "size"))
    return g_strdup_printf ("size='%d%%'", size > 1 ? (int) MIN (size, LARGEST_PERCENTAGE) : 1);

  return describe_colour (value);
}

typedef struct
{
  GString *markup;
  GHashTable *open; /* a tag's name to a GPtrArray of the attributes that it has set */
} Conversion;

/* Each run of text gets all its attributes, as tags may overlap or stay open. */
static void
add_run (Conversion *self, const char *text, gssize length)
{
  static const char *const names[] = { "b", "i", "size", "color" };
  g_autofree char *escaped = g_markup_escape_text (text, length);

  if (*escaped == '\0')
    return;

  g_string_append (self->markup, "<span");
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      GPtrArray *stack = g_hash_table_lookup (self->open, names[i]);

      if (stack != NULL && stack->len > 0 && stack->pdata[stack->len - 1] != NULL)
        g_string_append_printf (self->markup, " %s", (char *) stack->pdata[stack->len - 1]);
    }
  g_string_append_printf (self->markup, ">%s</span>", escaped);
}

static void
take_tag (Conversion *self, const GMatchInfo *match)
{
  g_autofree char *slash = g_match_info_fetch (match, 1);
  g_autofree char *spelled = g_match_info_fetch (match, 2);
  g_autofree char *value = g_match_info_fetch (match, 3);
  g_autofree char *name = g_ascii_strdown (spelled, -1);
  GPtrArray *stack = g_hash_table_lookup (self->open, name);

  if (stack == NULL)
    g_hash_table_insert (self->open, g_strdup (name),
                         stack = g_ptr_array_new_with_free_func (g_free));

  if (*slash == '\0')
    g_ptr_array_add (stack, describe (name, value));
  else if (stack->len > 0)
    g_ptr_array_remove_index (stack, stack->len - 1);
}

char *
rp_rich_text_to_markup (const char *text, guint font)
{
  g_autoptr (GRegex) tag =
    g_regex_new ("<(/?)(b|i|size|color)(?:=\"?|(?=>))([^<>\"]*)\"?>", G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GHashTable) open =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GMatchInfo) match = NULL;
  Conversion self = { g_string_new (NULL), open };
  int done = 0;

  g_string_printf (self.markup, "<span font_family='%s'>", families[font]);
  for (g_regex_match (tag, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      int start, end;

      g_match_info_fetch_pos (match, 0, &start, &end);
      add_run (&self, text + done, start - done);
      take_tag (&self, match);
      done = end;
    }

  add_run (&self, text + done, -1);
  g_string_append (self.markup, "</span>");
  return g_string_free (self.markup, FALSE);
}
