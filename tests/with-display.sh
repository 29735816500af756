#!/bin/sh
# Runs a command on an X display and a session bus of its own, with a bus that starts no services.
# Each process looks for a free display from a number of its own, so that two never race for one.
exec env -u WAYLAND_DISPLAY GDK_BACKEND=x11 GSK_RENDERER=cairo GTK_A11Y=none \
  GSETTINGS_BACKEND=memory ADW_DISABLE_PORTAL=1 RP_HAS_OWN_BUS=1 \
  xvfb-run --server-num=$((100 + $$ % 30000)) --auto-servernum \
  --server-args="-screen 0 ${RP_SCREEN:-1400x900}x24 -nolisten tcp" \
  dbus-run-session --config-file="$(dirname "$0")/session-bus.conf" -- "$@"
