#include "app/edit/rp-practice-saving.h"

#include <glib/gi18n.h>

#include "app/edit/rp-stripping.h"
#include "app/work/rp-work.h"

typedef struct
{
  RpPractice *practice;
  char *path;
} Params;

char *
rp_practice_suggest_path (const RpPractice *practice)
{
  g_autofree char *remark = g_strdup_printf ("%s %u-%u", C_ ("file name", "practice"),
                                             practice->first_floor, practice->last_floor);

  return rp_chart_suggest_copy_path (practice->chart_path, remark);
}

static void
params_free (gpointer data)
{
  Params *params = data;

  rp_practice_unref (params->practice);
  g_free (params->path);
  g_free (params);
}

static gpointer
save (gpointer data, GCancellable *cancellable, GError **error)
{
  Params *params = data;
  RpPracticeChart saved;

  return rp_practice_chart_save (params->practice, params->path, TRUE, &saved, error)
           ? g_memdup2 (&saved, sizeof saved)
           : NULL;
}

void
rp_practice_chart_save_async (RpPractice *practice, const char *path, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data)
{
  static const RpWork work = { save, params_free, g_free };
  Params params = { rp_practice_ref (practice), g_strdup (path) };

  rp_work_async (&work, g_memdup2 (&params, sizeof params), cancellable, callback, user_data);
}

RP_DEFINE_FINISH (RpPracticeChart *, rp_practice_chart_save_finish)
