#include "util/rp-digest.h"

#include <nettle/base16.h>

#include "util/rp-file.h"

#define CHUNK_SIZE 65536

char *
rp_digest_finish (struct sha256_ctx *context)
{
  guint8 digest[SHA256_DIGEST_SIZE];
  char *hex = g_malloc0 (BASE16_ENCODE_LENGTH (sizeof digest) + 1);

  sha256_digest (context, sizeof digest, digest);
  base16_encode_update (hex, sizeof digest, digest);
  return hex;
}

char *
rp_digest_hex (gconstpointer data, gsize size)
{
  struct sha256_ctx context;

  sha256_init (&context);
  if (size > 0)
    sha256_update (&context, size, data);
  return rp_digest_finish (&context);
}

char *
rp_digest_file (const char *path, GError **error)
{
  g_autoptr (GInputStream) input = rp_file_open_stream (path, error);
  g_autofree guint8 *chunk = g_malloc (CHUNK_SIZE);
  struct sha256_ctx context;
  gssize count = -1;

  sha256_init (&context);
  while (input != NULL && (count = g_input_stream_read (input, chunk, CHUNK_SIZE, NULL, error)) > 0)
    sha256_update (&context, count, chunk);

  return count == 0 ? rp_digest_finish (&context) : NULL;
}

char *
rp_digest_bytes_hex (GBytes *bytes)
{
  return rp_digest_hex (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}
