#include "trace/rp-schema-private.h"

#include "trace/rp-trace-resources.h"

/* The files are our own, so a mistake in one is fatal. What is read lasts until the program ends.
 */

#define FOLDER "/io/github/reprise/Reprise/trace/"
#define TOKEN "#.*|\"[^\"]*\"|\\.\\.\\.|\\.\\.|-?\\w+|\\S"

static GHashTable *types;

static const struct
{
  const char *name;
  RpType type;
} built_in[] = {
  { "int", { .kind = RP_KIND_INT, .min = G_MININT64, .max = G_MAXINT64 } },
  { "u64", { .kind = RP_KIND_UNSIGNED } },
  { "f32", { .kind = RP_KIND_SINGLE } },
  { "f64", { .kind = RP_KIND_DOUBLE } },
  { "number", { .kind = RP_KIND_NUMBER } },
  { "bool", { .kind = RP_KIND_BOOL, .max = 1 } },
  { "true", { .kind = RP_KIND_BOOL, .min = 1, .max = 1 } },
  { "string", { .kind = RP_KIND_STRING, .max = G_MAXINT64 } },
  { "name", { .kind = RP_KIND_STRING, .min = 1, .max = G_MAXINT64 } },
  { "bin16", { .kind = RP_KIND_BYTES, .min = 16, .max = 16 } },
  { "any", { .kind = RP_KIND_ANY } },
};

/* Types share their parts, so nothing here owns one but this list. */
static gpointer
keep (gconstpointer data, gsize size)
{
  static GSList *kept;

  kept = g_slist_prepend (kept, g_memdup2 (data, size));
  return kept->data;
}

static gboolean
take (const char ***next, const char *token)
{
  gboolean is_next = g_strcmp0 (**next, token) == 0;

  *next += is_next;
  return is_next;
}

static void
expect (const char ***next, const char *token)
{
  if (!take (next, token))
    g_error ("A schema has “%s” in place of “%s”", **next, token);
}

static const RpType *
look_up (const char *name)
{
  const RpType *type = g_hash_table_lookup (types, name);

  if (type == NULL)
    g_error ("No schema has the type “%s”", name);
  return type;
}

static gboolean
is_number (const char *token)
{
  return token != NULL && (g_ascii_isdigit (token[0]) || token[0] == '-');
}

static void
read_range (const char ***next, RpType *type)
{
  type->min = type->max = g_ascii_strtoll (*(*next)++, NULL, 10);
  if (take (next, ".."))
    type->max = is_number (**next) ? g_ascii_strtoll (*(*next)++, NULL, 10) : G_MAXINT64;
}

static const RpType *read_type (const char ***next);

static void
read_members (const char ***next, GArray *fields)
{
  const RpType *type;
  guint first = fields->len;

  if (take (next, "..."))
    {
      type = look_up (*(*next)++);
      g_array_append_vals (fields, type->fields, type->n_fields);
      return;
    }

  do
    {
      RpField field = { **next, strlen (**next), NULL };

      g_array_append_val (fields, field);
      ++*next;
    }
  while (take (next, ","));

  type = take (next, ":") ? read_type (next) : look_up ("int");
  for (guint i = first; i < fields->len; i++)
    g_array_index (fields, RpField, i).type = type;
}

static RpType
read_fields (const char ***next, RpTypeKind kind, const char *end)
{
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (RpField));

  while (!take (next, end))
    if (kind == RP_KIND_MAP)
      read_members (next, fields);
    else
      g_array_append_vals (fields, &(RpField){ .type = read_type (next) }, 1);

  return (RpType){ .kind = kind,
                   .fields = keep (fields->data, fields->len * sizeof (RpField)),
                   .n_fields = fields->len };
}

static const RpType *
read_type (const char ***next)
{
  RpType type = { .max = G_MAXINT64 };

  if (take (next, "{"))
    type = read_fields (next, RP_KIND_MAP, "}");
  else if (take (next, "("))
    type = read_fields (next, RP_KIND_TUPLE, ")");
  else if (take (next, "|"))
    type = read_fields (next, RP_KIND_UNION, "|");
  else if (take (next, "[") || take (next, "<"))
    {
      type.kind = (*next)[-1][0] == '[' ? RP_KIND_ARRAY : RP_KIND_DICTIONARY;
      type.item = read_type (next);
      if (take (next, "*"))
        read_range (next, &type);
      expect (next, type.kind == RP_KIND_ARRAY ? "]" : ">");
    }
  else if (is_number (**next))
    read_range (next, &type);
  else if (**next != NULL && (**next)[0] == '"')
    {
      g_autofree char *text = g_strndup (**next + 1, strlen (**next) - 2);

      type.kind = RP_KIND_STRING;
      type.literal = g_intern_string (text);
      ++*next;
    }
  else
    type = *look_up (*(*next)++);

  type.is_nullable |= take (next, "?");
  return keep (&type, sizeof type);
}

static void
read_file (const char *folder, const char *name)
{
  g_autofree char *path = g_strconcat (folder, name, NULL);
  g_autoptr (GBytes) text = g_resource_lookup_data (rp_trace_get_resource (), path, 0, NULL);
  g_autoptr (GRegex) pattern = g_regex_new (TOKEN, G_REGEX_RAW, 0, NULL);
  g_autoptr (GPtrArray) tokens = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (pattern, g_bytes_get_data (text, NULL), 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *token = g_match_info_fetch (match, 0);

      if (token[0] != '#')
        g_ptr_array_add (tokens, (gpointer) g_intern_string (token));
    }

  for (const char **next = (const char **) tokens->pdata; *next != NULL;)
    {
      const char *defined = *next++;

      expect (&next, "=");
      g_hash_table_insert (types, (gpointer) defined, (gpointer) read_type (&next));
    }
}

static gpointer
read_files (gpointer unused)
{
  g_auto (GStrv) games =
    g_resource_enumerate_children (rp_trace_get_resource (), FOLDER "games/", 0, NULL);

  types = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < G_N_ELEMENTS (built_in); i++)
    g_hash_table_insert (types, (gpointer) built_in[i].name, (gpointer) &built_in[i].type);

  read_file (FOLDER, "container.schema");
  for (char **name = games; *name != NULL; name++)
    read_file (FOLDER "games/", *name);
  return NULL;
}

const RpType *
rp_type_find (const char *name)
{
  static GOnce once = G_ONCE_INIT;

  g_once (&once, read_files, NULL);
  return look_up (name);
}

char *
rp_type_dup_keys (const RpType *self, const char *key)
{
  GString *keys = g_string_new (NULL);

  for (const RpField *field = self->fields; field < self->fields + self->n_fields; field++)
    for (guint i = 0; g_str_equal (field->key, key) && i < field->type->n_fields; i++)
      g_string_append_printf (keys, i > 0 ? " %s" : "%s", field->type->fields[i].key);

  return g_string_free (keys, FALSE);
}
