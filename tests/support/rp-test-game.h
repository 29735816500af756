#pragma once

#include "app/game/rp-game-session.h"
#include "app/settings/rp-settings.h"
#include "rp-stand-in.h"
#include "rp-test-cli.h"

/* A stand-in game in a Steam library of the test's own, with the hook installed. */
typedef struct
{
  const char *folder;
  const char *chart; /* the course: twirls, speeds, a midspin, a hold, auto floors, a checkpoint */
  GSettings *settings;
  RpGameSession *session;
  RpGame *app; /* connected by rp_test_game_launch() */
  RpStandIn *game;
  GPtrArray *saved; /* of paths */
  GPtrArray *problems;
} RpTestGame;

#define RP_COURSE_LAST_FLOOR 24

/* Errors that span every timed judgement of the course at 30 frames a second and up. */
#define RP_ROBOT "robot true;errors -8 55 -60 -104 5 104 -145 -40 143 50"

/* Adds a test, which on Windows skips for one of these reasons. */
void rp_test_add_for_linux (const char *path, gconstpointer data, GTestDataFunc test,
                            const char *reason);

#define RP_NO_PRELOADS "no launch option preloads the hook"
#define RP_NO_FAULTY_HOOKS "the faulty hooks are not built"

RpTestGame *rp_test_game_new (const char *variant);
/* For a stand-in that has been set up in `folder`, where the app finds it. */
RpTestGame *rp_test_game_new_in (const char *folder);
void rp_test_game_free (RpTestGame *self);

gboolean rp_test_game_is_linked (RpTestGame *self);
/* Starts the game, and waits for the link if `connect`. */
void rp_test_game_launch (RpTestGame *self, gboolean connect);

/* Leaves the level that the robot has played, and returns the path of its recording. */
const char *rp_test_game_leave_and_collect (RpTestGame *self);
/* Lets the robot clear the course after these commands. */
const char *rp_test_game_record (RpTestGame *self, const char *commands);

/* `chart` may be NULL. */
RpOpenedRun *rp_test_game_open (const char *path, const char *chart);
void rp_test_game_start_playback (RpTestGame *self, const char *path, const char *chart,
                                  int from_floor, gboolean in_editor);
const RpPlaybackResult *rp_test_game_finish_playback (RpTestGame *self, GError **error);
const RpPlaybackResult *rp_test_game_finish_well (RpTestGame *self);
/* The playback must end with this error, whose message has `part`. */
void rp_test_game_assert_refused (RpTestGame *self, GQuark domain, int code, const char *part);
/* Stops the playback, and waits until the game is back in its menu. */
void rp_test_game_unload (RpTestGame *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpTestGame, rp_test_game_free)
