#include "rp-test-game.h"

#include <glib/gstdio.h>

#include "shared/rp-catalog.h"

#define FOLDER ".local/share/Steam/steamapps/common/A Dance of Fire and Ice"

static void
skip (gconstpointer reason)
{
  rp_test_skip_on_windows (reason);
}

void
rp_test_add_for_linux (const char *path, gconstpointer data, GTestDataFunc test, const char *reason)
{
  if (rp_process_is_on_windows)
    g_test_add_data_func (path, reason, skip);
  else
    g_test_add_data_func (path, data, test);
}

static void
add_text (GPtrArray *list, const char *text)
{
  g_ptr_array_add (list, g_strdup (text));
}

RpTestGame *
rp_test_game_new (const char *variant)
{
  rp_stand_in_set_up (rp_test_home (FOLDER), variant);
  return rp_test_game_new_in (rp_test_home (FOLDER));
}

RpTestGame *
rp_test_game_new_in (const char *folder)
{
  g_autofree char *official = g_build_filename (folder, "Official", "1-X", NULL);
  RpTestGame *self = g_new0 (RpTestGame, 1);

  self->folder = folder;
  self->chart = rp_test_home ("Charts/코스 1/course.adofai");
  rp_test_copy (rp_test_data ("course.adofai"), self->chart);
  rp_test_copy (self->chart, rp_test_home (official));

  self->settings = rp_settings_dup ();
  self->session = rp_game_session_new (NULL, NULL);
  self->app = rp_game_session_get_game (self->session);
  self->saved = g_ptr_array_new_with_free_func (g_free);
  self->problems = g_ptr_array_new_with_free_func (g_free);
  g_signal_connect_swapped (self->app, "saved", G_CALLBACK (add_text), self->saved);
  g_signal_connect_swapped (self->app, "problem", G_CALLBACK (add_text), self->problems);
  g_assert_true (rp_game_install (self->app, NULL));

  return self;
}

void
rp_test_game_free (RpTestGame *self)
{
  rp_test_wait_for (!rp_game_is_collecting (self->app));
  g_object_unref (self->session);
  g_clear_pointer (&self->game, rp_stand_in_free);
  while (g_main_context_iteration (NULL, FALSE))
    ;

  if (self->problems->len > 0)
    g_error ("unexpected problem: %s", (char *) self->problems->pdata[0]);

  g_object_unref (self->settings);
  g_ptr_array_unref (self->saved);
  g_ptr_array_unref (self->problems);
  g_free (self);
}

gboolean
rp_test_game_is_linked (RpTestGame *self)
{
  const RpHookStatus *status = rp_game_link_get_status (rp_game_get_link (self->app));

  return status != NULL && ((status->features & RP_FEATURE_LINK) || status->is_hopeless);
}

void
rp_test_game_launch (RpTestGame *self, gboolean connect)
{
  g_autofree char *work = rp_game_folder_dup_hook_path (self->folder, RP_WORK_FILE);

  /* The stand-in spends much of its time in the hook, so a kill would often leave that off. */
  g_clear_pointer (&self->game, rp_stand_in_free);
  g_unlink (work);
  if (connect)
    {
      g_assert_true (rp_game_connect (self->app, NULL));
      rp_test_wait_for (!rp_test_game_is_linked (self));
    }

  self->game = rp_stand_in_start (self->folder);
  rp_stand_in_expect (self->game, "menu");
  rp_test_wait_for (!connect || rp_test_game_is_linked (self));
}

const char *
rp_test_game_leave_and_collect (RpTestGame *self)
{
  guint n_before = self->saved->len;

  rp_stand_in_say (self->game, "robot false;menu");
  rp_stand_in_expect (self->game, "menu");
  rp_test_wait_for (self->saved->len > n_before);
  return self->saved->pdata[n_before];
}

const char *
rp_test_game_record (RpTestGame *self, const char *commands)
{
  rp_stand_in_say (self->game, RP_ROBOT ";%s;play %s", commands, self->chart);
  rp_stand_in_expect (self->game, "cleared");
  return rp_test_game_leave_and_collect (self);
}

RpOpenedRun *
rp_test_game_open (const char *path, const char *chart)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (GError) error = NULL;
  RpOpenedRun *opened = rp_opened_run_new (library, path, chart, &error);

  g_assert_no_error (error);
  return opened;
}

void
rp_test_game_start_playback (RpTestGame *self, const char *path, const char *chart, int from_floor,
                             gboolean in_editor)
{
  g_autoptr (RpOpenedRun) opened = rp_test_game_open (path, chart);

  g_assert_true (rp_game_play (
    self->app, opened, (RpPlayOptions){ .from_floor = from_floor, .in_editor = in_editor }, NULL));
}

const RpPlaybackResult *
rp_test_game_finish_playback (RpTestGame *self, GError **error)
{
  RpGamePlayback *playback = rp_game_get_playback (self->app);

  rp_test_wait_for (rp_game_playback_get_state (playback) == RP_PLAYBACK_ENDED);
  return rp_game_playback_get_result (playback, error);
}

const RpPlaybackResult *
rp_test_game_finish_well (RpTestGame *self)
{
  g_autoptr (GError) error = NULL;
  const RpPlaybackResult *ending = rp_test_game_finish_playback (self, &error);

  g_assert_no_error (error);
  return ending;
}

void
rp_test_game_assert_refused (RpTestGame *self, GQuark domain, int code, const char *part)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (rp_test_game_finish_playback (self, &error));
  g_assert_error (error, domain, code);
  rp_assert_contains (error->message, part);
}

void
rp_test_game_unload (RpTestGame *self)
{
  RpGamePlayback *playback = rp_game_get_playback (self->app);

  rp_game_playback_stop (playback);
  rp_stand_in_expect (self->game, "menu");
  rp_test_wait_for (!rp_game_playback_is_loaded (playback));
}
