#include "render/scene/rp-track.h"

#include <glib/gi18n.h>
#include <math.h>

#include "render/scene/rp-entrance.h"

/* The floors are halved into a tree. An effect is filed under the few nodes that make up its range,
 * and each node knows how far the floors below it can ever stray. A walk from the root thus finds
 * a floor's state without going through the past, and skips whatever is out of sight. */

#define LOOK RP_N_MOVES
#define FIRST_LOOK (LOOK + 1) /* from ColorTrack alone */
#define N_CHANNELS (FIRST_LOOK + 1)
/* An entry is a channel and, in these low bits, an effect's index. */
#define INDEX_BITS 24
#define MAX_ENTRIES 32000000
/* From a tile's centre to the rim of its glow. */
#define TILE_RADIUS 0.75

G_STATIC_ASSERT (RP_MAX_EFFECTS * 2 < 1 << INDEX_BITS);

typedef struct
{
  RpInterval places[2];  /* x and y, as laid out */
  RpInterval offsets[2]; /* of the moves that are filed further down */
  RpInterval lifetime;
  float size; /* the largest scale, as laid out or further down */
  guint first_entry;
} Node;

struct _RpTrack
{
  RpChart *chart;
  GArray *effects;
  RpEntrance *entrances;
  Node *nodes; /* and one more, where the last one's entries end */
  guint32 *entries;
};

/* A node and its floors, from `first` up to but not including `end`. */
typedef struct
{
  guint node;
  guint first;
  guint end;
} Branch;

/* The last two effects that have started on each channel, or NULL. A tween sends the one before it
 * to its end, so older ones do not matter. */
typedef struct
{
  const RpEffect *latest[N_CHANNELS];
  const RpEffect *previous[N_CHANNELS];
} History;

typedef struct
{
  const RpTrack *track;
  double time;
  guint n_started;
  RpBounds bounds;
  RpTileFunc visit;
  gpointer user_data;
} Walk;

static const RpInterval empty = { INFINITY, -INFINITY };

static Branch
get_half (Branch branch, gboolean second)
{
  guint middle = branch.first + (branch.end - branch.first) / 2;

  return second ? (Branch){ branch.node + 2 * (middle - branch.first), middle, branch.end }
                : (Branch){ branch.node + 1, branch.first, middle };
}

static Branch
get_root (const RpTrack *self)
{
  return (Branch){ 0, 0, self->chart->n_floors };
}

static gboolean
is_leaf (Branch branch)
{
  return branch.end - branch.first == 1;
}

static const RpEffect *
get_effect (const RpTrack *self, guint32 entry)
{
  return &g_array_index (self->effects, RpEffect, entry & ((1 << INDEX_BITS) - 1));
}

/* Counts the entry in its nodes or, once there is room for entries, puts it before theirs. */
static guint
file_entry (RpTrack *self, Branch branch, const RpEffect *effect, guint32 entry)
{
  guint64 n_skipped = MAX (branch.first, effect->first) - effect->first;
  guint64 first = effect->first + (n_skipped + effect->step - 1) / effect->step * effect->step;

  if (first >= branch.end || first > effect->last)
    return 0;
  if (!is_leaf (branch)
      && (effect->step > 1 || first > branch.first || effect->last < branch.end - 1))
    return file_entry (self, get_half (branch, FALSE), effect, entry)
           + file_entry (self, get_half (branch, TRUE), effect, entry);

  if (self->entries == NULL)
    self->nodes[branch.node].first_entry++;
  else
    self->entries[--self->nodes[branch.node].first_entry] = entry;
  return 1;
}

static gboolean
is_on_channel (const RpEffect *effect, guint channel)
{
  if (channel < RP_N_MOVES)
    return effect->type == RP_EFFECT_MOVE && !isnan (effect->move[channel]);

  return effect->type == RP_EFFECT_LOOK && (channel == LOOK || !isfinite (effect->time));
}

/* Backwards, so that each node's entries end up in order. Returns how many there are. */
static guint
file_effects (RpTrack *self)
{
  guint count = 0;

  for (guint channel = N_CHANNELS; channel-- > 0;)
    for (guint i = self->effects->len; i-- > 0 && count <= MAX_ENTRIES;)
      if (is_on_channel (get_effect (self, i), channel))
        count +=
          file_entry (self, get_root (self), get_effect (self, i), channel << INDEX_BITS | i);

  return count;
}

/* An effect with gaps takes an entry for each of its floors. */
static gboolean
is_surely_past_limit (const RpTrack *self)
{
  guint64 count = 0;

  for (guint i = 0; i < self->effects->len; i++)
    {
      const RpEffect *effect = get_effect (self, i);

      for (guint channel = 0; effect->step > 1 && channel < N_CHANNELS; channel++)
        if (is_on_channel (effect, channel))
          count += (effect->last - effect->first) / effect->step + 1;
    }

  return count > MAX_ENTRIES;
}

static void
widen (RpInterval *range, RpInterval other)
{
  *range = (RpInterval){ fminf (range->low, other.low), fmaxf (range->high, other.high) };
}

static void
take_in_child (RpTrack *self, Node *node, const Node *child)
{
  for (guint axis = 0; axis < 2; axis++)
    {
      widen (&node->places[axis], child->places[axis]);
      widen (&node->offsets[axis], child->offsets[axis]);
    }

  widen (&node->lifetime, child->lifetime);
  node->size = fmaxf (node->size, child->size);

  for (guint i = child->first_entry; i < child[1].first_entry; i++)
    {
      guint channel = self->entries[i] >> INDEX_BITS;
      const float *move = get_effect (self, self->entries[i])->move;

      if (channel == RP_MOVE_X || channel == RP_MOVE_Y)
        widen (&node->offsets[channel], (RpInterval){ move[channel], move[channel] });
      else if (channel == RP_MOVE_SCALE_X || channel == RP_MOVE_SCALE_Y)
        node->size = fmaxf (node->size, fabsf (move[channel]));
    }
}

/* `opaque` and `sized` span the moves further up that give the floors an opacity or a scale. */
static void
measure (RpTrack *self, Branch branch, RpInterval opaque, RpInterval sized)
{
  Node *node = &self->nodes[branch.node];

  *node = (Node){ { empty, empty }, { empty, empty }, empty, 0, node->first_entry };

  for (guint i = node->first_entry; i < node[1].first_entry; i++)
    {
      guint channel = self->entries[i] >> INDEX_BITS;
      const RpEffect *effect = get_effect (self, self->entries[i]);

      if (channel >= RP_MOVE_SCALE_X && channel <= RP_MOVE_OPACITY && effect->move[channel] != 0)
        widen (channel == RP_MOVE_OPACITY ? &opaque : &sized,
               (RpInterval){ (float) effect->time, (float) effect->time });
    }

  if (is_leaf (branch))
    {
      const RpFloor *floor = &self->chart->floors[branch.first];
      const RpEntrance *entrance = &self->entrances[branch.first];
      double reach = rp_entrance_get_reach (entrance, floor);

      node->places[0] = (RpInterval){ (float) (floor->x - reach), (float) (floor->x + reach) };
      node->places[1] = (RpInterval){ (float) (floor->y - reach), (float) (floor->y + reach) };
      node->lifetime = rp_entrance_get_lifetime (entrance, opaque, sized);
      node->size = fmaxf (fabsf (floor->scale), 1);
      if (entrance->appear != RP_ANIMATION_NONE)
        node->offsets[0] = node->offsets[1] = (RpInterval){ 0, 0 };
      return;
    }

  for (int second = FALSE; second <= TRUE; second++)
    {
      measure (self, get_half (branch, second), opaque, sized);
      take_in_child (self, node, &self->nodes[get_half (branch, second).node]);
    }
}

RpTrack *
rp_track_new (RpChart *chart, const RpEffects *effects, GError **error)
{
  RpTrack *self = g_new (RpTrack, 1);
  guint n_nodes = 2 * chart->n_floors;
  guint n_entries;

  *self = (RpTrack){ rp_chart_ref (chart), g_array_ref (effects->timeline),
                     rp_entrances_new (chart, effects), g_new0 (Node, n_nodes), NULL };

  n_entries = is_surely_past_limit (self) ? G_MAXUINT : file_effects (self);
  if (n_entries > MAX_ENTRIES)
    {
      g_set_error_literal (error, RP_CHART_ERROR, RP_CHART_ERROR_OVER_LIMIT,
                           _ ("The track’s effects pass the limit of 32 million changes"));
      rp_track_free (self);
      return NULL;
    }

  for (guint i = 1; i < n_nodes; i++)
    self->nodes[i].first_entry += self->nodes[i - 1].first_entry;
  self->entries = g_new0 (guint32, n_entries + 1);
  file_effects (self);
  measure (self, get_root (self), empty, empty);

  return self;
}

void
rp_track_free (RpTrack *self)
{
  rp_chart_unref (self->chart);
  g_array_unref (self->effects);
  g_free (self->entrances);
  g_free (self->nodes);
  g_free (self->entries);
  g_free (self);
}

static Walk
begin_walk (const RpTrack *self, double time)
{
  return (Walk){ .track = self,
                 .time = time,
                 .n_started = rp_effects_count_started (self->effects, time) };
}

static void
remember (History *history, guint channel, const RpEffect *effect)
{
  if (history->latest[channel] == NULL || effect > history->latest[channel])
    {
      history->previous[channel] = history->latest[channel];
      history->latest[channel] = effect;
    }
  else if (history->previous[channel] == NULL || effect > history->previous[channel])
    history->previous[channel] = effect;
}

static void
enter_node (const Walk *walk, const Node *node, History *history)
{
  const guint32 *entries = walk->track->entries + node->first_entry;
  guint n_entries = node[1].first_entry - node->first_entry;

  for (guint channel = 0; n_entries > 0 && channel < N_CHANNELS; channel++)
    {
      guint low = 0, high = n_entries;

      while (low < high)
        if (entries[(low + high) / 2] < (channel << INDEX_BITS | walk->n_started))
          low = (low + high) / 2 + 1;
        else
          high = (low + high) / 2;

      for (guint i = low; i > 0 && i + 2 > low && entries[i - 1] >> INDEX_BITS == channel; i--)
        remember (history, channel, get_effect (walk->track, entries[i - 1]));
    }
}

/* By the moves alone. */
static double
get_value (const Walk *walk, const History *history, RpMove move, double initial)
{
  const RpEffect *latest = history->latest[move];
  double from = history->previous[move] != NULL ? history->previous[move]->move[move] : initial;

  if (latest == NULL)
    return initial;

  return from
         + (latest->move[move] - from)
             * rp_ease_apply (latest->ease, walk->time - latest->time, latest->duration);
}

static double
get_floor_value (const Walk *walk, const History *history, guint floor, RpMove move)
{
  return rp_entrance_get_value (
    &walk->track->entrances[floor], walk->track->chart, floor, move,
    (const RpEffect *[]){ history->previous[move], history->latest[move] }, walk->time);
}

static RpVector
get_centre (const Walk *walk, const History *history, guint index)
{
  const RpFloor *floor = &walk->track->chart->floors[index];

  return (RpVector){ floor->x + get_floor_value (walk, history, index, RP_MOVE_X),
                     floor->y + get_floor_value (walk, history, index, RP_MOVE_Y) };
}

static History
trace_floor (const Walk *walk, guint floor)
{
  History history = { 0 };

  for (Branch branch = get_root (walk->track);;
       branch = get_half (branch, floor >= get_half (branch, TRUE).first))
    {
      enter_node (walk, &walk->track->nodes[branch.node], &history);
      if (is_leaf (branch))
        return history;
    }
}

RpVector
rp_track_locate (const RpTrack *self, guint floor, double time)
{
  Walk walk = begin_walk (self, time);
  History history = trace_floor (&walk, floor);

  return get_centre (&walk, &history, floor);
}

/* A move further down may start from the latest one's goal, or be where that one starts from. */
static gboolean
may_reach (const Walk *walk, const Node *node, const History *history, RpMove axis, double low,
           double high)
{
  float now = (float) get_value (walk, history, axis, 0);
  float goal = history->latest[axis] != NULL ? history->latest[axis]->move[axis] : 0;
  RpInterval offsets = node->offsets[axis];
  double overshoot;

  widen (&offsets, (RpInterval){ fminf (now, goal), fmaxf (now, goal) });
  overshoot = (offsets.high - offsets.low) * RP_EASE_MAX_OVERSHOOT;

  return node->places[axis].low + offsets.low - overshoot <= high
         && node->places[axis].high + offsets.high + overshoot >= low;
}

static gboolean
may_show (const Walk *walk, const Node *node, const History *history)
{
  double margin = node->size;

  if (walk->time < node->lifetime.low || walk->time >= node->lifetime.high)
    return FALSE;

  for (RpMove move = RP_MOVE_SCALE_X; move <= RP_MOVE_SCALE_Y; move++)
    if (history->latest[move] != NULL)
      margin = fmax (margin, fmax (fabsf (history->latest[move]->move[move]),
                                   fabs (get_value (walk, history, move, 0))));
  margin *= TILE_RADIUS * (1 + 2 * RP_EASE_MAX_OVERSHOOT);

  return may_reach (walk, node, history, RP_MOVE_X, walk->bounds.left - margin,
                    walk->bounds.right + margin)
         && may_reach (walk, node, history, RP_MOVE_Y, walk->bounds.bottom - margin,
                       walk->bounds.top + margin);
}

static RpTile
make_tile (const Walk *walk, guint index, const History *history)
{
  return (RpTile){
    .floor = index,
    .centre = get_centre (walk, history, index),
    .scale = { get_floor_value (walk, history, index, RP_MOVE_SCALE_X),
               get_floor_value (walk, history, index, RP_MOVE_SCALE_Y) },
    .rotation = walk->track->chart->floors[index].rotation
                + get_floor_value (walk, history, index, RP_MOVE_ROTATION),
    .opacity = fmin (get_floor_value (walk, history, index, RP_MOVE_OPACITY), 1),
    .look = history->latest[LOOK] != NULL ? &history->latest[LOOK]->look : &rp_default_look,
    .first_look =
      history->latest[FIRST_LOOK] != NULL ? &history->latest[FIRST_LOOK]->look : &rp_default_look,
    .recolourings = { history->previous[LOOK], history->latest[LOOK] },
  };
}

RpTile
rp_track_get_tile (const RpTrack *self, guint floor, double time)
{
  Walk walk = begin_walk (self, time);
  History history = trace_floor (&walk, floor);

  return make_tile (&walk, floor, &history);
}

static guint
visit_branch (const Walk *walk, Branch branch, History history)
{
  const Node *node = &walk->track->nodes[branch.node];
  guint count;

  enter_node (walk, node, &history);
  if (!may_show (walk, node, &history))
    return 0;

  if (is_leaf (branch))
    {
      RpTile tile = make_tile (walk, branch.first, &history);

      if (tile.opacity > 1.0 / 255 && tile.scale.x * tile.scale.y != 0)
        walk->visit (&tile, walk->user_data);
      return 1;
    }

  count = visit_branch (walk, get_half (branch, TRUE), history);
  return count + visit_branch (walk, get_half (branch, FALSE), history);
}

guint
rp_track_visit (const RpTrack *self, double time, RpBounds bounds, RpTileFunc visit,
                gpointer user_data)
{
  Walk walk = begin_walk (self, time);

  walk.bounds = bounds;
  walk.visit = visit;
  walk.user_data = user_data;
  return visit_branch (&walk, get_root (self), (History){ 0 });
}
