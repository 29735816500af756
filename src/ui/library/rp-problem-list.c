#include "ui/library/rp-problem-list.h"

#include <glib/gi18n.h>

#include "ui/common/rp-ui-util.h"

struct _RpProblemList
{
  AdwBin parent_instance;

  GtkListView *view;

  GArray *problems;
};

G_DEFINE_FINAL_TYPE (RpProblemList, rp_problem_list, ADW_TYPE_BIN)

static void
bind_cb (RpProblemList *self, GtkListItem *item)
{
  const RpOverviewItem *problem =
    &g_array_index (self->problems, RpOverviewItem, gtk_list_item_get_position (item));
  g_autofree char *folder = g_path_get_dirname (problem->name);

  rp_list_item_take_lines (item, g_filename_display_basename (problem->name),
                           g_utf8_make_valid (problem->detail, -1), rp_path_dup_display (folder));
  gtk_widget_set_tooltip_text (gtk_list_item_get_child (item), _ ("Show in Folder"));
}

static void
activated_cb (RpProblemList *self, guint position)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-file", "^ay",
                              g_array_index (self->problems, RpOverviewItem, position).name);
}

static gboolean
are_same (GArray *problems, GArray *others)
{
  if (others == NULL || problems->len != others->len)
    return FALSE;

  for (guint i = 0; i < problems->len; i++)
    {
      const RpOverviewItem *problem = &g_array_index (problems, RpOverviewItem, i);
      const RpOverviewItem *other = &g_array_index (others, RpOverviewItem, i);

      if (!g_str_equal (problem->name, other->name)
          || !g_str_equal (problem->detail, other->detail))
        return FALSE;
    }

  return TRUE;
}

void
rp_problem_list_set_problems (RpProblemList *self, GArray *problems)
{

  if (are_same (problems, self->problems))
    return;

  gtk_list_view_set_model (self->view, NULL);
  g_clear_pointer (&self->problems, g_array_unref);
  self->problems = g_array_ref (problems);

  rp_list_view_set_length (self->view, problems->len);
}

static void
rp_problem_list_finalize (GObject *object)
{
  g_clear_pointer (&RP_PROBLEM_LIST (object)->problems, g_array_unref);

  G_OBJECT_CLASS (rp_problem_list_parent_class)->finalize (object);
}

static void
rp_problem_list_class_init (RpProblemListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rp_problem_list_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("library/rp-problem-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpProblemList, view);
  gtk_widget_class_bind_template_callback (widget_class, rp_list_item_set_up_lines);
  gtk_widget_class_bind_template_callback (widget_class, bind_cb);
  gtk_widget_class_bind_template_callback (widget_class, activated_cb);
}

static void
rp_problem_list_init (RpProblemList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
