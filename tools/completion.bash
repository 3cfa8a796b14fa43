# shellcheck shell=bash
# Bash completion for every tool. It takes the options, and the words that each accepts, from --help.

_scenario_tools() {
    local tool=$1 word=$2 previous=$3 help words=
    help=$("$tool" --help 2>/dev/null) || return
    if [[ $word == -* ]]; then
        words=$(sed -nE 's/^  (-. \[ )?(--[a-z0-9-]+).*/\2/p' <<<"$help")
        [[ $word == - || $word == --* ]] || words=${words//--/-}
    elif [[ $previous =~ ^--?([a-z0-9-]+)$ ]]; then
        words=$(sed -nE "s/^  --${BASH_REMATCH[1]} ([^ ]+\\|[^ ]+).*/\\1/p" <<<"$help" | tr '|' '\n' | grep -v '[A-Z]')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _scenario_tools \
    crowdsim evacsim flightgen gateopt gatesim gisini-gen layoutgen mapconv mapdata-parse mapgen pathfield quakesim simview
