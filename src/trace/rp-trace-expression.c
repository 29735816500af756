#include "trace/rp-trace-expression.h"

#include <glib/gi18n.h>
#include <math.h>

#define TOKEN "\"[^\"]*\"|'[^']*'|[=!<>]=|[^\\s\"'()=!<>]+|\\S"
#define MAX_TOKENS 1000

typedef enum
{
  LESS = 1 << 0,
  EQUAL = 1 << 1,
  GREATER = 1 << 2,
  UNLIKE = 1 << 3, /* only != holds */
} Order;

typedef struct
{
  const char *path; /* NULL for a constant */
  gboolean is_previous;
  json_object *value; /* that constant, or the previous row's */
} Operand;

typedef struct Node Node;
struct Node
{
  enum
  {
    COMPARISON,
    NOT,
    AND,
    OR
  } kind;
  const Node *parts[2];
  Operand operands[2];
  guint orders; /* for which a comparison holds */
};

struct _RpExpression
{
  GPtrArray *tokens;
  guint position;
  GPtrArray *nodes;
  const Node *root;
  gboolean is_about_entities;
};

static void
node_free (gpointer data)
{
  Node *node = data;

  json_object_put (node->operands[0].value);
  json_object_put (node->operands[1].value);
  g_free (node);
}

static Node *
add_node (RpExpression *self, Node node)
{
  g_ptr_array_add (self->nodes, g_memdup2 (&node, sizeof node));
  return self->nodes->pdata[self->nodes->len - 1];
}

static const char *
peek (const RpExpression *self)
{
  return self->position < self->tokens->len ? self->tokens->pdata[self->position] : "";
}

static gboolean
take (RpExpression *self, const char *word)
{
  gboolean is_next = g_ascii_strcasecmp (peek (self), word) == 0;

  self->position += is_next;
  return is_next;
}

static gboolean
read_number (const char *text, double *number)
{
  char *end;

  *number = g_ascii_strtod (text, &end);
  return end != text && *end == '\0' && isfinite (*number);
}

static gboolean
read_path (RpExpression *self, Operand *operand)
{
  operand->path = peek (self);
  if (!g_regex_match_simple ("^(?!(?i:and|or|not)$)[A-Za-z_]\\w*(\\.\\w+)*$", operand->path, 0, 0))
    return FALSE;

  self->position++;
  return TRUE;
}

static gboolean
read_operand (RpExpression *self, Operand *operand)
{
  const char *token = peek (self);
  double number;

  if ((token[0] == '"' || token[0] == '\'') && token[1] != '\0')
    operand->value = json_object_new_string_len (token + 1, (int) strlen (token) - 2);
  else if (read_number (token, &number))
    operand->value = json_object_new_double_s (number, token);
  else if (take (self, "true") || take (self, "false"))
    return (operand->value = json_object_new_boolean (g_ascii_tolower (token[0]) == 't')) != NULL;
  else if ((operand->is_previous = take (self, "prev")))
    return take (self, "(") && read_path (self, operand) && take (self, ")");
  else
    return take (self, "null") || take (self, "none") || read_path (self, operand);

  self->position++;
  return TRUE;
}

static const Node *
read_comparison (RpExpression *self)
{
  static const struct
  {
    const char *sign;
    guint orders;
  } signs[] = { { "==", EQUAL },  { "!=", LESS | GREATER | UNLIKE },
                { "<", LESS },    { "<=", LESS | EQUAL },
                { ">", GREATER }, { ">=", GREATER | EQUAL } };
  Node *node = add_node (self, (Node){ .kind = COMPARISON });

  if (!read_operand (self, &node->operands[0]))
    return NULL;

  for (guint i = 0; i < G_N_ELEMENTS (signs) && node->orders == 0; i++)
    if (take (self, signs[i].sign))
      node->orders = signs[i].orders;

  return node->orders != 0 && read_operand (self, &node->operands[1]) ? node : NULL;
}

static const Node *read_chain (RpExpression *self, gboolean of_alternatives);

static const Node *
read_term (RpExpression *self)
{
  const Node *inner;

  if (take (self, "not"))
    return (inner = read_term (self)) != NULL
             ? add_node (self, (Node){ .kind = NOT, .parts = { inner } })
             : NULL;
  if (!take (self, "("))
    return read_comparison (self);

  inner = read_chain (self, TRUE);
  return inner != NULL && take (self, ")") ? inner : NULL;
}

static const Node *
read_chain (RpExpression *self, gboolean of_alternatives)
{
  const Node *first = of_alternatives ? read_chain (self, FALSE) : read_term (self), *rest;

  if (first == NULL || !take (self, of_alternatives ? "or" : "and"))
    return first;

  rest = read_chain (self, of_alternatives);
  return rest != NULL
           ? add_node (self, (Node){ .kind = of_alternatives ? OR : AND, .parts = { first, rest } })
           : NULL;
}

RpExpression *
rp_expression_parse (const char *text, GError **error)
{
  g_autoptr (GRegex) token = g_regex_new (TOKEN, 0, 0, NULL);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (RpExpression) self = g_new0 (RpExpression, 1);
  g_autoptr (GMatchInfo) match = NULL;

  self->tokens = g_ptr_array_new_with_free_func (g_free);
  self->nodes = g_ptr_array_new_with_free_func (node_free);
  for (g_regex_match (token, valid, 0, &match);
       g_match_info_matches (match) && self->tokens->len <= MAX_TOKENS;
       g_match_info_next (match, NULL))
    g_ptr_array_add (self->tokens, g_match_info_fetch (match, 0));

  if (self->tokens->len > MAX_TOKENS)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                         _ ("The query is longer than the limit of 1,000 words"));
  else if (!((self->is_about_entities = take (self, "entities")) || take (self, "ticks"))
           || !take (self, "where"))
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                         _ ("A query starts with “ticks where” or “entities where”"));
  else if ((self->root = read_chain (self, TRUE)) != NULL && *peek (self) == '\0')
    return g_steal_pointer (&self);
  else if (*peek (self) == '\0')
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                         _ ("The query ends too soon"));
  else
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("The query cannot have “%s” there"), peek (self));

  return NULL;
}

void
rp_expression_free (RpExpression *self)
{
  g_ptr_array_unref (self->nodes);
  g_ptr_array_unref (self->tokens);
  g_free (self);
}

gboolean
rp_expression_is_about_entities (const RpExpression *self)
{
  return self->is_about_entities;
}

static gboolean
get_number (json_object *value, double *number)
{
  if (json_object_is_type (value, json_type_string))
    return read_number (json_object_get_string (value), number);

  *number = json_object_get_double (value);
  return json_object_is_type (value, json_type_int) || json_object_is_type (value, json_type_double)
         || json_object_is_type (value, json_type_boolean);
}

static json_object *
evaluate (const Operand *operand, const RpValue *row)
{
  return operand->path == NULL || operand->is_previous
           ? json_object_get (operand->value)
           : rp_value_to_json (rp_value_find (row, operand->path));
}

static gboolean
compare (const Node *node, const RpValue *row)
{
  g_autoptr (json_object) left = evaluate (&node->operands[0], row);
  g_autoptr (json_object) right = evaluate (&node->operands[1], row);
  gboolean asks_order = node->orders != EQUAL && !(node->orders & UNLIKE);
  double a, b;
  int order;

  if (get_number (left, &a) && get_number (right, &b))
    return (node->orders & (a < b ? LESS : a > b ? GREATER : EQUAL)) != 0;
  if (!asks_order)
    return (node->orders & (json_object_equal (left, right) ? EQUAL : UNLIKE)) != 0;
  if (left == NULL || right == NULL)
    return FALSE;

  order = strcmp (json_object_get_string (left), json_object_get_string (right));
  return (node->orders & (order < 0 ? LESS : order > 0 ? GREATER : EQUAL)) != 0;
}

static gboolean
holds (const Node *node, const RpValue *row)
{
  switch (node->kind)
    {
    case NOT:
      return !holds (node->parts[0], row);
    case AND:
      return holds (node->parts[0], row) && holds (node->parts[1], row);
    case OR:
      return holds (node->parts[0], row) || holds (node->parts[1], row);
    case COMPARISON:
    default:
      return compare (node, row);
    }
}

gboolean
rp_expression_matches (const RpExpression *self, const RpValue *row)
{
  return holds (self->root, row);
}

void
rp_expression_remember (RpExpression *self, const RpValue *row)
{
  for (guint i = 0; i < 2 * self->nodes->len; i++)
    {
      Operand *operand = &((Node *) self->nodes->pdata[i / 2])->operands[i % 2];

      if (operand->is_previous)
        {
          json_object_put (operand->value);
          operand->value = rp_value_to_json (rp_value_find (row, operand->path));
        }
    }
}
