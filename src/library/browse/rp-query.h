#pragma once

#include <glib.h>

/* The search language of docs/using.md, parsed into terms that must all hold. The user's text only
 * ever becomes a parameter, never SQL. */

typedef enum
{
  RP_TERM_CONDITION, /* `sql` is an expression over the table `runs` */
  RP_TERM_KEYS,      /* `sql` selects the keys of the runs that match */
} RpTermKind;

/* `sql` has the parameters low and high, or text, or none. */
typedef struct
{
  RpTermKind kind;
  gboolean negated;
  const char *field; /* NULL for a word */
  char *sql;
  char *text;
  gboolean is_range;
  double low;
  double high;
} RpTerm;

/* Whether a row of `user.tags` is meant by the text of a `tag:` term, in ?1. Tags that differ only
 * in accents are distinct, so the text is read loosely only if no tag is spelled that way. */
#define RP_SQL_IS_MEANT_TAG                                                                        \
  "folded IN (SELECT ?1 UNION ALL SELECT folded FROM user.tags"                                    \
  " WHERE NOT EXISTS (SELECT 1 FROM user.tags WHERE folded = ?1)"                                  \
  " GROUP BY folded HAVING fold (min (folded)) = fold (?1))"

/* Tags are the same if their keys are. */
char *rp_tag_dup_key (const char *name);

/* Returns a GArray of RpTerm. */
GArray *rp_query_parse (const char *query, GError **error);

/* The term `field:value`, quoted as needed. */
char *rp_query_make_term (const char *field, const char *value);
