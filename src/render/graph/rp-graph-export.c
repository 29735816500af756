#include "render/graph/rp-graph-private.h"

#include <cairo-svg.h>
#include <gio/gio.h>
#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"

#define WIDTH 1280
#define HEIGHT 560
#define HEADING_HEIGHT 64
#define PNG_SCALE 2

static void
set_font (PangoLayout *text, const char *description)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (description);

  pango_layout_set_font_description (text, font);
}

static char *
describe_run (const RpAnalysis *analysis)
{
  const RpRun *run = analysis->run;
  g_autofree char *artist = rp_describe_artist (run->meta.artist_name);
  g_autofree char *conditions = rp_describe_run_conditions (analysis);
  g_autofree char *progress =
    rp_describe_progress (analysis->outcome, analysis->start_progress, analysis->progress);
  g_autofree char *x_accuracy = rp_describe_percent (analysis->score.x_accuracy);
  g_autofree char *unstable_rate =
    rp_describe_whole (rp_stats_get_unstable_rate (&analysis->summary.timing));
  g_autofree char *median = rp_describe_signed_ms (analysis->summary.timing.median);

  /* Translators: artist, conditions and progress of a run, then its figures. */
  return g_strdup_printf (_ ("%s · %s · %s · X-Acc %s · UR %s · median %s"), artist, conditions,
                          progress, x_accuracy, unstable_rate, median);
}

static void
paint (const RpGraph *graph, cairo_surface_t *surface, const RpPalette *palette)
{
  g_autoptr (cairo_t) cr = cairo_create (surface);
  g_autoptr (PangoLayout) text = pango_cairo_create_layout (cr);
  g_autofree char *song = rp_describe_song (graph->series->analysis->run->meta.song_name);
  g_autofree char *figures = describe_run (graph->series->analysis);
  const RpGraphPainter painter = { graph, graph->series, palette, cr, text };

  set_font (text, "Cantarell, Sans 11px");
  rp_graph_paint (graph, cr, text, palette);

  pango_layout_set_width (text, (graph->right - graph->left) * PANGO_SCALE);
  pango_layout_set_ellipsize (text, PANGO_ELLIPSIZE_MIDDLE);
  set_font (text, "Cantarell, Sans Bold 19px");
  rp_graph_painter_label (&painter, song, graph->left, 24, 0, WIDTH, 1);
  set_font (text, "Cantarell, Sans 13px");
  rp_graph_painter_label (&painter, figures, graph->left, 48, 0, WIDTH, 0.7);
}

GBytes *
rp_graph_export (const RpSeries *series, double start, double end, const RpPalette *palette,
                 RpGraphFormat format, GError **error)
{
  RpSeries shown = *series; /* borrows everything */
  RpGraph graph;
  g_autoptr (GByteArray) file = g_byte_array_new ();
  g_autoptr (cairo_surface_t) surface = NULL;
  cairo_status_t status;

  shown.lanes = series->played_lanes;
  graph = rp_graph_lay_out (&shown, start, end, WIDTH, HEIGHT, HEADING_HEIGHT);

  if (format == RP_GRAPH_FORMAT_SVG)
    {
      surface = cairo_svg_surface_create_for_stream (rp_cairo_append_to_array, file, WIDTH, HEIGHT);
      paint (&graph, surface, palette);
      cairo_surface_finish (surface);
      status = cairo_surface_status (surface);
    }
  else
    {
      surface =
        cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH * PNG_SCALE, HEIGHT * PNG_SCALE);
      cairo_surface_set_device_scale (surface, PNG_SCALE, PNG_SCALE);
      paint (&graph, surface, palette);
      status = cairo_surface_write_to_png_stream (surface, rp_cairo_append_to_array, file);
    }

  if (status != CAIRO_STATUS_SUCCESS)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The graph could not be drawn: %s"),
                   cairo_status_to_string (status));
      return NULL;
    }

  return g_byte_array_free_to_bytes (g_steal_pointer (&file));
}
