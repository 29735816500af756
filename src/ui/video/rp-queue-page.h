#pragma once

#include <adwaita.h>

#include "app/video/rp-queue.h"

/* The Videos page. It shows the queue, and adds conversions to it. */

#define RP_TYPE_QUEUE_PAGE (rp_queue_page_get_type ())
G_DECLARE_FINAL_TYPE (RpQueuePage, rp_queue_page, RP, QUEUE_PAGE, AdwBin)

/* Once, before the queue is taken. */
void rp_queue_page_set_queue (RpQueuePage *self, RpQueue *queue);
/* Queues files and folders, for the format and the folder that the page shows. */
void rp_queue_page_add (RpQueuePage *self, const char *const *paths);
