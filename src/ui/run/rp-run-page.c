#include "ui/run/rp-run-page-private.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"
#include "model/formats/rp-import.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-terms.h"
#include "ui/common/rp-ui-util.h"
#include "ui/player/rp-view-menu.h"

G_DEFINE_FINAL_TYPE (RpRunPage, rp_run_page, ADW_TYPE_BIN)

/* For the template's bindings. */
enum
{
  PROP_GAME = 1,
  PROP_PLAYHEAD,
};

static char *
describe_hit (const RpOpenedRun *run, guint hit)
{
  const RpAnalysis *analysis = run->analysis;
  g_autofree char *tile = rp_describe_tile (analysis, hit);
  g_autofree char *ms = rp_describe_signed_ms (analysis->hits[hit].error_ms);
  g_autofree char *degrees = rp_describe_signed_degrees (analysis->hits[hit].error_degrees);
  g_autofree char *key_name = rp_describe_hit_key (analysis, hit);
  g_autofree char *key =
    rp_analysis_get_key (analysis, hit) != 0 ? g_strdup_printf (_ ("Key %s"), key_name) : NULL;

  if (run->is_chart)
    return g_steal_pointer (&tile);

  return g_strjoin (" · ", tile, analysis->has_ms ? ms : _ ("ms unavailable"), degrees, key, NULL);
}

/* Without a chart, the times are estimates. */
static char *
dup_time_cb (RpRunPage *self, double time)
{
  g_autofree char *text = rp_describe_time (time, 3);

  return g_strconcat (self->opened->analysis->chart != NULL ? "" : "≈ ", text, NULL);
}

static void
show_hit (RpRunPage *self)
{
  const RpAnalysis *analysis = self->opened->analysis;
  guint hit = rp_playhead_get_hit (self->playhead);
  g_autofree char *judgement = rp_describe_hit_judgement (analysis, hit);
  g_autofree char *details = describe_hit (self->opened, hit);
  g_autofree char *spoken = g_strconcat (details, " · ", judgement, NULL);

  gtk_label_set_text (self->hit_details, details);
  gtk_label_set_text (
    self->hit_judgement,
    self->opened->is_chart || g_str_equal (judgement, RP_UNKNOWN_MARK) ? "" : judgement);
  rp_widget_set_grade (GTK_WIDGET (self->hit_judgement),
                       rp_judgement_get_grade (analysis->hits[hit].judgement));
  rp_timeline_announce (self->timeline, hit, analysis->run->n_hits - 1.0, spoken);
}

static gboolean
explain_hit_cb (RpRunPage *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                GtkLabel *label)
{
  guint hit = rp_playhead_get_hit (self->playhead);
  g_autofree char *text = NULL;

  if (hit == RP_NO_HIT)
    return FALSE;

  if (label == self->hit_judgement)
    text = g_strdup (rp_judgement_explain (self->opened->analysis->hits[hit].judgement));
  else
    text = g_strjoin ("\n", rp_term_explain ("tile"),
                      self->opened->is_chart ? NULL : rp_term_explain ("error"),
                      rp_term_explain ("angle"), NULL);

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
annotations_read_cb (GObject *library, GAsyncResult *result, gpointer data)
{
  g_autoptr (RpAnnotations) annotations = rp_library_service_get_annotations_finish (result, NULL);
  RpRunPage *self = data;

  if (annotations == NULL)
    return;

  self->is_favourite = annotations->is_favourite;
  gtk_button_set_icon_name (self->favourite_button,
                            self->is_favourite ? "starred-symbolic" : "non-starred-symbolic");
  rp_widget_set_description (GTK_WIDGET (self->favourite_button), self->is_favourite
                                                                    ? _ ("Remove from Favourites")
                                                                    : _ ("Add to Favourites"));
  rp_label_take_text (self->tags, g_strjoinv (", ", annotations->tags));
  rp_notes_panel_show_annotations (self->notes_panel, annotations);
  rp_timeline_set_bookmarks (self->timeline, annotations->bookmarks);
}

static void
read_annotations (RpRunPage *self)
{
  rp_library_service_get_annotations_async (self->library, self->opened->id,
                                            rp_cancellable_renew (&self->reading),
                                            annotations_read_cb, self);
}

static void
favourite_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpRunPage *self = RP_RUN_PAGE (widget);

  rp_library_service_set_favourite (self->library, (RpRuns){ .id = self->opened->id },
                                    !self->is_favourite);
}

static void
tag_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_menu_button_popup (RP_RUN_PAGE (widget)->tag_button);
}

void
rp_run_page_show_editor (RpRunPage *self)
{
  gtk_stack_set_visible_child_name (self->main_stack, "edit");
}

/* In the editor, a drag chooses what to trim to. */
static void
view_changed_cb (RpRunPage *self)
{
  if (self->playhead != NULL)
    gtk_toggle_button_set_active (
      self->select_button,
      g_strcmp0 (gtk_stack_get_visible_child_name (self->main_stack), "edit") == 0);
}

static void
select_toggled_cb (RpRunPage *self, GtkToggleButton *button)
{
  rp_timeline_set_selecting (self->timeline, gtk_toggle_button_get_active (button));
}

static gboolean
rp_run_page_grab_focus (GtkWidget *widget)
{
  RpRunPage *self = RP_RUN_PAGE (widget);

  return gtk_widget_get_visible (GTK_WIDGET (self->timeline))
           ? gtk_widget_grab_focus (GTK_WIDGET (self->timeline))
           : gtk_widget_child_focus (GTK_WIDGET (self->transport), GTK_DIR_TAB_FORWARD);
}

const RpOpenedRun *
rp_run_page_get_run (RpRunPage *self)
{
  return self->opened;
}

gboolean
rp_run_page_is_in_use (RpRunPage *self)
{
  GtkWidget *widget = GTK_WIDGET (self), *focus = gtk_root_get_focus (gtk_widget_get_root (widget));

  return self->opened->is_unsaved
         || g_str_equal (gtk_stack_get_visible_child_name (self->main_stack), "edit")
         || ((GTK_IS_TEXT (focus) || GTK_IS_TEXT_VIEW (focus))
             && gtk_widget_is_ancestor (focus, widget))
         || rp_widget_awaits_dialog (widget);
}

void
rp_run_page_take_over (RpRunPage *self, RpRunPage *previous)
{
  rp_playhead_take_over (self->playhead, previous->playhead);
  rp_transport_take_over (self->transport, previous->transport);
  rp_preview_take_over (self->preview, previous->preview);
  rp_hit_table_take_over (self->hit_table, previous->hit_table);
  rp_run_page_take_layout (self, previous);

  /* Until it knows better, so that the heading does not shift under the pointer. */
  gtk_widget_set_visible (self->attempt_buttons,
                          gtk_widget_get_visible (previous->attempt_buttons));
}

void
rp_run_page_show_file_notice (RpRunPage *self, const char *text, gboolean can_reload)
{
  rp_label_take_text (self->file_notice, g_utf8_make_valid (text != NULL ? text : "", -1));
  gtk_widget_set_visible (self->reload_button, can_reload);
}

static void
rp_run_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  RpRunPage *self = RP_RUN_PAGE (object);

  g_value_set_object (value, id == PROP_GAME ? (gpointer) self->game : self->playhead);
}

static void
rp_run_page_dispose (GObject *object)
{
  RpRunPage *self = RP_RUN_PAGE (object);

  rp_cancellable_clear (&self->reading);
  rp_cancellable_clear (&self->finding);
  g_clear_pointer (&self->neighbours, rp_neighbours_free);
  g_clear_object (&self->playhead);
  g_clear_object (&self->library);
  g_clear_object (&self->game);
  g_clear_object (&self->queue);
  g_clear_pointer (&self->opened, rp_opened_run_unref);

  G_OBJECT_CLASS (rp_run_page_parent_class)->dispose (object);
}

static void
rp_run_page_class_init (RpRunPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_run_page_dispose;
  G_OBJECT_CLASS (klass)->get_property = rp_run_page_get_property;
  widget_class->grab_focus = rp_run_page_grab_focus;

  g_object_class_install_property (
    G_OBJECT_CLASS (klass), PROP_GAME,
    g_param_spec_object ("game", NULL, NULL, RP_TYPE_GAME, G_PARAM_READABLE));
  g_object_class_install_property (
    G_OBJECT_CLASS (klass), PROP_PLAYHEAD,
    g_param_spec_object ("playhead", NULL, NULL, RP_TYPE_PLAYHEAD, G_PARAM_READABLE));

  g_type_ensure (RP_TYPE_COMPARISON_PANEL);
  g_type_ensure (RP_TYPE_HIT_TABLE);
  g_type_ensure (RP_TYPE_NOTES_PANEL);
  g_type_ensure (RP_TYPE_PASSAGE_BAR);
  g_type_ensure (RP_TYPE_PREVIEW);
  g_type_ensure (RP_TYPE_TRANSPORT);
  g_type_ensure (RP_TYPE_SUMMARY_PANEL);
  g_type_ensure (RP_TYPE_TAG_POPOVER);
  g_type_ensure (RP_TYPE_TIMELINE);
  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("run/rp-run-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, title);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, menu_button);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, chart_menu);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, view_button);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, main_switcher);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, side_box);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, game_button);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, favourite_button);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, tag_button);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, tag_popover);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, file_notice);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, reload_button);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, banner_text);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, locate_button);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, tags);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, hit_table);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, notes_panel);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, summary_panel);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, side_switcher);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, side);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, comparison_panel);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, hit_judgement);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, hit_details);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, timeline);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, main_stack);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, preview);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, transport);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, panes);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, enlarge_button);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, editor_slot);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, source_button);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, select_button);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, header);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, attempt_buttons);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, hits_tab);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, hits_column);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, passage_bar);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, main_toolbar);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, previous_mistake);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, next_mistake);
  gtk_widget_class_bind_template_child (widget_class, RpRunPage, bookmark_button);
  gtk_widget_class_bind_template_callback (widget_class, dup_time_cb);
  gtk_widget_class_bind_template_callback (widget_class, explain_hit_cb);
  gtk_widget_class_bind_template_callback (widget_class, rp_has_text_cb);
  gtk_widget_class_bind_template_callback (widget_class, view_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, select_toggled_cb);

  gtk_widget_class_install_action (widget_class, "run.favourite", NULL, favourite_action);
  gtk_widget_class_install_action (widget_class, "run.tag", NULL, tag_action);
  rp_run_page_install_attempt_actions (widget_class);
  rp_run_page_install_file_actions (widget_class);
  rp_run_page_install_game_actions (widget_class);
  rp_run_page_install_keys (widget_class);
  rp_run_page_install_layout (widget_class);
}

static void
rp_run_page_init (RpRunPage *self)
{
  /* The heading has the title already. */
  g_autoptr (GMenuModel) view_menu = rp_view_menu_new_for_preview (~RP_SCENE_TITLE, RP_ALL_SOUNDS);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_menu_model (self->view_button, view_menu);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "watch",
                                  rp_transport_get_actions (self->transport));
  rp_split_button_name_arrow (self->game_button);
  rp_buttons_let_shrink (gtk_widget_get_parent (self->game_button));
  rp_run_page_attach_keys (self);
}

void
rp_run_page_show_heading (RpRunPage *self)
{
  const RpAnalysis *analysis = self->opened->analysis;
  const RpRun *run = analysis->run;
  g_autofree char *song = rp_describe_song (run->meta.song_name);
  g_autofree char *artist = rp_describe_artist (run->meta.artist_name);
  g_autofree char *conditions = rp_describe_run_conditions (analysis);
  g_autofree char *date = rp_describe_recent_date (rp_run_get_date (run));
  g_autoptr (GString) subtitle = g_string_new (NULL);
  g_autofree char *title = g_strconcat (self->opened->is_unsaved ? "• " : "", song, NULL);

  if (self->neighbours != NULL && self->neighbours->number > 0 && self->neighbours->n_attempts > 1)
    {
      g_string_printf (subtitle, _ ("Attempt %u of %u"), self->neighbours->number,
                       self->neighbours->n_attempts);
      g_string_append (subtitle, " · ");
    }

  g_string_append_printf (subtitle, "%s · %s", artist, conditions);
  if (rp_run_get_date (run) != RP_TIME_UNKNOWN && !self->opened->is_chart)
    g_string_append_printf (subtitle, " · %s", date);
  if (rp_run_get_source_mod (run) != NULL)
    g_string_append_printf (subtitle, " · %s", rp_run_get_source_mod (run));

  adw_window_title_set_title (self->title, title);
  adw_window_title_set_subtitle (self->title, subtitle->str);
}

static void
show_banner (RpRunPage *self)
{
  const RpAnalysis *analysis = self->opened->analysis;
  g_autofree char *list = rp_run_describe_edits (analysis->run);
  g_autofree char *notes = g_strjoinv ("\n", self->opened->notes);
  g_autofree char *edited = *list != '\0' && !self->opened->is_unsaved
                              ? g_strdup_printf (_ ("This is an edited copy: %s."), list)
                              : g_strdup ("");

  rp_label_take_text (self->banner_text, g_strstrip (g_strconcat (edited, "\n", notes, NULL)));
  gtk_widget_set_visible (self->locate_button,
                          analysis->chart == NULL && !analysis->run->meta.is_official);
  gtk_widget_set_visible (self->source_button, self->opened->source_path != NULL);
}

/* A chart that plays by itself has nothing to judge, tag or edit. */
static void
show_only_the_picture (RpRunPage *self)
{
  gpointer unused[] = { self->game_button,   self->favourite_button, self->tag_button,
                        self->main_switcher, self->side_box,         self->previous_mistake,
                        self->next_mistake,  self->bookmark_button };
  g_autoptr (GtkWidget) bar = g_object_ref (GTK_WIDGET (self->passage_bar));

  for (guint i = 0; i < G_N_ELEMENTS (unused); i++)
    gtk_widget_set_visible (unused[i], FALSE);

  gtk_box_remove (GTK_BOX (self->side_box), bar);
  gtk_widget_remove_css_class (bar, "passage");
  gtk_widget_set_hexpand (bar, FALSE);
  gtk_box_prepend (self->main_toolbar, bar);
  gtk_menu_button_set_menu_model (self->menu_button, self->chart_menu);
}

RpRunPage *
rp_run_page_new (void)
{
  return g_object_new (RP_TYPE_RUN_PAGE, NULL);
}

void
rp_run_page_set_run (RpRunPage *self, RpLibraryService *library, RpGame *game, RpQueue *queue,
                     RpEditor *editor, const RpRunPageData *run)
{
  self->library = g_object_ref (library);
  self->game = g_object_ref (game);
  self->queue = g_object_ref (queue);
  self->opened = rp_opened_run_ref (run->opened);
  self->playhead = rp_playhead_new (run->series);
  g_object_notify (G_OBJECT (self), "game");
  g_object_notify (G_OBJECT (self), "playhead");

  gtk_widget_insert_action_group (GTK_WIDGET (self), "playhead", G_ACTION_GROUP (self->playhead));
  rp_preview_set_run (self->preview, self->opened, self->playhead);
  rp_transport_set_run (self->transport, self->opened, self->playhead, self->preview);

  adw_bin_set_child (self->editor_slot, GTK_WIDGET (editor));
  rp_editor_set_playhead (editor, self->playhead);
  rp_timeline_set_playhead (self->timeline, self->playhead);
  rp_summary_panel_set_playhead (self->summary_panel, self->playhead);
  rp_hit_table_set_playhead (self->hit_table, self->playhead);
  rp_tag_popover_set_runs (self->tag_popover, library, (RpRuns){ .id = self->opened->id });
  rp_passage_bar_set_run (self->passage_bar, self->opened, self->playhead);
  rp_run_page_follow_game (self);
  rp_run_page_follow_attempts (self);
  rp_notes_panel_set_run (self->notes_panel, library, self->opened->id, self->playhead);

  g_signal_connect_object (self->playhead, "notify::hit", G_CALLBACK (show_hit), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (library, "changed", G_CALLBACK (read_annotations), self,
                           G_CONNECT_SWAPPED);

  if (self->opened->comparison != NULL)
    {
      rp_comparison_panel_set_run (self->comparison_panel, self->opened);
      gtk_widget_set_visible (self->side_switcher, TRUE);
      gtk_stack_set_visible_child_name (self->side, "comparison");
    }

  if (self->opened->is_chart)
    show_only_the_picture (self);

  rp_run_page_show_heading (self);
  show_banner (self);
  rp_run_page_enable_actions (self);
  if (rp_playhead_get_hit (self->playhead) != RP_NO_HIT)
    show_hit (self);
  read_annotations (self);
}
