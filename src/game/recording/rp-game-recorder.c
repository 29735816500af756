#include "game/recording/rp-game-recorder.h"

#include <glib/gi18n.h>

#include "game/link/rp-game-folder.h"
#include "game/recording/rp-collector.h"
#include "util/rp-file.h"

/* A game that has gone may hold its last recording's lock a moment longer than its socket. */
#define SALVAGE_DELAY_MS 300
#define LOOK_AGAIN_MS 2000

struct _RpGameRecorder
{
  GObject parent_instance;

  RpGameLink *link;
  char *folder; /* the link's, which a collection may outlast */
  RpGameOptions *options;
  gboolean is_collecting;
  gboolean has_more; /* to collect */
  guint salvage_source;
  guint look_again_source;

  GMutex lock;
  GHashTable *microphones; /* by recording name; the collector takes them on its thread */
};

enum
{
  SAVED,
  PROBLEM,
  N_SIGNALS
};

static guint signals[N_SIGNALS];
static GParamSpec *collecting_property;

G_DEFINE_FINAL_TYPE (RpGameRecorder, rp_game_recorder, G_TYPE_OBJECT)

static RpMicrophone *
claim_microphone (const char *name, gpointer data)
{
  RpGameRecorder *self = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gpointer key = NULL, microphone = NULL;

  g_hash_table_steal_extended (self->microphones, name, &key, &microphone);
  g_free (key);
  return microphone;
}

static void
stop_microphones (RpGameRecorder *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GHashTableIter iter;
  gpointer microphone;

  for (g_hash_table_iter_init (&iter, self->microphones);
       g_hash_table_iter_next (&iter, NULL, &microphone);)
    rp_microphone_stop (microphone);
}

static void
collect_in_thread (GTask *task, gpointer object, gpointer options, GCancellable *cancellable)
{
  RpGameRecorder *self = object;

  g_task_return_pointer (task, rp_collect (self->folder, options, claim_microphone, self),
                         (GDestroyNotify) rp_collection_free);
}

static void collect (RpGameRecorder *self);

static void
look_again (gpointer data)
{
  RpGameRecorder *self = data;

  self->look_again_source = 0;
  collect (self);
}

static void
on_collected (GObject *object, GAsyncResult *result, gpointer data)
{
  RpGameRecorder *self = RP_GAME_RECORDER (object);
  g_autoptr (RpCollection) collection = g_task_propagate_pointer (G_TASK (result), NULL);

  self->is_collecting = FALSE;
  g_clear_handle_id (&self->look_again_source, g_source_remove);
  if (self->has_more && self->link != NULL)
    collect (self);
  else if (collection->has_undecided && self->link != NULL
           && rp_game_link_get_status (self->link) == NULL)
    self->look_again_source = g_timeout_add_once (LOOK_AGAIN_MS, look_again, self);

  for (guint i = 0; i < collection->saved->len; i++)
    g_signal_emit (self, signals[SAVED], 0, collection->saved->pdata[i]);
  for (guint i = 0; i < collection->problems->len; i++)
    g_signal_emit (self, signals[PROBLEM], 0, collection->problems->pdata[i]);
  g_object_notify_by_pspec (object, collecting_property);
}

static void
collect (RpGameRecorder *self)
{
  g_autoptr (GTask) task = NULL;

  self->has_more = self->is_collecting;
  if (self->is_collecting)
    return;

  self->is_collecting = TRUE;
  task = g_task_new (self, NULL, on_collected, NULL);
  g_task_set_task_data (task, rp_game_options_ref (self->options),
                        (GDestroyNotify) rp_game_options_unref);
  g_task_run_in_thread (task, collect_in_thread);
  g_object_notify_by_pspec (G_OBJECT (self), collecting_property);
}

static void
salvage (gpointer data)
{
  RpGameRecorder *self = data;

  self->salvage_source = 0;
  collect (self);
}

static RpHookSettings
get_hook_settings (RpGameRecorder *self)
{
  const RpGameOptions *options = self->options;

  return (RpHookSettings){ RP_SETTINGS_VERSION,
                           options->record
                             ? RP_RECORD_RUNS | (options->capture_traces ? RP_RECORD_TRACES : 0)
                             : 0,
                           options->save_key, options->discard_key };
}

/* The file is for a game that starts while the app is closed. */
static void
give_settings_to_hook (RpGameRecorder *self)
{
  RpHookSettings settings = get_hook_settings (self);
  g_autoptr (GBytes) file = g_bytes_new (&settings, sizeof settings);
  g_autofree char *path = rp_game_folder_dup_hook_path (self->folder, RP_SETTINGS_FILE);
  g_autoptr (GError) error = NULL;

  rp_game_link_send (self->link, RP_MESSAGE_SETTINGS, &settings, sizeof settings);
  if (!rp_file_publish (path, file, TRUE, &error))
    {
      rp_file_prefix_error (&error, path);
      g_signal_emit (self, signals[PROBLEM], 0, error->message);
    }
}

static void
on_link_changed (RpGameRecorder *self)
{
  RpHookSettings settings = get_hook_settings (self);

  if (rp_game_link_get_status (self->link) != NULL)
    {
      rp_game_link_send (self->link, RP_MESSAGE_SETTINGS, &settings, sizeof settings);
      collect (self);
      return;
    }

  stop_microphones (self);
  g_clear_handle_id (&self->salvage_source, g_source_remove);
  self->salvage_source = g_timeout_add_once (SALVAGE_DELAY_MS, salvage, self);
  g_object_notify_by_pspec (G_OBJECT (self), collecting_property);
}

static void
on_message (RpGameRecorder *self, guint type, GBytes *payload)
{
  const RpRecordingNotice *notice = g_bytes_get_data (payload, NULL);
  g_autofree char *name =
    type == RP_MESSAGE_RECORDING ? g_strndup (notice->name, sizeof notice->name) : NULL;
  RpMicrophone *microphone;

  if (name == NULL)
    return;

  switch (notice->state)
    {
    case RP_RECORDING_STARTED:
      if (self->options->microphone)
        {
          G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

          g_hash_table_replace (self->microphones, g_steal_pointer (&name), rp_microphone_start ());
        }
      break;
    case RP_RECORDING_FINISHED:
      stop_microphones (self);
      break;
    case RP_RECORDING_DISCARDED:
      microphone = claim_microphone (name, self);
      g_clear_pointer (&microphone, rp_microphone_discard);
      break;
    case RP_RECORDING_UNWRITABLE:
      g_signal_emit (
        self, signals[PROBLEM], 0,
        _ ("The game could not write a whole recording into its folder. Is the disk full?"));
      G_GNUC_FALLTHROUGH;
    default:
      collect (self);
    }
}

static void
rp_game_recorder_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, rp_game_recorder_is_collecting (RP_GAME_RECORDER (object)));
}

static void
rp_game_recorder_dispose (GObject *object)
{
  RpGameRecorder *self = RP_GAME_RECORDER (object);

  stop_microphones (self);
  g_clear_handle_id (&self->salvage_source, g_source_remove);
  g_clear_handle_id (&self->look_again_source, g_source_remove);
  g_clear_object (&self->link);

  G_OBJECT_CLASS (rp_game_recorder_parent_class)->dispose (object);
}

static void
rp_game_recorder_finalize (GObject *object)
{
  RpGameRecorder *self = RP_GAME_RECORDER (object);

  g_hash_table_unref (self->microphones);
  g_mutex_clear (&self->lock);
  g_free (self->folder);
  g_clear_pointer (&self->options, rp_game_options_unref);

  G_OBJECT_CLASS (rp_game_recorder_parent_class)->finalize (object);
}

static void
rp_game_recorder_class_init (RpGameRecorderClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = rp_game_recorder_dispose;
  G_OBJECT_CLASS (klass)->finalize = rp_game_recorder_finalize;
  G_OBJECT_CLASS (klass)->get_property = rp_game_recorder_get_property;

  collecting_property = g_param_spec_boolean ("collecting", NULL, NULL, FALSE, G_PARAM_READABLE);
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, collecting_property);

  signals[SAVED] = g_signal_new ("saved", RP_TYPE_GAME_RECORDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[PROBLEM] = g_signal_new ("problem", RP_TYPE_GAME_RECORDER, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
rp_game_recorder_init (RpGameRecorder *self)
{
  g_mutex_init (&self->lock);
  self->microphones =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) rp_microphone_discard);
}

RpGameRecorder *
rp_game_recorder_new (RpGameLink *link)
{
  RpGameRecorder *self = g_object_new (RP_TYPE_GAME_RECORDER, NULL);

  self->link = g_object_ref (link);
  self->folder = g_strdup (rp_game_link_get_folder (link));
  g_signal_connect_object (link, "message", G_CALLBACK (on_message), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (link, "changed", G_CALLBACK (on_link_changed), self, G_CONNECT_SWAPPED);

  return self;
}

void
rp_game_recorder_set_options (RpGameRecorder *self, RpGameOptions *options)
{
  g_autoptr (RpGameOptions) previous = self->options;
  RpHookSettings before = previous != NULL ? get_hook_settings (self) : (RpHookSettings){ 0 };
  RpHookSettings after;

  self->options = rp_game_options_ref (options);
  after = get_hook_settings (self);
  if (!options->microphone)
    stop_microphones (self);
  if (memcmp (&before, &after, sizeof after) != 0)
    give_settings_to_hook (self);
  if (previous == NULL)
    collect (self);
}

gboolean
rp_game_recorder_is_collecting (RpGameRecorder *self)
{
  return self->is_collecting || self->salvage_source != 0;
}
