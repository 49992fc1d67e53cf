# shellcheck shell=bash
# Bash completion for dwell, dwell-cc and dwell-c++. Commands and options are
# read from --help, so they are those of the dwell being run.

_dwell_offer() {
  mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
}

_dwell_commands() {
  "$1" --help 2>/dev/null | sed -n '/^Commands/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p'
}

# The long options at the start of the lines of a help text.
_dwell_options() {
  "$@" --help 2>/dev/null | sed -n 's/^  *\(-., \)\{0,1\}\(--[a-z-]*=\{0,1\}\).*/\2/p'
}

_dwell() {
  local program=${1/#\~/$HOME} word=$2 before=$3 command=${COMP_WORDS[1]}
  COMPREPLY=()
  # Bash splits --sort=self at the sign.
  if [[ $word == = ]]; then
    word=
  elif [[ $before == = ]]; then
    before=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if ((COMP_CWORD == 1)); then
    _dwell_offer "$(_dwell_commands "$program") --help --version" "$word"
  elif [[ $word == -* ]]; then
    _dwell_offer "$(_dwell_options "$program" "$command")" "$word"
  elif [[ $before == --* ]]; then
    # Help shows an option's choices as --by thread|process.
    _dwell_offer "$("$program" "$command" --help 2>/dev/null |
      sed -n "s/^ .*${before}[ =]\([a-z-]*|[a-z|-]*\).*/\1/p" | tr '|' ' ')" "$word"
  fi
}

_dwell_wrapper() {
  COMPREPLY=()
  [[ $2 == --d* ]] || return 0
  _dwell_offer "$(_dwell_options "${1/#\~/$HOME}" | grep '^--dwell-')" "$2"
  if [[ ${COMPREPLY[0]-} == *= ]]; then
    compopt -o nospace 2>/dev/null || true
  fi
}

complete -o default -F _dwell dwell
complete -o default -F _dwell_wrapper dwell-cc dwell-c++
