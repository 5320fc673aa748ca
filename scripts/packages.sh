# Sourced by the other scripts: finds what is missing, and installs it where it can.

# Each entry is PACKAGE=PROOF: a Debian package, and a program or library that shows it is there.
BUILD_NEEDS="gcc=cc libc6-dev=cc pkg-config=pkg-config libudev-dev=libudev.so"
WINDOW_NEEDS="libxkbcommon-x11-0=libxkbcommon-x11.so.0 libxcursor1=libXcursor.so.1 libxi6=libXi.so.6
  libx11-xcb1=libX11-xcb.so.1 libvulkan1=libvulkan.so.1 mesa-vulkan-drivers=libvulkan_lvp.so"
TEST_NEEDS="xvfb=Xvfb xdotool=xdotool fontconfig=fc-list fonts-noto-cjk=fc-list fonts-dejavu-core=fc-list"
PEER_NEEDS="g++=c++ librecast-dev=libDetourCrowd.so"
CLIENT_NEEDS="godot3-server=godot3-server godot3-runner=godot3-runner libgl1-mesa-dri=libGLX_mesa.so.0 xauth=xauth
  mono-mcs=mcs g++-mingw-w64-x86-64-win32=x86_64-w64-mingw32-g++-win32"

is_installed() {
  if command -v dpkg-query >/dev/null; then
    dpkg-query --show --showformat '${db:Status-Status}\n' "${1%%=*}" 2>/dev/null | grep -qx installed
  else
    command -v "${1#*=}" >/dev/null || PATH="$PATH:/sbin" ldconfig -p 2>/dev/null | grep -F "${1#*=}" >/dev/null
  fi
}

need_packages() {
  if ! command -v cargo >/dev/null; then
    echo "Jamscope needs Rust 1.95 or later. Install it from https://rustup.rs and try again." >&2
    exit 1
  fi
  # macOS and Windows come with all that the window needs.
  [ "$(uname -s)" = Linux ] || return 0

  local need missing=() sudo=()
  for need in "$@"; do
    is_installed "$need" || missing+=("${need%%=*}")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  if ! command -v apt-get >/dev/null; then
    echo "If what follows fails, install your system's version of these Debian packages: ${missing[*]}" >&2
    return 0
  fi
  echo "Installing missing system packages: ${missing[*]}" >&2
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}
