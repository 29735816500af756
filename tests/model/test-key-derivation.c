#include "rp-test.h"

#include <nettle/pbkdf2.h>

#include "model/replay/rp-container.h"
#include "model/replay/rp-pbkdf2.h"

/* The widest loop, in the instructions of any processor. */
#define KERNEL iterate_widest
#define N_LANES RP_MAX_LANES
#define ATTRIBUTES
#include "model/replay/rp-sha256-vectors.inc"

#define MAX_DERIVATIONS 20

static void
test_kernel (gconstpointer kernel)
{
  for (guint n = 0; n <= MAX_DERIVATIONS; n++)
    {
      /* On both sides of one block, past which HMAC hashes the password. */
      g_autofree char *password = g_strnfill (54 + n, 'x');
      RpDerivation derivations[MAX_DERIVATIONS];

      for (char *letter = password; *letter != '\0'; letter++)
        *letter = (char) g_test_rand_int_range (1, 256);

      for (guint i = 0; i < n; i++)
        {
          derivations[i].iterations = i % 5 == 4 ? 1 : g_test_rand_int_range (1, 200);
          for (guint j = 0; j < RP_SALT_SIZE; j++)
            derivations[i].salt[j] = g_test_rand_int ();
        }

      rp_pbkdf2_derive (kernel, password, derivations, n);

      for (const RpDerivation *one = derivations; one < derivations + n; one++)
        {
          guint8 expected[sizeof one->key];

          pbkdf2_hmac_sha256 (strlen (password), (const guint8 *) password, one->iterations,
                              RP_SALT_SIZE, one->salt, sizeof expected, expected);
          g_assert_cmpmem (one->key, sizeof one->key, expected, sizeof expected);
        }
    }
}

static void
assert_opens_as (GBytes *file, GBytes *contents)
{
  g_autoptr (GBytes) opened = rp_container_open (file, &(RpContainer){ 0 }, NULL);

  g_assert_nonnull (opened);
  g_assert_true (g_bytes_equal (opened, contents));
}

/* Keys that were made ahead are each used once, and only for their own iteration count. */
static void
test_sealing_many (void)
{
  g_autoptr (GBytes) contents = g_bytes_new_static ("contents", 8);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GHashTable) headers =
    g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  for (int i = 0; i < 40; i++)
    {
      GBytes *file =
        rp_container_seal (contents, (RpContainer){ RP_CONTAINER_V3, 1000 + i / 14 }, NULL);

      g_ptr_array_add (files, file);
      g_assert_true (
        g_hash_table_add (headers, g_bytes_new_from_bytes (file, 0, RP_CONTAINER_HEADER_SIZE)));
    }

  for (guint i = 0; i < files->len; i++)
    assert_opens_as (files->pdata[i], contents);
}

static void
test_opening_a_group (void)
{
  g_autoptr (GBytes) contents = g_bytes_new_static ("contents", 8);
  g_autoptr (GBytes) first =
    rp_container_seal (contents, (RpContainer){ RP_CONTAINER_V3, 1000 }, NULL);
  g_autoptr (GBytes) second =
    rp_container_seal (contents, (RpContainer){ RP_CONTAINER_V3, 1700 }, NULL);
  g_autoptr (GBytes) other =
    rp_container_seal (contents, (RpContainer){ RP_CONTAINER_V3, 1000 }, NULL);
  g_autoptr (GBytes) cut = g_bytes_new_from_bytes (other, 0, RP_CONTAINER_HEADER_SIZE - 1);
  g_autoptr (GBytes) endless =
    g_bytes_new_static ("SRC2\x03\xff\xff\xff\x7fsalt salt salt salt", 28);
  GBytes *group[] = { first, NULL, contents, cut, endless, second, first };

  rp_container_prepare (group, G_N_ELEMENTS (group));

  assert_opens_as (second, contents);
  assert_opens_as (other, contents);
  assert_opens_as (first, contents);
}

int
main (int argc, char **argv)
{
  static const RpLaneKernel widest = { "plain", RP_MAX_LANES, iterate_widest };
  const RpLaneKernel *kernel;

  rp_test_init (&argc, &argv);

  g_test_add_data_func ("/key-derivation/widest-loop", &widest, test_kernel);
  for (guint rank = 0; (kernel = rp_lane_kernel_get (rank)) != NULL; rank++)
    {
      g_autofree char *path = g_strdup_printf ("/key-derivation/%u-lanes", kernel->n_lanes);

      g_test_add_data_func (path, kernel, test_kernel);
    }
  g_test_add_func ("/key-derivation/sealing-many", test_sealing_many);
  g_test_add_func ("/key-derivation/opening-a-group", test_opening_a_group);

  return g_test_run ();
}
