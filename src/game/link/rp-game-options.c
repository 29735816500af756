#include "game/link/rp-game-options.h"

#include "shared/rp-key-codes.h"

#define VK_ESCAPE 27
#define VK_F9 120
#define VK_F10 121

RpGameOptions *
rp_game_options_new (void)
{
  return g_atomic_rc_box_new0 (RpGameOptions);
}

RpGameOptions *
rp_game_options_ref (RpGameOptions *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  RpGameOptions *self = data;

  g_clear_error (&self->error);
  g_free (self->folder);
  g_free (self->copy_folder);
  g_clear_error (&self->removed_error);
}

void
rp_game_options_unref (RpGameOptions *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

gboolean
rp_game_is_hotkey (guint code)
{
  return rp_key_to_unity (code) != 0 && !rp_key_is_mouse (code) && code != VK_ESCAPE
         && code != VK_F9 && code != VK_F10;
}
