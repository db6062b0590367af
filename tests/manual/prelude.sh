# shellcheck shell=bash
# Read before each example for the shell: stand-ins for the programs of others.
set -euo pipefail
cd "$HOME"
trap 'jobs -p | xargs -r kill' EXIT

serves_mcp() {
	"$@" <<<'{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"manual","version":"1"}}}' |
		jq -e '.result.serverInfo.name == "reins"'
}

# Reads a host's entry for a server, as JSON, and starts it.
starts_server() {
	local words
	mapfile -t words < <(jq -r '.command, .args[]')
	serves_mcp "${words[@]}"
}

toml_to_json() {
	python3 -c 'import json, sys, tomllib; print(json.dumps(tomllib.load(sys.stdin.buffer)))'
}

claude() {
	[[ "$1 $2 $4" == "mcp add --" ]]
	serves_mcp "${@:5}"
}

# The Mac is the folder ~/mac, and its gateway listens here already, on port $1.
stand_in_for_mac() {
	gateway_port=$1
	# shellcheck disable=SC2317
	scp() { cp "$1" "$HOME/${2/://}" "$3"; }
	# shellcheck disable=SC2317
	ssh() {
		local end="[127.0.0.1]:$gateway_port"
		command ssh -F none -G "$@" | grep -Fx "localforward $end $end" >/dev/null
	}
}
