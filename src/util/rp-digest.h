#pragma once

#include <glib.h>
#include <nettle/sha2.h>

/* SHA-256 in lower-case hex. It comes from nettle, which unlike GChecksum uses the processor's
 * SHA instructions; a scan hashes every file twice. */
char *rp_digest_hex (gconstpointer data, gsize size);
char *rp_digest_bytes_hex (GBytes *bytes);

/* The same for what has been fed in, which starts it anew. */
char *rp_digest_finish (struct sha256_ctx *context);
char *rp_digest_file (const char *path, GError **error);
