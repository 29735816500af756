/* libFuzzer's entry points. RP_FUZZ_TARGET names the target, and the last argument is the corpus.
 */

#include "rp-fuzz.h"

#include <stdint.h>

#include "util/rp-digest.h"
#include "util/rp-file.h"

static const RpFuzzTarget *target;
static const char *corpus;
static char *scratch;

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);
int __wrap_blake2b (uint8_t *out, const void *in, const void *key, size_t size, size_t, size_t);
int __wrap_fsync (int fd);

/* No mutation would get past a trace's checksums. */
int
__wrap_blake2b (uint8_t *out, const void *in, const void *key, size_t size, size_t in_size,
                size_t key_size)
{
  memset (out, 0, size);
  return 0;
}

int
__wrap_fsync (int fd)
{
  return 0;
}

void
rp_fuzz_add_seed (GBytes *seed)
{
  g_autoptr (GBytes) bytes = seed;
  g_autofree char *name = bytes != NULL ? rp_digest_bytes_hex (bytes) : NULL;
  g_autofree char *path = g_build_filename (corpus, name, NULL);

  /* To reproduce a fault, the argument is a file. */
  if (bytes != NULL && g_file_test (corpus, G_FILE_TEST_IS_DIR))
    g_assert_true (rp_file_publish (path, bytes, TRUE, NULL));
}

GBytes *
rp_fuzz_read (const char *path)
{
  GBytes *bytes = rp_file_read (path, G_MAXINT, NULL);

  g_assert_nonnull (bytes);
  return bytes;
}

void
rp_fuzz_for_each_sample (const char *folder, void (*add) (GBytes *file))
{
  g_autofree char *root = g_build_filename (RP_TEST_DATA, folder, NULL);
  g_autoptr (GDir) listing = g_dir_open (root, 0, NULL);

  for (const char *name; (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *path = g_build_filename (root, name, NULL);
      g_autoptr (GBytes) file = rp_file_read (path, G_MAXINT, NULL);

      if (file != NULL && !g_str_has_suffix (name, ".json"))
        add (file);
    }
}

const char *
rp_fuzz_path (const char *name)
{
  g_autofree char *path = g_build_filename (scratch, name, NULL);

  return g_intern_string (path);
}

const char *
rp_fuzz_write (const char *name, GBytes *contents)
{
  g_assert_true (rp_file_publish (rp_fuzz_path (name), contents, TRUE, NULL));
  return rp_fuzz_path (name);
}

static void
remove_scratch (void)
{
  rp_file_remove_tree (scratch, NULL);
}

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  static const struct
  {
    const char *name;
    const RpFuzzTarget *target;
  } targets[] = {
    { "replay", &rp_fuzz_replay }, { "imports", &rp_fuzz_imports },
    { "chart", &rp_fuzz_chart },   { "capture", &rp_fuzz_capture },
    { "trace", &rp_fuzz_trace },   { "queries", &rp_fuzz_queries },
    { "weaver", &rp_fuzz_weaver }, { "link", &rp_fuzz_link },
    { "layout", &rp_fuzz_layout },
  };

  for (guint i = 0; i < G_N_ELEMENTS (targets); i++)
    if (g_strcmp0 (g_getenv ("RP_FUZZ_TARGET"), targets[i].name) == 0)
      target = targets[i].target;
  if (target == NULL)
    g_error ("RP_FUZZ_TARGET names no target");

  corpus = (*argv)[*argc - 1];
  scratch = g_dir_make_tmp ("reprise-fuzz-XXXXXX", NULL);
  atexit (remove_scratch);
  /* With no driver Cairo draws, where OpenGL would compile its shaders for each input. */
  g_setenv ("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json", TRUE);
  g_setenv ("XDG_DATA_HOME", scratch, TRUE);
  g_setenv ("XDG_CACHE_HOME", scratch, TRUE);
  g_setenv ("XDG_CONFIG_HOME", scratch, TRUE);
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);

  target->start ();
  return 0;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) input = g_bytes_new_static (data, size);

  target->run (input);
  return 0;
}
