#include "cli/rp-cli.h"

#include <glib/gi18n.h>

static gboolean
set_value (const char *name, const char *text, gpointer data, GError **error)
{
  return rp_render_options_set (&((RpInvocation *) data)->render, name + strlen ("--"), text,
                                error);
}

static gboolean
set_switch (const char *name, const char *text, gpointer data, GError **error)
{
  RpRenderOptions *options = &((RpInvocation *) data)->render;

  if (g_str_equal (name, "--overlay"))
    options->video.has_alpha = TRUE;
  else if (g_str_equal (name, "--deterministic"))
    options->is_deterministic = TRUE;
  else if (g_str_equal (name, "--cpu"))
    options->video.cpu_only = TRUE;
  else if (g_str_equal (name, "--keyboard-audio"))
    options->sounds |= RP_SOUND_MICROPHONE;
  else
    options->sounds &= g_str_equal (name, "--no-song") ? ~RP_SOUND_SONG : ~RP_SOUND_HITS;

  return TRUE;
}

#define VALUE(name, description, placeholder)                                                      \
  {                                                                                                \
    name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, set_value, description, placeholder    \
  }
#define SWITCH(name, description)                                                                  \
  {                                                                                                \
    name, 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, set_switch, description, NULL            \
  }

const GOptionEntry rp_render_entries[] = {
  VALUE ("source", N_ ("What draws the picture: preview (the default), game or camera"),
         N_ ("SOURCE")),
  VALUE ("size", N_ ("The picture’s size; 1920x1080 by default"), N_ ("WxH")),
  VALUE ("fps", N_ ("The frame rate, such as 60 (the default) or 60000/1001"), N_ ("N[/D]")),
  VALUE ("quality", N_ ("fastest, fast (the default), balanced or best"), N_ ("TIER")),
  VALUE ("supersample", N_ ("Draw 2, 3 or 4 times as large, and scale down"), N_ ("N")),
  VALUE ("floors", N_ ("From standing on A to landing on B, counted from 0"), N_ ("A..B")),
  VALUE ("tail", N_ ("Seconds after the last hit; 2 by default"), N_ ("S")),
  VALUE ("hide", N_ ("Any of camera, colours, moves, judgements, meter, keys, score, title"),
         N_ ("LIST")),
  SWITCH ("overlay", N_ ("Only what lies over the track, with alpha and no sound, as a .mov")),
  SWITCH ("no-song", N_ ("Leave out the song")),
  SWITCH ("no-hit-sounds", N_ ("Leave out the hit sounds")),
  SWITCH ("keyboard-audio", N_ ("Include the replay’s microphone track")),
  SWITCH ("deterministic",
          N_ ("Start the game’s clocks and chance from zero, so that renders repeat")),
  SWITCH ("cpu", N_ ("Do not encode on the graphics card")),
  G_OPTION_ENTRY_NULL,
};
