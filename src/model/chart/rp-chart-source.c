#include "model/chart/rp-chart-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "util/rp-error.h"
#include "util/rp-macros.h"
#include "util/rp-text.h"

static const char *const event_names[] = {
  [RP_EVENT_TWIRL] = "Twirl",
  [RP_EVENT_SET_SPEED] = "SetSpeed",
  [RP_EVENT_PAUSE] = "Pause",
  [RP_EVENT_HOLD] = "Hold",
  [RP_EVENT_MULTI_PLANET] = "MultiPlanet",
  [RP_EVENT_FREE_ROAM] = "FreeRoam",
  [RP_EVENT_MULTI_TAP] = "Multitap",
  [RP_EVENT_AUTO_PLAY_TILES] = "AutoPlayTiles",
  [RP_EVENT_SCALE_MARGIN] = "ScaleMargin",
  [RP_EVENT_CHECKPOINT] = "Checkpoint",
  [RP_EVENT_SCALE_RADIUS] = "ScaleRadius",
  [RP_EVENT_POSITION_TRACK] = "PositionTrack",
};

RpTileReference
rp_tile_reference_read (RpDialect *reader, const char *key)
{
  RpSpan pair[2];

  rp_dialect_get_pair (reader, key, pair);
  return (RpTileReference){ rp_dialect_to_int (reader, pair[0], 0),
                            rp_span_is_word (pair[1], "Start") ? RP_ANCHOR_START
                            : rp_span_is_word (pair[1], "End") ? RP_ANCHOR_END
                                                               : RP_ANCHOR_THIS_TILE };
}

guint
rp_tile_reference_resolve (RpTileReference reference, int floor, const RpChart *chart)
{
  int last = (int) chart->n_floors - 1;
  const int origins[] = {
    [RP_ANCHOR_THIS_TILE] = floor, [RP_ANCHOR_START] = 0, [RP_ANCHOR_END] = last
  };

  return CLAMP (origins[reference.anchor] + reference.offset, 0, last);
}

/* Only JSON's own false switches an event off. Format 7 did so with "enabled", which some events
 * have as a value of their own. */
gboolean
rp_chart_event_is_active (RpDialect *reader)
{
  static const char *const switches[] = { "AutoPlayTiles", "Bloom",        "HallOfMirrors",
                                          "SetFilter",     "SetFrameRate", "SetFilterAdvanced" };

  if (rp_span_equal (rp_dialect_get (reader, "active"), "false"))
    return FALSE;
  if (!rp_span_equal (rp_dialect_get (reader, "enabled"), "false"))
    return TRUE;

  for (guint i = 0; i < G_N_ELEMENTS (switches); i++)
    if (rp_span_is_word (rp_dialect_get (reader, "eventType"), switches[i]))
      return TRUE;

  return FALSE;
}

static void
read_position_track (RpDialect *reader, RpEvent *event)
{
  RpSpan pair[2];

  rp_dialect_get_pair (reader, "positionOffset", pair);
  event->position.x = rp_dialect_to_number (reader, pair[0], 0);
  event->position.y = rp_dialect_to_number (reader, pair[1], 0);

  event->position.anchor = rp_tile_reference_read (reader, "relativeTo");
  event->position.rotation = (float) rp_dialect_get_number (reader, "rotation", NAN);
  event->position.scale = (float) rp_dialect_get_number (reader, "scale", NAN) / 100;
  event->position.opacity = (float) rp_dialect_get_number (reader, "opacity", NAN) / 100;
  event->position.stick = rp_dialect_get_toggle (reader, "stickToFloors", -1);
  event->position.just_this_tile = rp_dialect_get_toggle (reader, "justThisTile", FALSE);
}

/* Returns FALSE for an event that does nothing in play. */
static gboolean
read_event_values (RpDialect *reader, RpEvent *event)
{
  switch (event->type)
    {
    case RP_EVENT_SET_SPEED:
      event->speed.multiplies =
        rp_span_is_word (rp_dialect_get (reader, "speedType"), "Multiplier");
      event->speed.value = event->speed.multiplies
                             ? rp_dialect_get_number (reader, "bpmMultiplier", 1)
                             : rp_dialect_get_number (reader, "beatsPerMinute", 100);
      event->speed.angle_offset = rp_dialect_get_number (reader, "angleOffset", 0);
      return TRUE;

    case RP_EVENT_PAUSE:
      event->amount = rp_dialect_get_number (reader, "duration", 0);
      return TRUE;

    case RP_EVENT_HOLD:
      event->hold.turns = rp_dialect_get_int (reader, "duration", 0);
      event->hold.distance = rp_dialect_get_number (reader, "distanceMultiplier", 100) / 100;
      return event->hold.turns >= 0;

    case RP_EVENT_MULTI_PLANET:
      event->amount = rp_span_is_word (rp_dialect_get (reader, "planets"), "ThreePlanets")
                          || rp_span_is_word (rp_dialect_get (reader, "planets"), "3")
                        ? 3
                        : 2;
      return TRUE;

    case RP_EVENT_FREE_ROAM:
      event->amount = rp_dialect_get_int (reader, "duration", 0);
      return event->amount >= 2;

    case RP_EVENT_MULTI_TAP:
      return rp_dialect_get_int (reader, "taps", 2) > 1;

    case RP_EVENT_AUTO_PLAY_TILES:
      event->amount = rp_dialect_get_toggle (reader, "enabled", TRUE);
      return TRUE;

    case RP_EVENT_SCALE_MARGIN:
    case RP_EVENT_SCALE_RADIUS:
      event->amount = rp_dialect_get_number (reader, "scale", 100) / 100;
      return TRUE;

    case RP_EVENT_CHECKPOINT:
      event->amount = rp_dialect_get_int (reader, "tileOffset", 0);
      return TRUE;

    case RP_EVENT_POSITION_TRACK:
      read_position_track (reader, event);
      return !rp_dialect_get_toggle (reader, "editorOnly", FALSE);

    case RP_EVENT_TWIRL:
    default:
      return TRUE;
    }
}

static gboolean
read_event (RpDialect *reader, RpEvent *event)
{
  RpSpan name;

  rp_dialect_read_object (reader);
  name = rp_dialect_get (reader, "eventType");

  memset (event, 0, sizeof *event);
  while (!rp_span_is_word (name, event_names[event->type]))
    if (++event->type == G_N_ELEMENTS (event_names))
      return FALSE;

  if (!rp_chart_event_is_active (reader))
    return FALSE;

  event->floor = rp_dialect_get_int (reader, "floor", -1);
  return read_event_values (reader, event);
}

static gboolean
enter_list (RpDialect *reader, const char *name)
{
  RpSpan value;

  if (rp_dialect_enter (reader, '['))
    return TRUE;

  value = rp_dialect_read_value (reader);
  if (!rp_span_equal (value, "null"))
    rp_dialect_fail (reader, RP_CHART_ERROR_INVALID, value.start, _ ("“%s” should be a list"),
                     name);

  return FALSE;
}

static guint
read_actions (RpDialect *reader, GArray *events)
{
  guint count = 0;
  RpEvent event;

  g_array_set_size (events, 0);

  if (enter_list (reader, "actions"))
    for (; rp_dialect_next_item (reader); count++)
      if (read_event (reader, &event))
        g_array_append_val (events, event);

  return count;
}

static guint
count_decorations (RpDialect *reader)
{
  guint count = 0;

  if (enter_list (reader, "decorations"))
    for (; rp_dialect_next_item (reader); count++)
      rp_dialect_read_value (reader);

  return count;
}

static void
fail_on_floor_limit (RpDialect *reader, const char *where)
{
  rp_dialect_fail (reader, RP_CHART_ERROR_OVER_LIMIT, where,
                   _ ("the chart has more floors than the limit of 10 million"));
}

static void
read_angles (RpDialect *reader, GArray *angles)
{
  g_array_set_size (angles, 0);

  if (!enter_list (reader, "angleData"))
    return;

  while (rp_dialect_next_item (reader))
    {
      RpSpan value = rp_dialect_read_value (reader);
      double angle = rp_dialect_to_number (reader, value, NAN);

      if (!(fabs (angle) < G_MAXFLOAT))
        rp_dialect_fail (reader, RP_CHART_ERROR_INVALID, value.start, _ ("floor %u has no angle"),
                         angles->len);

      g_array_append_val (angles, angle);
      if (angles->len >= RP_CHART_MAX_FLOORS)
        fail_on_floor_limit (reader, value.start);
    }
}

/* How far one of the rare relative letters turns the path; NaN for any other. */
static double
get_relative_turn (char letter, gboolean sprite_tiles)
{
  static const struct
  {
    char left, right;
    double on_sprites, on_meshes;
  } turns[] = {
    { '5', '6', 72, 72 },  { '7', '8', 360.0 / 7, 52 }, { '\0', '9', 30, 30 },
    { 'h', 'j', 60, 120 }, { 't', 'y', 120, 60 },
  };

  /* Not -60: the floor hash tells 0 from -360. */
  if (letter == 'y' && !sprite_tiles)
    return 300;

  for (guint i = 0; i < G_N_ELEMENTS (turns); i++)
    if (letter == turns[i].left || letter == turns[i].right)
      return (letter == turns[i].left ? 1 : -1)
             * (sprite_tiles ? turns[i].on_sprites : turns[i].on_meshes);

  return NAN;
}

static void
convert_path_data (RpDialect *reader, RpSpan value, RpChartSource *source)
{
  static const char absolute_letters[] = RP_PATH_LETTERS;
  double previous = 0;

  source->path_data = rp_span_dup_string (value);
  g_array_set_size (source->angles, 0);

  if (strlen (source->path_data) >= RP_CHART_MAX_FLOORS)
    fail_on_floor_limit (reader, value.start);

  for (const char *p = source->path_data; *p != '\0' && reader->error == NULL;
       p = g_utf8_find_next_char (p, NULL))
    {
      const char *absolute = strchr (absolute_letters, *p);
      double angle = absolute != NULL ? 15.0 * (double) (absolute - absolute_letters)
                     : *p == '!'      ? RP_MIDSPIN_ANGLE
                                      : previous + get_relative_turn (*p, source->sprite_tiles);

      if (isnan (angle) && source->sprite_tiles)
        rp_dialect_fail (reader, RP_CHART_ERROR_INVALID, value.start,
                         _ ("floor %u has an unknown letter in “pathData”"), source->angles->len);
      else if (isnan (angle))
        angle = previous;

      /* Sprite tiles follow the path through a midspin. Newer ones add to its 999. */
      previous =
        !source->sprite_tiles ? angle : rp_degrees_wrap (*p == '!' ? previous + 180 : angle);
      g_array_append_val (source->angles, angle);
    }
}

static char *
dup_title (RpDialect *reader, const char *key)
{
  g_autofree char *rich = rp_span_dup_string (rp_dialect_get (reader, key));

  return rp_text_strip_rich (rich);
}

static void
read_settings (RpDialect *reader, RpSpan settings, RpChartSource *source, RpChart *chart)
{
  reader->position = settings.start;
  rp_dialect_read_object (reader);

  chart->is_garbled = !rp_span_is_utf8 (settings);
  chart->song = dup_title (reader, "song");
  chart->artist = dup_title (reader, "artist");
  chart->author = dup_title (reader, "author");
  chart->song_file_name = rp_span_dup_string (rp_dialect_get (reader, "songFilename"));
  chart->format_version = rp_dialect_get_int (reader, "version", 1);
  chart->bpm = rp_dialect_get_number (reader, "bpm", 100);
  chart->offset = rp_dialect_get_number (reader, "offset", 0) / 1000;
  chart->pitch = chart->format_version == 1 ? 100 : rp_dialect_get_int (reader, "pitch", 100);
  chart->countdown_ticks = rp_dialect_get_int (reader, "countdownTicks", 4);

  if (chart->bpm <= 0)
    rp_dialect_fail (reader, RP_CHART_ERROR_INVALID, rp_dialect_get (reader, "bpm").start,
                     _ ("the BPM should be above 0"));
  else if (rp_dialect_get_toggle (reader, "separateCountdownTime", TRUE))
    chart->clock_lead = chart->countdown_ticks * 60.0 / chart->bpm;
  chart->clock_lead -= chart->offset;

  source->sprite_tiles = chart->format_version < RP_FIRST_FORMAT_WITH_MESH_TILES
                         || rp_dialect_get_toggle (reader, "legacySpriteTiles", FALSE);
  source->planets_stick = rp_dialect_get_toggle (reader, "stickToFloors", FALSE);
}

RP_DEFINE_COMPARE (compare_floors, RpEvent, floor, 1)

static void
order_events (GArray *events, guint n_floors)
{
  gboolean ordered = TRUE;
  int previous = 0;
  guint kept = 0;

  for (guint i = 0; i < events->len; i++)
    {
      RpEvent event = g_array_index (events, RpEvent, i);

      if (event.floor < 0 || (guint) event.floor >= n_floors)
        continue;

      ordered &= event.floor >= previous;
      previous = event.floor;
      g_array_index (events, RpEvent, kept++) = event;
    }

  g_array_set_size (events, kept);
  if (!ordered)
    g_array_sort (events, compare_floors); /* stable */
}

static void
read_root (RpDialect *reader, RpChartSource *source, RpChart *chart)
{
  RpSpan key, settings = { 0 }, path_data = { 0 };
  guint n_actions = 0, n_decorations = 0;
  gboolean has_angles = FALSE;

  while (rp_dialect_next_member (reader, &key))
    if (rp_span_equal (key, "angleData"))
      {
        read_angles (reader, source->angles);
        has_angles = TRUE;
      }
    else if (rp_span_equal (key, "actions"))
      n_actions = read_actions (reader, source->events);
    else if (rp_span_equal (key, "decorations"))
      n_decorations = count_decorations (reader);
    else if (rp_span_equal (key, "settings"))
      settings = rp_dialect_read_value (reader);
    else if (rp_span_equal (key, "pathData"))
      path_data = rp_dialect_read_value (reader);
    else
      rp_dialect_read_value (reader);

  if (reader->error != NULL)
    return;

  if (settings.length == 0 || settings.start[0] != '{'
      || (!has_angles && !rp_span_is_string (path_data)))
    {
      g_set_error_literal (
        &reader->error, RP_CHART_ERROR, RP_CHART_ERROR_INVALID,
        _ ("This is not a chart: it lacks “settings”, or both “angleData” and “pathData”"));
      return;
    }

  chart->n_events = n_actions + n_decorations;
  read_settings (reader, settings, source, chart);
  if (rp_span_is_string (path_data))
    convert_path_data (reader, path_data, source);
  order_events (source->events, source->angles->len + 1);
}

/* By its byte order mark, or by the zero that comes with its first letter. */
static gboolean
is_utf16 (const RpDialect *reader)
{
  static const char starts[][2] = {
    { '\xff', '\xfe' }, { '\xfe', '\xff' }, { '{', 0 }, { 0, '{' }
  };

  for (guint i = 0; reader->end - reader->text >= 4 && i < G_N_ELEMENTS (starts); i++)
    if (memcmp (reader->text, starts[i], 2) == 0)
      return reader->text[2] != '\0' || reader->text[3] != '\0';

  return FALSE;
}

/* In Shift-JIS and GBK, half of a character can be a backslash, which hides the quote after it. */
static void
blame_encoding (RpDialect *reader)
{
  const char *end = reader->end;

  /* A chart that is cut short may end inside a character. */
  while (end > reader->text && (guint8) end[-1] >= 0x80)
    end--;

  if (reader->error != NULL && !rp_span_is_utf8 ((RpSpan){ reader->text, end - reader->text }))
    g_prefix_error (&reader->error, "%s ", _ ("The chart’s text is not UTF-8."));
}

gboolean
rp_chart_source_read (RpChartSource *source, RpChart *chart, GBytes *text, GError **error)
{
  g_auto (RpDialect) reader = { 0 };

  source->angles = g_array_new (FALSE, FALSE, sizeof (double));
  source->events = g_array_new (FALSE, FALSE, sizeof (RpEvent));
  rp_dialect_init (&reader, text);

  if (is_utf16 (&reader))
    g_set_error_literal (&reader.error, RP_CHART_ERROR, RP_CHART_ERROR_INVALID,
                         _ ("The chart’s text is UTF-16. Save it as UTF-8 in a text editor."));
  else if (rp_dialect_enter (&reader, '{'))
    {
      read_root (&reader, source, chart);
      blame_encoding (&reader);
    }
  else
    g_set_error_literal (&reader.error, RP_CHART_ERROR, RP_CHART_ERROR_INVALID,
                         _ ("This is not a chart: a chart is UTF-8 text that starts with “{”"));

  return reader.error == NULL || rp_propagate (error, g_steal_pointer (&reader.error));
}

void
rp_chart_source_clear (RpChartSource *source)
{
  g_clear_pointer (&source->angles, g_array_unref);
  g_clear_pointer (&source->events, g_array_unref);
  g_clear_pointer (&source->path_data, g_free);
}
