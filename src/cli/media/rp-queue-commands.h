#pragma once

#include "app/video/rp-queue.h"
#include "cli/rp-cli.h"

/* For the commands that can add their work to the queue. */

#define RP_FORMAT_OPTION(place)                                                                    \
  {                                                                                                \
    "to", 0, 0, G_OPTION_ARG_FILENAME, place,                                                      \
      N_ ("mp4, mkv, webm or mov; for replays, sprp or psprp"), N_ ("FORMAT")                      \
  }
#define RP_QUEUE_OPTION(place)                                                                     \
  {                                                                                                \
    "queue", 0, 0, G_OPTION_ARG_NONE, place, N_ ("Only add the work to the queue"), NULL           \
  }

RpExit rp_cli_save_and_print_queue (RpQueue *queue, gboolean json, GError **error);
