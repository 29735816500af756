#include "rp-stand-in.h"

#include "rp-launcher.h"
#include "util/rp-file.h"

/* It only ends a run that hangs. */
#define PATIENCE_SECONDS 120

struct _RpStandIn
{
  GSubprocess *process;
  GThread *reader;
  GAsyncQueue *unread; /* of lines, and at last the stand-in itself */
  GPtrArray *lines;    /* that expecting has passed over */
  gboolean has_ended;
};

char *
rp_stand_in_dup_part (const char *name)
{
  return g_build_filename (RP_STAND_IN_DIR, name, NULL);
}

void
rp_stand_in_copy_part (const char *name, const char *folder, const char *as)
{
  g_autofree char *path = rp_stand_in_dup_part (name);
  g_autoptr (GFile) from = g_file_new_for_path (path);
  g_autoptr (GFile) to = g_file_new_build_filename (folder, as, NULL);
  g_autofree char *parent = g_path_get_dirname (g_file_peek_path (to));

  g_assert_true (rp_file_make_directory (parent, NULL));
  g_assert_true (g_file_copy (from, to, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, NULL));
}

static void
install (const char *folder, const char *first, const char *second)
{
  g_autofree char *script = rp_stand_in_dup_part ("install.sh");
  g_autoptr (GSubprocess) process =
    g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, "sh", script, folder, first, second, NULL);

  g_assert_true (process != NULL && g_subprocess_wait_check (process, NULL, NULL));
  rp_launcher_adopt_home ();
}

void
rp_stand_in_set_up (const char *folder, const char *variant)
{
  install (folder, variant, NULL);
}

void
rp_stand_in_add_doorstop (const char *folder)
{
  install (folder, "doorstop", NULL);
}

gboolean
rp_stand_in_set_up_for_proton (const char *folder, const char *what)
{
  if (!g_file_test (RP_WINDOWS_CACHE "/stamps/mono", G_FILE_TEST_EXISTS))
    return FALSE;

  install (folder, "windows", what);
  return TRUE;
}

void
rp_stand_in_set_switches (const char *folder, const char *switches)
{
  g_autofree char *path = g_build_filename (folder, "switches", NULL);
  g_autoptr (GBytes) text = g_bytes_new (switches, strlen (switches));

  g_assert_true (rp_file_publish (path, text, TRUE, NULL));
}

/* On a thread, since the game would stand still at a full pipe while a test waits for a command. */
static gpointer
read_lines (gpointer data)
{
  RpStandIn *self = data;
  g_autoptr (GDataInputStream) output =
    g_data_input_stream_new (g_subprocess_get_stdout_pipe (self->process));
  char *line;

  do
    {
      line = g_data_input_stream_read_line (output, NULL, NULL, NULL);
      g_async_queue_push (self->unread, line != NULL ? (gpointer) line : self);
      g_main_context_wakeup (NULL);
    }
  while (line != NULL);

  return NULL;
}

/* Runs the main loop until the game has said another line, or has ended. */
static void
await_line (RpStandIn *self)
{
  char *line;

  while ((line = g_async_queue_try_pop (self->unread)) == NULL)
    g_main_context_iteration (NULL, TRUE);

  self->has_ended = line == (gpointer) self;
  if (self->has_ended)
    return;

  /* On Windows, a carriage return is left at its end. */
  line[strcspn (line, "\r")] = '\0';
  g_ptr_array_add (self->lines, line);
}

static RpStandIn *
spawn (const char *folder, const char *const *argv)
{
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  RpStandIn *self = g_new0 (RpStandIn, 1);
  g_autoptr (GError) error = NULL;

  g_subprocess_launcher_set_cwd (launcher, folder);
  self->process = rp_launcher_spawn (launcher, argv, &error);
  g_assert_no_error (error);
  self->unread = g_async_queue_new ();
  self->lines = g_ptr_array_new_with_free_func (g_free);
  self->reader = g_thread_new ("stand-in", read_lines, self);

  return self;
}

RpStandIn *
rp_stand_in_start (const char *folder)
{
  g_auto (GStrv) command = rp_launcher_dup_command (folder);

  return spawn (folder, (const char *const *) command);
}

RpStandIn *
rp_stand_in_start_command (const char *folder, const char *command)
{
  return spawn (folder, (const char *const[]){ "sh", "-c", command, NULL });
}

int
rp_stand_in_quit (RpStandIn *self)
{
  g_output_stream_close (g_subprocess_get_stdin_pipe (self->process), NULL, NULL);
  while (!self->has_ended)
    await_line (self);

  g_assert_true (g_subprocess_wait (self->process, NULL, NULL));
  return g_subprocess_get_if_exited (self->process) ? g_subprocess_get_exit_status (self->process)
                                                    : -1;
}

void
rp_stand_in_kill (RpStandIn *self)
{
  g_subprocess_force_exit (self->process);
  g_assert_true (g_subprocess_wait (self->process, NULL, NULL));
  rp_stand_in_quit (self);
}

void
rp_stand_in_free (RpStandIn *self)
{
  rp_stand_in_kill (self);
  g_thread_join (self->reader);
  g_async_queue_unref (self->unread);
  g_object_unref (self->process);
  g_ptr_array_unref (self->lines);
  g_free (self);
}

void
rp_stand_in_say (RpStandIn *self, const char *format, ...)
{
  g_autofree char *commands = NULL;
  va_list arguments;

  va_start (arguments, format);
  commands = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_assert_true (g_output_stream_printf (g_subprocess_get_stdin_pipe (self->process), NULL, NULL,
                                         NULL, "%s\n", g_strdelimit (commands, ";", '\n')));
}

static void
give_up (gpointer start)
{
  g_error ("the game never said “%s”", (const char *) start);
}

const char *
rp_stand_in_expect (RpStandIn *self, const char *start)
{
  guint watchdog = g_timeout_add_once (PATIENCE_SECONDS * 1000, give_up, (gpointer) start);
  const char *line = "";

  do
    {
      if (!self->has_ended)
        await_line (self);
      if (self->has_ended)
        g_error ("the game ended after “%s”, without saying “%s”", line, start);

      line = self->lines->pdata[self->lines->len - 1];
    }
  while (!g_str_has_prefix (line, start));

  g_source_remove (watchdog);
  return line + strlen (start);
}

const char *
rp_stand_in_ask (RpStandIn *self, const char *question)
{
  g_autofree char *start = g_strconcat (question, " ", NULL);

  rp_stand_in_say (self, "%s", question);
  return rp_stand_in_expect (self, start);
}

GStrv
rp_stand_in_take (RpStandIn *self, const char *start)
{
  g_autoptr (GStrvBuilder) taken = g_strv_builder_new ();

  for (guint i = 0; i < self->lines->len; i++)
    {
      char *line = self->lines->pdata[i];

      if (g_str_has_prefix (line, start))
        {
          g_strv_builder_add (taken, line + strlen (start));
          line[0] = '\0';
        }
    }

  return g_strv_builder_end (taken);
}
