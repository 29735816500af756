#pragma once

#include <gio/gio.h>

#include "media/rp-pixels.h"
#include "shared/rp-protocol.h"

/* The app's end of a render's connection. It blocks, and the game waits while it is not read. An
 * ending from the game fails a read, as rp_playback_result_explain() has it. */

typedef struct _RpReceiver RpReceiver;

RpReceiver *rp_receiver_new (GCancellable *cancellable, GError **error);
void rp_receiver_free (RpReceiver *self);

const RpLinkFile *rp_receiver_get_address (RpReceiver *self);

/* Waits for the hook until `give_up` is cancelled, and returns what it will send. */
const RpCaptureFormat *rp_receiver_accept (RpReceiver *self, GCancellable *give_up, GError **error);

/* These two take turns. The samples last until the next shot. */
gboolean rp_receiver_read_shot (RpReceiver *self, RpVideoFrame *shot, const float **samples,
                                GError **error);
/* What does not fit is cut off at the right and the bottom. NULL drops it all. */
gboolean rp_receiver_read_picture (RpReceiver *self, const RpPicture *picture, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpReceiver, rp_receiver_free)
