#!/bin/sh
# Writes the manual page of reprise-cli from its own --help, so that the two cannot differ.
set -eu
export LC_ALL=C
cli=$1

escape() {
  sed -e 's/\\/\\e/g; s/-/\\-/g; s/…/.../g' -e "s/’/'/g"
}

cat <<'END'
.TH REPRISE\-CLI 1 "" Reprise
.SH NAME
reprise\-cli \- inspect, edit and render replays of A Dance of Fire and Ice
.SH SYNOPSIS
.B reprise\-cli
.IR COMMAND " [" OPTION ...]
.SH DESCRIPTION
RUN is the path of a replay. Every command takes \-\-help, and \-\-json to print one JSON value.
Floors count from 0. Messages and progress go to standard error.
.SH COMMANDS
END

"$cli" --help | grep '^  [a-z]' | while read -r line; do
  name=$(echo "$line" | grep -Eo '^[a-z]+( [a-z][a-z-]*)?')
  printf '.SS %s\n%s.\n' "${line%%  *}" "${line##*  }" | escape
  # shellcheck disable=SC2086
  "$cli" $name --help | grep '^  -' | grep -Ev -- '--(help|json) ' | escape |
    sed -E 's/^  (([^ ]+, )?[^ ]+) +(.*)/.TP\n.B \1\n\3/'
done

cat <<'END'
.SH EXIT STATUS
0 when done; 1 when it failed, or any item of a batch did; 2 for wrong usage.
.SH SEE ALSO
.BR reprise (1)
END
