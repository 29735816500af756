#include "ui/common/rp-count-model.h"

struct _RpIndexModel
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
  return RP_INDEX_MODEL (model)->n_items;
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

G_DEFINE_FINAL_TYPE_WITH_CODE (RpIndexModel, rp_index_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
rp_index_model_class_init (RpIndexModelClass *klass)
{
}

static void
rp_index_model_init (RpIndexModel *self)
{
}

GListModel *
rp_index_model_new (guint n_items)
{
  RpIndexModel *self = g_object_new (RP_TYPE_INDEX_MODEL, NULL);

  self->n_items = n_items;
  return G_LIST_MODEL (self);
}
