#include "render/scene/rp-scenery.h"

#include <glib/gi18n.h>

#include "model/chart/rp-chart-files.h"
#include "util/rp-text.h"

#define NOT_LOOKED_FOR (RP_NO_PICTURE - 1)
#define MAX_NAMED_FILES 3
#define MAX_SHOWN_CHARACTERS 60

typedef struct
{
  RpScenery *scenery;
  RpChartFiles *files;
  gboolean has_backdrop;
  GHashTable *picture_of_path; /* plus 1 */
} Building;

/* The folders in a name can give away who wrote the chart. */
static char *
shorten_name (const char *name)
{
  g_autofree char *path = g_strdelimit (g_utf8_make_valid (name, -1), "\\", '/');
  g_autofree char *base = g_path_get_basename (path);

  if (g_utf8_strlen (base, -1) <= MAX_SHOWN_CHARACTERS)
    return g_steal_pointer (&base);

  *g_utf8_offset_to_pointer (base, MAX_SHOWN_CHARACTERS) = '\0';
  return g_strconcat (base, "…", NULL);
}

static char *
find_file (Building *self, guint file)
{
  char *name = self->scenery->effects->files->pdata[file];
  char *path = file > 0 ? rp_chart_files_find (self->files, name) : NULL;

  if (path == NULL && file > 0)
    g_ptr_array_add (self->scenery->missing, shorten_name (name));
  return path;
}

static guint
find_picture (Building *self, guint file)
{
  RpScenery *scenery = self->scenery;
  g_autofree char *path = NULL;
  guint *picture = &scenery->picture_of_file[file];

  if (*picture != NOT_LOOKED_FOR)
    return *picture;

  path = find_file (self, file);
  if (path == NULL)
    return *picture = RP_NO_PICTURE;

  *picture = GPOINTER_TO_UINT (g_hash_table_lookup (self->picture_of_path, path)) - 1;
  if (*picture == RP_NO_PICTURE)
    {
      *picture = scenery->pictures->len;
      g_hash_table_insert (self->picture_of_path, path, GUINT_TO_POINTER (*picture + 1));
      g_ptr_array_add (scenery->pictures, g_steal_pointer (&path));
    }

  return *picture;
}

static void
add_background (Building *self, const RpEffect *effect)
{
  RpScenery *scenery = self->scenery;
  guint before = (guint) rp_scenery_get (scenery, RP_PROPERTY_BACKGROUND_PICTURE, effect->time);
  gboolean is_whole = self->has_backdrop;

  for (guint i = 0; self->has_backdrop && i < effect->changes.count; i++)
    {
      const RpChange *change = rp_effects_get_change (scenery->effects, effect, i);

      if (change->property == RP_PROPERTY_VIDEO)
        scenery->video = find_file (self, (guint) change->value);
      if (change->property == RP_PROPERTY_BACKGROUND_PICTURE && change->value != 0)
        is_whole = find_picture (self, (guint) change->value) != RP_NO_PICTURE
                   || find_picture (self, before) == RP_NO_PICTURE;
    }

  /* With a picture that is missing, the one before stays. */
  for (guint i = 0; i < effect->changes.count; i++)
    {
      RpChange change = *rp_effects_get_change (scenery->effects, effect, i);

      change.manner = RP_CHANGE_SET;
      if (is_whole || change.property == RP_PROPERTY_BACKGROUND_COLOUR)
        rp_tweens_add (scenery->level, effect->time, effect, change);
    }
}

static void
follow_scroll (RpScenery *self, double time)
{
  const RpScroll *last = &g_array_index (self->scrolls, RpScroll, self->scrolls->len - 1);
  RpScroll scroll = { time, { 0, 0 }, rp_scenery_get_pair (self, RP_PROPERTY_SCREEN_SCROLL, time) };

  if (scroll.speed.x == last->speed.x && scroll.speed.y == last->speed.y)
    return;

  if (self->scrolls->len > 1 && (scroll.speed.x != 0 || scroll.speed.y != 0))
    scroll.shift = (RpVector){ last->shift.x + last->speed.x * (time - last->time),
                               last->shift.y + last->speed.y * (time - last->time) };
  g_array_append_val (self->scrolls, scroll);
}

static void
add_changes (RpScenery *self, const RpEffect *effect)
{
  for (guint i = 0; i < effect->changes.count; i++)
    {
      RpChange change = *rp_effects_get_change (self->effects, effect, i);

      rp_tweens_add (self->level, effect->type == RP_EFFECT_FLOOR ? effect->floor : effect->time,
                     effect, change);
      if (change.property >= RP_PROPERTY_TITLE && change.property <= RP_PROPERTY_PERFECT
          && change.value != 0 && self->plain_words[(guint) change.value] == NULL)
        self->plain_words[(guint) change.value] =
          rp_text_strip_rich (self->effects->strings->pdata[(guint) change.value]);
    }

  if (effect->type == RP_EFFECT_SCREEN)
    {
      follow_scroll (self, effect->time);
      self->is_plain = FALSE;
    }
}

double
rp_filter_get_first_intensity (RpFilter filter, gboolean is_advanced)
{
  switch (filter)
    {
    case RP_FILTER_ABERRATION:
    case RP_FILTER_FISHEYE:
      return 0.5;
    case RP_FILTER_BLIZZARD:
    case RP_FILTER_LED:
      return 1;
    default:
      return is_advanced ? 1 : filter == RP_FILTER_PIXELATE ? 0.01 : 0;
    }
}

static void
add_filter (RpScenery *self, const RpEffect *effect)
{
  RpFilter filter = effect->filter.filter;
  guint family = effect->filter.is_advanced ? RP_ADVANCED_FILTER_IS_ON : RP_FILTER_IS_ON;
  guint is_on = filter * RP_N_FILTER_PROPERTIES + family, intensity = is_on + 1;

  for (guint other = family;
       effect->filter.is_alone && other < RP_N_FILTERS * RP_N_FILTER_PROPERTIES;
       other += RP_N_FILTER_PROPERTIES)
    if (other != is_on)
      rp_tweens_add (self->filters, effect->time, effect,
                     (RpChange){ FALSE, other, RP_CHANGE_SWITCH });

  if (filter == RP_N_FILTERS)
    return;

  if (!self->effects->has_old_filters
      && rp_tweens_get (self->filters, is_on, effect->time, FALSE) == 0)
    rp_tweens_add (self->filters, effect->time, effect,
                   (RpChange){ rp_filter_get_first_intensity (filter, effect->filter.is_advanced),
                               intensity, RP_CHANGE_SET });
  if (!isnan (effect->filter.intensity))
    rp_tweens_add (self->filters, effect->time, effect,
                   (RpChange){ effect->filter.intensity, intensity, RP_CHANGE_TWEEN });

  rp_tweens_add (self->filters, effect->time, effect,
                 (RpChange){ effect->filter.is_on, is_on, RP_CHANGE_SWITCH });
  self->is_plain &= !effect->filter.is_on;
}

static void
add_effect (Building *self, const RpEffect *effect)
{
  RpScenery *scenery = self->scenery;

  switch (effect->type)
    {
    case RP_EFFECT_LOOK:
      find_picture (self, effect->look.texture);
      break;
    case RP_EFFECT_FLASH:
      for (int plane = FALSE; plane <= TRUE; plane++)
        if (plane == effect->flash.is_in_front || scenery->effects->has_old_flashes)
          g_array_append_vals (scenery->flashes[plane], effect, 1);
      break;
    case RP_EFFECT_SHAKE:
      g_array_append_vals (scenery->shakes, effect, 1);
      break;
    case RP_EFFECT_FILTER:
      add_filter (scenery, effect);
      break;
    case RP_EFFECT_BACKGROUND:
      add_background (self, effect);
      break;
    case RP_EFFECT_SCREEN:
    case RP_EFFECT_WORDS:
    case RP_EFFECT_PLANETS:
    case RP_EFFECT_FLOOR:
      add_changes (scenery, effect);
      break;
    default:
      break;
    }
}

static void
add_decorations_pictures (Building *self)
{
  const RpEffects *effects = self->scenery->effects;

  for (guint i = 0; i < effects->decorations->len; i++)
    {
      const RpActor *actor = &self->scenery->decorations->actors[i];

      find_picture (self, (guint) actor->values[RP_PROPERTY_PICTURE]);
      self->scenery->is_plain &= actor->decoration->kind != RP_DECORATION_TEXT
                                 && actor->decoration->kind != RP_DECORATION_EMITTER;
    }

  for (guint i = 0; i < effects->changes->len; i++)
    if (g_array_index (effects->changes, RpChange, i).property == RP_PROPERTY_PICTURE)
      find_picture (self, (guint) g_array_index (effects->changes, RpChange, i).value);
}

RpScenery *
rp_scenery_new (RpEffects *effects, const char *chart_path, gboolean has_backdrop, GError **error)
{
  g_autoptr (RpScenery) self = g_new (RpScenery, 1);
  g_autoptr (GHashTable) picture_of_path = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (RpChartFiles) files =
    chart_path != NULL ? rp_chart_files_new (chart_path, NULL) : NULL;
  Building building = { self, files, has_backdrop, picture_of_path };

  *self = (RpScenery){ .effects = effects,
                       .decorations = rp_decorations_new (effects, error),
                       .level = rp_tweens_new (RP_N_PROPERTIES),
                       .filters = rp_tweens_new (RP_N_FILTERS * RP_N_FILTER_PROPERTIES),
                       .flashes = { g_array_new (FALSE, FALSE, sizeof (RpEffect)),
                                    g_array_new (FALSE, FALSE, sizeof (RpEffect)) },
                       .shakes = g_array_new (FALSE, FALSE, sizeof (RpEffect)),
                       .scrolls = g_array_new (FALSE, FALSE, sizeof (RpScroll)),
                       .plain_words = g_new0 (char *, effects->strings->len),
                       .picture_of_file = g_new (guint, effects->files->len),
                       .pictures = g_ptr_array_new_with_free_func (g_free),
                       .missing = g_ptr_array_new_with_free_func (g_free),
                       .is_plain = TRUE };
  if (self->decorations == NULL)
    return NULL;

  g_array_append_vals (self->scrolls, &(RpScroll){ .time = -G_MAXDOUBLE }, 1);
  for (guint i = 0; i < effects->files->len; i++)
    self->picture_of_file[i] = i > 0 ? NOT_LOOKED_FOR : RP_NO_PICTURE;

  for (guint i = 0; i < effects->timeline->len; i++)
    add_effect (&building, &g_array_index (effects->timeline, RpEffect, i));
  add_decorations_pictures (&building);

  self->is_plain &= self->pictures->len == 0 && self->video == NULL;
  return g_steal_pointer (&self);
}

void
rp_scenery_free (RpScenery *self)
{
  for (guint i = 0; i < self->effects->strings->len; i++)
    g_free (self->plain_words[i]);

  g_clear_pointer (&self->decorations, rp_decorations_free);
  rp_effects_free (self->effects);
  rp_tweens_free (self->level);
  rp_tweens_free (self->filters);
  g_array_unref (self->flashes[0]);
  g_array_unref (self->flashes[1]);
  g_array_unref (self->shakes);
  g_array_unref (self->scrolls);
  g_free (self->plain_words);
  g_free (self->picture_of_file);
  g_ptr_array_unref (self->pictures);
  g_ptr_array_unref (self->missing);
  g_free (self->video);
  g_free (self);
}

static char *
join_names (GPtrArray *names, guint most)
{
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint i = 0; i < MIN (names->len, most); i++)
    g_string_append_printf (all, "%s%s", i > 0 ? ", " : "", (char *) names->pdata[i]);

  return rp_text_printable (all->str);
}

void
rp_scenery_add_notes (const RpScenery *self, GStrvBuilder *notes)
{
  guint n_missing = self->missing->len;
  g_autofree char *skipped = join_names (self->effects->skipped, G_MAXUINT);
  g_autofree char *missing = join_names (self->missing, MAX_NAMED_FILES);
  /* Translators: %s is a list of the names of a chart's events. */
  g_autofree char *on_skipped = g_strdup_printf (_ ("These effects are not drawn: %s."), skipped);
  g_autofree char *on_missing = g_strdup_printf (
    ngettext ("%u picture or video of the level is missing: %s.",
              "%u pictures or videos of the level are missing, such as %s.", n_missing),
    n_missing, missing);

  if (*skipped != '\0')
    g_strv_builder_add (notes, on_skipped);
  if (n_missing > 0)
    g_strv_builder_add (notes, on_missing);
}
