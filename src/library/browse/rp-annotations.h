#pragma once

#include "library/core/rp-library.h"

/* The user's tags, notes, favourites and bookmarks. They are stored by run id, so they need no file
 * and no index. */

#define RP_TAG_MAX_LENGTH 64

typedef struct
{
  guint hit;
  char *label;
} RpBookmark;

typedef struct
{
  GStrv tags;
  char *note; /* empty if there is none */
  gboolean is_favourite;
  GArray *bookmarks; /* of RpBookmark, in hit order */
} RpAnnotations;

RpAnnotations *rp_library_get_annotations (RpLibrary *self, const char *run_id, GError **error);
void rp_annotations_free (RpAnnotations *annotations);

/* Names that differ only in letter case are one tag, which keeps its first spelling. */
gboolean rp_library_set_tagged (RpLibrary *self, const char *const *run_ids, const char *tag,
                                gboolean tagged, GError **error);
gboolean rp_library_set_favourite (RpLibrary *self, const char *const *run_ids, gboolean favourite,
                                   GError **error);
gboolean rp_library_set_note (RpLibrary *self, const char *run_id, const char *note,
                              GError **error);
/* A NULL label removes the bookmark, and a NULL query the search. */
gboolean rp_library_set_bookmark (RpLibrary *self, const char *run_id, guint hit, const char *label,
                                  GError **error);
gboolean rp_library_set_saved_search (RpLibrary *self, const char *name, const char *query,
                                      GError **error);

/* Tags, notes, favourites and bookmarks as a JSON file. Errors name it. */
gboolean rp_library_export_annotations (RpLibrary *self, const char *path, gboolean overwrite,
                                        guint *n_runs, GError **error);
/* Adds to what is there and removes nothing. A file with any fault changes nothing. */
gboolean rp_library_import_annotations (RpLibrary *self, const char *path, guint *n_runs,
                                        GError **error);
char *rp_annotations_describe_transfer (guint n_runs);

/* For the library's own use. */

/* The name as it is stored, or NULL if it cannot be a tag. */
char *rp_tag_clean (const char *name, GError **error);
/* Call it inside a transaction, with a clean name. */
void rp_library_insert_tag (RpLibrary *self, const char *run_id, const char *name);
GStrv rp_library_dup_tags (RpLibrary *self, const char *run_id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpAnnotations, rp_annotations_free)
