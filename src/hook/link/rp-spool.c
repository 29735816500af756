#include "hook/link/rp-spool.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "hook/link/rp-link.h"

#define WRITE_INTERVAL_MICROSECONDS 50000

/* Messages for the writer itself, queued among those that it writes. */
enum
{
  COMMAND_OPEN = 256,
  COMMAND_KEEP,
  COMMAND_DISCARD,
};

static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;
static RpBuffer queue;
static RpRecordingNotice current; /* the main thread's */

static pthread_mutex_t file_lock = PTHREAD_MUTEX_INITIALIZER;
static RpRecordingNotice writing;
static FILE *file;
static pid_t owner;

void
rp_spool_write (uint32_t type, const void *payload, size_t size)
{
  pthread_mutex_lock (&queue_lock);
  rp_message_append (&queue, type, payload, size);
  pthread_mutex_unlock (&queue_lock);
}

static bool
is_of_trial (const RpRecordingNotice *notice)
{
  return strcmp (notice->name, RP_TRIAL_RECORDING) == 0;
}

static void
announce (RpRecordingNotice *notice, RpRecordingState state)
{
  notice->state = state;
  if (!is_of_trial (notice))
    rp_link_send (RP_MESSAGE_RECORDING, notice, sizeof *notice);
}

void
rp_spool_open (bool is_trial)
{
  if (is_trial)
    snprintf (current.name, sizeof current.name, RP_TRIAL_RECORDING);
  else
    snprintf (current.name, sizeof current.name, "%lld-%d", (long long) rp_system_wall_time (),
              (int) getpid ());
  rp_spool_write (COMMAND_OPEN, &current, sizeof current);
  announce (&current, RP_RECORDING_STARTED);
}

void
rp_spool_announce_finish (void)
{
  announce (&current, RP_RECORDING_FINISHED);
}

void
rp_spool_close (bool keep)
{
  rp_spool_write (keep ? COMMAND_KEEP : COMMAND_DISCARD, NULL, 0);
}

static void
get_file_path (char *path, const char *extension)
{
  char name[sizeof writing.name + 8];

  snprintf (name, sizeof name, "%s%s", writing.name, extension);
  rp_system_get_path (path, RP_PATH_SIZE,
                      is_of_trial (&writing) ? RP_LEVEL_COPY_FOLDER : RP_SPOOL_FOLDER, name);
}

/* The lock tells the app that the game is still alive to finish the file. */
static void
open_file (void)
{
  char path[RP_PATH_SIZE];

  rp_system_get_path (path, sizeof path, RP_SPOOL_FOLDER, NULL);
  rp_system_make_folder (path);
  get_file_path (path, ".part");
  file = rp_system_create_locked (path);
}

static void
close_file (bool keep)
{
  bool is_whole =
    file != NULL && fflush (file) == 0 && !ferror (file) && (!keep || rp_system_sync (file));
  char part[RP_PATH_SIZE], finished[RP_PATH_SIZE];

  get_file_path (part, ".part");
  get_file_path (finished, ".run");
  if (keep)
    is_whole &= rp_system_rename (part, finished);
  else
    rp_system_remove (part);

  if (file != NULL)
    fclose (file);
  file = NULL;

  announce (&writing, !keep      ? RP_RECORDING_DISCARDED
                      : is_whole ? RP_RECORDING_SPOOLED
                                 : RP_RECORDING_UNWRITABLE);
}

/* For an app that cannot see the lock, the file's time of change follows the clock. */
static void
show_life (void)
{
  static int64_t last_second;
  int64_t second = rp_system_wall_time () / 1000000;

  if (second != last_second)
    rp_system_touch (file);
  last_second = second;
}

static void
drain (void)
{
  RP_AUTO_BUFFER messages = { 0 };
  RpMessage message;

  pthread_mutex_lock (&file_lock);
  pthread_mutex_lock (&queue_lock);
  messages = queue;
  queue = (RpBuffer){ 0 };
  pthread_mutex_unlock (&queue_lock);

  for (size_t offset = 0; offset < messages.size && !messages.failed;
       offset += sizeof message + message.size)
    {
      memcpy (&message, messages.data + offset, sizeof message);

      if (message.type == COMMAND_OPEN)
        {
          memcpy (&writing, messages.data + offset + sizeof message, sizeof writing);
          open_file ();
        }
      else if (message.type > COMMAND_OPEN)
        close_file (message.type == COMMAND_KEEP);
      else if (file != NULL)
        fwrite (messages.data + offset, sizeof message + message.size, 1, file);
    }

  if (file != NULL)
    {
      fflush (file);
      show_life ();
    }
  pthread_mutex_unlock (&file_lock);
}

static void *
keep_draining (void *data)
{
  for (;; usleep (WRITE_INTERVAL_MICROSECONDS))
    drain ();

  return NULL;
}

/* A forked child has our locks, in whatever state, but not our thread. */
static void
drain_at_exit (void)
{
  if (getpid () == owner)
    drain ();
}

void
rp_spool_start (void)
{
  owner = getpid ();
  rp_system_call_at_exit (drain_at_exit);
  rp_system_start_thread (keep_draining);
}
