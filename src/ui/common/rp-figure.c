#include "ui/common/rp-figure.h"

#include "ui/common/rp-terms.h"
#include "ui/common/rp-ui-util.h"

struct _RpFigure
{
  AdwBin parent_instance;

  GtkLabel *value;
  GtkLabel *caption;
};

G_DEFINE_FINAL_TYPE (RpFigure, rp_figure, ADW_TYPE_BIN)

enum
{
  PROP_TERM = 1,
};

void
rp_figure_take_value (RpFigure *self, char *text)
{
  rp_label_take_text (self->value, text);
}

static void
rp_figure_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  const char *term = g_value_get_string (value);

  gtk_label_set_text (RP_FIGURE (object)->caption, rp_term_get_label (term));
  gtk_widget_set_tooltip_text (GTK_WIDGET (object), rp_term_explain (term));
}

static void
rp_figure_class_init (RpFigureClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = rp_figure_set_property;
  g_object_class_install_property (
    G_OBJECT_CLASS (klass), PROP_TERM,
    g_param_spec_string ("term", NULL, NULL, NULL, G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));

  gtk_widget_class_set_css_name (widget_class, "figure");
  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("common/rp-figure.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpFigure, value);
  gtk_widget_class_bind_template_child (widget_class, RpFigure, caption);
}

static void
rp_figure_init (RpFigure *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
