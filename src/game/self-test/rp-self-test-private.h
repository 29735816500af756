#pragma once

#include "game/self-test/rp-self-test.h"
#include "game/video/rp-receiver.h"

/* The report is for Reprise's developers, so its own words are not translated. */

typedef enum
{
  RP_STEP_FILES,
  RP_STEP_LINK,
  RP_STEP_ATTACH,
  RP_STEP_LOAD,
  RP_STEP_PLAY, /* from here to the save, each is one playback */
  RP_STEP_MIDWAY,
  RP_STEP_SPEED,
  RP_STEP_RECORD,
  RP_STEP_FRAMES,
  RP_STEP_CAMERA,
  RP_STEP_SAVE,
  RP_N_STEPS,
} RpStep;

typedef struct
{
  gboolean was_tried;
  GError *error;
} RpStepResult;

/* rp-self-test-checks.c */

#define RP_SELF_TEST_FPS 30

/* Writes the chart and its tune into `folder`, and makes up a run of it. */
RpOpenedRun *rp_self_test_make_run (const char *folder, double speed, GError **error);
gboolean rp_self_test_check_files (json_object *doctor, GError **error);
gboolean rp_self_test_check_recording (const char *path, const RpRun *played, GError **error);
/* It blocks. */
gboolean rp_self_test_check_frames (RpReceiver *receiver, GCancellable *give_up, GError **error);
/* A digest of the game's saves, or NULL if there are none. */
char *rp_self_test_digest_saves (const char *game_folder);

/* rp-self-test-report.c */

/* `doctor` may be NULL. */
json_object *rp_self_test_report (const RpStepResult results[RP_N_STEPS], json_object *doctor,
                                  const char *game_folder, GError **error);
