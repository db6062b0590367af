#!/usr/bin/env bash
# Usage: run.sh SECONDS TARGET...   in a build folder that was configured for libFuzzer.
# What each has learnt stays in corpus/, and an input that breaks one goes to findings/.
set -euo pipefail
here=$(dirname "$0")
seconds=$1
shift

sow() {
	local target=$1 name seed count=0
	while read -r name seed; do
		count=$((count + 1))
		[[ $name != "$target" ]] || printf %b "$seed" >"corpus/$target/seed-$count"
	done <"$here/seeds.txt"

	case $target in
	code) cat "$here"/../{browser,pro}/*.js | split -l 8 - corpus/code/tested- ;;
	recording) cp "$here/../recording/version-1.reins" corpus/recording ;;
	response) jq -c '.response // empty' "$here/../recording/version-1.reins" |
		split -l 1 - corpus/response/recorded- ;;
	esac
}

export XDG_STATE_HOME=$PWD/state G_SLICE=always-malloc G_DEBUG=fatal-criticals
status=0
for target; do
	mkdir -p "corpus/$target" findings
	sow "$target"
	"tests/fuzz/$target" -max_total_time="$seconds" -max_len=4096 -timeout=20 \
		-artifact_prefix="findings/$target-" "corpus/$target" 2>"$target.log" || status=1
	echo "$target: $(tail -n 1 "$target.log")"
done
exit "$status"
