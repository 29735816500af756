#include "ui/library/rp-run-list.h"

struct _RpRunItem
{
  GObject parent_instance;

  RpRunList *list;
  guint32 key;
  RpRunRow *row;
};

struct _RpRunList
{
  GObject parent_instance;

  RpLibraryService *library;
  GArray *keys;
  GtkBitset *selected; /* positions */
  GHashTable *items;   /* those alive, by key; not owned */
};

static void list_model_init (GListModelInterface *interface);
static void selection_model_init (GtkSelectionModelInterface *interface);

G_DEFINE_FINAL_TYPE (RpRunItem, rp_run_item, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE_WITH_CODE (RpRunList, rp_run_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                 G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                        selection_model_init))

static guint item_changed_signal;

const RpRunRow *
rp_run_item_get_row (RpRunItem *self)
{
  if (self->row == NULL)
    self->row = rp_library_service_get_row (self->list->library, self->key);

  return self->row;
}

static void
rp_run_item_finalize (GObject *object)
{
  RpRunItem *self = RP_RUN_ITEM (object);

  if (g_hash_table_lookup (self->list->items, GUINT_TO_POINTER (self->key)) == self)
    g_hash_table_remove (self->list->items, GUINT_TO_POINTER (self->key));
  g_object_unref (self->list);
  g_clear_pointer (&self->row, rp_run_row_free);

  G_OBJECT_CLASS (rp_run_item_parent_class)->finalize (object);
}

static void
rp_run_item_class_init (RpRunItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rp_run_item_finalize;

  item_changed_signal = g_signal_new ("changed", RP_TYPE_RUN_ITEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                      NULL, G_TYPE_NONE, 0);
}

static void
rp_run_item_init (RpRunItem *self)
{
}

static GType
get_item_type (GListModel *model)
{
  return RP_TYPE_RUN_ITEM;
}

static guint
get_n_items (GListModel *model)
{
  return RP_RUN_LIST (model)->keys->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  RpRunList *self = RP_RUN_LIST (model);
  RpRunItem *item;
  guint32 key;

  if (position >= self->keys->len)
    return NULL;

  key = g_array_index (self->keys, guint32, position);
  item = g_hash_table_lookup (self->items, GUINT_TO_POINTER (key));
  if (item != NULL)
    return g_object_ref (item);

  item = g_object_new (RP_TYPE_RUN_ITEM, NULL);
  item->list = g_object_ref (self);
  item->key = key;
  g_hash_table_insert (self->items, GUINT_TO_POINTER (key), item);

  return item;
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  return gtk_bitset_contains (RP_RUN_LIST (model)->selected, position);
}

static GtkBitset *
get_selection_in_range (GtkSelectionModel *model, guint position, guint n_items)
{
  return gtk_bitset_copy (RP_RUN_LIST (model)->selected);
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  RpRunList *self = RP_RUN_LIST (model);
  g_autoptr (GtkBitset) changes = gtk_bitset_copy (selected);
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, self->keys->len);

  gtk_bitset_difference (changes, self->selected);
  gtk_bitset_intersect (changes, mask);
  gtk_bitset_intersect (changes, all);
  gtk_bitset_difference (self->selected, changes);

  if (!gtk_bitset_is_empty (changes))
    gtk_selection_model_selection_changed (model, gtk_bitset_get_minimum (changes),
                                           gtk_bitset_get_maximum (changes)
                                             - gtk_bitset_get_minimum (changes) + 1);

  return TRUE;
}

static void
selection_model_init (GtkSelectionModelInterface *interface)
{
  interface->is_selected = is_selected;
  interface->get_selection_in_range = get_selection_in_range;
  interface->set_selection = set_selection;
}

GArray *
rp_run_list_dup_selected_keys (RpRunList *self)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (guint32));
  GtkBitsetIter iter;
  guint position;

  for (gboolean valid = gtk_bitset_iter_init_first (&iter, self->selected, &position); valid;
       valid = gtk_bitset_iter_next (&iter, &position))
    g_array_append_val (keys, g_array_index (self->keys, guint32, position));

  return keys;
}

guint
rp_run_list_get_n_selected (RpRunList *self)
{
  return gtk_bitset_get_size (self->selected);
}

static void
replace_keys (RpRunList *self, GArray *keys)
{
  g_autoptr (GArray) selected = rp_run_list_dup_selected_keys (self);
  g_autoptr (GtkBitset) selected_keys = gtk_bitset_new_empty ();
  g_autoptr (GArray) old = self->keys;
  guint shortest = MIN (old->len, keys->len);
  guint same_start = 0, same_end = 0;

  for (guint i = 0; i < selected->len; i++)
    gtk_bitset_add (selected_keys, g_array_index (selected, guint32, i));

  self->keys = g_array_ref (keys);
  gtk_bitset_remove_all (self->selected);
  for (guint i = 0; selected->len > 0 && i < keys->len; i++)
    if (gtk_bitset_contains (selected_keys, g_array_index (keys, guint32, i)))
      gtk_bitset_add (self->selected, i);

  while (same_start < shortest
         && g_array_index (old, guint32, same_start) == g_array_index (keys, guint32, same_start))
    same_start++;
  while (same_start + same_end < shortest
         && g_array_index (old, guint32, old->len - 1 - same_end)
              == g_array_index (keys, guint32, keys->len - 1 - same_end))
    same_end++;

  if (same_start + same_end < MAX (old->len, keys->len))
    g_list_model_items_changed (G_LIST_MODEL (self), same_start, old->len - same_start - same_end,
                                keys->len - same_start - same_end);
}

static void
refresh_items (RpRunList *self)
{
  g_autoptr (GList) items = g_hash_table_get_values (self->items);

  for (const GList *item = items; item != NULL; item = item->next)
    {
      g_clear_pointer (&RP_RUN_ITEM (item->data)->row, rp_run_row_free);
      g_signal_emit (item->data, item_changed_signal, 0);
    }
}

/* Gives the items that are alive the runs that now stand in their places. Replacing them would
 * make the view build all its rows again, at each key press of a search. */
static void
rekey_items (RpRunList *self, GArray *keys)
{
  g_autoptr (GHashTable) old_items = g_steal_pointer (&self->items);
  g_autoptr (GArray) old = self->keys;
  guint n_kept = MIN (old->len, keys->len);

  self->keys = g_array_ref (keys);
  self->items = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < n_kept && g_hash_table_size (self->items) < g_hash_table_size (old_items);
       i++)
    {
      RpRunItem *item =
        g_hash_table_lookup (old_items, GUINT_TO_POINTER (g_array_index (old, guint32, i)));

      if (item != NULL)
        {
          item->key = g_array_index (keys, guint32, i);
          g_hash_table_insert (self->items, GUINT_TO_POINTER (item->key), item);
        }
    }

  refresh_items (self);
  if (old->len != keys->len)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, old->len - n_kept, keys->len - n_kept);
}

void
rp_run_list_set_keys (RpRunList *self, GArray *keys, gboolean is_update)
{
  if (is_update)
    {
      refresh_items (self);
      replace_keys (self, keys);
    }
  else
    {
      gtk_selection_model_unselect_all (GTK_SELECTION_MODEL (self));
      rekey_items (self, keys);
    }
}

static void
rp_run_list_finalize (GObject *object)
{
  RpRunList *self = RP_RUN_LIST (object);

  g_object_unref (self->library);
  g_array_unref (self->keys);
  gtk_bitset_unref (self->selected);
  g_hash_table_unref (self->items);

  G_OBJECT_CLASS (rp_run_list_parent_class)->finalize (object);
}

static void
rp_run_list_class_init (RpRunListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rp_run_list_finalize;
}

static void
rp_run_list_init (RpRunList *self)
{
  self->keys = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->selected = gtk_bitset_new_empty ();
  self->items = g_hash_table_new (NULL, NULL);
}

RpRunList *
rp_run_list_new (RpLibraryService *library)
{
  RpRunList *self = g_object_new (RP_TYPE_RUN_LIST, NULL);

  self->library = g_object_ref (library);
  return self;
}
