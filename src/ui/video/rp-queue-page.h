#pragma once

#include <adwaita.h>

#include "app/video/rp-queue.h"
#include "ui/common/rp-video-settings.h"

G_BEGIN_DECLS

/* The queue. It works from the moment it is resumed, whether or not the page is shown. */

#define RP_TYPE_QUEUE_PAGE (rp_queue_page_get_type ())
G_DECLARE_FINAL_TYPE (RpQueuePage, rp_queue_page, RP, QUEUE_PAGE, AdwBin)

/* Before it is resumed. */
void rp_queue_page_set_game (RpQueuePage *self, RpGame *game);
RpGame *rp_queue_page_get_game (RpQueuePage *self);
/* Takes the queue, unless it has it. If that fails, the page says why too. */
RpQueue *rp_queue_page_resume (RpQueuePage *self, GError **error);
RpVideoSettings *rp_queue_page_get_settings (RpQueuePage *self);
/* Queues files and folders, for the format and the folder that the page shows. */
void rp_queue_page_add (RpQueuePage *self, const char *const *paths);

G_END_DECLS
