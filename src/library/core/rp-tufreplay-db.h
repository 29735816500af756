#pragma once

#include "model/formats/rp-replay-file.h"
#include "platform/rp-files.h"

/* TUFReplay's database, which the game may be writing to. Reprise never changes it and never keeps
 * the game waiting.
 *
 * Each of its rows is a run, and has a path as if the database were a folder: the database's path,
 * then the row's id. Nothing can be written or trashed there, since a file is no folder. */

/* These go by the name alone. */
gboolean rp_tufreplay_is_database (const char *path);
gboolean rp_tufreplay_is_row (const char *path);
/* Whether it is the database's write-ahead log. */
gboolean rp_tufreplay_is_log (const char *path);

/* Visits each row as a regular file. Its stamp changes if its run does, and `modified` is when it
 * was played. On failure nothing is visited. */
gboolean rp_tufreplay_visit (const char *path, RpFileVisitor visit, gpointer data, GError **error);

/* As rp_replay_load(), but `path` may also be a row's. */
RpRun *rp_run_load (const char *path, RpPackaging *packaging, GError **error);

/* Whether it is for rp_run_load(), rather than a chart or another kind of file. */
gboolean rp_path_names_any_run (const char *path);

/* The file that holds the run at `path`: a row's database, or else `path` itself. */
char *rp_run_path_dup_file (const char *path);

/* A sentence on why such a run stays. */
const char *rp_tufreplay_explain_refusal (void);
