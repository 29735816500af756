#include "model/analysis/rp-analysis-private.h"

#include "util/rp-file.h"
#include "util/rp-text.h"

/* How far a run got, and the file name that says so. */

/* The mod ends a clear's name with its X-accuracy, "_98.77", and any other with percentages,
 * "_49-100". */
static void
read_progress_from_name (RpAnalysis *self)
{
  const char *suffix = strrchr (self->run->meta.file_name, '_');
  guint64 first, second;
  char *separator, *end;

  if (suffix == NULL || !g_ascii_isdigit (suffix[1]))
    return;

  first = g_ascii_strtoull (suffix + 1, &separator, 10);
  if (*separator == '\0' || !g_ascii_isdigit (separator[1]))
    return;

  second = g_ascii_strtoull (separator + 1, &end, 10);
  if (*end != '\0' || first > 100 || second > 100)
    return;

  if (*separator == '-')
    {
      self->outcome = RP_OUTCOME_PARTIAL;
      self->start_progress = self->run->meta.start_floor > 0 ? (double) first / 100 : 0;
      self->progress = (double) second / 100;
    }
  else if (*separator == '.' || *separator == ',')
    {
      self->outcome = RP_OUTCOME_CLEAR;
      self->start_progress = 0;
      self->progress = 1;
    }
}

char *
rp_analysis_dup_result_name (const RpAnalysis *self)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (self->outcome == RP_OUTCOME_CLEAR)
    return g_strdup (g_ascii_formatd (number, sizeof number, "%.2f",
                                      rp_percent_to_show (self->score.x_accuracy, 2)));

  return g_strdup_printf ("%.0f-%.0f",
                          100.0 * (self->run->meta.start_floor + 1) / self->fitted->n_floors,
                          rp_percent_to_show (self->progress, 0));
}

char *
rp_analysis_dup_file_name (const RpAnalysis *self)
{
  const RpMetadata *meta = &self->run->meta;
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_local (meta->start_time / 1000);
  g_autofree char *stamp = g_date_time_format (date, "%Y%m%d%H%M%S");
  g_autofree char *rich = g_strconcat (meta->artist_name, "_", meta->song_name, NULL);
  g_autofree char *plain = rp_text_strip_rich (rich);
  g_autofree char *title = rp_file_name_from_text (plain);
  g_autofree char *result = rp_analysis_dup_result_name (self);

  return g_strdup_printf ("%s_%s_%s", stamp, title, result);
}

static void
read_progress (RpAnalysis *self, double n_floors)
{
  gint32 start_floor = self->run->meta.start_floor;

  if (rp_run_get_end_floor (self->run) >= n_floors)
    return;

  self->start_progress = start_floor > 0 ? (start_floor + 1.0) / n_floors : 0;
  self->progress = (rp_run_get_end_floor (self->run) + 1.0) / n_floors;
  self->outcome = start_floor == 0 && self->progress == 1 ? RP_OUTCOME_CLEAR : RP_OUTCOME_PARTIAL;
}

void
rp_analysis_read_progress (RpAnalysis *self)
{
  if (rp_run_knows_length (self->run))
    read_progress (self, self->run->import.last_floor + 1.0);
  else if (self->fitted != NULL && rp_run_knows_end (self->run))
    read_progress (self, self->fitted->n_floors);
  else
    read_progress_from_name (self);
}
