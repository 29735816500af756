#include "app/settings/rp-shipped-folder.h"

#include "platform/rp-process.h"

char *
rp_dup_shipped_folder (const char *built, const char *installed)
{
  g_autofree char *folder = rp_process_dup_folder ();
  g_autofree char *build_file = g_build_filename (folder, "..", "build.ninja", NULL);

  return g_file_test (build_file, G_FILE_TEST_EXISTS) ? g_build_filename (folder, "..", built, NULL)
                                                      : g_build_filename (folder, installed, NULL);
}
