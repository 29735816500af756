#pragma once

#include "cli/rp-cli.h"
#include "cli/rp-interrupt.h"

G_BEGIN_DECLS

/* A command that talks to the game. Meanwhile it collects recordings, and hears Ctrl+C. */
typedef struct
{
  RpGame *game;
  const RpInvocation *invocation;
  char *link_state; /* as last printed */
  gboolean has_seen_game;
  gboolean has_launched;
  RpInterrupt interrupt;
  json_object *saved;
  guint n_problems;
} RpGameSession;

/* It is not connected yet. --remove takes the place of the preference. */
gboolean rp_game_session_open (RpGameSession *self, const RpInvocation *invocation, GError **error);
void rp_game_session_clear (RpGameSession *self);

/* From now on it prints the link's state, and with --launch starts the game whenever a run waits
 * for it. */
void rp_game_session_follow (RpGameSession *self);
/* Waits for the collector, and indexes what it has saved. */
gboolean rp_game_session_settle (RpGameSession *self, GError **error);

gboolean rp_ask_steam_for_game (GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpGameSession, rp_game_session_clear)

G_END_DECLS
