#!/usr/bin/env bash
# Checks the rules of docs/architecture.md: what each folder may include, and how large it may grow.
# An argument names another source tree than this one.
set -euo pipefail
cd "${1-$(dirname "$0")/..}"

# Folder | its subfolders from the lowest, with "." for its own files | the folders that it may use
base='shared platform util'
layers="
shared   | cil .                                                               |
platform | . unix windows                                                      |
util     | .                                                                   | shared platform
model    | chart strip replay formats analysis insight timeline edit simulate  | $base
trace    | . games                                                             | $base model
library  | core browse scan                                                    | $base model trace
media    | . convert cut                                                       | $base
render   | scene draw graph overlay gl level sound video                       | $base model media
game     | link playback recording . video self-test                           | $base model trace library media render
app      | work settings library edit share game video                         | $base model trace library media render game
cli      | . media                                                             | $base model trace library media render game app
ui       | common player edit video run chart trace library preferences .      | $base model trace library media render game app
programs | .                                                                   | $base app cli ui
hook     | system mono link level record render playback . linux windows       | shared
"

check_includes() {
  grep -rnE --include='*.[ch]' '^# *(include|if)' src | awk -F: -v layers="$layers" '
    function locate(path, parts) {
      top = split(path, parts, "/") > 1 ? parts[1] : ""
      return top "/" (3 in parts ? parts[2] : ".")
    }
    function complain(text) { print $1 ":" $2 ": " text }

    BEGIN {
      for (i = split(layers, rows, "\n"); i > 0; i--) {
        split(rows[i], cells, / *\| */)
        for (j = split(cells[2], names, " "); j > 0; j--) rank[cells[1] "/" names[j]] = j
        for (j = split(cells[3], names, " "); j > 0; j--) may_use[cells[1], names[j]]
      }
      c_library = "^(assert|cpuid|ctype|errno|float|immintrin|inttypes|limits|locale|math|std[a-z]*|string|time)\\.h$"
      glib = "^(glib(-object)?|gmodule|gio/(gio|gsettingsbackend)|glib/(gi18n|gprintf))\\.h$"
      toolkit = "^(adwaita\\.h|g[dst]k/)"
      libraries = "^(blake2|brotli/|cairo|epoxy/gl\\.h|gst/|json|lib(av|sw)|msgpack|nettle/|pango/|sqlite3|unicode/|zip\\.h|zstd)"
    }

    {
      from = locate(substr($1, 5)); from_top = top
      knows_system = from ~ /^(platform\/(unix|windows)|hook\/(system|linux|windows))$/
      split($3, words, /["<>]/); header = words[2]
    }
    !(from in rank) { complain(from " is not a folder of the layers"); next }
    $3 ~ /^# *if/ {
      if ($3 ~ /WIN32|G_OS_|__linux|__unix|__MINGW/ && from_top != "platform" && !knows_system)
        complain("only platform/ may ask which system this is")
      next
    }
    header ~ /-resources\.h$/ { next }
    $3 ~ /"/ {
      to = locate(header)
      if (top == from_top ? rank[to] > rank[from] : top != "" && !((from_top, top) in may_use))
        complain(from " may not use " header)
      next
    }
    header ~ c_library || knows_system { next }
    from_top == "hook" && header !~ glib && header !~ toolkit && header !~ libraries { next }
    from_top ~ /^(hook|shared)$/ { complain(from_top "/ may use the C library only"); next }
    header ~ toolkit { if (from_top !~ /^(ui|programs)$/) complain("only ui/ may use GTK"); next }
    header !~ glib && header !~ libraries { complain("only platform/ may use " header) }'
}

check_sizes() {
  find src tests bench -name '*.c' -printf '%h\n' | sort | uniq -c |
    awk '$1 > 20 { print $2 ": " $1 " .c files, where 20 are the most" }'
}

complaints=$(check_includes && check_sizes)
[ -z "$complaints" ] || { echo "$complaints" >&2 && exit 1; }
