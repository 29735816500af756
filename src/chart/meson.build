chart_sources = files(
  'rp-chart-geometry.c',
  'rp-chart-hash.c',
  'rp-chart-source.c',
  'rp-chart-table.c',
  'rp-chart-timing.c',
  'rp-chart.c',
  'rp-dialect.c',
  'rp-ease.c',
  'rp-effect-values.c',
  'rp-effects.c',
)
