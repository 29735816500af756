#pragma once

#include "trace/rp-value.h"

/* "ticks where …" or "entities where …": comparisons joined by and, or, not and parentheses. */

typedef struct _RpExpression RpExpression;

/* A bad one is a G_OPTION_ERROR. */
RpExpression *rp_expression_parse (const char *text, GError **error);
void rp_expression_free (RpExpression *self);

gboolean rp_expression_is_about_entities (const RpExpression *self);
gboolean rp_expression_matches (const RpExpression *self, const RpValue *row);
/* Makes this the row that prev() means. */
void rp_expression_remember (RpExpression *self, const RpValue *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpExpression, rp_expression_free)
