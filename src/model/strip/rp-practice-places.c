/* A practice chart has its own origin, and lacks floors that the level's camera and decorations may
 * be tied to. So their positions are counted anew, from the new floor 0. */

#include "model/strip/rp-practice-private.h"

#include "util/rp-macros.h"

#define FIRST_FORMAT_WITH_LASTING_ANCHOR 11

/* What the game remembers between the camera's events. */
typedef struct
{
  char anchor[32];
  guint floor; /* where that was named */
  double position[2];
  gboolean forgets_anchor;
} Camera;

/* What must be added to a position that counts from `anchor`. */
static double
get_correction (const RpCut *self, const char *anchor, guint floor, guint axis)
{
  const RpFloor *place = &self->chart->floors[floor];

  if (g_str_equal (anchor, "Global"))
    return -self->origin[axis];
  if (g_str_equal (anchor, "Tile") && !rp_cut_keeps (self, floor))
    return (axis == 0 ? place->x : place->y) - self->origin[axis];

  return 0;
}

/* Naming the present anchor again does not count where a coordinate is left out. */
static gboolean
names_anchor (const Camera *camera, const char *anchor, guint floor, gboolean is_partial)
{
  return *anchor != '\0'
         && !(is_partial && g_str_equal (anchor, camera->anchor)
              && (g_str_equal (anchor, "Player")
                  || (g_str_equal (anchor, "Tile") && floor == camera->floor)));
}

/* A coordinate that a new anchor implies is spelled out, since it needs the correction too. */
static void
aim (const RpCut *self, Camera *camera, json_object *event, guint floor)
{
  const char *anchor = rp_json_get_text (event, "relativeTo");
  gboolean has_position = json_object_object_get_ex (event, "position", NULL);
  gboolean is_named, is_relative;
  double position[2];

  rp_event_get_pair (event, "position", position);
  is_named =
    names_anchor (camera, anchor, floor, has_position && isnan (position[0] + position[1]));
  if (is_named)
    {
      g_strlcpy (camera->anchor, anchor, sizeof camera->anchor);
      camera->floor = floor;
    }
  is_relative =
    g_str_has_prefix (camera->anchor, "LastPosition") || (!is_named && camera->forgets_anchor);

  for (guint axis = 0; axis < 2; axis++)
    {
      if (isnan (position[axis]) && is_named && !is_relative)
        position[axis] = has_position ? 0 : camera->position[axis];
      if (!isnan (position[axis]))
        camera->position[axis] = position[axis] + (is_relative ? camera->position[axis] : 0);
      position[axis] += get_correction (self, camera->anchor, floor, axis);
    }

  if (!is_relative && (is_named || has_position))
    rp_event_set_pair (event, "position", position);
}

RP_DEFINE_COMPARE (compare_times, RpCameraMove, time, 1)

void
rp_cut_aim_camera (const RpCut *self, json_object *settings, GArray *moves)
{
  Camera camera = { .anchor = "Player",
                    .forgets_anchor = self->chart->format_version < FIRST_FORMAT_WITH_LASTING_ANCHOR
                                      || rp_event_is_on (settings, "legacyCamRelativeTo") };

  aim (self, &camera, settings, 0);
  g_array_sort (moves, compare_times);
  for (guint i = 0; i < moves->len; i++)
    aim (self, &camera, g_array_index (moves, RpCameraMove, i).event,
         g_array_index (moves, RpCameraMove, i).floor);
}

void
rp_cut_place_decoration (const RpCut *self, json_object *decoration)
{
  const char *named = rp_json_get_text (decoration, "relativeTo");
  const char *anchor = *named != '\0' ? named : "Tile";
  double number = rp_event_get_number (decoration, "floor", 0);
  guint floor = (guint) CLAMP (number, 0, self->chart->n_floors - 1);
  double position[2];

  rp_event_get_pair (decoration, "position", position);
  for (guint axis = 0; axis < 2; axis++)
    position[axis] =
      (isnan (position[axis]) ? 0 : position[axis]) + get_correction (self, anchor, floor, axis);

  rp_event_set_pair (decoration, "position", position);
  rp_json_set_int (decoration, "floor", rp_cut_keeps (self, floor) ? floor - self->shift : 0);
  if (!rp_cut_keeps (self, floor))
    json_object_object_del (decoration, "stickToFloor");
}
