#pragma once

#include <glib.h>

/* The encryption around a .sprp file. */

#define RP_CONTAINER_ITERATIONS 10000
/* As many files as fill the widest vectors. */
#define RP_CONTAINER_GROUP 8
/* The start of a file that says which keys it needs. */
#define RP_CONTAINER_HEADER_SIZE 25

typedef enum
{
  RP_CONTAINER_NONE = 0,
  RP_CONTAINER_V2 = 2,
  RP_CONTAINER_V3 = 3,
} RpContainerVersion;

typedef struct
{
  RpContainerVersion version;
  gint32 iterations; /* fixed in version 2 */
} RpContainer;

gboolean rp_container_detect (GBytes *file);
/* Derives the keys of up to RP_CONTAINER_GROUP files together, which is several times as quick. The
 * calling thread then opens them without that work. NULL and any other bytes are passed over. */
void rp_container_prepare (GBytes *const *files, guint n_files);
GBytes *rp_container_open (GBytes *file, RpContainer *container, GError **error);
/* Creplay and the old Spectre have one key for all files, and no checksum. Returns NULL for any
 * other bytes.
 */
GBytes *rp_container_open_fixed (const guint8 *ciphertext, gsize size);
GBytes *rp_container_seal (GBytes *contents, RpContainer container, GError **error);
