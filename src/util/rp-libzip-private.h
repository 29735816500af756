#pragma once

#include <glib.h>
#include <zip.h>

/* libzip brings OpenSSL with it, which would make every command start a third slower. So it is
 * loaded when the first zip is met, and called through this table. */

#define RP_LIBZIP_FUNCTIONS(F)                                                                     \
  F (close)                                                                                        \
  F (discard)                                                                                      \
  F (error_fini)                                                                                   \
  F (error_init)                                                                                   \
  F (error_strerror)                                                                               \
  F (fclose)                                                                                       \
  F (file_add)                                                                                     \
  F (file_get_error)                                                                               \
  F (file_get_external_attributes)                                                                 \
  F (file_set_dostime)                                                                             \
  F (fopen_index)                                                                                  \
  F (fread)                                                                                        \
  F (get_error)                                                                                    \
  F (get_name)                                                                                     \
  F (get_num_entries)                                                                              \
  F (open_from_source)                                                                             \
  F (set_file_compression)                                                                         \
  F (source_buffer_create)                                                                         \
  F (source_close)                                                                                 \
  F (source_filep_create)                                                                          \
  F (source_free)                                                                                  \
  F (source_keep)                                                                                  \
  F (source_open)                                                                                  \
  F (source_read)                                                                                  \
  F (stat_index)

typedef struct
{
#define RP_LIBZIP_MEMBER(name) __typeof__ (zip_##name) *zip_##name;
  RP_LIBZIP_FUNCTIONS (RP_LIBZIP_MEMBER)
} RpLibzip;

const RpLibzip *rp_libzip_get (GError **error);
