#pragma once

#include "util/rp-json.h"

/* Output is UTF-8 whatever the locale, and no text in it can steer the terminal. */

void rp_print_line (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* To standard error. */
void rp_print_message (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* A message that starts with "Note:". NULL prints nothing. */
void rp_print_note (const char *note);
void rp_print_notes (GStrv notes);
/* Whether standard error is a terminal. If it is not, the next three do nothing. */
gboolean rp_can_print_progress (void);
/* Draws a bar on standard error. */
void rp_print_progress (double fraction, const char *label);
/* The same without a bar, for work of unknown length. */
void rp_print_status (const char *label);
void rp_erase_progress (void);

void rp_print_json (json_object *value);
/* Prints `value` if the user asked for JSON, and otherwise the line. */
void rp_print_result (gboolean json, json_object *value, const char *format, ...)
  G_GNUC_PRINTF (3, 4);
/* An object with this one member. */
void rp_print_json_count (const char *key, guint count);

/* Prints a JSON array without holding all of it. Each item is taken. */
void rp_print_json_item (guint index, json_object *item);
void rp_print_json_end (guint n_items);

/* Columns of text, padded to the widest cell. */
typedef struct _RpTable RpTable;

/* `alignments` has an 'l' or an 'r' for each column. */
RpTable *rp_table_new (const char *alignments);
void rp_table_free (RpTable *self);
void rp_table_add (RpTable *self, const char *cell);
void rp_table_take (RpTable *self, char *cell);
/* A row of a two-column table; the value is taken. */
void rp_table_take_field (RpTable *self, const char *label, char *value);
void rp_table_print (const RpTable *self);
/* Prints `value` if the user asked for JSON, and otherwise the table. */
void rp_print_table_result (gboolean json, json_object *value, const RpTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpTable, rp_table_free)

/* Prints each line of the text by one of the above. */
void rp_print_lines (const char *text, void (*print) (const char *format, ...));
