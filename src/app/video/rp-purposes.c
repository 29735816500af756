#include "app/video/rp-purposes.h"

#include <glib/gi18n.h>

#include "util/rp-error.h"

static const char *const keys[] = { "format", "size", "fps", "quality", "max-size", "tail" };

/* YouTube's tail leaves the time to read the result. */
static const struct
{
  const char *name;
  const char *values[G_N_ELEMENTS (keys)];
} purposes[RP_N_PURPOSES] = {
  [RP_PURPOSE_YOUTUBE] = { "youtube", { "mp4", "1920x1080", "60", "balanced", "", "5" } },
  [RP_PURPOSE_SHORT] = { "short", { "mp4", "1080x1920", "60", "balanced", "", "2" } },
  [RP_PURPOSE_CHAT] = { "chat", { "mp4", "1280x720", "60", "fast", "10 MB", "2" } },
  [RP_PURPOSE_GIF] = { "gif", { "gif", "640x360", "25", "fast", "10 MB", "1" } },
};

const char *
rp_purpose_get_name (RpPurpose purpose)
{
  return purposes[purpose].name;
}

gboolean
rp_purpose_parse (const char *name, RpPurpose *purpose, GError **error)
{
  for (*purpose = 0; *purpose < RP_N_PURPOSES; ++*purpose)
    if (g_ascii_strcasecmp (name, purposes[*purpose].name) == 0)
      return TRUE;

  return rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                  _ ("The preset should be youtube, short, chat or gif"));
}

void
rp_purpose_apply (RpPurpose purpose, RpRenderOptions *options)
{
  options->video.has_alpha = FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    rp_render_options_set (options, keys[i], purposes[purpose].values[i], NULL);
}

static gboolean
is_applied (RpPurpose purpose, const RpRenderOptions *options)
{
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autofree char *value = rp_render_options_dup (options, keys[i]);

      if (!g_str_equal (value, purposes[purpose].values[i]))
        return FALSE;
    }

  return TRUE;
}

RpPurpose
rp_purpose_recognise (const RpRenderOptions *options)
{
  RpPurpose purpose = 0;

  while (purpose < RP_N_PURPOSES && !is_applied (purpose, options))
    purpose++;
  return purpose;
}
