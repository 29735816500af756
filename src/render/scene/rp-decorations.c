#include "render/scene/rp-decorations.h"

#include <glib/gi18n.h>

#include "render/scene/rp-emitter.h"
#include "render/scene/rp-rich-text.h"
#include "util/rp-error.h"

#define MAX_CHANGES 10000000
/* What it counts as to convert a text for one font. */
#define CHANGES_PER_TEXT 40
#define TEXT_BYTES_PER_CHANGE 4

/* The decorations that have the same string for their tags are a group, known by that string. */
typedef struct
{
  RpDecorations *decorations;
  GHashTable *groups_of_tag;    /* a word to a GArray of guint */
  GHashTable *groups_of_string; /* the same for all words of a string, without repeats */
  guint *marks;                 /* for each group, the last string that it was found for, plus 1 */
  guint64 n_changes;
} Sorting;

/* Having no tag is like having the empty one. */
static GStrv
get_tags (RpDecorations *self, guint string)
{
  if (self->tags[string] == NULL)
    {
      g_auto (GStrv) words = g_strsplit (self->effects->strings->pdata[string], " ", -1);
      g_autoptr (GStrvBuilder) tags = g_strv_builder_new ();
      gboolean has_any = FALSE;

      for (guint i = 0; words[i] != NULL; i++)
        if (words[i][0] != '\0')
          {
            g_strv_builder_add (tags, words[i]);
            has_any = TRUE;
          }

      if (!has_any)
        g_strv_builder_add (tags, "");
      self->tags[string] = g_strv_builder_end (tags);
    }

  return self->tags[string];
}

static void
add_group (Sorting *self, guint group)
{
  for (GStrv tag = get_tags (self->decorations, group); *tag != NULL; tag++)
    {
      GArray *groups = g_hash_table_lookup (self->groups_of_tag, *tag);

      if (groups == NULL)
        g_hash_table_insert (self->groups_of_tag, *tag,
                             groups = g_array_new (FALSE, FALSE, sizeof (guint)));
      g_array_append_val (groups, group);
    }
}

static GArray *
find_groups (Sorting *self, guint string)
{
  GArray *found = g_hash_table_lookup (self->groups_of_string, GUINT_TO_POINTER (string));

  if (found != NULL)
    return found;

  found = g_array_new (FALSE, FALSE, sizeof (guint));
  g_hash_table_insert (self->groups_of_string, GUINT_TO_POINTER (string), found);

  for (GStrv tag = get_tags (self->decorations, string); *tag != NULL; tag++)
    {
      GArray *groups = g_hash_table_lookup (self->groups_of_tag, *tag);

      for (guint i = 0; groups != NULL && i < groups->len && ++self->n_changes <= MAX_CHANGES; i++)
        if (self->marks[g_array_index (groups, guint, i)] != string + 1)
          {
            self->marks[g_array_index (groups, guint, i)] = string + 1;
            g_array_append_val (found, g_array_index (groups, guint, i));
          }
    }

  return found;
}

static void
add_effect (Sorting *self, const RpEffect *effect)
{
  GArray *groups = find_groups (self, effect->changes.tags);

  for (guint i = 0; effect->changes.count > 0 && i < groups->len; i++)
    {
      RpTweens **tweens = &self->decorations->tweens[g_array_index (groups, guint, i)];

      if (*tweens == NULL)
        *tweens = rp_tweens_new (RP_N_DECORATION_PROPERTIES);
      for (guint j = 0; j < effect->changes.count; j++)
        rp_tweens_add (*tweens, effect->time, effect,
                       *rp_effects_get_change (self->decorations->effects, effect, j));
    }
}

static gboolean
check_changes (Sorting *self, GError **error)
{
  return self->n_changes <= MAX_CHANGES
         || rp_fail (error, RP_CHART_ERROR, RP_CHART_ERROR_OVER_LIMIT,
                     _ ("The decorations’ effects pass the limit of 10 million changes"));
}

static gboolean
sort_effects (Sorting *self, GError **error)
{
  GArray *timeline = self->decorations->effects->timeline;
  const RpEffect *effects = (const RpEffect *) timeline->data;

  for (guint i = 0; i < timeline->len; i++)
    if (effects[i].type == RP_EFFECT_DECORATION)
      {
        guint64 n_groups = find_groups (self, effects[i].changes.tags)->len;

        self->n_changes += n_groups * effects[i].changes.count;
      }

  if (!check_changes (self, error))
    return FALSE;

  for (guint i = 0; i < timeline->len; i++)
    if (effects[i].type == RP_EFFECT_DECORATION)
      add_effect (self, &effects[i]);

  return TRUE;
}

/* For each string, a bit for each font in which it may be shown. The empty one has all in use. */
static guint *
find_fonts (const RpDecorations *self)
{
  const RpEffects *effects = self->effects;
  guint *fonts = g_new0 (guint, effects->strings->len);

  for (const RpActor *actor = self->actors; actor < self->actors + effects->decorations->len;
       actor++)
    if (actor->decoration->kind == RP_DECORATION_TEXT)
      {
        guint font = 1U << (guint) actor->values[RP_PROPERTY_FONT];

        fonts[0] |= font;
        fonts[(guint) actor->values[RP_PROPERTY_TEXT]] |= font;
      }

  for (guint i = 0; i < effects->changes->len; i++)
    if (g_array_index (effects->changes, RpChange, i).property == RP_PROPERTY_TEXT)
      fonts[(guint) g_array_index (effects->changes, RpChange, i).value] |= fonts[0];

  return fonts;
}

static gboolean
convert_texts (Sorting *self, GError **error)
{
  RpDecorations *decorations = self->decorations;
  GPtrArray *strings = decorations->effects->strings;
  g_autofree guint *fonts = find_fonts (decorations);

  for (guint font = 0; font < RP_N_FONTS; font++)
    for (guint i = 1; i < strings->len; i++)
      if (fonts[i] >> font & 1)
        self->n_changes += CHANGES_PER_TEXT + strlen (strings->pdata[i]) / TEXT_BYTES_PER_CHANGE;

  if (!check_changes (self, error))
    return FALSE;

  for (guint font = 0; font < RP_N_FONTS; font++)
    if (fonts[0] >> font & 1)
      {
        decorations->markups[font] = g_new0 (char *, strings->len);
        for (guint i = 1; i < strings->len; i++)
          if (fonts[i] >> font & 1)
            decorations->markups[font][i] = rp_rich_text_to_markup (strings->pdata[i], font);
      }

  return TRUE;
}

static gboolean
prepare_actors (Sorting *self, GError **error)
{
  RpDecorations *decorations = self->decorations;
  guint n_actors = decorations->effects->decorations->len;

  for (RpActor *actor = decorations->actors; actor < decorations->actors + n_actors; actor++)
    {
      actor->tweens = decorations->tweens[actor->decoration->tags];
      if (actor->decoration->kind == RP_DECORATION_EMITTER)
        self->n_changes += rp_emitter_count_changes (actor);
    }

  if (!check_changes (self, error))
    return FALSE;

  for (RpActor *actor = decorations->actors; actor < decorations->actors + n_actors; actor++)
    if (actor->decoration->kind == RP_DECORATION_EMITTER)
      actor->emitter = rp_emitter_new (actor);

  return convert_texts (self, error);
}

RpDecorations *
rp_decorations_new (const RpEffects *effects, GError **error)
{
  g_autoptr (RpDecorations) self = g_new (RpDecorations, 1);
  g_autoptr (GHashTable) groups_of_tag =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) groups_of_string =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autofree guint *marks = g_new0 (guint, effects->strings->len);
  Sorting sorting = { self, groups_of_tag, groups_of_string, marks, 0 };

  *self = (RpDecorations){ .effects = effects,
                           .actors = g_new (RpActor, effects->decorations->len + 1),
                           .tweens = g_new0 (RpTweens *, effects->strings->len),
                           .tags = g_new0 (GStrv, effects->strings->len) };

  for (guint i = 0; i < effects->decorations->len; i++)
    {
      const RpDecoration *decoration = &g_array_index (effects->decorations, RpDecoration, i);

      if (self->tags[decoration->tags] == NULL)
        add_group (&sorting, decoration->tags);
      self->actors[i] =
        (RpActor){ .decoration = decoration,
                   .values = &g_array_index (effects->values, double, decoration->first_value),
                   .tags = self->tags[decoration->tags] };
    }

  return sort_effects (&sorting, error) && prepare_actors (&sorting, error)
           ? g_steal_pointer (&self)
           : NULL;
}

void
rp_decorations_free (RpDecorations *self)
{
  for (guint i = 0; i < self->effects->decorations->len; i++)
    g_clear_pointer (&self->actors[i].emitter, rp_emitter_free);

  for (guint i = 0; i < self->effects->strings->len; i++)
    {
      rp_tweens_free (self->tweens[i]);
      g_strfreev (self->tags[i]);
      for (guint font = 0; font < RP_N_FONTS; font++)
        if (self->markups[font] != NULL)
          g_free (self->markups[font][i]);
    }

  for (guint font = 0; font < RP_N_FONTS; font++)
    g_free (self->markups[font]);
  g_free (self->actors);
  g_free (self->tweens);
  g_free (self->tags);
  g_free (self);
}
