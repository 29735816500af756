#include "hook/system/rp-log.h"

#include <pthread.h>
#include <stdarg.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void
append (const char *line)
{
  static double start;
  char path[RP_PATH_SIZE], old_path[RP_PATH_SIZE];
  FILE *file;
  bool is_full;

  rp_system_get_path (path, sizeof path, RP_LOG_FILE, NULL);
  file = rp_system_append (path);
  if (file == NULL)
    return;

  if (start == 0)
    start = rp_system_now ();
  fprintf (file, "%ld ms: %s\n", (long) ((rp_system_now () - start) * 1000), line);
  is_full = ftell (file) > RP_LOG_SIZE;
  fclose (file);

  if (is_full)
    {
      rp_system_get_path (old_path, sizeof old_path, RP_OLD_LOG_FILE, NULL);
      rp_system_remove (old_path);
      rp_system_rename (path, old_path);
    }
}

void
rp_log (const char *format, ...)
{
  char line[1024];
  va_list arguments;

  va_start (arguments, format);
  vsnprintf (line, sizeof line, format, arguments);
  va_end (arguments);

  for (char *end = line; (end = strchr (end, '\n')) != NULL;)
    *end = ' ';

  pthread_mutex_lock (&lock);
  append (line);
  pthread_mutex_unlock (&lock);
}

void
rp_log_message (uint32_t type, const void *payload)
{
  const RpHookStatus *status = payload;
  const RpOpenRequest *request = payload;
  const RpLevelInfo *level = payload;
  const RpPlaybackResult *result = payload;

  /* Before the first frame, the status only lacks what has not been loaded yet. */
  if (type == RP_MESSAGE_STATUS && (status->features != 0 || status->is_hopeless))
    rp_log ("build %d, features %#x, missing [%s]", status->build, status->features,
            status->missing);
  else if (type == RP_MESSAGE_OPEN)
    rp_log ("asked for scene %u from floor %d at %d%%, capture %u", request->kind,
            request->start_floor, (int) (request->speed * 100), request->capture.source);
  else if (type == RP_MESSAGE_LEVEL && level != NULL)
    rp_log ("loaded %u floors", level->n_floors);
  else if (type == RP_MESSAGE_ENDED)
    rp_log ("ended with cause %u on floor %d after %u hits, %u overridden [%s]", result->cause,
            result->totals.floor, result->n_hits, result->n_overridden, result->member);
  else if (type == RP_MESSAGE_UNLOADED)
    rp_log ("unloaded");
}
