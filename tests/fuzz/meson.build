# Compiled in every build, so that the targets keep up with the code.
fuzz_targets = static_library(
  'fuzz-targets', 'main.c', 'fuzz-hook.c', 'fuzz-layout.c', 'fuzz-runs.c', 'fuzz-traces.c', weaver_sources,
  c_args: [
    '-DRP_TEST_DATA="@0@"'.format(meson.project_source_root() / 'tests/data'),
    '-DRP_STAND_IN_DIR="@0@"'.format(meson.project_build_root() / 'tests/stand-in'),
  ],
  dependencies: layers['app-media'],
)

if get_option('fuzzer')
  executable(
    'reprise-fuzz',
    link_whole: fuzz_targets,
    link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=blake2b,--wrap=fsync'],
    dependencies: layers['app-media'],
  )
endif
