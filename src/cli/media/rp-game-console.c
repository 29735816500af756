#include "cli/media/rp-game-console.h"

#include <stdio.h>

#include "cli/rp-output.h"

static void
print_link_state (RpGame *game)
{
  g_autofree char *state = rp_game_dup_link_state (game);

  if (rp_game_get_link (game) != NULL)
    rp_print_lines (state, rp_print_message);
}

static void
print_saved (RpGame *game, const char *path)
{
  rp_print_line ("%s", path);
  fflush (stdout);
}

static void
print_problem (RpGameConsole *self, const char *message)
{
  rp_print_message ("%s", message);
  self->n_problems++;
}

static void
launch_failed_cb (RpGameConsole *self, const GError *error)
{
  print_problem (self, error->message);
  g_cancellable_cancel (self->interrupt.cancellable);
}

void
rp_game_console_open (RpGameConsole *self, const RpGameConsoleOptions *options, gboolean json)
{
  self->launch = options->launch;
  self->interrupt = rp_interrupt_catch ();
  self->session = rp_game_session_new (options->game, options->remove);
  self->game = rp_game_session_get_game (self->session);

  if (!json)
    g_signal_connect (self->game, "saved", G_CALLBACK (print_saved), NULL);
  g_signal_connect_swapped (self->game, "problem", G_CALLBACK (print_problem), self);
  g_signal_connect_swapped (self->session, "launch-failed", G_CALLBACK (launch_failed_cb), self);
}

void
rp_game_console_follow (RpGameConsole *self)
{
  g_autoptr (GAppLaunchContext) context = g_app_launch_context_new ();

  if (self->launch)
    rp_game_session_allow_launch (self->session, context);
  g_signal_connect (self->game, "notify::link-state", G_CALLBACK (print_link_state), NULL);
  print_link_state (self->game);
}

void
rp_game_console_clear (RpGameConsole *self)
{
  /* A render lets go of the game from the main context. */
  while (g_main_context_iteration (NULL, FALSE))
    ;

  rp_interrupt_clear (&self->interrupt);
  g_clear_object (&self->session);
}
