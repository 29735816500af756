# shellcheck shell=bash
# Completes commands and options from the program's own --help, and otherwise file names.

_reprise_cli() {
  local current=${COMP_WORDS[COMP_CWORD]} typed=("${COMP_WORDS[@]:1:COMP_CWORD-1}") commands words

  commands=$(LC_ALL=C "$1" --help | grep -Eo '^  [a-z]+( [a-z][a-z-]*)?' | cut -c3-)
  words=$(awk -v typed="${typed[*]}" 'typed == "" { print $1 } typed == $1 { print $2 }' <<<"$commands")

  if [[ -z $words && $current == -* ]]; then
    grep -qxF -- "${typed[*]:0:2}" <<<"$commands" || typed=("${typed[0]}")
    words=$(LC_ALL=C "$1" "${typed[@]:0:2}" --help 2>/dev/null | grep -Eo '^  (-., )?--[a-z-]+' |
      grep -Eo -- '--.*')
  fi

  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current" | sort -u)
}

complete -o default -F _reprise_cli reprise-cli
