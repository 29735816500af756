#include "cli/rp-capture-host.h"

#include <glib/gi18n.h>

#include "app/work/rp-work.h"
#include "cli/rp-output.h"
#include "platform/rp-interrupt.h"
#include "platform/rp-process.h"
#include "util/rp-error.h"
#include "util/rp-file.h"

#define POLL_MS 200
/* How long a program that was asked to stop may write nothing, before it is asked more firmly. */
#define PATIENCE (10 * G_TIME_SPAN_SECOND)
/* Between progress lines, where they cannot replace each other. */
#define LOG_INTERVAL (5 * G_TIME_SPAN_SECOND)

typedef struct
{
  const char *raw_path;
  GSubprocess *process;
  RpInterrupt interrupt;
  guint n_stops; /* how often the program was asked to stop */
  goffset size;
  gint64 changed_at;
  gint64 logged_at;
  GAsyncResult *end; /* NULL while the program runs */
} Host;

static void
show_growth (Host *self, gint64 now)
{
  g_autofree char *size = g_format_size (self->size);
  g_autofree char *text = g_strdup_printf (_ ("Captured %s. Press Ctrl+C to stop."), size);

  if (rp_can_print_progress ())
    rp_print_status (text);
  else if (self->logged_at == 0 || now - self->logged_at >= LOG_INTERVAL)
    {
      rp_print_message ("%s", text);
      self->logged_at = now;
    }
}

static void
ask_to_stop (Host *self, gint64 now)
{
  if (self->end != NULL || self->n_stops == RP_N_STOPS)
    return;

  if (self->n_stops == 0)
    {
      rp_erase_progress ();
      rp_print_message (_ ("Stopping the capture. Press Ctrl+C again to force it."));
    }

  rp_child_stop (self->process, self->n_stops++);
  self->changed_at = now;
}

static gboolean
poll_cb (gpointer data)
{
  Host *self = data;
  gint64 now = g_get_monotonic_time ();
  RpFileStatus status;

  if (rp_file_query (self->raw_path, &status, NULL) && status.size != self->size)
    {
      self->size = status.size;
      self->changed_at = now;
      if (self->n_stops == 0)
        show_growth (self, now);
    }

  if (rp_interrupt_has_come (&self->interrupt)
      || (self->n_stops > 0 && now - self->changed_at > PATIENCE))
    ask_to_stop (self, now);

  g_cancellable_reset (self->interrupt.cancellable);
  return G_SOURCE_CONTINUE;
}

/* Ending by the signal that we sent is a clean stop, unless that left it no chance to finish. */
static gboolean
check_end (const Host *self, const char *name, GError **error)
{
  if (g_subprocess_get_successful (self->process)
      || (self->n_stops > 0 && rp_child_was_stopped_gently (self->process)))
    return TRUE;

  if (g_subprocess_get_if_exited (self->process))
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("“%s” failed with status %d"), name,
                    g_subprocess_get_exit_status (self->process));

  return rp_fail (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("“%s” was ended by signal %d"), name,
                  g_subprocess_get_term_sig (self->process));
}

gboolean
rp_capture_host_run (const char *const *command, const char *raw_path, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_INHERIT);
  g_autofree char *whole_path = g_canonicalize_filename (raw_path, NULL);
  g_auto (RpInterrupt) interrupt = rp_interrupt_catch ();
  g_autoptr (GSubprocess) process = NULL;
  Host self = { .raw_path = raw_path, .interrupt = interrupt };
  guint poll;

  g_subprocess_launcher_setenv (launcher, "REPRISE_RAW_PATH", whole_path, TRUE);
  self.process = process = rp_child_spawn (launcher, command, error);
  if (process == NULL)
    return FALSE;

  poll = g_timeout_add (POLL_MS, poll_cb, &self);
  g_subprocess_wait_async (process, NULL, rp_work_store_result, &self.end);
  g_object_unref (rp_work_wait (&self.end));

  g_source_remove (poll);
  rp_erase_progress ();
  return check_end (&self, command[0], error);
}
