#include "model/replay/rp-pbkdf2.h"

#include <nettle/hmac.h>
#include <nettle/macros.h>
#include <nettle/pbkdf2.h>
#include <string.h>

/* What a lane works on. */
typedef struct
{
  guint8 *result; /* NULL while it is idle */
  guint steps_left;
} Task;

/* HMAC hashes one block that depends only on the password before each of its two messages. */
static void
absorb_password (const char *password, RpLanes *lanes)
{
  guint8 key[SHA256_BLOCK_SIZE + 1] = { 0 };
  gsize length = strlen (password);
  struct sha256_ctx hash;

  sha256_init (&hash);
  sha256_update (&hash, length, (const guint8 *) password);
  if (length > SHA256_BLOCK_SIZE)
    sha256_digest (&hash, SHA256_DIGEST_SIZE, key);
  else
    g_strlcpy ((char *) key, password, sizeof key);

  for (guint side = 0; side < 2; side++)
    {
      guint8 block[SHA256_BLOCK_SIZE];

      for (guint i = 0; i < sizeof block; i++)
        block[i] = key[i] ^ (side == 0 ? 0x36 : 0x5c);

      sha256_init (&hash);
      sha256_update (&hash, sizeof block, block);
      memcpy (lanes->start[side], hash.state, sizeof lanes->start[side]);
    }
}

/* The first iteration hashes the salt, and so has another shape than the rest. */
static Task
begin_half (RpLanes *lanes, guint lane, const char *password, RpDerivation *derivation, gsize half)
{
  guint8 number[4] = { 0, 0, 0, half + 1 }, digest[SHA256_DIGEST_SIZE];
  struct hmac_sha256_ctx hmac;

  hmac_sha256_set_key (&hmac, strlen (password), (const guint8 *) password);
  hmac_sha256_update (&hmac, sizeof derivation->salt, derivation->salt);
  hmac_sha256_update (&hmac, sizeof number, number);
  hmac_sha256_digest (&hmac, sizeof digest, digest);

  for (gsize i = 0; i < RP_SHA256_WORDS; i++)
    lanes->sum[i][lane] = lanes->digest[i][lane] = READ_UINT32 (digest + 4 * i);

  return (Task){ derivation->key + half * sizeof digest, derivation->iterations - 1 };
}

static void
end_half (const RpLanes *lanes, guint lane, Task *task)
{
  for (gsize i = 0; i < RP_SHA256_WORDS; i++)
    WRITE_UINT32 (task->result + 4 * i, lanes->sum[i][lane]);

  task->result = NULL;
}

/* A lane that is done takes the next half, so iteration counts may differ. */
static void
derive_in_lanes (const RpLaneKernel *kernel, const char *password, RpDerivation *derivations,
                 guint n_halves)
{
  Task tasks[RP_MAX_LANES] = { 0 };
  RpLanes lanes = { 0 };

  absorb_password (password, &lanes);

  for (guint n_begun = 0, n_ended = 0; n_ended < n_halves;)
    {
      guint steps = G_MAXUINT;

      for (guint lane = 0; lane < kernel->n_lanes; lane++)
        {
          if (tasks[lane].result == NULL && n_begun < n_halves)
            {
              tasks[lane] =
                begin_half (&lanes, lane, password, &derivations[n_begun / 2], n_begun % 2);
              n_begun++;
            }
          if (tasks[lane].result != NULL)
            steps = MIN (steps, tasks[lane].steps_left);
        }

      kernel->iterate (&lanes, steps);

      for (guint lane = 0; lane < kernel->n_lanes; lane++)
        if (tasks[lane].result != NULL && (tasks[lane].steps_left -= steps) == 0)
          {
            end_half (&lanes, lane, &tasks[lane]);
            n_ended++;
          }
    }
}

void
rp_pbkdf2_derive (const RpLaneKernel *kernel, const char *password, RpDerivation *derivations,
                  guint n_derivations)
{
  if (kernel != NULL && n_derivations > 1)
    derive_in_lanes (kernel, password, derivations, 2 * n_derivations);
  else
    for (RpDerivation *one = derivations; one < derivations + n_derivations; one++)
      pbkdf2_hmac_sha256 (strlen (password), (const guint8 *) password, one->iterations,
                          sizeof one->salt, one->salt, sizeof one->key, one->key);
}
