project(
  'reprise', 'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu17', 'buildtype=debugoptimized', 'warning_level=2'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

is_windows = host_machine.system() == 'windows'

app_id = 'io.github.reprise.Reprise'

# Debian 12's versions are the floor.
glib_version = '2.74'
gtk_version = '4.8'
adwaita_version = '1.2'

gio_dep = dependency('gio-2.0', version: '>= ' + glib_version)
intl_dep = dependency('intl')
json_dep = dependency('json-c')
nettle_dep = dependency('nettle', version: '>= 3.8')
# Only its header: util/rp-libzip.c says why.
libzip_dep = dependency('libzip', version: '>= 1.6')
zip_deps = [libzip_dep.partial_dependency(compile_args: true), dependency('gmodule-no-export-2.0')]
sqlite_dep = dependency('sqlite3', version: '>= 3.38')
# Newer Brotli's prototypes would set off -Wvla.
brotli_deps = [
  dependency('libbrotlidec', include_type: 'system'),
  dependency('libbrotlienc', include_type: 'system'),
]
trace_deps = [dependency('msgpack-c', 'msgpack'), dependency('libzstd'), dependency('libb2')]
gstreamer_dep = dependency('gstreamer-1.0', version: '>= 1.22')
gstreamer_base_deps = [
  dependency('gstreamer-app-1.0'),
  dependency('gstreamer-audio-1.0'),
  dependency('gstreamer-video-1.0'),
]
ffmpeg_deps = [
  dependency('libavcodec', version: '>= 59.37'),
  dependency('libavfilter'),
  dependency('libavformat'),
  dependency('libavutil'),
  dependency('libswresample'),
  dependency('libswscale'),
]
epoxy_dep = dependency('epoxy')
pangocairo_dep = dependency('pangocairo')
gtk_dep = dependency('gtk4', version: '>= ' + gtk_version)
adwaita_dep = dependency('libadwaita-1', version: '>= ' + adwaita_version)
math_dep = cc.find_library('m')
mingw = find_program('x86_64-w64-mingw32-gcc', required: is_windows ? true : get_option('proton'))

glib_macro = 'GLIB_VERSION_' + glib_version.underscorify()

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=' + glib_macro,
  '-DGLIB_VERSION_MAX_ALLOWED=' + glib_macro,
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wno-unused-parameter',
    # Run ids and chart ids must come out the same on every processor.
    '-ffp-contract=off',
  ),
  language: 'c',
)

# For Windows, GCC stores wide vectors as if the stack were aligned for them, which it is not.
if is_windows
  add_project_arguments(cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move'), language: 'c')
endif

config = configuration_data()
config.set_quoted('APP_ID', app_id)
config.set_quoted('PACKAGE_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
foreach name : ['localedir', 'datadir']
  config.set_quoted(
    name.to_upper() + '_FROM_BINDIR',
    run_command(
      'realpath', '-ms', '--relative-to', get_option('prefix') / get_option('bindir'),
      get_option('prefix') / get_option(name),
      check: true,
    ).stdout().strip(),
  )
endforeach
config.set10('HAVE_PROTON', mingw.found())
configure_file(output: 'config.h', configuration: config)


subdir('po')
subdir('resources')
subdir('src')
if not is_windows
  subdir('data')
endif

if get_option('tests')
  subdir('tests')
endif
if get_option('tests') and not is_windows
  subdir('bench')
endif
