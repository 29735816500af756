#pragma once

#include "model/formats/rp-import.h"
#include "model/replay/rp-container.h"
#include "model/replay/rp-replay-error.h"
#include "model/replay/rp-wrapper.h"

/* How a payload, the run's own bytes, is stored: a wrapper compresses it, and a container encrypts
 * that. */
typedef struct
{
  RpContainer container;
  RpWrapper wrapper;
} RpPackaging;

/* What the mod writes today. */
#define RP_PACKAGING_SPRP                                                                          \
  ((RpPackaging){ { RP_CONTAINER_V3, RP_CONTAINER_ITERATIONS }, RP_WRAPPER_BROTLI })
#define RP_PACKAGING_PSPRP ((RpPackaging){ { RP_CONTAINER_NONE, 0 }, RP_WRAPPER_BROTLI })

/* The bytes to decode: a replay's file, or the run in a shared zip. */
GBytes *rp_replay_read (const char *path, GError **error);

/* These tell the format by the content, not the name. `packaging` may be NULL. Unpacking gives the
 * payload, and so is only for formats that have one. */
GBytes *rp_replay_unpack (GBytes *file, RpPackaging *packaging, GError **error);
RpRun *rp_replay_decode (GBytes *file, RpPackaging *packaging, GError **error);
RpRun *rp_replay_load (const char *path, RpPackaging *packaging, GError **error);

GBytes *rp_replay_encode (const RpRun *run, RpPackaging packaging, GError **error);

/* Encrypts or not as the extension asks, so that the mod can read the result. */
gboolean rp_replay_save (const RpRun *run, const char *path, gboolean overwrite, GError **error);

/* Whether the name asks for a file that is not encrypted. */
gboolean rp_replay_is_named_plain (const char *path);
/* Why the mod, which goes by extension, would refuse this intact file; NULL if it would not. */
const char *rp_replay_check_extension (const char *path, gboolean encrypted);
