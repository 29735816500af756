#pragma once

#include "cli/rp-cli.h"
#include "game/rp-game.h"
#include "platform/rp-interrupt.h"

G_BEGIN_DECLS

typedef struct
{
  char *game;
  char *remove;
  gboolean launch;
} RpGameSessionOptions;

#define RP_GAME_OPTION(options)                                                                    \
  {                                                                                                \
    "game", 0, 0, G_OPTION_ARG_FILENAME, &(options)->game,                                         \
      N_ ("The game’s folder, if it is not in Steam"), N_ ("DIR")                                  \
  }
#define RP_REMOVE_OPTION(options)                                                                  \
  {                                                                                                \
    "remove", 0, 0, G_OPTION_ARG_FILENAME, &(options)->remove,                                     \
      N_ ("The effects that the game removes, or none; by default those of the preferences"),      \
      N_ ("LIST")                                                                                  \
  }
#define RP_LAUNCH_OPTION(options)                                                                  \
  {                                                                                                \
    "launch", 0, 0, G_OPTION_ARG_NONE, &(options)->launch, N_ ("Start the game through Steam"),    \
      NULL                                                                                         \
  }

/* A command that talks to the game. Meanwhile it collects recordings, and hears Ctrl+C. */
typedef struct
{
  RpGame *game;
  gboolean launch;
  gboolean json;
  char *link_state; /* as last printed */
  gboolean has_seen_game;
  gboolean has_launched;
  RpInterrupt interrupt;
  json_object *saved;
  guint n_problems;
} RpGameSession;

/* It is not connected yet. --remove takes the place of the preference. */
gboolean rp_game_session_open (RpGameSession *self, const RpGameSessionOptions *options,
                               gboolean json, GError **error);
void rp_game_session_clear (RpGameSession *self);

/* From now on it prints the link's state, and with --launch starts the game whenever a run waits
 * for it. */
void rp_game_session_follow (RpGameSession *self);
/* Waits for the collector, and indexes what it has saved. */
gboolean rp_game_session_settle (RpGameSession *self, GError **error);

gboolean rp_ask_steam_for_game (GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpGameSession, rp_game_session_clear)

G_END_DECLS
