#pragma once

#include "app/game/rp-game-session.h"
#include "cli/rp-cli.h"
#include "platform/rp-interrupt.h"

typedef struct
{
  char *game;
  char *remove;
  gboolean launch;
} RpGameConsoleOptions;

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

/* A game session for a command. It prints the recordings that are saved and their problems, and it
 * hears Ctrl+C. */
typedef struct
{
  RpGameSession *session;
  RpGame *game;
  gboolean launch;
  RpInterrupt interrupt;
  guint n_problems;
} RpGameConsole;

/* The game is not connected yet. */
void rp_game_console_open (RpGameConsole *self, const RpGameConsoleOptions *options, gboolean json);
void rp_game_console_clear (RpGameConsole *self);

/* From now on it prints the link's state. With --launch, it also starts the game whenever a run
 * waits for it; if that fails, the command is interrupted. */
void rp_game_console_follow (RpGameConsole *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpGameConsole, rp_game_console_clear)
