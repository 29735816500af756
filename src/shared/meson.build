shared_sources = files(
  'rp-catalog.c',
  'rp-key-codes.c',
  'rp-strip-switches.c',
  'rp-strip-ties.c',
  'cil/rp-assembly-lookup.c',
  'cil/rp-assembly.c',
  'cil/rp-buffer.c',
  'cil/rp-signature.c',
  'cil/rp-tables.c',
)
