#include "app/game/rp-game-setup.h"

#include "app/settings/rp-settings.h"
#include "app/work/rp-work.h"
#include "game/link/rp-doctor.h"

gboolean
rp_game_choose_folder (RpGame *game, const char *path, GError **error)
{
  g_autofree char *folder = *path != '\0' ? rp_game_folder_find (path, error) : g_strdup ("");
  g_autoptr (GSettings) settings = rp_settings_dup ();

  if (folder == NULL || !rp_settings_check (error))
    return FALSE;

  rp_game_disconnect (game);
  rp_settings_set_path (settings, "game-folder", folder);
  return rp_settings_save (settings, error);
}

static gpointer
examine (gpointer folder, GCancellable *cancellable, GError **error)
{
  return rp_doctor_examine (folder, error);
}

void
rp_game_examine_async (RpGame *game, GCancellable *cancellable, GAsyncReadyCallback callback,
                       gpointer user_data)
{
  static const RpWork work = { examine, g_free, rp_json_free };
  GError *error = NULL;
  char *folder = rp_game_find_folder (game, &error);

  if (folder != NULL)
    rp_work_async (&work, folder, cancellable, callback, user_data);
  else
    g_task_report_error (NULL, callback, user_data, NULL, error);
}

RP_DEFINE_FINISH (json_object *, rp_game_examine_finish)

static void
uninstall_once_collected (GTask *task)
{
  RpGame *game = g_task_get_source_object (task);
  GError *error = NULL;

  if (rp_game_is_collecting (game))
    return;

  g_signal_handlers_disconnect_by_data (game, task);
  rp_game_disconnect (game);
  if (rp_game_folder_uninstall (g_task_get_task_data (task), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
  g_object_unref (task);
}

void
rp_game_uninstall_async (RpGame *game, GAsyncReadyCallback callback, gpointer user_data)
{
  GError *error = NULL;
  g_autofree char *folder = rp_game_find_folder (game, &error);
  GTask *task;

  if (folder == NULL || (rp_game_folder_has_hook (folder) && !rp_game_connect (game, &error)))
    {
      g_task_report_error (game, callback, user_data, NULL, error);
      return;
    }

  task = g_task_new (game, NULL, callback, user_data);
  g_task_set_task_data (task, g_steal_pointer (&folder), g_free);
  g_signal_connect_swapped (game, "notify::collecting", G_CALLBACK (uninstall_once_collected),
                            task);
  uninstall_once_collected (task);
}

gboolean
rp_game_uninstall_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
