#include "ui/common/rp-video-settings.h"

#include "util/rp-file.h"

#define MAX_FILE_SIZE 65536

struct _RpVideoSettings
{
  GSimpleActionGroup parent_instance;

  RpRenderOptions render;
  RpVideoFormat conversion;
  char *folder;
};

G_DEFINE_FINAL_TYPE (RpVideoSettings, rp_video_settings, G_TYPE_SIMPLE_ACTION_GROUP)

static const char *const sound_names[] = { "song", "hits", "keyboard", NULL };
static const char *const choice_names[] = { "graphics-card", "deterministic-clock", NULL };
static guint folder_changed_signal;

static char *
dup_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "reprise", "video.json", NULL);
}

/* A bit for each of the switches that is off. */
static guint
get_switched_off (RpVideoSettings *self, const char *prefix, const char *const *names)
{
  guint bits = 0;

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *name = g_strconcat (prefix, names[i], NULL);
      g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (self), name);

      bits |= !g_variant_get_boolean (state) << i;
    }

  return bits;
}

static void
add_switches (RpVideoSettings *self, const char *prefix, const char *const *names,
              guint switched_off)
{
  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *name = g_strconcat (prefix, names[i], NULL);
      g_autoptr (GSimpleAction) action =
        g_simple_action_new_stateful (name, NULL, g_variant_new_boolean (!(switched_off & 1 << i)));

      g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
    }
}

/* These are only conveniences, so a failure to keep them is not worth a dialog. */
static void
save (RpVideoSettings *self)
{
  RpRenderOptions render = rp_video_settings_get_render (self);
  g_autoptr (json_object) root = rp_render_options_to_json (&render);
  g_autofree char *path = dup_path ();
  g_autoptr (GError) error = NULL;

  rp_json_set_string (root, "convert-to", rp_video_format_get_name (self->conversion));
  rp_json_set_path (root, "folder", self->folder);
  rp_json_set_int (root, "muted", get_switched_off (self, "hear-", sound_names));

  if (!rp_file_make_parent (path, &error) || !rp_json_save (root, path, &error))
    g_message ("%s", error->message);
}

static void
rp_video_settings_finalize (GObject *object)
{
  g_free (RP_VIDEO_SETTINGS (object)->folder);

  G_OBJECT_CLASS (rp_video_settings_parent_class)->finalize (object);
}

static void
rp_video_settings_class_init (RpVideoSettingsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rp_video_settings_finalize;

  folder_changed_signal = g_signal_new ("folder-changed", RP_TYPE_VIDEO_SETTINGS, G_SIGNAL_RUN_LAST,
                                        0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
rp_video_settings_init (RpVideoSettings *self)
{
  const char *videos = g_get_user_special_dir (G_USER_DIRECTORY_VIDEOS);
  g_autofree char *path = dup_path ();
  g_autoptr (json_object) root = rp_json_load (path, MAX_FILE_SIZE, NULL);

  rp_render_options_from_json (&self->render, root, NULL);
  if (!rp_video_format_parse (rp_json_get_text (root, "convert-to"), &self->conversion))
    self->conversion = RP_VIDEO_MP4;

  self->folder = rp_json_dup_path (root, "folder");
  if (self->folder == NULL)
    self->folder = g_build_filename (videos != NULL ? videos : g_get_home_dir (), "Reprise", NULL);

  add_switches (self, "show-", rp_scene_part_names, self->render.hidden);
  add_switches (self, "use-", choice_names,
                self->render.video.cpu_only | !self->render.is_deterministic << 1);
  add_switches (self, "hear-", sound_names,
                json_object_get_int (json_object_object_get (root, "muted")));
  g_signal_connect (self, "action-state-changed", G_CALLBACK (save), NULL);
}

RpVideoSettings *
rp_video_settings_new (void)
{
  return g_object_new (RP_TYPE_VIDEO_SETTINGS, NULL);
}

RpSceneParts
rp_video_settings_get_hidden (RpVideoSettings *self)
{
  return get_switched_off (self, "show-", rp_scene_part_names);
}

RpSounds
rp_video_settings_get_sounds (RpVideoSettings *self)
{
  return RP_ALL_SOUNDS & ~get_switched_off (self, "hear-", sound_names);
}

RpRenderOptions
rp_video_settings_get_render (RpVideoSettings *self)
{
  RpRenderOptions options = self->render;
  guint unused = get_switched_off (self, "use-", choice_names);

  options.hidden = rp_video_settings_get_hidden (self);
  options.sounds &= ~RP_SOUND_MICROPHONE;
  options.first_floor = options.last_floor = -1;
  options.overwrite = FALSE;
  options.video.cpu_only = (unused & 1) != 0;
  options.is_deterministic = (unused & 2) == 0;
  options.removed.switches = 0;
  return options;
}

void
rp_video_settings_set_render (RpVideoSettings *self, const RpRenderOptions *options)
{
  self->render = *options;
  save (self);
}

RpVideoFormat
rp_video_settings_get_conversion (RpVideoSettings *self)
{
  return self->conversion;
}

void
rp_video_settings_set_conversion (RpVideoSettings *self, RpVideoFormat format)
{
  if (format == self->conversion)
    return;

  self->conversion = format;
  save (self);
}

const char *
rp_video_settings_get_folder (RpVideoSettings *self)
{
  return self->folder;
}

void
rp_video_settings_set_folder (RpVideoSettings *self, const char *path)
{
  g_free (self->folder);
  self->folder = g_strdup (path);
  save (self);
  g_signal_emit (self, folder_changed_signal, 0);
}
