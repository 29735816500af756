#pragma once

#include "app/video/rp-queue.h"

/* Tells the desktop how the jobs went when the queue runs empty and the user is looking elsewhere.
 * The watch and the notification last as long as the queue. */
void rp_job_notifier_watch (RpQueue *queue);
