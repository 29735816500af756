# What the app shares with the hook, to look through the game's files.
catalog_sources = files(
  'cil/rp-assembly-lookup.c',
  'cil/rp-assembly.c',
  'cil/rp-signature.c',
  'cil/rp-tables.c',
  'rp-buffer.c',
  'rp-catalog.c',
)

weaver_sources = files('cil/rp-weave-body.c', 'cil/rp-weaver.c')

hook_sources = catalog_sources + weaver_sources + files(
  '../chart/rp-strip-switches.c',
  '../chart/rp-strip-ties.c',
  'rp-access-resolve.c',
  'rp-access.c',
  'rp-capture.c',
  'rp-clock.c',
  'rp-entry.c',
  'rp-frame-end.c',
  'rp-fuse.c',
  'rp-guard.c',
  'rp-hook.c',
  'rp-injector.c',
  'rp-key-capture.c',
  'rp-key-codes.c',
  'rp-key-playback.c',
  'rp-level.c',
  'rp-link.c',
  'rp-log.c',
  'rp-mixdown.c',
  'rp-patcher.c',
  'rp-pictures.c',
  'rp-playback.c',
  'rp-recorder.c',
  'rp-scenes.c',
  'rp-spectre.c',
  'rp-spool.c',
  'rp-stream.c',
  'rp-stripper.c',
  'rp-tracer.c',

)
linux_hook_sources = hook_sources + files('linux/rp-preload.c', 'linux/rp-system.c')

# ASan cannot be preloaded into a program that lacks it, and link-time optimisation would drop what
# only the assembly in rp-preload.c uses. Older glibcs have dlvsym and threads in these libraries.
#
# A distribution's usual flags would tie the hook to that distribution, so they are undone:
# -fexceptions needs libgcc_s, and the two ways of linking need a recent glibc.
hook_options = {
  'include_directories': includes,
  'gnu_symbol_visibility': 'hidden',
  'c_args': ['-fno-sanitize=address', '-fno-lto', '-fno-exceptions'],
  'link_args': ['-fno-sanitize=address', '-Wl,--no-as-needed', '-l:libdl.so.2', '-l:libpthread.so.0']
    + cc.get_supported_link_arguments('-Wl,-z,nopack-relative-relocs', '-Wl,-z,nomark-plt'),
  'dependencies': math_dep,
}

hook = shared_module('reprise-hook', linux_hook_sources, kwargs: hook_options)

# Meson builds for one system at a time, so the compiler for Windows is called by hand.
if mingw.found()
  mingw_arguments = [
    '-O2', '-Wall', '-Wextra', '-Wno-unused-parameter', '-ffp-contract=off',
    get_option('werror') ? '-Werror' : '-Wno-error',
    '-I' + meson.project_source_root() / 'src',
  ]
  windows_objects = generator(
    mingw,
    arguments: mingw_arguments + ['-MD', '-MF', '@DEPFILE@', '-c', '-o', '@OUTPUT@', '@INPUT@'],
    output: '@BASENAME@.obj',
    depfile: '@BASENAME@.d',
  ).process(hook_sources, 'windows/rp-proxy.c', 'windows/rp-system.c')

  windows_hook = custom_target(
    input: [windows_objects, 'windows/version.def'],
    output: 'version.dll',
    command: [
      mingw, '-shared', '-static', '-s', '-Wl,--no-insert-timestamp', '-o', '@OUTPUT@', '@INPUT@',
      '-lws2_32', '-lpthread',
    ],
  )
endif
