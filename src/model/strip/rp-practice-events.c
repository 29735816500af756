/* Moves a level's events into its practice chart.
 *
 * An event that holds from its floor on is carried over to floor 1. One that happens at a time
 * keeps that time, and goes to floor 0 if its own floor is cut away. So the camera, the track and
 * the decorations have been through all that came before the passage. */

#include "model/strip/rp-practice-private.h"

#include <glib/gi18n.h>

#include "util/rp-error.h"
#include "util/rp-macros.h"

/* These belong to their one floor. */
#define OWN_EVENTS                                                                                 \
  RP_WORDS ("Twirl", "SetSpeed", "MultiPlanet", "Multitap", "SetFloorIcon", "KillPlayer",          \
            "Bookmark", "EditorComment")
/* So do these, and they make no sense on the last. */
#define DELAYING_EVENTS                                                                            \
  RP_WORDS ("Pause", "Hold", "FreeRoam", "FreeRoamTwirl", "FreeRoamRemove", "FreeRoamWarning")
#define LASTING_EVENTS                                                                             \
  RP_WORDS ("AutoPlayTiles", "ScaleMargin", "ScaleRadius", "ColorTrack", "AnimateTrack",           \
            "SetHitsound", "SetHoldSound", "Hide", "SetPlanetRotation", "TileDimensions")
/* Places are written anew, and a death should restart all of the passage. */
#define DROPPED_EVENTS RP_WORDS ("PositionTrack", "Checkpoint")
/* These name the events of their floor that wait for the player. */
#define TRIGGERS RP_WORDS ("SetConditionalEvents", "SetInputEvent")
#define DECORATIONS RP_WORDS ("AddDecoration", "AddText", "AddObject", "AddParticle")
/* Nothing is left of these once they are over. */
#define PASSING_EVENTS RP_WORDS ("ShakeScreen", "PlaySound", "EmitParticle")

/* Far more repeats than a passage needs. Each takes memory until the chart is written, so a long
 * event counts as several. */
#define MAX_STEPS 200000
#define BYTES_PER_STEP 512

typedef struct
{
  guint floor;
  RpSpan text;
} Action;

typedef struct
{
  const RpCut *cut;
  json_object *actions;
  GArray *camera_moves;
  GHashTable *hitbox_tags;
  guint last_condition; /* the latest floor before the kept ones with a SetConditionalEvents */
  gsize n_steps;
} Mover;

RP_DEFINE_COMPARE (compare_floors, Action, floor, 1)

/* The active actions of the floors that exist, by floor and then in the file's order. */
static GArray *
list_actions (const RpCut *cut, const char *const *const *kinds, gboolean are_wanted)
{
  GArray *actions = g_array_new (FALSE, FALSE, sizeof (Action));
  g_auto (RpDialect) reader = { 0 };

  rp_dialect_init (&reader, cut->level->text);
  for (guint i = 0; i < cut->level->items->len; i++)
    {
      const RpStripItem *item = &g_array_index (cut->level->items, RpStripItem, i);
      gboolean is_listed = FALSE;
      Action action = { .text = item->text };

      for (guint kind = 0; kinds[kind] != NULL; kind++)
        is_listed |= g_strv_contains (kinds[kind], item->type);
      if (!item->is_action || is_listed != are_wanted)
        continue;

      g_clear_error (&reader.error);
      reader.position = item->text.start;
      rp_dialect_read_object (&reader);
      action.floor = rp_dialect_get_int (&reader, "floor", -1);
      if (action.floor < cut->chart->n_floors && rp_chart_event_is_active (&reader))
        g_array_append_val (actions, action);
    }

  g_array_sort (actions, compare_floors); /* stable */
  return actions;
}

static void
add_on_floor (json_object *actions, json_object *event, guint floor)
{
  rp_json_set_int (event, "floor", floor);
  json_object_array_add (actions, json_object_get (event));
}

static void
scale_number (json_object *event, const char *key, double factor)
{
  double value = rp_event_get_number (event, key, NAN);

  if (factor != 1 && !isnan (value))
    rp_event_set_number (event, key, value * factor);
}

/* Takes `event` into the one that stands for all of its kind so far. The game keeps one hit sound a
 * floor, so only that of midspins can stay an event. */
static void
carry_over (json_object *event, json_object *carried, json_object *settings)
{
  const char *type = rp_json_get_text (event, "eventType");
  json_object *sum = json_object_object_get (carried, type);

  if (rp_event_is_on (event, "justThisTile"))
    return;

  if (g_str_equal (type, "SetHitsound")
      && !g_str_equal (rp_json_get_text (event, "gameSound"), "Midspin"))
    sum = settings;
  else if (sum == NULL || g_str_equal (type, "ColorTrack"))
    json_object_object_add (carried, type, sum = json_object_new_object ());

  json_object_object_foreach (event, key, value)
  {
    if (value != NULL && (sum != settings || g_str_has_prefix (key, "hitsound")))
      json_object_object_add (sum, key, json_object_get (value));
  }
}

void
rp_cut_add_floor_events (const RpCut *self, json_object *settings, json_object *actions)
{
  g_autoptr (GArray) listed = list_actions (
    self, (const char *const *const[]){ OWN_EVENTS, DELAYING_EVENTS, LASTING_EVENTS, NULL }, TRUE);
  g_autoptr (json_object) carried = json_object_new_object ();

  for (guint i = 0; i < listed->len && g_array_index (listed, Action, i).floor <= self->last; i++)
    {
      guint floor = g_array_index (listed, Action, i).floor;
      g_autoptr (json_object) event = rp_cut_read (self, g_array_index (listed, Action, i).text);
      /* The count-in ends with the spin and the planets of the first kept floor. */
      gboolean is_replaced = floor == self->first && floor > 0
                             && rp_event_is_among (event, RP_WORDS ("Twirl", "MultiPlanet"));

      if (floor < self->first && rp_event_is_among (event, LASTING_EVENTS))
        {
          scale_number (event, "beatsAhead", self->count_in_bpm / self->chart->floors[floor].bpm);
          scale_number (event, "beatsBehind", self->count_in_bpm / self->chart->floors[floor].bpm);
          carry_over (event, carried, settings);
        }
      else if (floor >= self->first && !is_replaced
               && !(floor == self->last && rp_event_is_among (event, DELAYING_EVENTS)))
        add_on_floor (actions, event, floor - self->shift);
    }

  json_object_object_foreach (carried, type, event)
  {
    (void) type;
    add_on_floor (actions, event, 1);
  }
}

static guint
resolve (const RpCut *cut, json_object *event, const char *key, guint floor)
{
  json_object *value = json_object_object_get (event, key);
  const char *anchor = json_object_is_type (value, json_type_array)
                         ? json_object_get_string (json_object_array_get_idx (value, 1))
                         : NULL;
  double pair[2];

  rp_event_get_pair (event, key, pair);
  return rp_tile_reference_resolve (
    (RpTileReference){
      isnan (pair[0]) ? 0 : (int) CLAMP (pair[0], -RP_CHART_MAX_FLOORS, RP_CHART_MAX_FLOORS),
      g_strcmp0 (anchor, "Start") == 0 ? RP_ANCHOR_START
      : g_strcmp0 (anchor, "End") == 0 ? RP_ANCHOR_END
                                       : RP_ANCHOR_THIS_TILE },
    (int) floor, cut->chart);
}

static void
set_tile (json_object *event, const char *key, gint64 floor)
{
  json_object *reference = json_object_new_array ();

  json_object_array_add (reference, json_object_new_int64 (floor));
  json_object_array_add (reference, json_object_new_string ("Start"));
  json_object_object_add (event, key, reference);
}

/* Narrows an event's floors to the kept ones, and returns FALSE if it has none of them. The
 * count-in takes the colours of the floors that it replaces, but stays in place and in sight. */
static gboolean
renumber_range (const RpCut *cut, json_object *event, guint floor)
{
  gboolean moves = rp_event_is_among (event, RP_WORDS ("MoveTrack"));
  gint64 start, end, first, last, step, lowest = moves ? cut->first : cut->shift;

  if (!moves && !rp_event_is_among (event, RP_WORDS ("RecolorTrack")))
    return TRUE;

  start = resolve (cut, event, "startTile", floor);
  end = resolve (cut, event, "endTile", floor);
  step = (gint64) fmin (fmax (rp_event_get_number (event, "gapLength", 0), 0), G_MAXINT32) + 1;
  first = MIN (start, end);
  last = MIN (MAX (start, end), cut->last);
  if (first < lowest)
    first += (lowest - first + step - 1) / step * step;

  set_tile (event, "startTile", first - cut->shift);
  set_tile (event, "endTile", last - cut->shift);
  return first <= last;
}

/* Adds a copy of `original` that belongs to `floor`, and happens at `time`. */
static void
add_at_time (Mover *self, json_object *original, guint floor, double time)
{
  const RpCut *cut = self->cut;
  const RpFloor *own = &cut->chart->floors[floor];
  double seconds = rp_event_get_number (original, "duration", 0) * 60 / own->bpm;
  gboolean is_kept = rp_cut_keeps (cut, floor), is_over = time + seconds < cut->start_time;
  double bpm = is_kept ? own->bpm : cut->start_bpm;
  g_autoptr (json_object) event = NULL;

  if (!(time <= cut->end_time) || (is_over && rp_event_is_among (original, PASSING_EVENTS)))
    return;

  json_object_deep_copy (original, &event, NULL);
  if (!renumber_range (cut, event, floor))
    return;

  /* Its repeats are written out. */
  json_object_object_del (event, "eventTag");
  rp_event_set_number (event, "angleOffset",
                       (time - (is_kept ? own->entry_time : cut->start_time)) * bpm / 60 * 180);
  scale_number (event, "duration", is_over && !is_kept ? 0 : bpm / own->bpm);
  add_on_floor (self->actions, event, is_kept ? floor - cut->shift : 0);

  if (rp_event_is_among (event, RP_WORDS ("MoveCamera")) && !rp_event_is_on (event, "minVfxOnly"))
    g_array_append_vals (self->camera_moves, &(RpCameraMove){ time, floor, event }, 1);
}

static double
get_time (const RpCut *cut, json_object *event, guint floor)
{
  const RpFloor *own = &cut->chart->floors[floor];

  return own->entry_time + rp_event_get_number (event, "angleOffset", 0) / 180 * 60 / own->bpm;
}

static void
add_repeats (Mover *self, json_object *event, guint floor, json_object *repeat)
{
  const RpCut *cut = self->cut;
  const RpFloor *floors = cut->chart->floors;
  gboolean by_floor = g_str_equal (rp_json_get_text (repeat, "repeatType"), "Floor");
  double count = rp_event_get_number (repeat, by_floor ? "floorCount" : "repetitions", 1);
  double step = trunc (fmax (rp_event_get_number (repeat, "gapLength", 0), 0)) + 1;
  double interval = rp_event_get_number (repeat, "interval", 1) * 60 / floors[floor].bpm;
  double time = get_time (cut, event, floor);
  gsize cost = 1 + strlen (json_object_to_json_string (event)) / BYTES_PER_STEP;

  for (guint i = 1; i <= count && (self->n_steps += cost) <= MAX_STEPS; i++)
    {
      guint later;

      if (by_floor ? floor + i * step >= cut->chart->n_floors : time + i * interval > cut->end_time)
        return;

      later = by_floor ? (guint) (floor + i * step) : floor;
      if (!by_floor)
        add_at_time (self, event, floor, time + i * interval);
      else if (rp_event_is_on (repeat, "executeOnCurrentFloor"))
        add_at_time (self, event, later, get_time (cut, event, later));
      else
        add_at_time (self, event, floor,
                     time + floors[later].entry_time - floors[floor].entry_time);
    }
}

static void
add_words (GHashTable *set, const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);

  for (guint i = 0; words[i] != NULL; i++)
    if (words[i][0] != '\0')
      g_hash_table_add (set, g_strdup (words[i]));
}

static GHashTable *
word_set_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static gboolean
is_tagged (json_object *event, GHashTable *set)
{
  g_auto (GStrv) words = g_strsplit (rp_json_get_text (event, "eventTag"), " ", -1);

  for (guint i = 0; words[i] != NULL; i++)
    if (g_hash_table_contains (set, words[i]))
      return TRUE;

  return FALSE;
}

static void
add_with_repeats (Mover *self, json_object *event, guint floor, GPtrArray *repeats)
{
  add_at_time (self, event, floor, get_time (self->cut, event, floor));

  for (guint i = 0; *rp_json_get_text (event, "eventTag") != '\0' && i < repeats->len
                    && ++self->n_steps <= MAX_STEPS;
       i++)
    {
      g_autoptr (GHashTable) tags = word_set_new ();

      add_words (tags, rp_json_get_text (repeats->pdata[i], "tag"));
      if (is_tagged (event, tags))
        add_repeats (self, event, floor, repeats->pdata[i]);
    }
}

/* For an event that no time starts. Such events find each other by their floor. */
static void
add_waiting (Mover *self, json_object *event, guint floor)
{
  const RpCut *cut = self->cut;
  gboolean is_kept = rp_cut_keeps (cut, floor);
  double factor = is_kept ? 1 : cut->count_in_bpm / cut->chart->floors[floor].bpm;

  scale_number (event, "duration", factor);
  scale_number (event, "angleOffset", factor);
  scale_number (event, "interval", factor);
  if (renumber_range (cut, event, floor))
    add_on_floor (self->actions, event, is_kept ? floor - cut->shift : 1);
}

static gboolean
still_holds (const Mover *self, json_object *trigger, guint floor)
{
  return floor <= self->cut->last
         && (floor >= self->cut->first || floor == self->last_condition
             || rp_event_is_among (trigger, RP_WORDS ("SetInputEvent")));
}

static void
add_floor (Mover *self, GPtrArray *events, guint floor)
{
  g_autoptr (GPtrArray) repeats = g_ptr_array_new ();
  g_autoptr (GPtrArray) effects = g_ptr_array_new ();
  g_autoptr (GHashTable) awaited = word_set_new ();
  g_autoptr (GHashTable) abandoned = word_set_new ();
  gboolean has_waiting = FALSE;

  for (guint i = 0; i < events->len; i++)
    if (rp_event_is_among (events->pdata[i], TRIGGERS))
      {
        gboolean holds = still_holds (self, events->pdata[i], floor);

        json_object_object_foreach (events->pdata[i], key, value)
        {
          if (g_str_has_suffix (key, "Tag") && value != NULL)
            add_words (holds ? awaited : abandoned, json_object_get_string (value));
        }
        if (holds)
          add_waiting (self, events->pdata[i], floor);
      }
    else
      g_ptr_array_add (rp_event_is_among (events->pdata[i], RP_WORDS ("RepeatEvents")) ? repeats
                                                                                       : effects,
                       events->pdata[i]);

  for (guint i = 0; i < effects->len; i++)
    if (is_tagged (effects->pdata[i], awaited) || is_tagged (effects->pdata[i], self->hitbox_tags))
      {
        add_waiting (self, effects->pdata[i], floor);
        has_waiting = TRUE;
      }
    else if (!is_tagged (effects->pdata[i], abandoned))
      add_with_repeats (self, effects->pdata[i], floor, repeats);

  for (guint i = 0; has_waiting && i < repeats->len; i++)
    add_waiting (self, repeats->pdata[i], floor);
}

static void
add_decorations (Mover *self, json_object *decorations)
{
  GArray *items = self->cut->level->items;

  for (guint i = 0; i < items->len; i++)
    {
      const RpStripItem *item = &g_array_index (items, RpStripItem, i);
      json_object *decoration;

      if (!g_strv_contains (DECORATIONS, item->type))
        continue;

      decoration = rp_cut_read (self->cut, item->text);
      if (!g_str_equal (rp_json_get_text (decoration, "hitbox"), "None"))
        add_words (self->hitbox_tags, rp_json_get_text (decoration, "hitboxEventTag"));
      rp_cut_place_decoration (self->cut, decoration);
      json_object_array_add (item->is_action ? self->actions : decorations, decoration);
    }
}

static guint
find_last_condition (const RpCut *cut)
{
  g_autoptr (GArray) listed = list_actions (
    cut, (const char *const *const[]){ RP_WORDS ("SetConditionalEvents"), NULL }, TRUE);
  guint floor = G_MAXUINT;

  for (guint i = 0; i < listed->len && g_array_index (listed, Action, i).floor < cut->first; i++)
    floor = g_array_index (listed, Action, i).floor;

  return floor;
}

gboolean
rp_cut_add_effects (const RpCut *self, json_object *settings, json_object *actions,
                    json_object *decorations, GError **error)
{
  g_autoptr (GArray) listed =
    list_actions (self,
                  (const char *const *const[]){ OWN_EVENTS, DELAYING_EVENTS, LASTING_EVENTS,
                                                DROPPED_EVENTS, DECORATIONS, NULL },
                  FALSE);
  g_autoptr (GArray) camera_moves = g_array_new (FALSE, FALSE, sizeof (RpCameraMove));
  g_autoptr (GHashTable) hitbox_tags = word_set_new ();
  Mover mover = { self, actions, camera_moves, hitbox_tags, find_last_condition (self), 0 };

  add_decorations (&mover, decorations);
  for (guint i = 0; i < listed->len;)
    {
      g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func (rp_json_free);
      guint floor = g_array_index (listed, Action, i).floor;

      for (; i < listed->len && g_array_index (listed, Action, i).floor == floor; i++)
        g_ptr_array_add (events, rp_cut_read (self, g_array_index (listed, Action, i).text));
      add_floor (&mover, events, floor);
    }

  rp_cut_aim_camera (self, settings, camera_moves);
  return mover.n_steps <= MAX_STEPS
         || rp_fail (error, RP_CHART_ERROR, RP_CHART_ERROR_OVER_LIMIT,
                     _ ("The chart repeats its effects too often. Remove them first."));
}
