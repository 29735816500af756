#include "model/strip/rp-practice-chart.h"

#include <glib/gi18n.h>

#include "model/chart/rp-chart-files.h"
#include "model/strip/rp-practice-private.h"
#include "util/rp-error.h"
#include "util/rp-file.h"
#include "util/rp-macros.h"

/* The run-up is as many of the level's own floors as fit into both. */
#define RUN_UP_FLOORS 4
#define RUN_UP_SECONDS 3
#define LEAST_COUNT_IN_SECONDS 0.3
#define LONG_INTRO_SECONDS 10
#define TIME_TOLERANCE 1e-6

#define FIRST_FORMAT_WITH_PITCH 2

/* Floor 0 is straight, and floor 1 turns to the heading in which the first kept floor is reached.
 */
typedef struct
{
  double heading;
  gboolean is_counter_clockwise;
  double bpm;    /* of floor 1 */
  double offset; /* the new chart's, in seconds */
} CountIn;

/* Floor 1 lasts whole beats of the countdown. Its speed also makes up for the offset, which the
 * game takes in whole milliseconds. */
static CountIn
plan_count_in (const RpChart *chart, const RpChartSource *source, guint first)
{
  CountIn self = { .heading = g_array_index (source->angles, double, first - 1) };
  double beat = 60 / chart->bpm;
  double turn = rp_turn_settle (180 - self.heading, 1e-3);
  /* Unless the countdown is separate, the song plays during it. */
  double countdown = chart->countdown_ticks * beat - (chart->clock_lead + chart->offset);
  double arrival = rp_chart_get_time (chart, first) - countdown;

  self.is_counter_clockwise = turn < 90;
  if (self.is_counter_clockwise)
    turn = 360 - turn;

  self.offset = arrival - ceil (LEAST_COUNT_IN_SECONDS / beat) * beat * (turn > 240 ? 2 : 1);
  self.offset = round (self.offset * 1000) / 1000;
  self.bpm = turn / 180 * 60 / (arrival - self.offset);
  return self;
}

static gboolean
is_midspin (const RpChart *chart, guint floor)
{
  return (chart->floors[floor].flags & RP_FLOOR_MIDSPIN) != 0;
}

/* A midspin is passed with the floors on either side, so no cut goes through those. */
static RpCut
plan_cut (const RpStrip *level, const RpChartSource *source, const RpPractice *practice)
{
  const RpChart *chart = level->chart;
  double earliest = chart->floors[practice->first_floor].entry_time - RUN_UP_SECONDS;
  guint first = practice->first_floor, last = practice->last_floor;

  while (first > 0 && practice->first_floor - first < RUN_UP_FLOORS
         && chart->floors[first - 1].entry_time >= earliest)
    first--;
  while (first > 0 && (is_midspin (chart, first) || is_midspin (chart, first - 1)))
    first--;
  if (first <= RP_N_COUNT_IN_FLOORS || plan_count_in (chart, source, first).offset < 0)
    first = 0;

  while (last + 1 < chart->n_floors && is_midspin (chart, last - 1))
    last++;

  return (RpCut){ .level = level,
                  .chart = chart,
                  .first = first,
                  .last = last,
                  .shift = first > 0 ? first - RP_N_COUNT_IN_FLOORS : 0,
                  .end_time = chart->floors[last].entry_time };
}

/* NULL if an angle has no letter. */
static char *
spell_path (json_object *angles)
{
  static const char letters[] = RP_PATH_LETTERS;
  g_autoptr (GString) path = g_string_new (NULL);

  for (gsize i = 0; i < json_object_array_length (angles); i++)
    {
      double angle = json_object_get_double (json_object_array_get_idx (angles, i));

      if (angle != RP_MIDSPIN_ANGLE && fmod (angle, 15) != 0)
        return NULL;
      g_string_append_c (
        path, angle == RP_MIDSPIN_ANGLE ? '!' : letters[(int) (rp_degrees_wrap (angle) / 15)]);
    }

  return g_string_free (g_steal_pointer (&path), FALSE);
}

/* A pitch that the old format ignored must not come into force. */
static void
require_format (json_object *settings, int format)
{
  double version = rp_event_get_number (settings, "version", 1);

  if (version < FIRST_FORMAT_WITH_PITCH)
    json_object_object_del (settings, "pitch");
  if (version < format)
    rp_json_set_int (settings, "version", format);
}

/* Letters stay letters, because the game draws sprite tiles from nothing else. */
static void
add_path (const RpCut *cut, const RpChartSource *source, json_object *root, json_object *settings)
{
  g_autoptr (json_object) angles = json_object_new_array ();
  g_autofree char *letters = NULL;

  if (cut->first > 0)
    json_object_array_add (angles, rp_event_number_new (0));
  for (guint i = cut->first > 0 ? cut->first - 1 : 0; i < cut->last; i++)
    json_object_array_add (angles, rp_event_number_new (g_array_index (source->angles, double, i)));

  letters = source->path_data != NULL ? spell_path (angles) : NULL;
  if (letters != NULL)
    rp_json_set_string (root, "pathData", letters);
  else
    json_object_object_add (root, "angleData", g_steal_pointer (&angles));

  if (letters == NULL && source->path_data != NULL)
    {
      require_format (settings, RP_FIRST_FORMAT_WITH_MESH_TILES);
      json_object_object_del (settings, "legacySpriteTiles");
    }
}

RP_DEFINE_COMPARE (compare_angle_offsets, RpEvent, speed.angle_offset, 1)

/* A floor's own BPM is a mean if its speed changes partway. */
static double
get_bpm_before (const RpChart *chart, const RpChartSource *source, guint floor)
{
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (RpEvent));
  double bpm = chart->bpm;
  const RpEvent *event;

  for (guint i = 0, next = 0; i < floor; i++)
    {
      g_array_set_size (changes, 0);
      while ((event = rp_chart_source_next_event (source, i, &next)))
        if (event->type == RP_EVENT_SET_SPEED)
          g_array_append_vals (changes, event, 1);

      g_array_sort (changes, compare_angle_offsets); /* stable */
      for (guint k = 0; k < changes->len; k++)
        {
          event = &g_array_index (changes, RpEvent, k);
          bpm = event->speed.value * (event->speed.multiplies ? bpm : 1);
        }
    }

  return bpm;
}

static void
add_speed (json_object *actions, guint floor, double bpm)
{
  json_object *event = rp_event_add (actions, floor, "SetSpeed");

  rp_json_set_string (event, "speedType", "Bpm");
  rp_event_set_number (event, "beatsPerMinute", bpm);
  rp_json_set_int (event, "bpmMultiplier", 1);
}

static void
add_count_in (RpCut *cut, const RpChartSource *source, json_object *settings, json_object *actions)
{
  const RpChart *chart = cut->chart;
  CountIn count_in = plan_count_in (chart, source, cut->first);
  guint32 flags = chart->floors[cut->first].flags;
  double delay = count_in.offset - chart->offset;

  cut->count_in_bpm = count_in.bpm;
  rp_event_set_number (settings, "offset", round (count_in.offset * 1000));
  /* The video's time counts from the offset. */
  if (*rp_json_get_text (settings, "bgVideo") != '\0')
    rp_event_set_number (settings, "vidOffset",
                         round (rp_event_get_number (settings, "vidOffset", 0) + delay * 1000));

  add_speed (actions, 1, count_in.bpm);
  if (count_in.is_counter_clockwise)
    rp_event_add (actions, 1, "Twirl");

  add_speed (actions, RP_N_COUNT_IN_FLOORS, get_bpm_before (chart, source, cut->first));
  if (count_in.is_counter_clockwise != ((flags & RP_FLOOR_COUNTER_CLOCKWISE) != 0))
    rp_event_add (actions, RP_N_COUNT_IN_FLOORS, "Twirl");
  if (flags & RP_FLOOR_THREE_PLANETS)
    rp_json_set_string (rp_event_add (actions, RP_N_COUNT_IN_FLOORS, "MultiPlanet"), "planets",
                        "ThreePlanets");
}

static gboolean
is_placed_alike (const RpFloor *a, const RpFloor *b)
{
  return a->rotation == b->rotation && a->scale == b->scale && a->opacity == b->opacity
         && !((a->flags ^ b->flags) & RP_FLOOR_PLANETS_STICK);
}

/* The level's PositionTrack events may refer to any of its floors, so new ones are written from
 * where the floors are. `plain` is the new chart without them. */
static void
add_places (RpCut *cut, const RpChart *plain, json_object *actions)
{
  const RpFloor *previous = &plain->floors[0];
  double moved[2] = { 0 };

  for (guint i = cut->first; i <= cut->last; i++)
    {
      const RpFloor *floor = &cut->chart->floors[i], *unmoved = &plain->floors[i - cut->shift];
      double gap[2] = { floor->x - unmoved->x, floor->y - unmoved->y }, step[2];

      for (guint axis = 0; axis < 2; axis++)
        {
          if (i == cut->first && i > 0)
            moved[axis] = cut->origin[axis] = gap[axis];
          step[axis] = gap[axis] - moved[axis];
        }

      if (hypot (step[0], step[1]) > 1e-6 || !is_placed_alike (floor, previous))
        {
          json_object *event = rp_event_add (actions, i - cut->shift, "PositionTrack");

          rp_event_set_pair (event, "positionOffset", step);
          rp_event_set_number (event, "rotation", round (floor->rotation * 1e4) / 1e4);
          rp_event_set_number (event, "scale", round (floor->scale * 1e6) / 1e4);
          rp_event_set_number (event, "opacity", round (floor->opacity * 1e6) / 1e4);
          rp_json_set_boolean (event, "stickToFloors",
                               (floor->flags & RP_FLOOR_PLANETS_STICK) != 0);
          memcpy (moved, gap, sizeof moved);
        }

      previous = floor;
    }
}

/* The title keeps its rich text, since a tag may open in the artist's name and close there. */
static void
retitle (json_object *settings, const RpPractice *practice)
{
  g_autofree char *title = g_strdup_printf ("%s [%u..%u]", rp_json_get_text (settings, "song"),
                                            practice->first_floor, practice->last_floor);

  rp_json_set_string (settings, "song", g_strstrip (title));
}

static void
set_pitch (json_object *settings, double pitch)
{
  require_format (settings, FIRST_FORMAT_WITH_PITCH);
  rp_event_set_number (settings, "pitch", fmax (round (pitch), 1));
}

/* The level may have its song as another kind of file than it says. Returns whether it has one. */
static gboolean
name_song (json_object *settings, const RpStrip *level)
{
  const char *name = level->chart->song_file_name, *dot = strrchr (name, '.');
  g_autoptr (RpChartFiles) files = rp_chart_files_new (level->path, NULL);
  g_autofree char *named = rp_chart_files_find (files, name);
  g_autofree char *found = named == NULL ? rp_chart_files_find_song (files, name) : NULL;

  if (found != NULL && strrchr (found, '.') != NULL)
    {
      g_autofree char *true_name =
        g_strdup_printf ("%.*s%s", (int) (dot - name), name, strrchr (found, '.'));

      rp_json_set_string (settings, "songFilename", true_name);
    }

  return named != NULL || found != NULL;
}

static GBytes *
to_text (json_object *root)
{
  gsize size;
  const char *text = json_object_to_json_string_length (root, JSON_C_TO_STRING_PLAIN, &size);

  return g_bytes_new (text, size);
}

static gboolean
check_timing (const RpCut *cut, const RpChart *result, GError **error)
{
  const guint32 rules = RP_FLOOR_COUNTER_CLOCKWISE | RP_FLOOR_THREE_PLANETS | RP_FLOOR_MIDSPIN
                        | RP_FLOOR_HOLD | RP_FLOOR_FREE_ROAM | RP_FLOOR_AUTO;

  for (guint i = cut->first; i <= cut->last; i++)
    if (fabs (rp_chart_get_time (cut->chart, i) - rp_chart_get_time (result, i - cut->shift))
          > TIME_TOLERANCE
        || (i < cut->last
            && ((cut->chart->floors[i].flags ^ result->floors[i - cut->shift].flags) & rules)))
      return rp_fail (error, RP_CHART_ERROR, RP_CHART_ERROR_INVALID,
                      _ ("Floor %u would not play as in the level, so the chart was not saved"), i);

  return TRUE;
}

static json_object *
read_settings (const RpCut *cut)
{
  RpSpan settings = { 0 };

  for (guint i = 0; i < cut->level->root->len; i++)
    if (rp_span_equal (g_array_index (cut->level->root, RpMember, i).key, "settings"))
      settings = g_array_index (cut->level->root, RpMember, i).value;

  return rp_cut_read (cut, settings);
}

static GBytes *
write_chart (const RpStrip *level, const RpPractice *practice, RpPracticeChart *saved,
             GError **error)
{
  g_autoptr (RpChart) unused = rp_chart_alloc ();
  g_auto (RpChartSource) source = { 0 };
  g_autoptr (json_object) root = json_object_new_object ();
  json_object *settings, *actions, *decorations;
  g_autoptr (GBytes) plain_text = NULL;
  g_autoptr (RpChart) plain = NULL;
  RpCut cut;

  if (!rp_practice_check (practice, level->chart, error)
      || !rp_chart_source_read (&source, unused, level->text, error))
    return NULL;

  cut = plan_cut (level, &source, practice);
  settings = read_settings (&cut);
  add_path (&cut, &source, root, settings);
  json_object_object_add (root, "settings", settings);
  json_object_object_add (root, "actions", actions = json_object_new_array ());
  json_object_object_add (root, "decorations", decorations = json_object_new_array ());

  retitle (settings, practice);
  if (practice->speed != 1)
    set_pitch (settings, level->chart->pitch * practice->speed);
  saved->lacks_song = !name_song (settings, level);
  if (cut.first > 0)
    add_count_in (&cut, &source, settings, actions);
  rp_cut_add_floor_events (&cut, settings, actions);

  plain_text = to_text (root);
  plain = rp_chart_parse (plain_text, error);
  if (plain == NULL || !check_timing (&cut, plain, error))
    return NULL;

  saved->first_floor = practice->first_floor - cut.shift;
  saved->intro = rp_chart_get_time (plain, 1) * 100 / plain->pitch;
  cut.start_time = level->chart->clock_lead - plain->clock_lead;
  cut.start_bpm = plain->floors[0].bpm;
  cut.count_in_bpm = plain->floors[1].bpm;

  add_places (&cut, plain, actions);
  return rp_cut_add_effects (&cut, settings, actions, decorations, error) ? to_text (root) : NULL;
}

gboolean
rp_practice_chart_save (const RpPractice *practice, const char *path, gboolean overwrite,
                        RpPracticeChart *saved, GError **error)
{
  g_autoptr (RpStrip) level = NULL, result = NULL;
  g_autoptr (GBytes) text = NULL;

  if (practice->chart_path == NULL)
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "%s",
                    practice->official_id != NULL
                      ? _ ("An official level has no chart file to take the passage from")
                      : _ ("The level’s chart was not found. Locate it first."));
  if (rp_file_is_same (path, practice->chart_path))
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                    _ ("That is the level’s own chart. Choose another name."));

  level = rp_strip_load (practice->chart_path, error);
  text = level != NULL ? write_chart (level, practice, saved, error) : NULL;
  result = text != NULL ? rp_strip_new (level->path, text, error) : NULL;
  return result != NULL
         && rp_strip_save (result, &(RpStripOptions){ 0 }, path, overwrite, FALSE, error);
}

char *
rp_practice_chart_dup_note (const RpPracticeChart *saved)
{
  if (saved->lacks_song)
    return g_strdup (_ ("The level’s song was not found, so the passage has no music."));

  return saved->intro > LONG_INTRO_SECONDS ? g_strdup_printf (
           _ (
             "The game plays %d:%02d of the song before the first try. To start at once, set it to always skip intros."),
           (int) fmin (saved->intro / 60, G_MAXINT), (int) fmod (saved->intro, 60))
                                           : NULL;
}
