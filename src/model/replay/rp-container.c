#include "model/replay/rp-container.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <nettle/aes.h>
#include <nettle/cbc.h>
#include <nettle/hmac.h>
#include <nettle/memops.h>
#include <nettle/nettle-meta.h>

#include "model/replay/rp-pbkdf2.h"
#include "model/replay/rp-replay-error.h"
#include "platform/rp-memory.h"
#include "util/rp-byte-reader.h"
#include "util/rp-byte-writer.h"
#include "util/rp-error.h"

#define MAGIC "SRC2"
#define MAGIC_SIZE 4
#define V2_ITERATIONS 60000
#define MIN_ITERATIONS 1000
#define MAX_ITERATIONS 1000000

/* A public constant of the mod: the encryption deters casual edits and hides nothing. */
static const char password[] =
  "SpectreReplay/replay-container/v2|7f3a91c2d8e04b6a|9c5e17d3ab28f064|replay";

typedef struct
{
  guint8 cipher[AES256_KEY_SIZE];
  guint8 mac[SHA256_DIGEST_SIZE];
} Keys;

/* Keys that a thread has derived ahead of their use. */
typedef struct
{
  RpDerivation items[RP_CONTAINER_GROUP];
  guint n_items;
} Stock;

static _Thread_local Stock for_opening, for_sealing;
/* So that reading back what a thread has just sealed is free. */
static _Thread_local RpDerivation last;

static gboolean
is_for (const RpDerivation *derivation, const guint8 *salt, guint iterations)
{
  return derivation->iterations == iterations && memcmp (derivation->salt, salt, RP_SALT_SIZE) == 0;
}

static const RpDerivation *
find_prepared (const guint8 *salt, guint iterations)
{
  for (guint i = 0; i < for_opening.n_items; i++)
    if (is_for (&for_opening.items[i], salt, iterations))
      return &for_opening.items[i];

  return NULL;
}

static void
derive_keys (const guint8 *salt, guint iterations, Keys *keys)
{
  const RpDerivation *prepared = find_prepared (salt, iterations);

  if (prepared != NULL)
    last = *prepared;
  else if (!is_for (&last, salt, iterations))
    {
      memcpy (last.salt, salt, RP_SALT_SIZE);
      last.iterations = iterations;
      rp_pbkdf2_derive (NULL, password, &last, 1);
    }

  memcpy (keys, last.key, sizeof *keys);
}

/* Makes `last` a derivation with a salt that nothing has used. A thread that seals for the second
 * time is likely to go on, so it fills all lanes from then on. */
static gboolean
take_new_salt (guint iterations, GError **error)
{
  const RpLaneKernel *kernel = rp_lane_kernel_get (0);
  gboolean goes_on = for_sealing.items[0].iterations == iterations;

  if (for_sealing.n_items == 0 || !goes_on)
    {
      guint n_items = goes_on && kernel != NULL ? kernel->n_lanes / 2 : 1;

      for_sealing.n_items = 0;
      for (guint i = 0; i < n_items; i++)
        {
          for_sealing.items[i].iterations = iterations;
          if (!rp_memory_randomize (for_sealing.items[i].salt, RP_SALT_SIZE, error))
            return FALSE;
        }

      rp_pbkdf2_derive (kernel, password, for_sealing.items, n_items);
      for_sealing.n_items = n_items;
    }

  last = for_sealing.items[--for_sealing.n_items];
  return TRUE;
}

/* The MAC covers the header before it and the ciphertext after it. */
static void
compute_mac (const Keys *keys, const guint8 *file, gsize size, gsize mac_offset, guint8 *mac)
{
  gsize body_offset = mac_offset + SHA256_DIGEST_SIZE;
  struct hmac_sha256_ctx context;

  hmac_sha256_set_key (&context, sizeof keys->mac, keys->mac);
  hmac_sha256_update (&context, mac_offset, file);
  hmac_sha256_update (&context, size - body_offset, file + body_offset);
  hmac_sha256_digest (&context, SHA256_DIGEST_SIZE, mac);
}

gboolean
rp_container_detect (GBytes *file)
{
  return rp_bytes_start_with (file, MAGIC);
}

static gboolean
read_version (RpByteReader *reader, RpContainer *container, GError **error)
{
  guint version;

  rp_byte_reader_take (reader, MAGIC_SIZE);
  version = rp_byte_reader_u8 (reader);

  if (version > RP_CONTAINER_V3)
    return rp_replay_refuse (error, RP_REPLAY_ERROR_TOO_NEW, _ ("container version %u"), version);
  if (version < RP_CONTAINER_V2)
    return rp_replay_refuse (error, RP_REPLAY_ERROR_DAMAGED, _ ("container version %u"), version);

  container->version = version;
  container->iterations = version == RP_CONTAINER_V2 ? V2_ITERATIONS : rp_byte_reader_i32 (reader);

  if (!reader->overrun
      && (container->iterations < MIN_ITERATIONS || container->iterations > MAX_ITERATIONS))
    return rp_replay_refuse (error, RP_REPLAY_ERROR_OVER_LIMIT,
                             _ ("it asks for %d key iterations, outside %d to %d"),
                             container->iterations, MIN_ITERATIONS, MAX_ITERATIONS);

  return TRUE;
}

void
rp_container_prepare (GBytes *const *files, guint n_files)
{
  g_return_if_fail (n_files <= RP_CONTAINER_GROUP);

  for_opening.n_items = 0;
  for (guint i = 0; i < n_files; i++)
    {
      RpByteReader reader;
      RpContainer container = { 0 };
      const guint8 *salt;

      if (files[i] == NULL || !rp_container_detect (files[i]))
        continue;

      reader = rp_byte_reader_for_bytes (files[i]);
      if (read_version (&reader, &container, NULL)
          && (salt = rp_byte_reader_take (&reader, RP_SALT_SIZE)) != NULL
          && find_prepared (salt, container.iterations) == NULL)
        {
          RpDerivation *derivation = &for_opening.items[for_opening.n_items++];

          memcpy (derivation->salt, salt, RP_SALT_SIZE);
          derivation->iterations = container.iterations;
        }
    }

  rp_pbkdf2_derive (rp_lane_kernel_get (0), password, for_opening.items, for_opening.n_items);
}

static GBytes *
decrypt (const guint8 *key, const guint8 *stored_iv, const guint8 *ciphertext, gsize size,
         GError **error)
{
  g_autofree guint8 *plain = g_malloc (size);
  struct aes256_ctx cipher;
  guint8 iv[AES_BLOCK_SIZE];
  gboolean padded;
  guint padding;

  memcpy (iv, stored_iv, sizeof iv);
  aes256_set_decrypt_key (&cipher, key);
  cbc_decrypt (&cipher, nettle_aes256.decrypt, AES_BLOCK_SIZE, iv, size, plain, ciphertext);

  padding = plain[size - 1];
  padded = padding >= 1 && padding <= AES_BLOCK_SIZE;
  for (guint i = 1; padded && i <= padding; i++)
    padded = plain[size - i] == padding;

  if (!padded)
    return rp_replay_refuse_null (error, RP_REPLAY_ERROR_DAMAGED, _ ("its padding is wrong"));

  return g_bytes_new_take (g_steal_pointer (&plain), size - padding);
}

GBytes *
rp_container_open (GBytes *file, RpContainer *container, GError **error)
{
  RpByteReader reader = rp_byte_reader_for_bytes (file);
  const guint8 *start = reader.data;
  const guint8 *salt, *iv, *stored_mac;
  guint8 mac[SHA256_DIGEST_SIZE];
  Keys keys;

  if (!read_version (&reader, container, error))
    return NULL;

  salt = rp_byte_reader_take (&reader, RP_SALT_SIZE);
  iv = rp_byte_reader_take (&reader, AES_BLOCK_SIZE);
  stored_mac = rp_byte_reader_take (&reader, sizeof mac);

  if (iv == NULL || reader.remaining == 0 || reader.remaining % AES_BLOCK_SIZE != 0)
    return rp_replay_refuse_null (error, RP_REPLAY_ERROR_DAMAGED,
                                  _ ("it ends in the middle of its data"));

  derive_keys (salt, container->iterations, &keys);
  compute_mac (&keys, start, g_bytes_get_size (file), stored_mac - start, mac);

  if (!memeql_sec (mac, stored_mac, sizeof mac))
    return rp_replay_refuse_null (error, RP_REPLAY_ERROR_DAMAGED,
                                  _ ("it fails its integrity check"));

  return decrypt (keys.cipher, iv, reader.data, reader.remaining, error);
}

static void
hash_word (const char *word, guint8 *digest)
{
  struct sha256_ctx context;

  sha256_init (&context);
  sha256_update (&context, strlen (word), (const guint8 *) word);
  sha256_digest (&context, SHA256_DIGEST_SIZE, digest);
}

GBytes *
rp_container_open_fixed (const guint8 *ciphertext, gsize size)
{
  guint8 key[SHA256_DIGEST_SIZE], iv[SHA256_DIGEST_SIZE];

  hash_word ("qwerty", key);
  hash_word ("potato", iv);
  return size > 0 && size % AES_BLOCK_SIZE == 0 ? decrypt (key, iv, ciphertext, size, NULL) : NULL;
}

GBytes *
rp_container_seal (GBytes *contents, RpContainer container, GError **error)
{
  guint padding = AES_BLOCK_SIZE - g_bytes_get_size (contents) % AES_BLOCK_SIZE;
  guint8 mac[SHA256_DIGEST_SIZE] = { 0 };
  guint8 iv[AES_BLOCK_SIZE];
  gsize mac_offset, body_offset;
  g_autoptr (GError) failure = NULL;
  struct aes256_ctx cipher;
  GString *file;
  guint8 *data;
  Keys keys;

  g_return_val_if_fail (container.version != RP_CONTAINER_NONE, NULL);

  if (container.version == RP_CONTAINER_V2)
    container.iterations = V2_ITERATIONS;

  if (!take_new_salt (container.iterations, &failure)
      || !rp_memory_randomize (iv, sizeof iv, &failure))
    return rp_fail_null (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("No random numbers for encryption: %s"), failure->message);

  file = g_string_new (MAGIC);
  rp_byte_writer_u8 (file, container.version);
  if (container.version != RP_CONTAINER_V2)
    rp_byte_writer_i32 (file, container.iterations);
  rp_byte_writer_write (file, last.salt);
  rp_byte_writer_write (file, iv);
  mac_offset = file->len;
  rp_byte_writer_write (file, mac);
  body_offset = file->len;
  rp_byte_writer_bytes (file, contents);
  for (guint i = 0; i < padding; i++)
    rp_byte_writer_u8 (file, padding);

  data = (guint8 *) file->str;
  memcpy (&keys, last.key, sizeof keys);
  aes256_set_encrypt_key (&cipher, keys.cipher);
  cbc_aes256_encrypt (&cipher, iv, file->len - body_offset, data + body_offset, data + body_offset);
  compute_mac (&keys, data, file->len, mac_offset, data + mac_offset);

  return g_string_free_to_bytes (file);
}
