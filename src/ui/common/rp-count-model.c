#include "ui/common/rp-count-model.h"

struct _RpCountModel
{
  GObject parent_instance;

  guint n_items;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return RP_COUNT_MODEL (model)->n_items;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (RpCountModel, rp_count_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
rp_count_model_class_init (RpCountModelClass *klass)
{
}

static void
rp_count_model_init (RpCountModel *self)
{
}

GListModel *
rp_count_model_new (guint n_items)
{
  RpCountModel *self = g_object_new (RP_TYPE_COUNT_MODEL, NULL);

  self->n_items = n_items;
  return G_LIST_MODEL (self);
}
