includes = include_directories('.', '..')

foreach folder : [
  'shared', 'platform', 'util', 'model', 'trace', 'library', 'media', 'render', 'hook', 'game',
  'app', 'cli', 'ui',
]
  subdir(folder)
endforeach

# Each layer is a static library with a log domain of its own. A row has the layer's sources, the
# layers that it links, and the libraries that it adds to theirs.
layers = {}
foreach name, layer : {
  'shared': [shared_sources, [], []],
  'platform': [platform_sources, [], [gio_dep, intl_dep]],
  'util': [util_sources, ['shared', 'platform'], [json_dep, nettle_dep, math_dep, zip_deps]],
  'model': [model_sources, ['util'], brotli_deps],
  'trace': [trace_sources, ['model'], trace_deps],
  'library': [library_sources, ['trace'], sqlite_dep],
  'media': [media_sources, ['util'], [ffmpeg_deps, gstreamer_dep, gstreamer_base_deps]],
  'render': [render_sources, ['model', 'media'], [epoxy_dep, pangocairo_dep]],
  'game': [game_sources, ['library', 'render'], []],
  'app': [app_sources, ['library'], []],
  'app-media': [app_media_sources, ['app', 'game'], []],
  'cli': [cli_sources, ['app'], []],
  'cli-media': [cli_media_sources, ['cli', 'app-media'], []],
  'ui': [ui_sources + ui_resources, ['app-media'], [gtk_dep, adwaita_dep]],
}
  dependencies = [layer[2]]
  foreach lower : layer[1]
    dependencies += layers[lower]
  endforeach

  archive = static_library(
    f'reprise-@name@', layer[0],
    # At -O2, GCC leaves the pixel loops scalar, and three times as slow.
    c_args: ['-DG_LOG_DOMAIN="Reprise-@0@"'.format(name.split('-')[0])]
      + (name == 'media' ? ['-ftree-vectorize'] : []),
    include_directories: includes,
    # The layers above platform/ do not see the system's own headers.
    dependencies: [dependencies, name == 'platform' ? system_deps : []],
  )
  layers += {
    name: declare_dependency(
      # Nothing refers to the window's resources, so the linker would leave them out.
      link_whole: name == 'ui' ? archive : [],
      link_with: name == 'ui' ? [] : archive,
      include_directories: includes,
      dependencies: dependencies,
    ),
  }
endforeach

reprise_media = executable(
  'reprise-media', 'programs/reprise-media.c', program_resources,
  dependencies: layers['cli-media'],
  install: true,
)
reprise_cli = executable(
  'reprise-cli', 'programs/reprise-cli.c', program_resources,
  dependencies: layers['cli'],
  link_depends: reprise_media,
  install: true,
)
reprise = executable(
  'reprise', 'programs/reprise.c', program_resources,
  win_subsystem: 'windows',
  dependencies: [layers['ui'], layers['cli']],
  install: true,
)
