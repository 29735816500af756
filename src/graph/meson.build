graph_sources = files(
  'rp-graph-channels.c',
  'rp-graph-dots.c',
  'rp-graph-errors.c',
  'rp-graph-export.c',
  'rp-graph-lanes.c',
  'rp-graph-strips.c',
  'rp-graph.c',
  'rp-loaded-trace.c',
  'rp-palette.c',
  'rp-series-layers.c',
  'rp-series.c',
)
