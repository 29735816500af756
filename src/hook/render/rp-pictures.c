#include "hook/render/rp-pictures.h"

#include "hook/mono/rp-access.h"

#define DEPTH_BITS 24

static const RpMemberId cameras[] = { RP_M_FAR_CAMERA, RP_M_BACK_CAMERA, RP_M_MAIN_CAMERA };

static bool takes_screen;
static int32_t width, height, rgba;
static RpHeld texture, camera_owner, own_targets[RP_COUNT (cameras)];

/* The game takes its cameras back whenever it remakes its own texture. */
bool
rp_pictures_on_camera_update (const RpCall *call)
{
  for (size_t i = 0; i < RP_COUNT (cameras); i++)
    {
      void *camera = rp_member_get_object (cameras[i], rp_held (camera_owner));
      void *target = rp_member_get_object (RP_M_CAMERA_TARGET, camera);

      if (target == rp_held (texture))
        continue;

      rp_hold (&own_targets[i], target);
      rp_member_set_object (RP_M_CAMERA_TARGET, camera, rp_held (texture));
    }

  return false;
}

bool
rp_pictures_start (const RpCaptureRequest *request, RpCaptureFormat *format)
{
  int32_t depth;

  /* A screenshot needs a texture without depth. */
  takes_screen = request->source == RP_CAPTURE_SCREEN;
  depth = takes_screen ? 0 : DEPTH_BITS;
  format->width = width =
    (int32_t) (takes_screen ? rp_member_get (RP_M_SCREEN_WIDTH, NULL) : request->width);
  format->height = height =
    (int32_t) (takes_screen ? rp_member_get (RP_M_SCREEN_HEIGHT, NULL) : request->height);
  format->is_bottom_up = !takes_screen || !rp_member_get (RP_M_SCREEN_TOP_DOWN, NULL);

  rp_hold (&texture, rp_member_construct (RP_M_NEW_TEXTURE, (void *[]){ &width, &height, &depth }));
  if (!rp_member_call_for_number (RP_M_CREATE_TEXTURE, rp_held (texture), NULL)
      || !rp_enum_find_in (RP_IN_CORE, "UnityEngine.TextureFormat", "RGBA32", &rgba))
    return false;
  if (takes_screen)
    return true;

  rp_hold (&camera_owner, rp_member_get_object (RP_M_CAMERAS, NULL));
  rp_pictures_on_camera_update (NULL);
  rp_patcher_switch (RP_FEATURE_CAMERA, true);
  return rp_member_get_object (RP_M_MAIN_CAMERA, rp_held (camera_owner)) != NULL;
}

void
rp_pictures_stop (void)
{
  rp_patcher_switch (RP_FEATURE_CAMERA, false);

  for (size_t i = 0; i < RP_COUNT (cameras); i++)
    {
      rp_member_set_object (RP_M_CAMERA_TARGET,
                            rp_member_get_object (cameras[i], rp_held (camera_owner)),
                            rp_held (own_targets[i]));
      rp_hold (&own_targets[i], NULL);
    }

  rp_member_call (RP_M_DESTROY, NULL, (void *[]){ rp_held (texture) });
  rp_hold (&texture, NULL);
  rp_hold (&camera_owner, NULL);
}

bool
rp_pictures_were_resized (void)
{
  return takes_screen
         && (rp_member_get (RP_M_SCREEN_WIDTH, NULL) != width
             || rp_member_get (RP_M_SCREEN_HEIGHT, NULL) != height);
}

const void *
rp_pictures_take (size_t *size)
{
  int32_t first = 0;
  void *request, *const *pixels;

  if (takes_screen)
    rp_member_call (RP_M_SCREENSHOT, NULL, (void *[]){ rp_held (texture) });

  request = rp_unbox (
    rp_member_call (RP_M_READ_BACK, NULL, (void *[]){ rp_held (texture), &first, &rgba, NULL }));
  rp_member_call (RP_M_READ_WAIT, request, NULL);
  *size = (size_t) width * height * 4;
  if (rp_member_get (RP_M_READ_FAILED, request)
      || rp_member_get (RP_M_READ_SIZE, request) != (double) *size)
    return NULL;

  pixels = rp_unbox (rp_member_call (RP_M_READ_DATA, request, (void *[]){ &first }));
  return pixels != NULL ? *pixels : NULL;
}
