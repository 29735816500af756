#include "render/overlay/rp-layout.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>

#include "model/replay/rp-keys.h"
#include "rp-layout-resources.h"
#include "util/rp-error.h"
#include "util/rp-file.h"
#include "util/rp-text.h"

#define VERSION_MEMBER "reprise-layout"
#define VERSION 1
#define MAX_FILE_SIZE ((gsize) 64 * 1024)

#define refuse(error, ...) rp_fail (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, __VA_ARGS__)
#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

static const char *const shipped_names[] = { "studio", "neon", "arcade", "paper", "minimal" };

static const char *const part_names[RP_N_PARTS + 1] = {
  "keys", "kps", "meter", "judgements", "combo", "accuracy", "progress", "bpm", "title",
};
static const char *const shape_names[RP_N_SHAPES] = { "wide", "tall" };
static const char *const ink_names[RP_N_INKS + 1] = { "accent", "text", "panel" };
static const char *const bars_names[RP_N_BARS + 1] = { "rising", "falling", "none" };
static const char *const anchor_names[] = {
  "top-left", "top",         "top-right", "left",         "centre",
  "right",    "bottom-left", "bottom",    "bottom-right", NULL,
};

const char *
rp_part_get_label (RpPart part)
{
  static const char *const labels[RP_N_PARTS] = {
    N_ ("Key Viewer"),       N_ ("Keys a Second"), N_ ("Error Meter"),
    N_ ("Judgement Counts"), N_ ("Combo"),         N_ ("X-Accuracy"),
    N_ ("Progress"),         N_ ("Tile BPM"),      N_ ("Title"),
  };

  return _ (labels[part]);
}

/* A value in the file, with the way to it for messages, such as "wide.keys.size". */
typedef struct
{
  json_object *value; /* NULL if it is absent; each reader then leaves its result as it is */
  char path[64];
} Member;

static Member
get_member (Member parent, const char *key)
{
  Member member = { json_object_object_get (parent.value, key), "" };

  g_snprintf (member.path, sizeof member.path, "%s%s%s", parent.path,
              *parent.path != '\0' ? "." : "", key);
  return member;
}

static gboolean
check_object (Member member, const char *const *keys, GError **error)
{
  if (member.value == NULL)
    return TRUE;
  if (!json_object_is_type (member.value, json_type_object))
    return refuse (error, _ ("“%s” should be an object, in { and }"), member.path);

  json_object_object_foreach (member.value, key, value)
  {
    if (!g_strv_contains (keys, key))
      {
        g_autofree char *known = g_strjoinv (", ", (char **) keys);
        g_autofree char *path = rp_text_printable (get_member (member, key).path);

        return refuse (error, _ ("“%s” is unknown. The names allowed there are: %s"), path, known);
      }
    if (value == NULL)
      return refuse (error, _ ("“%s” has no value"), get_member (member, key).path);
  }

  return TRUE;
}

static const char *
get_text (json_object *value)
{
  return json_object_is_type (value, json_type_string) ? json_object_get_string (value) : NULL;
}

static gboolean
read_number (Member member, double min, double max, double *result, GError **error)
{
  double number = json_object_is_type (member.value, json_type_int)
                      || json_object_is_type (member.value, json_type_double)
                    ? json_object_get_double (member.value)
                    : NAN;

  if (member.value == NULL)
    return TRUE;
  if (!(number >= min && number <= max))
    return refuse (error, _ ("“%s” should be a number from %g to %g"), member.path, min, max);

  *result = number;
  return TRUE;
}

static gboolean
read_length (Member member, int min, int max, int *result, GError **error)
{
  double number = *result;
  gboolean is_read = read_number (member, min, max, &number, error);

  *result = (int) lround (number);
  return is_read;
}

static gboolean
read_boolean (Member member, gboolean *result, GError **error)
{
  if (member.value == NULL)
    return TRUE;

  *result = json_object_get_boolean (member.value);
  return json_object_is_type (member.value, json_type_boolean)
         || refuse (error, _ ("“%s” should be true or false"), member.path);
}

static gboolean
read_choice (Member member, const char *const *names, int *result, GError **error)
{
  g_autofree char *known = NULL;

  if (member.value == NULL)
    return TRUE;

  for (*result = 0; names[*result] != NULL; ++*result)
    if (g_strcmp0 (get_text (member.value), names[*result]) == 0)
      return TRUE;

  known = g_strjoinv (", ", (char **) names);
  return refuse (error, _ ("“%s” should be one of: %s"), member.path, known);
}

static gboolean
copy_text (const char *text, char *result)
{
  g_autofree char *line = text != NULL ? g_strstrip (rp_text_printable (text)) : NULL;

  if (line == NULL || g_utf8_strlen (line, -1) > RP_LAYOUT_MAX_TEXT)
    return FALSE;

  g_strlcpy (result, line, RP_LAYOUT_MAX_TEXT * 4 + 1);
  return TRUE;
}

static gboolean
read_text (Member member, char *result, GError **error)
{
  return member.value == NULL || copy_text (get_text (member.value), result)
         || refuse (error, _ ("“%s” should be a text of up to %d characters"), member.path,
                    RP_LAYOUT_MAX_TEXT);
}

static gboolean
read_colour (Member member, guint32 *result, GError **error)
{
  const char *text = get_text (member.value);

  if (member.value == NULL)
    return TRUE;
  if (text == NULL
      || !g_regex_match_simple ("^#([[:xdigit:]]{2}){3,4}$", text,
                                G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0))
    return refuse (error,
                   _ ("“%s” should be a colour like #8ab8ff, or like #12121ccc with opacity"),
                   member.path);

  *result = (guint32) g_ascii_strtoull (text + 1, NULL, 16);
  if (strlen (text) == strlen ("#rrggbb"))
    *result = *result << 8 | 0xff;
  return TRUE;
}

static gboolean
read_inks (Member member, guint32 *colours, GError **error)
{
  gboolean is_read = check_object (member, ink_names, error);

  for (RpInk ink = 0; is_read && ink < RP_N_INKS; ink++)
    is_read = read_colour (get_member (member, ink_names[ink]), &colours[ink], error);
  return is_read;
}

static gboolean
read_colours (RpLayout *self, Member root, GError **error)
{
  Member parts = get_member (root, "part-colours");
  gboolean is_read = read_inks (get_member (root, "colours"), self->colours, error)
                     && check_object (parts, part_names, error);

  for (RpPart part = 0; is_read && part < RP_N_PARTS; part++)
    {
      memcpy (self->part_colours[part], self->colours, sizeof self->colours);
      is_read = read_inks (get_member (parts, part_names[part]), self->part_colours[part], error);
    }

  return is_read;
}

static gboolean
add_foot_key (guint16 *codes, gsize index, const char *name, GError **error)
{
  g_autofree char *shown = rp_text_printable (name);

  if (index >= RP_LAYOUT_MAX_FOOT_KEYS)
    return refuse (error, _ ("A layout has at most %d foot keys"), RP_LAYOUT_MAX_FOOT_KEYS);

  codes[index] = (guint16) rp_key_parse (name);
  return codes[index] != 0 || refuse (error, _ ("The foot key “%s” is no key’s name"), shown);
}

static gboolean
read_foot_keys (Member member, guint16 *codes, GError **error)
{
  gboolean is_list = json_object_is_type (member.value, json_type_array);

  for (gsize i = 0; is_list && i < json_object_array_length (member.value); i++)
    {
      const char *name = get_text (json_object_array_get_idx (member.value, i));

      is_list = name != NULL;
      if (is_list && !add_foot_key (codes, i, name, error))
        return FALSE;
    }

  return member.value == NULL || is_list
         || refuse (error, _ ("“%s” should be a list of texts, in [ and ]"), member.path);
}

static gboolean
read_keys (RpLayout *self, Member keys, GError **error)
{
  int bars = self->bars;
  gboolean is_read = check_object (keys, NAMES ("bars", "counts", "totals", "feet"), error)
                     && read_choice (get_member (keys, "bars"), bars_names, &bars, error)
                     && read_boolean (get_member (keys, "counts"), &self->has_key_counts, error)
                     && read_boolean (get_member (keys, "totals"), &self->has_key_totals, error)
                     && read_foot_keys (get_member (keys, "feet"), self->foot_keys, error);

  self->bars = bars;
  return is_read;
}

static gboolean
read_placement (Member member, RpPlacement *placement, GError **error)
{
  const int reach = RP_LAYOUT_LONG_SIDE;
  int anchor = 4;

  *placement = (RpPlacement){ .is_shown = member.value != NULL, .size = 1, .stretch = 1 };
  if (!check_object (member, NAMES ("anchor", "x", "y", "size", "stretch", "shown"), error)
      || !read_choice (get_member (member, "anchor"), anchor_names, &anchor, error))
    return FALSE;

  placement->column = anchor % 3;
  placement->row = anchor / 3;
  return read_length (get_member (member, "x"), -reach, reach, &placement->x, error)
         && read_length (get_member (member, "y"), -reach, reach, &placement->y, error)
         && read_number (get_member (member, "size"), RP_LAYOUT_MIN_SIZE, RP_LAYOUT_MAX_SIZE,
                         &placement->size, error)
         && read_number (get_member (member, "stretch"), RP_LAYOUT_MIN_STRETCH,
                         RP_LAYOUT_MAX_STRETCH, &placement->stretch, error)
         && read_boolean (get_member (member, "shown"), &placement->is_shown, error);
}

/* A shape that the file leaves out is laid out as the other one. */
static gboolean
read_shapes (RpLayout *self, Member root, GError **error)
{
  for (RpShape shape = 0; shape < RP_N_SHAPES; shape++)
    {
      Member parts = get_member (root, shape_names[shape]);

      if (parts.value == NULL)
        parts = get_member (root, shape_names[!shape]);
      if (parts.value == NULL)
        return refuse (error, _ ("The layout places no parts: it has neither “wide” nor “tall”"));
      if (!check_object (parts, part_names, error))
        return FALSE;

      for (RpPart part = 0; part < RP_N_PARTS; part++)
        if (!read_placement (get_member (parts, part_names[part]), &self->placements[shape][part],
                             error))
          return FALSE;
    }

  return TRUE;
}

static gboolean
check_version (json_object *object, GError **error)
{
  json_object *version = json_object_is_type (object, json_type_object)
                           ? json_object_object_get (object, VERSION_MEMBER)
                           : NULL;

  if (!json_object_is_type (version, json_type_int) || json_object_get_int (version) < 1)
    return refuse (error, _ ("This is no layout: it lacks %s"),
                   "\"" VERSION_MEMBER "\": " G_STRINGIFY (VERSION));

  return json_object_get_int (version) <= VERSION
         || refuse (error, _ ("The layout has version %d, which needs a newer Reprise"),
                    json_object_get_int (version));
}

gboolean
rp_layout_from_json (RpLayout *self, json_object *object, GError **error)
{
  const Member root = { object, "" };
  RpLayout read = { .corners = 14,
                    .colours = { 0x8ab8ffff, 0xffffffff, 0x12121cd9 },
                    .has_key_counts = TRUE,
                    .has_key_totals = TRUE };

  if (!check_version (object, error)
      || !check_object (root,
                        NAMES (VERSION_MEMBER, "name", "font", "corners", "border", "colours",
                               "part-colours", "keys", "wide", "tall"),
                        error)
      || !read_text (get_member (root, "name"), read.name, error)
      || !read_text (get_member (root, "font"), read.font, error)
      || !read_length (get_member (root, "corners"), 0, RP_LAYOUT_MAX_CORNERS, &read.corners, error)
      || !read_length (get_member (root, "border"), 0, RP_LAYOUT_MAX_BORDER, &read.border, error)
      || !read_colours (&read, root, error) || !read_keys (&read, get_member (root, "keys"), error)
      || !read_shapes (&read, root, error))
    return FALSE;

  if (*read.name == '\0')
    copy_text (_ ("Untitled"), read.name);
  *self = read;
  return TRUE;
}

gboolean
rp_layout_load (RpLayout *self, const char *path, GError **error)
{
  g_autoptr (json_object) object = rp_json_load (path, MAX_FILE_SIZE, error);

  return (object != NULL && rp_layout_from_json (self, object, error))
         || rp_file_prefix_error (error, path);
}

gboolean
rp_layout_set_name (RpLayout *self, const char *name, GError **error)
{
  RpLayout changed = *rp_layout_or_default (self);

  if (!copy_text (name, changed.name) || *changed.name == '\0')
    return refuse (error, _ ("A layout needs a name of up to %d characters"), RP_LAYOUT_MAX_TEXT);

  *self = changed;
  return TRUE;
}

gboolean
rp_layout_set_font (RpLayout *self, const char *font, GError **error)
{
  *self = *rp_layout_or_default (self);
  return copy_text (font, self->font)
         || refuse (error, _ ("A font’s name can have up to %d characters"), RP_LAYOUT_MAX_TEXT);
}

gboolean
rp_layout_set_foot_keys (RpLayout *self, const char *text, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  /* A comma that follows no name is the key of that name. */
  g_auto (GStrv) names = g_regex_split_simple ("(?<=\\S),\\s*", g_strstrip (valid), 0, 0);
  guint16 codes[G_N_ELEMENTS (self->foot_keys)] = { 0 };

  for (gsize i = 0, n_codes = 0; names[i] != NULL; i++)
    if (*names[i] != '\0' && !add_foot_key (codes, n_codes++, names[i], error))
      return FALSE;

  *self = *rp_layout_or_default (self);
  memcpy (self->foot_keys, codes, sizeof codes);
  return TRUE;
}

static GStrv
name_foot_keys (const RpLayout *self, char *(*dup_name) (guint code))
{
  GStrv names = g_new0 (char *, G_N_ELEMENTS (self->foot_keys));

  for (guint i = 0; self->foot_keys[i] != 0; i++)
    names[i] = dup_name (self->foot_keys[i]);
  return names;
}

char *
rp_layout_dup_foot_keys (const RpLayout *self)
{
  g_auto (GStrv) names = name_foot_keys (self, rp_key_dup_name);

  return g_strjoinv (", ", names);
}

static json_object *
add_object (json_object *parent, const char *key)
{
  json_object *object = json_object_new_object ();

  json_object_object_add (parent, key, object);
  return object;
}

/* Leaves out those that are as in `usual`, which may be NULL. */
static void
write_inks (json_object *object, const guint32 *colours, const guint32 *usual)
{
  for (RpInk ink = 0; ink < RP_N_INKS; ink++)
    if (usual == NULL || colours[ink] != usual[ink])
      {
        g_autofree char *text = (colours[ink] & 0xff) == 0xff
                                  ? g_strdup_printf ("#%06x", colours[ink] >> 8)
                                  : g_strdup_printf ("#%08x", colours[ink]);

        rp_json_set_string (object, ink_names[ink], text);
      }
}

static void
write_keys (json_object *object, const RpLayout *self)
{
  g_auto (GStrv) feet = name_foot_keys (self, rp_key_dup_english_name);

  rp_json_set_string (object, "bars", bars_names[self->bars]);
  rp_json_set_boolean (object, "counts", self->has_key_counts);
  rp_json_set_boolean (object, "totals", self->has_key_totals);
  if (*feet != NULL)
    rp_json_set_strv (object, "feet", feet);
}

static void
write_placement (json_object *object, const RpPlacement *placement)
{
  rp_json_set_string (object, "anchor", anchor_names[placement->row * 3 + placement->column]);
  rp_json_set_int (object, "x", placement->x);
  rp_json_set_int (object, "y", placement->y);
  rp_json_set_number (object, "size", placement->size);
  if (placement->stretch != 1)
    rp_json_set_number (object, "stretch", placement->stretch);
  if (!placement->is_shown)
    rp_json_set_boolean (object, "shown", FALSE);
}

json_object *
rp_layout_to_json (const RpLayout *self)
{
  json_object *root = json_object_new_object (), *parts;

  self = rp_layout_or_default (self);
  rp_json_set_int (root, VERSION_MEMBER, VERSION);
  rp_json_set_string (root, "name", self->name);
  rp_json_set_string (root, "font", self->font);
  rp_json_set_int (root, "corners", self->corners);
  rp_json_set_int (root, "border", self->border);
  write_inks (add_object (root, "colours"), self->colours, NULL);

  parts = add_object (root, "part-colours");
  for (RpPart part = 0; part < RP_N_PARTS; part++)
    if (memcmp (self->part_colours[part], self->colours, sizeof self->colours) != 0)
      write_inks (add_object (parts, part_names[part]), self->part_colours[part], self->colours);

  write_keys (add_object (root, "keys"), self);
  for (RpShape shape = 0; shape < RP_N_SHAPES; shape++)
    {
      parts = add_object (root, shape_names[shape]);
      for (RpPart part = 0; part < RP_N_PARTS; part++)
        write_placement (add_object (parts, part_names[part]), &self->placements[shape][part]);
    }

  return root;
}

static gboolean
is_placed_alike (const RpPlacement *a, const RpPlacement *b)
{
  return a->is_shown == b->is_shown && a->column == b->column && a->row == b->row && a->x == b->x
         && a->y == b->y && a->size == b->size && a->stretch == b->stretch;
}

gboolean
rp_layout_equal (const RpLayout *self, const RpLayout *other)
{
  const RpLayout *a = rp_layout_or_default (self), *b = rp_layout_or_default (other);

  for (RpShape shape = 0; shape < RP_N_SHAPES; shape++)
    for (RpPart part = 0; part < RP_N_PARTS; part++)
      if (!is_placed_alike (&a->placements[shape][part], &b->placements[shape][part]))
        return FALSE;

  return g_str_equal (a->name, b->name) && g_str_equal (a->font, b->font)
         && a->corners == b->corners && a->border == b->border && a->bars == b->bars
         && a->has_key_counts == b->has_key_counts && a->has_key_totals == b->has_key_totals
         && memcmp (a->colours, b->colours, sizeof a->colours) == 0
         && memcmp (a->part_colours, b->part_colours, sizeof a->part_colours) == 0
         && memcmp (a->foot_keys, b->foot_keys, sizeof a->foot_keys) == 0;
}

static gpointer
read_shipped (gpointer unused)
{
  static RpLayout layouts[G_N_ELEMENTS (shipped_names)];

  for (guint i = 0; i < G_N_ELEMENTS (layouts); i++)
    {
      g_autofree char *path =
        g_strconcat ("/io/github/reprise/Reprise/layouts/", shipped_names[i], ".json", NULL);
      g_autoptr (GBytes) text = g_resource_lookup_data (rp_layout_get_resource (), path, 0, NULL);
      g_autoptr (json_object) object = json_tokener_parse (g_bytes_get_data (text, NULL));
      g_autoptr (GError) error = NULL;

      if (!rp_layout_from_json (&layouts[i], object, &error))
        g_error ("%s: %s", path, error->message);
    }

  return layouts;
}

const RpLayout *
rp_layout_list_shipped (guint *n_layouts)
{
  static GOnce once = G_ONCE_INIT;

  *n_layouts = G_N_ELEMENTS (shipped_names);
  return g_once (&once, read_shipped, NULL);
}

const RpLayout *
rp_layout_find_shipped (const char *name)
{
  guint n_layouts;
  const RpLayout *layouts = rp_layout_list_shipped (&n_layouts);

  for (guint i = 0; i < n_layouts; i++)
    if (g_ascii_strcasecmp (layouts[i].name, name) == 0)
      return &layouts[i];

  return NULL;
}

const RpLayout *
rp_layout_or_default (const RpLayout *self)
{
  guint n_layouts;

  return *self->name != '\0' ? self : rp_layout_list_shipped (&n_layouts);
}
