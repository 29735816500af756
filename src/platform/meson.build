# Each header of this folder is implemented once for each system, in a file of the same name.
platform_sources = []
foreach subject : [
  'awake',
  'file-manager',
  'files',
  'folders',
  'handle',
  'interrupt',
  'memory',
  'portal',
  'process',
]
  platform_sources += files(f'unix/rp-@subject@.c')
endforeach
