#include "ui/trace/rp-trace-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/library/rp-file-follower.h"
#include "trace/rp-bundle.h"
#include "trace/rp-trace-diff.h"
#include "trace/rp-trace-health.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-tag-popover.h"
#include "ui/common/rp-ui-util.h"
#include "ui/player/rp-timeline.h"
#include "ui/trace/rp-trace-inspector.h"
#include "ui/trace/rp-trace-query.h"

#define DIALOG_POLL_MS 500

typedef enum
{
  BAD,
  GOOD,
  NEUTRAL,
} Finding;

struct _RpTracePage
{
  AdwBin parent_instance;

  AdwWindowTitle *title;
  GtkMenuButton *tag_button;
  RpTagPopover *tag_popover;
  GtkStack *views;
  AdwStatusPage *failure;
  GtkListBox *findings;
  RpTraceQuery *query;
  RpTraceInspector *inspector;
  RpTimeline *timeline;

  RpLibraryService *library;
  char *path;
  char *expected_path;
  char *problem;
  RpFileFollower *files;
  guint reload_source;
  GCancellable *loading;
  RpLoadedTrace *loaded;
  RpPlayhead *playhead; /* until the trace is loaded, that of the page before, or NULL */
};

G_DEFINE_FINAL_TYPE (RpTracePage, rp_trace_page, ADW_TYPE_BIN)

/* `entry`, if it is not NULL, has the tick that a click on the row goes to. */
static void
add_finding (RpTracePage *self, Finding kind, const char *title, const char *details,
             json_object *entry)
{
  static const char *const icons[] = { "dialog-error-symbolic", "object-select-symbolic",
                                       "dialog-information-symbolic" };
  static const char *const styles[] = { "error", "success", "dim-label" };
  g_autofree char *text = g_strstrip (g_utf8_make_valid (details, -1));
  GVariant *place = entry != NULL
                      ? g_variant_new ("(xx)", rp_json_get_int (entry, "tick_index"), (gint64) 0)
                      : NULL;
  AdwActionRow *row =
    rp_list_box_add_row (self->findings, title, text, place != NULL ? "trace.go-to" : NULL, place);
  GtkWidget *image = gtk_image_new_from_icon_name (icons[kind]);

  gtk_widget_add_css_class (image, styles[kind]);
  adw_action_row_add_prefix (row, image);
}

static void
add_entries (RpTracePage *self, const char *key, gboolean are_diagnostics)
{
  struct json_object_iter entry;

  json_object_object_foreachC (json_object_object_get (self->loaded->diff, key), entry)
  {
    g_autofree char *title = rp_trace_describe_first (entry.key, entry.val, are_diagnostics);
    g_autoptr (GString) details = g_string_new (NULL);

    rp_trace_describe_mismatches (details, entry.val);
    g_string_replace (details, "\n  ", "\n", 0);
    add_finding (self, are_diagnostics ? NEUTRAL : BAD, title, details->str, entry.val);
  }
}

static void
show_findings (RpTracePage *self)
{
  const RpLoadedTrace *loaded = self->loaded;
  const RpTraceGame *game = loaded->trace->game;
  g_autofree char *health = rp_trace_describe_health (loaded->health);
  g_auto (GStrv) lines = g_strsplit (health, "\n", 2);
  g_autoptr (json_object) origins =
    game->describe_origins != NULL
      ? game->describe_origins (rp_value_find (&loaded->trace->meta, "source"))
      : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  if (*self->problem != '\0')
    add_finding (self, BAD, _ ("The playback is not faithful"), self->problem, NULL);

  if (loaded->diff != NULL)
    {
      g_autofree char *verdict = rp_trace_describe_verdict (loaded->diff);
      g_autofree char *name = g_filename_display_basename (loaded->expected->path);
      g_autofree char *against = g_strdup_printf (_ ("Compared with “%s”"), name);

      add_finding (self, rp_trace_report_has_diverged (loaded->diff) ? BAD : GOOD, verdict, against,
                   NULL);
      add_entries (self, "channel_first_mismatches", FALSE);
      add_entries (self, "channel_first_diagnostics", TRUE);
    }

  add_finding (self, rp_trace_report_is_healthy (loaded->health) ? GOOD : BAD, lines[0],
               lines[1] != NULL ? lines[1] : "", NULL);
  rp_trace_describe_origins (text, origins);
  if (text->len > 0)
    add_finding (self, NEUTRAL, _ ("Where the values come from"), text->str, NULL);
}

static void
show_failure (RpTracePage *self, const char *text)
{
  rp_status_page_show_text (self->failure, text);
  gtk_stack_set_visible_child_name (self->views, "failure");
}

static void
playhead_moved_cb (RpTracePage *self)
{
  double tick = round (rp_playhead_get_time (self->playhead));
  g_autofree char *text = g_strdup_printf (_ ("Tick %lld"), (long long) tick);

  rp_timeline_announce (self->timeline, tick, self->loaded->series->end, text);
}

static void
show_trace (RpTracePage *self)
{
  json_object *mismatch = json_object_object_get (self->loaded->diff, "mismatch");
  g_autoptr (RpPlayhead) earlier = self->playhead;

  self->playhead = rp_playhead_new (self->loaded->series);
  if (earlier != NULL)
    rp_playhead_take_over (self->playhead, earlier);
  else if (mismatch != NULL)
    rp_playhead_move_to (self->playhead, (double) rp_json_get_int (mismatch, "tick_index"));

  g_signal_connect_object (self->playhead, "notify::time", G_CALLBACK (playhead_moved_cb), self,
                           G_CONNECT_SWAPPED);
  playhead_moved_cb (self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "playhead", G_ACTION_GROUP (self->playhead));
  rp_timeline_set_playhead (self->timeline, self->playhead);
  rp_trace_inspector_set_trace (self->inspector, self->loaded, self->playhead);
  rp_trace_query_set_trace (self->query, self->loaded->trace);
  show_findings (self);
  gtk_stack_set_visible_child_name (self->views, "trace");
  gtk_widget_grab_focus (GTK_WIDGET (self->timeline));
}

static void
loaded_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  RpLoadedTrace *loaded = rp_loaded_trace_new_finish (result, &error);
  RpTracePage *self = data;
  g_autofree char *health = loaded != NULL ? rp_trace_describe_health (loaded->health) : NULL;

  if (rp_error_is_cancelled (error))
    return;

  self->loaded = loaded;
  if (loaded != NULL && loaded->trace != NULL)
    {
      g_autofree char *title = rp_trace_dup_title (loaded->trace);

      adw_window_title_set_title (self->title, title);
      rp_tag_popover_set_runs (self->tag_popover, self->library,
                               (RpRuns){ .id = loaded->trace->id });
      gtk_widget_set_sensitive (GTK_WIDGET (self->tag_button), TRUE);
    }

  if (loaded == NULL)
    show_failure (self, error->message);
  else if (loaded->series == NULL)
    show_failure (self, health);
  else
    show_trace (self);
}

static gboolean
reload_cb (gpointer data)
{
  RpTracePage *self = data;

  if (rp_widget_awaits_dialog (GTK_WIDGET (self)))
    return G_SOURCE_CONTINUE;

  self->reload_source = 0;
  gtk_widget_activate_action (GTK_WIDGET (self), "win.reload-trace", NULL);
  return G_SOURCE_REMOVE;
}

static void
files_changed_cb (gpointer data)
{
  RpTracePage *self = data;

  if (self->reload_source == 0)
    self->reload_source = g_timeout_add (DIALOG_POLL_MS, reload_cb, self);
}

static void
go_to_action (GtkWidget *widget, const char *name, GVariant *place)
{
  gint64 tick, uid;

  g_variant_get (place, "(xx)", &tick, &uid);
  rp_playhead_follow (RP_TRACE_PAGE (widget)->playhead, (double) tick);
  rp_trace_inspector_follow (RP_TRACE_PAGE (widget)->inspector, uid);
}

static void
compare_with (GtkWidget *widget, const char *expected_path)
{
  gtk_widget_activate_action (widget, "win.open-trace", "(^ay^ays)", RP_TRACE_PAGE (widget)->path,
                              expected_path, "");
}

static void
compare_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_file (widget,
                  &(RpFileRequest){ RP_CHOOSE_FILE,
                                    _ ("Choose the Expected Trace"),
                                    _ ("Traces"),
                                    { "cdt" },
                                    RP_TRACE_PAGE (widget)->path },
                  compare_with);
}

static void
move_to (GtkWidget *widget, const char *folder)
{
  rp_library_service_move_trace (RP_TRACE_PAGE (widget)->library, RP_TRACE_PAGE (widget)->path,
                                 folder);
  gtk_widget_activate_action (widget, "win.back", NULL);
}

static void
move_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_folder (widget, _ ("Move the Trace and Its Bundle"), move_to);
}

static void
trash_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_auto (GStrv) paths = rp_trace_bundle_list_files (RP_TRACE_PAGE (widget)->path);

  rp_library_service_trash (RP_TRACE_PAGE (widget)->library, (const char *const *) paths);
  gtk_widget_activate_action (widget, "win.back", NULL);
}

static void
show_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_widget_activate_action (widget, "win.show-file", "^ay", RP_TRACE_PAGE (widget)->path);
}

static void
rp_trace_page_dispose (GObject *object)
{
  RpTracePage *self = RP_TRACE_PAGE (object);

  rp_cancellable_clear (&self->loading);
  g_clear_handle_id (&self->reload_source, g_source_remove);
  g_clear_pointer (&self->files, rp_file_follower_free);
  g_clear_object (&self->playhead);
  g_clear_object (&self->library);
  g_clear_pointer (&self->loaded, rp_loaded_trace_unref);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->expected_path, g_free);
  g_clear_pointer (&self->problem, g_free);

  G_OBJECT_CLASS (rp_trace_page_parent_class)->dispose (object);
}

static void
rp_trace_page_class_init (RpTracePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_trace_page_dispose;

  g_type_ensure (RP_TYPE_TAG_POPOVER);
  g_type_ensure (RP_TYPE_TIMELINE);
  g_type_ensure (RP_TYPE_TRACE_INSPECTOR);
  g_type_ensure (RP_TYPE_TRACE_QUERY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("trace/rp-trace-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpTracePage, title);
  gtk_widget_class_bind_template_child (widget_class, RpTracePage, tag_button);
  gtk_widget_class_bind_template_child (widget_class, RpTracePage, tag_popover);
  gtk_widget_class_bind_template_child (widget_class, RpTracePage, views);
  gtk_widget_class_bind_template_child (widget_class, RpTracePage, failure);
  gtk_widget_class_bind_template_child (widget_class, RpTracePage, findings);
  gtk_widget_class_bind_template_child (widget_class, RpTracePage, query);
  gtk_widget_class_bind_template_child (widget_class, RpTracePage, inspector);
  gtk_widget_class_bind_template_child (widget_class, RpTracePage, timeline);

  gtk_widget_class_install_action (widget_class, "trace.go-to", "(xx)", go_to_action);
  gtk_widget_class_install_action (widget_class, "trace.compare", NULL, compare_action);
  gtk_widget_class_install_action (widget_class, "trace.move", NULL, move_action);
  gtk_widget_class_install_action (widget_class, "trace.trash", NULL, trash_action);
  gtk_widget_class_install_action (widget_class, "trace.show", NULL, show_action);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "win.back", NULL);
}

static void
rp_trace_page_init (RpTracePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
rp_trace_page_new (RpLibraryService *library, const char *path, const char *expected_path,
                   const char *problem)
{
  RpTracePage *self = g_object_new (RP_TYPE_TRACE_PAGE, NULL);
  g_autofree char *name = g_filename_display_basename (path);

  self->library = g_object_ref (library);
  self->path = g_strdup (path);
  self->expected_path = g_strdup (expected_path);
  self->problem = g_strdup (problem);
  self->files = rp_file_follower_new (files_changed_cb, self);
  rp_file_follower_add (self->files, path);
  rp_file_follower_add (self->files, expected_path);
  adw_window_title_set_subtitle (self->title, name);

  rp_loaded_trace_new_async (path, *expected_path != '\0' ? expected_path : NULL,
                             rp_cancellable_renew (&self->loading), loaded_cb, self);
  return GTK_WIDGET (self);
}

/* The verdict on a playback was about the old traces, and does not pass on. */
GtkWidget *
rp_trace_page_new_successor (RpTracePage *previous)
{
  RpTracePage *self = RP_TRACE_PAGE (
    rp_trace_page_new (previous->library, previous->path, previous->expected_path, ""));

  g_set_object (&self->playhead, previous->playhead);
  rp_trace_query_take_over (self->query, previous->query);
  return GTK_WIDGET (self);
}
