includes = include_directories('.', '..')

foreach directory : [
  'util', 'replay', 'chart', 'analysis', 'edit', 'trace', 'library', 'demo', 'graph', 'scene',
  'media', 'hook', 'game', 'jobs', 'cli', 'ui',
]
  subdir(directory)
endforeach

# Everything that needs neither a display nor a drawing library.
core_deps = [gio_dep, json_dep, nettle_dep, sqlite_dep, brotli_deps, trace_deps, math_dep]
core_dep = declare_dependency(
  link_with: static_library(
    'reprise-core',
    util_sources, replay_sources, chart_sources, analysis_sources, edit_sources, trace_sources,
    library_sources, demo_sources,
    include_directories: includes,
    dependencies: core_deps,
  ),
  include_directories: includes,
  dependencies: core_deps,
)

graph_deps = [core_dep, pangocairo_dep]
graph_dep = declare_dependency(
  link_with: static_library('reprise-graph', graph_sources, scene_sources, dependencies: graph_deps),
  dependencies: graph_deps,
)

media_deps = [graph_dep, ffmpeg_deps, gstreamer_dep, gstreamer_base_deps]
media_dep = declare_dependency(
  link_with: static_library(
    'reprise-video', media_sources,
    # At -O2, GCC leaves the pixel loops scalar, and three times as slow.
    c_args: '-ftree-vectorize',
    dependencies: media_deps,
  ),
  dependencies: media_deps,
)

game_deps = [media_dep]
game_dep = declare_dependency(
  link_with: static_library('reprise-game', game_sources, dependencies: game_deps),
  dependencies: game_deps,
)

jobs_dep = declare_dependency(
  link_with: static_library('reprise-jobs', jobs_sources, dependencies: game_dep),
  dependencies: game_dep,
)

cli_dep = declare_dependency(
  link_with: static_library('reprise-commands', cli_sources, dependencies: jobs_dep),
  dependencies: jobs_dep,
)

reprise_media = executable(
  'reprise-media', 'cli/main.c', media_command_sources,
  dependencies: cli_dep,
  install: true,
)
reprise_cli = executable(
  'reprise-cli', 'cli/main.c', 'cli/hand-over.c',
  dependencies: cli_dep,
  link_depends: reprise_media,
  install: true,
)

# Linked whole, or the resources, which nothing refers to, would be left out.
ui_deps = [graph_dep, game_dep, jobs_dep, gtk_dep, adwaita_dep]
ui_dep = declare_dependency(
  link_whole: static_library('reprise-ui', ui_sources, ui_resources, dependencies: ui_deps),
  dependencies: ui_deps,
)

reprise = executable(
  'reprise', 'ui/main.c', 'cli/hand-over.c',
  dependencies: [ui_dep, cli_dep],
  install: true,
)
