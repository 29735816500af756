#include "model/simulate/rp-composer.h"

#include "util/rp-json.h"

#define BARS_PER_SECTION 8
#define MIDSPIN (-1)

/* Bars of four beats, as the degrees swept on each floor, easiest first. */
static const int bars[][10] = {
  { 180, 180, 180, 180 },
  { 180, 180, 90, 90, 180 },
  { 90, 90, 180, 90, 90, 180 },
  { 270, 90, 180, 180 },
  { 135, 135, 90, 180, 180 },
  { 120, 120, 120, 180, 180 },
  { 90, MIDSPIN, 90, 180, 180, 180 },
  { 90, 90, 90, 90, 135, 45, 180 },
  { 45, 135, 45, 135, 90, 90, 180 },
  { 60, 60, 60, 180, 90, 90, 180 },
};

static const int n_bars_by_difficulty[] = { 4, 7, G_N_ELEMENTS (bars) };

typedef struct
{
  json_object *angles;
  json_object *actions;
  int back;
  int spin;
} Path;

static guint
get_floor (const Path *path)
{
  return json_object_array_length (path->angles);
}

static json_object *
add_event (Path *path, const char *type)
{
  json_object *event = json_object_new_object ();

  rp_json_set_int (event, "floor", get_floor (path));
  rp_json_set_string (event, "eventType", type);
  json_object_array_add (path->actions, event);

  return event;
}

static int
get_direction (const Path *path, int spin, int turn)
{
  return ((path->back - spin * turn) % 360 + 360) % 360;
}

static int
distance_from_rightwards (int direction)
{
  return MIN (direction, 360 - direction);
}

static void
add_floor (Path *path, int turn)
{
  int out = path->back;

  if (turn != MIDSPIN)
    {
      /* A Twirl mirrors the turn; it is used wherever the path would double back on itself. */
      out = get_direction (path, path->spin, turn);
      if (distance_from_rightwards (out) > 90
          && distance_from_rightwards (get_direction (path, -path->spin, turn))
               < distance_from_rightwards (out))
        {
          add_event (path, "Twirl");
          path->spin = -path->spin;
          out = get_direction (path, path->spin, turn);
        }
    }

  json_object_array_add (path->angles, json_object_new_int (turn == MIDSPIN ? 999 : out));
  path->back = (out + 180) % 360;
}

static void
start_section (Path *path, const RpComposition *composition, guint section)
{
  static const double speeds[] = { 1, 1, 1.5, 1, 0.75, 1.5 };
  double speed = speeds[section % G_N_ELEMENTS (speeds)];

  if (composition->difficulty > 0 && speed != speeds[(section - 1) % G_N_ELEMENTS (speeds)])
    {
      json_object *event = add_event (path, "SetSpeed");

      rp_json_set_string (event, "speedType", "Bpm");
      rp_json_set_number (event, "beatsPerMinute", composition->bpm * speed);
    }

  if (section % 2 == 0)
    add_event (path, "Checkpoint");
}

static void
add_looks (json_object *settings, guint32 seed)
{
  static const char *const keys[] = { "trackStyle",
                                      "trackColorType",
                                      "trackColor",
                                      "secondaryTrackColor",
                                      "backgroundColor",
                                      "trackAnimation",
                                      "trackDisappearAnimation" };
  static const char *const looks[][G_N_ELEMENTS (keys)] = {
    { "NeonLight", "Glow", "4fe3c1", "7a8cff", "070b1a", "Fade", "Fade" },
    { "Standard", "Single", "debb7b", "ffffff", "141225", "Extend", "Shrink" },
    { "NeonLight", "Glow", "ff7ac8", "8fd3ff", "0e0819", "Grow", "Scatter" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    rp_json_set_string (settings, keys[i], looks[seed % G_N_ELEMENTS (looks)][i]);

  rp_json_set_string (settings, "trackColorPulse", "Forward");
  rp_json_set_int (settings, "trackPulseLength", 16);
  rp_json_set_int (settings, "beatsAhead", 10);
  rp_json_set_int (settings, "beatsBehind", 3);
  rp_json_set_int (settings, "zoom", 150);
}

static json_object *
make_settings (const RpComposition *composition)
{
  json_object *settings = json_object_new_object ();

  rp_json_set_int (settings, "version", 15);
  rp_json_set_string (settings, "artist", composition->artist);
  rp_json_set_string (settings, "song", composition->song);
  rp_json_set_string (settings, "author", "Reprise");
  rp_json_set_string (settings, "songFilename",
                      composition->song_file_name != NULL ? composition->song_file_name : "");
  rp_json_set_number (settings, "bpm", composition->bpm);
  rp_json_set_int (settings, "offset", 2000);
  add_looks (settings, composition->seed);

  return settings;
}

GBytes *
rp_compose_chart (const RpComposition *composition)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (composition->seed);
  g_autoptr (json_object) root = json_object_new_object ();
  Path path = { json_object_new_array (), json_object_new_array (), 180, 1 };
  const int *bar = bars[0];
  const char *text;

  add_floor (&path, 180);

  for (guint n_bars = 0; get_floor (&path) + 1 < composition->n_floors; n_bars++)
    {
      if (n_bars > 0 && n_bars % BARS_PER_SECTION == 0)
        start_section (&path, composition, n_bars / BARS_PER_SECTION);
      if (n_bars > 0 && n_bars % 2 == 0)
        bar = bars[g_rand_int_range (random, 0, n_bars_by_difficulty[composition->difficulty])];

      for (const int *turn = bar; *turn != 0 && get_floor (&path) + 1 < composition->n_floors;
           turn++)
        add_floor (&path, *turn);
    }

  json_object_object_add (root, "angleData", path.angles);
  json_object_object_add (root, "settings", make_settings (composition));
  json_object_object_add (root, "actions", path.actions);

  text = json_object_to_json_string_ext (root, JSON_C_TO_STRING_SPACED);
  return g_bytes_new (text, strlen (text));
}
