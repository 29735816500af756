#pragma once

#include <adwaita.h>

#include "app/video/rp-queue.h"
#include "ui/common/rp-video-settings.h"

G_BEGIN_DECLS

/* The queue. It works from the moment it is resumed, whether or not the page is shown. */

#define RP_TYPE_VIDEOS_PAGE (rp_videos_page_get_type ())
G_DECLARE_FINAL_TYPE (RpVideosPage, rp_videos_page, RP, VIDEOS_PAGE, AdwBin)

/* Before it is resumed. */
void rp_videos_page_set_game (RpVideosPage *self, RpGame *game);
RpGame *rp_videos_page_get_game (RpVideosPage *self);
/* Takes the queue, unless it has it. If that fails, the page says why too. */
RpQueue *rp_videos_page_resume (RpVideosPage *self, GError **error);
RpVideoSettings *rp_videos_page_get_settings (RpVideosPage *self);
/* Queues files and folders, for the format and the folder that the page shows. */
void rp_videos_page_add (RpVideosPage *self, const char *const *paths);

G_END_DECLS
