#pragma once

#include <gio/gio.h>

/* A GListModel of so many blank items, for views whose rows need only their position. */

#define RP_TYPE_COUNT_MODEL (rp_count_model_get_type ())

G_DECLARE_FINAL_TYPE (RpCountModel, rp_count_model, RP, COUNT_MODEL, GObject)

GListModel *rp_count_model_new (guint n_items);
