#include "render/scene/rp-tweens.h"

#include "util/rp-bisect.h"

struct _RpTweens
{
  guint n_properties;
  GArray *lists[];
};

RpTweens *
rp_tweens_new (guint n_properties)
{
  RpTweens *self = g_malloc0 (sizeof (RpTweens) + n_properties * sizeof (GArray *));

  self->n_properties = n_properties;
  return self;
}

void
rp_tweens_free (RpTweens *self)
{
  for (guint i = 0; self != NULL && i < self->n_properties; i++)
    g_clear_pointer (&self->lists[i], g_array_unref);
  g_free (self);
}

void
rp_tweens_add (RpTweens *self, double time, const RpEffect *effect, RpChange change)
{
  GArray **list = &self->lists[change.property];
  const RpTween *last = *list != NULL ? &g_array_index (*list, RpTween, (*list)->len - 1) : NULL;
  RpTween tween = { .time = time, .goal = change.value };

  if (change.manner == RP_CHANGE_SWITCH && last != NULL && last->goal == change.value)
    return;
  if (change.manner == RP_CHANGE_ADD && last != NULL)
    tween.goal += last->goal;
  if (change.manner == RP_CHANGE_TWEEN || change.manner == RP_CHANGE_ADD)
    {
      tween.duration = (float) fmin (effect->duration, G_MAXFLOAT);
      tween.ease = effect->ease;
    }

  if (*list == NULL)
    *list = g_array_new (FALSE, FALSE, sizeof (RpTween));
  g_array_append_val (*list, tween);
}

GArray *
rp_tweens_list (const RpTweens *self, guint property)
{
  return self != NULL ? self->lists[property] : NULL;
}

const RpTween *
rp_tweens_find (const RpTweens *self, guint property, double time)
{
  GArray *list = rp_tweens_list (self, property);
  guint n_started = list != NULL ? rp_bisect (list->data, list->len, sizeof (RpTween),
                                              offsetof (RpTween, time), nextafter (time, INFINITY))
                                 : 0;

  return n_started > 0 ? &g_array_index (list, RpTween, n_started - 1) : NULL;
}

/* Returns how far the value has come from ends[0] to ends[1]. */
static double
find_ends (const RpTweens *self, guint property, double time, double ends[2])
{
  const RpTween *tween = rp_tweens_find (self, property, time);

  if (tween == NULL)
    return 1;

  if (tween > &g_array_index (self->lists[property], RpTween, 0))
    ends[0] = tween[-1].goal;
  ends[1] = tween->goal;
  return rp_ease_apply (tween->ease, time - tween->time, tween->duration);
}

double
rp_tweens_get (const RpTweens *self, guint property, double time, double initial)
{
  double ends[2] = { initial, initial };
  double share = find_ends (self, property, time, ends);

  return share == 1 ? ends[1] : ends[0] + (ends[1] - ends[0]) * share;
}

RpColour
rp_tweens_get_colour (const RpTweens *self, guint property, double time, double initial)
{
  double ends[2] = { initial, initial };
  double share = find_ends (self, property, time, ends);

  return rp_colour_mix (rp_colour_unpack ((guint32) ends[0]), rp_colour_unpack ((guint32) ends[1]),
                        share);
}
