# Each header of this folder is implemented once for each system, in a file of the same name.
system = is_windows ? 'windows' : 'unix'
platform_sources = []
foreach subject : [
  'awake',
  'file-manager',
  'files',
  'folders',
  'gl-context',
  'handle',
  'instance',
  'interrupt',
  'memory',
  'portal',
  'process',
]
  platform_sources += files(system / f'rp-@subject@.c')
endforeach

system_deps = [dependency(f'gio-@system@-2.0'), epoxy_dep]
program_resources = []

if is_windows
  platform_sources += files('windows/rp-handle-stream.c')
  system_deps += cc.find_library('bcrypt')
  program_resources += import('windows').compile_resources(
    'windows/reprise.rc',
    args: '-DVERSION=' + meson.project_version().replace('.', ','),
    depend_files: ['windows/reprise.manifest', '../../data/icons/reprise.ico'],
    include_directories: include_directories('windows', '../../data/icons'),
  )
endif
