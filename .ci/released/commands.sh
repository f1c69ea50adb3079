# shellcheck shell=bash
# Functions that read the command lines of `sike` and `sike-gen` from their help.

# Prints a line for the usage of a command, and one for each spelling of an option and each
# possible value. It does the same for each subcommand. The names of values become `<>`.
# usage: list_options NAME PROGRAM [SUBCOMMAND]
list_options() {
  local name=$1 help subcommand
  shift
  help=$("$@" -h | sed --regexp-extended 's/<[^>]*>/<>/g')
  sed --quiet --regexp-extended "
    s/^Usage: //p
    s/^ +(-[[:alnum:]]), (--[^ ]+)( <>)?.*/$name \1\3\n$name \2\3/p; t
    s/^ +(--[^ ]+( <>)?).*/$name \1/p" <<<"$help"
  sed --quiet 's/.*\[possible values: \(.*\)\]/\1/p' <<<"$help" | tr --delete , |
    xargs --no-run-if-empty --max-args=1 echo "$name takes"
  sed --quiet --regexp-extended '/^Commands:/,/^$/ s/^  ([^ ]+).*/\1/p' <<<"$help" |
    while read -r subcommand; do
      [[ $subcommand == help ]] || list_options "$name $subcommand" "$@" "$subcommand"
    done
}

# usage: list_command_lines SIKE SIKE_GEN
list_command_lines() {
  list_options sike "$1"
  "$1" info | sed --quiet --regexp-extended '/^back end$/,$ { /^back end$/d; s/ .*//; s/^/sike --backend /p }'
  list_options sike-gen "$2"
}
