#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A GListModel of so many blank items, for views whose rows need only their position. */

#define RP_TYPE_INDEX_MODEL (rp_index_model_get_type ())

G_DECLARE_FINAL_TYPE (RpIndexModel, rp_index_model, RP, INDEX_MODEL, GObject)

GListModel *rp_index_model_new (guint n_items);

G_END_DECLS
