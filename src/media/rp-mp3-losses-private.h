#pragma once

#include "media/rp-av-private.h"

/* An MP3 file stores no times. FFmpeg counts its packets, and puts bytes that it cannot read in
 * front of the next frame, so all that follows damage gets too early a time. */

/* FALSE if the packet starts with such bytes. */
gboolean rp_mp3_packet_is_frame (const AVPacket *packet);
/* Returns an int for each packet of sound: by how many frames FFmpeg's time for it is too early. */
GArray *rp_mp3_count_losses (const char *path);
