#include "model/formats/rp-replay-file.h"

#include <glib/gi18n.h>

#include "model/formats/rp-share-file.h"
#include "model/replay/rp-payload.h"
#include "util/rp-byte-reader.h"
#include "util/rp-file.h"

#define MIN_FILE_SIZE 8

GBytes *
rp_replay_unpack (GBytes *file, RpPackaging *packaging, GError **error)
{
  g_autoptr (GBytes) wrapped = NULL;
  RpPackaging ignored;

  if (packaging == NULL)
    packaging = &ignored;
  *packaging = RP_PACKAGING_PSPRP;

  if (g_bytes_get_size (file) < MIN_FILE_SIZE)
    return rp_replay_refuse_null (error, RP_REPLAY_ERROR_DAMAGED,
                                  _ ("the file is empty or too short"));

  wrapped = rp_container_detect (file) ? rp_container_open (file, &packaging->container, error)
                                       : g_bytes_ref (file);

  return wrapped != NULL ? rp_wrapper_unwrap (wrapped, &packaging->wrapper, error) : NULL;
}

static RpRun *
decode_wrapped (GBytes *file, RpPackaging *packaging, GError **error)
{
  g_autoptr (GBytes) payload = rp_replay_unpack (file, packaging, error);
  RpDecoder import = payload != NULL ? rp_import_find_decoder (payload, RP_LAYER_PAYLOAD) : NULL;

  return payload == NULL ? NULL : (import != NULL ? import : rp_payload_decode) (payload, error);
}

/* Headerless ciphertext may start with any bytes, so a file that decrypts is taken for that. */
RpRun *
rp_replay_decode (GBytes *file, RpPackaging *packaging, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (file, &size);
  RpDecoder import = size >= MIN_FILE_SIZE ? rp_import_find_decoder (file, RP_LAYER_FILE) : NULL;
  g_autoptr (GBytes) plain = NULL;
  RpRun *run;

  if (packaging != NULL)
    *packaging = RP_PACKAGING_PSPRP;
  if (rp_share_detect (file))
    return rp_share_decode (file, error);
  if (import != NULL)
    return import (file, error);

  plain = rp_container_detect (file) ? NULL : rp_container_open_fixed (data, size);
  if (rp_bytes_start_with (plain, "\x1f\x8b"))
    {
      if ((run = decode_wrapped (plain, NULL, error)) != NULL
          && run->import.origin == RP_ORIGIN_NATIVE)
        run->import.origin = RP_ORIGIN_SPECTRE;
      return run;
    }

  if (!rp_bytes_start_with (plain, "{"))
    return decode_wrapped (file, packaging, error);

  if ((run = decode_wrapped (file, packaging, NULL)) == NULL)
    rp_replay_refuse (error, RP_REPLAY_ERROR_NOT_A_REPLAY,
                      _ ("it is a .crpl of Creplay before 1.14, whose layout is not known"));
  return run;
}

GBytes *
rp_replay_read (const char *path, GError **error)
{
  return rp_zip_has_extension (path) ? rp_share_read (path, error)
                                     : rp_file_read (path, RP_REPLAY_MAX_SIZE, error);
}

RpRun *
rp_replay_load (const char *path, RpPackaging *packaging, GError **error)
{
  g_autoptr (GBytes) file = rp_replay_read (path, error);

  return file != NULL ? rp_replay_decode (file, packaging, error) : NULL;
}

GBytes *
rp_replay_encode (const RpRun *run, RpPackaging packaging, GError **error)
{
  g_autoptr (GBytes) payload = rp_payload_encode (run);
  g_autoptr (GBytes) wrapped = rp_wrapper_wrap (payload, packaging.wrapper, error);

  if (wrapped == NULL || packaging.container.version == RP_CONTAINER_NONE)
    return g_steal_pointer (&wrapped);

  return rp_container_seal (wrapped, packaging.container, error);
}

gboolean
rp_replay_is_named_plain (const char *path)
{
  return rp_file_has_extension (path, ".psprp");
}

gboolean
rp_replay_save (const RpRun *run, const char *path, gboolean overwrite, GError **error)
{
  g_autoptr (GBytes) file = rp_replay_encode (
    run, rp_replay_is_named_plain (path) ? RP_PACKAGING_PSPRP : RP_PACKAGING_SPRP, error);

  return file != NULL && rp_file_publish (path, file, overwrite, error);
}

const char *
rp_replay_check_extension (const char *path, gboolean encrypted)
{
  if (encrypted && rp_replay_is_named_plain (path))
    return _ ("The mod would refuse this file: it is encrypted, so its name must end in .sprp.");
  if (!encrypted && !rp_replay_is_named_plain (path))
    return _ (
      "The mod would refuse this file: it is not encrypted, so its name must end in .psprp.");

  return NULL;
}
