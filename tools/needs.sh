#!/usr/bin/env bash
# Takes groups of the table below. Installs what they lack on Debian and Ubuntu; elsewhere it says
# how, and fails. RP_OS_RELEASE names a file to read in place of /etc/os-release.
set -euo pipefail

# The check is a command, a pkg-config module, or "package" to ask the package manager. "A|B" takes
# either, and "-" means that the system needs or has no such package.
list_needs() {
  cat <<'END'
# Group  Check                            Debian, Ubuntu                    Fedora                         Arch
build    command:cc                       gcc                               gcc                            gcc
build    package                          libc6-dev                         glibc-devel                    -
build    package                          locales                           glibc-locale-source            -
build    command:meson                    meson                             meson                          meson
build    command:ninja                    ninja-build                       ninja-build                    ninja
build    command:pkg-config               pkgconf                           pkgconf-pkg-config             pkgconf
build    command:msgfmt                   gettext                           gettext                        gettext
build    command:xmllint                  libxml2-utils                     libxml2                        libxml2
build    command:update-mime-database     shared-mime-info                  shared-mime-info               shared-mime-info
build    command:update-desktop-database  desktop-file-utils                desktop-file-utils             desktop-file-utils
build    module:gtk4                      libgtk-4-dev                      gtk4-devel                     gtk4
build    module:libadwaita-1              libadwaita-1-dev                  libadwaita-devel               libadwaita
build    module:epoxy                     libepoxy-dev                      libepoxy-devel                 libepoxy
build    module:nettle                    nettle-dev                        nettle-devel                   nettle
build    module:libbrotlienc              libbrotli-dev                     brotli-devel                   brotli
build    module:sqlite3                   libsqlite3-dev                    sqlite-devel                   sqlite
build    module:json-c                    libjson-c-dev                     json-c-devel                   json-c
build    module:icu-i18n                  libicu-dev                        libicu-devel                   icu
build    module:gstreamer-app-1.0         libgstreamer-plugins-base1.0-dev  gstreamer1-plugins-base-devel  gst-plugins-base-libs
build    module:libavfilter               libavfilter-dev                   libavfilter-free-devel         ffmpeg
build    module:libavformat               libavformat-dev                   libavformat-free-devel         ffmpeg
build    module:libswscale                libswscale-dev                    libswscale-free-devel          ffmpeg
build    module:msgpack-c|msgpack         libmsgpack-c-dev|libmsgpack-dev   msgpack-devel                  msgpack-c
build    module:libzstd                   libzstd-dev                       libzstd-devel                  zstd
build    module:libzip                    libzip-dev                        libzip-devel                   libzip
build    module:libb2                     libb2-dev                         libb2-devel                    libb2

window   package                          adwaita-icon-theme                adwaita-icon-theme             adwaita-icon-theme
window   package                          librsvg2-common                   librsvg2                       librsvg
window   package                          fonts-cantarell                   -                              -
window   package                          fonts-noto-cjk                    -                              noto-fonts-cjk
window   package                          fonts-noto-color-emoji            -                              noto-fonts-emoji
window   package                          libegl1                           libglvnd-egl                   libglvnd
window   package                          libgles2                          libglvnd-gles                  libglvnd
window   package                          libegl-mesa0                      mesa-libEGL                    mesa
window   package                          libgl1-mesa-dri                   mesa-dri-drivers               mesa
window   package                          gstreamer1.0-plugins-base         gstreamer1-plugins-base        gst-plugins-base
window   package                          gstreamer1.0-plugins-good         gstreamer1-plugins-good        gst-plugins-good
window   package                          gstreamer1.0-plugins-bad          gstreamer1-plugins-bad-free    gst-plugins-bad
window   package                          gstreamer1.0-plugins-ugly         gstreamer1-plugin-openh264     gst-plugins-ugly
window   package                          gstreamer1.0-libav                gstreamer1-plugin-libav        gst-libav
window   package                          -                                 -                              gst-plugin-va

proton   command:x86_64-w64-mingw32-gcc   gcc-mingw-w64-x86-64-win32        mingw64-gcc                    mingw-w64-gcc
proton   package                          -                                 mingw64-winpthreads-static     -
stand-in command:mcs                      mono-mcs                          mono-core                      mono
stand-in package                          libmonoboehm-2.0-1                -                              -
video    command:ffprobe                  ffmpeg                            ffmpeg-free                    ffmpeg
display  command:xvfb-run                 xvfb                              xorg-x11-server-Xvfb           xorg-server-xvfb
display  command:xauth                    xauth                             xorg-x11-xauth                 xorg-xauth
display  command:dbus-run-session         dbus-daemon                       dbus-daemon                    dbus

test     command:xdotool                  xdotool                           xdotool                        xdotool
test     command:zstd                     zstd                              zstd                           zstd
test     command:wineboot                 wine                              wine                           wine
test     package                          wine64                            -                              -
test     package                          at-spi2-core                      at-spi2-core                   at-spi2-core
test     package                          tzdata                            tzdata                         tzdata
test     command:appstreamcli             appstream                         appstream                      appstream
test     command:flatpak-builder          flatpak-builder                   flatpak-builder                flatpak-builder
test     command:man                      man-db                            man-db                         man-db
test     command:gio                      libglib2.0-bin                    glib2                          glib2

bench    package                          time                              time                           time
deb      command:git                      git                               git                            git
deb      package                          debhelper                         -                              -
deb      package                          build-essential                   -                              -
fuzz     command:clang                    clang                             clang                          clang
fuzz     package                          libclang-rt-dev                   compiler-rt                    compiler-rt
lint     command:clang-format             clang-format                      clang-tools-extra              clang
lint     command:clang-tidy               clang-tidy                        clang-tools-extra              clang
lint     command:shellcheck               shellcheck                        ShellCheck                     shellcheck
chroot   package                          debootstrap                       debootstrap                    debootstrap
chroot   package                          debian-archive-keyring            -                              debian-archive-keyring
windows  command:ccache                   ccache                            ccache                         ccache
windows  command:makensis                 nsis                              mingw64-nsis                   -
windows  command:zip                      zip                               zip                            zip

# For the Debian 13 system in which tools/windows/ builds libraries.
cross    package                          gcc                               -                              -
cross    package                          libc6-dev                         -                              -
cross    package                          g++-mingw-w64-x86-64-win32        -                              -
cross    package                          meson                             -                              -
cross    package                          cmake                             -                              -
cross    package                          make                              -                              -
cross    package                          pkgconf                           -                              -
cross    package                          nasm                              -                              -
cross    package                          ccache                            -                              -
cross    package                          dpkg-dev                          -                              -
cross    package                          gettext                           -                              -
cross    package                          libglib2.0-dev-bin                -                              -
cross    package                          libglib2.0-bin                    -                              -
cross    package                          libxml2-utils                     -                              -
cross    package                          gperf                             -                              -
cross    package                          flex                              -                              -
cross    package                          bison                             -                              -
cross    package                          sassc                             -                              -
cross    package                          automake                          -                              -
cross    package                          libtool                           -                              -
cross    package                          libltdl-dev                       -                              -
cross    package                          tcl                               -                              -
cross    package                          liborc-0.4-dev-bin                -                              -
cross    package                          libgtk-4-bin                      -                              -
cross    package                          librsvg2-common                   -                              -
cross    package                          librsvg2-bin                      -                              -
END
}

find_family() {
  case " $(grep -Es '^ID(_LIKE)?=' "${RP_OS_RELEASE:-/etc/os-release}" | tr "\"'=\n" ' ') " in
    *' debian '* | *' ubuntu '*) echo debian ;;
    *' fedora '*) echo fedora ;;
    *' arch '*) echo arch ;;
    *) echo other ;;
  esac
}

is_met() {
  local check=$1 package=$2 module

  case $check:$family in
    command:*) command -v "${check#*:}" ;;
    module:*)
      for module in $(tr '|' ' ' <<<"${check#*:}"); do
        if pkg-config --exists "$module"; then return; fi
      done
      return 1
      ;;
    package:debian) [[ $(dpkg-query -W -f '${Status}' "$package") = *'ok installed'* ]] ;;
    package:fedora) rpm -q --whatprovides "$package" ;;
    package:arch) pacman -T "$package" ;;
  esac >/dev/null 2>&1
}

# Of "A|B", A if this release has it.
pick_for_apt() {
  if [[ $1 = *'|'* && $(apt-cache show "${1%|*}" 2>/dev/null) ]]; then
    echo "${1%|*}"
  else
    echo "${1#*|}"
  fi
}

install_with_apt() {
  local as_root=() packages=() package

  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  if [ ${#as_root[@]} -gt 0 ] && ! command -v sudo >/dev/null; then
    for package; do packages+=("$(pick_for_apt "$package")"); done
    echo "There is no sudo here. As root, run: apt-get install ${packages[*]}"
    return 1
  fi

  "${as_root[@]}" apt-get update -qq
  for package; do packages+=("$(pick_for_apt "$package")"); done
  echo "Installing ${packages[*]}"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${packages[@]}"
}

family=$(find_family)
missing=()

while read -r group check debian fedora arch; do
  case $family in
    debian) package=$debian ;;
    fedora) package=$fedora ;;
    arch) package=$arch ;;
    other) package="${check#*:} (${check%%:*}; on Debian: $debian)" ;;
  esac

  if [[ " $* " = *" $group "* && $package != - && " ${missing[*]} " != *" $package "* ]] &&
    ! is_met "$check" "$package"; then
    missing+=("$package")
  fi
done < <(list_needs | grep '^[a-z]')

[ ${#missing[@]} -gt 0 ] || exit 0
exec >&2

case $family in
  debian)
    install_with_apt "${missing[@]}"
    exit
    ;;
  fedora) printf 'Packages are missing. Run this, then try again:\n  sudo dnf install %s\n' "${missing[*]}" ;;
  arch) printf 'Packages are missing. Run this, then try again:\n  sudo pacman -S --needed %s\n' "${missing[*]}" ;;
  other)
    echo "Install these with your system's package manager, then try again:"
    printf '  %s\n' "${missing[@]}"
    ;;
esac
exit 1
