#!/usr/bin/env bash
# Compares "reins show" with other sixel encoders, and prints Markdown tables.
#
#     run.sh BUILD [SCREENS]
#
# SCREENS holds stills/* and sequences/NAME/*; without it, capture.sh takes a set. CHAFA names the
# chafa to run: 1.18 is the one to beat, and conda-forge has it.
set -euo pipefail
shopt -s nullglob inherit_errexit
export LC_ALL=C
build=$1
screens=${2:-}
chafa=${CHAFA:-chafa}
rounds=7
ratios=${RATIOS:-/dev/null}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for program in "$chafa" convert img2sixel; do
	command -v "$program" >/dev/null || {
		echo "$program is missing: see [bench] in packages.txt" >&2
		exit 2
	}
done
if [[ -z $screens ]]; then
	screens=$scratch/screens
	"$(dirname "$0")/capture.sh" "$screens"
fi
stills=("$screens"/stills/*)
((${#stills[@]} > 0)) || stills=("$screens"/*.{png,jpg,jpeg})
((${#stills[@]} > 0)) || {
	echo "$screens holds no screenshots" >&2
	exit 2
}

version() { "$@" --version | grep -Eo '[0-9]+\.[0-9]+\.[0-9]+' | sed -n 1p; }
declare -A titles=(
	[reins]=reins
	[chafa]="chafa $(version "$chafa"), no dither"
	[magick]="ImageMagick $(version convert), no dither"
	[img2sixel]="img2sixel $(version img2sixel), no dither"
)
encoders=(reins chafa magick img2sixel)

# chafa counts in cells, which with no terminal are 10x20 pixels, or 8x8 before 1.14.
chafa_options=(-f sixels --dither=none -s 100x31)
[[ $(version "$chafa") != 1.1[0-3].* ]] || chafa_options+=(-s 125x78)
[[ $("$chafa" --help) != *--probe* ]] || chafa_options+=(--probe=off)

# encode ENCODER IMAGE...: fitted to 1000x620, in one process.
encode() {
	case $1 in
	reins) "$build/reins" show --graphics sixel --size 1000x620 --cell 10x20 "${@:2}" ;;
	chafa) "$chafa" "${chafa_options[@]}" "${@:2}" ;;
	magick)
		mogrify -resize 1000x620 +dither -colors 256 -format sixel -path "$scratch" "${@:2}"
		cat "$scratch"/*.sixel
		rm "$scratch"/*.sixel
		;;
	img2sixel) img2sixel -d none -E size -w 1000 "${@:2}" ;;
	esac </dev/null
}

# The encoders take turns, so that a busy moment falls on all alike. Each warms up first: a virtual
# machine gives idle memory back to its host, and the next program to run pays to fetch it.
for ((round = 0; round < rounds; round++)); do
	for encoder in "${encoders[@]}"; do
		encode "$encoder" "${stills[@]}" >/dev/null
		start=${EPOCHREALTIME/./}
		encode "$encoder" "${stills[@]}" >/dev/null
		echo $((${EPOCHREALTIME/./} - start)) >>"$scratch/$encoder.times"
	done
done

# Prints: title, mean and least SSIM, mean PSNR, geometric mean of kB, median ms.
measure_stills() {
	local image microseconds
	microseconds=$(sort -n "$scratch/$1.times" | sed -n "$((rounds / 2 + 1))p")
	for image in "${stills[@]}"; do
		encode "$1" "$image" >"$scratch/stream"
		wc -c <"$scratch/stream" | tr '\n' ' '
		"$build/bench/pictures/judge" "$image" "$scratch/stream"
	done | awk -v OFS='\t' -v title="${titles[$1]}" -v time="$microseconds" '
		{ logs += log($1); ssim += $2; psnr += $3; if (NR == 1 || $2 < least) least = $2 }
		END { print title, ssim / NR, least, psnr / NR, exp(logs / NR) / 1000, time / 1000 }'
}

echo "${#stills[@]} stills, fitted to 1000x620. Bytes are the geometric mean; time is for all of them"
echo "in one process, the median of $rounds warm runs on $(nproc) cores."
echo
echo '| Encoder | Mean SSIM | Least SSIM | PSNR, dB | kB | reins / peer | Wall ms | reins / peer |'
echo '|---|---|---|---|---|---|---|---|'
for encoder in "${encoders[@]}"; do
	measure_stills "$encoder"
done | awk -F '\t' -v OFS='\t' -v ratios="$ratios" '
	NR == 1 { bytes = $5; time = $6 }
	NR == 2 { print "Sixel of the stills (ms)", time, "chafa", $6, 2 >>ratios }
	NR == 2 { print "Sixel of a still (kB)", bytes, "chafa", $5, 1.5 >>ratios }
	NR == 3 { print "The same, against the only peer as sharp", bytes, "ImageMagick", $5, 2 >>ratios }
	{ printf "| %s | %.4f | %.4f | %.1f | %.0f | %.2f | %.0f | %.2f |\n",
		$1, $2, $3, $4, $5, bytes / $5, $6, time / $6 }'

# measure_following NAME FRAME...: what the frames after the first add to the stream.
measure_following() {
	local twice all theirs likeness
	twice=$(encode reins "$2" "$2" | wc -c)
	theirs=$(encode chafa "${@:3}" | wc -c)
	encode reins "${@:2}" >"$scratch/stream"
	all=$(wc -c <"$scratch/stream")
	likeness=$("$build/bench/pictures/judge" "${!#}" "$scratch/stream")
	echo "$(($# - 2)) $((all - twice)) $theirs $likeness" | awk -v OFS='\t' -v name="$1" -v ratios="$ratios" '
		name != "unchanged" { print "A following frame, " name " (kB)", $2 / $1 / 1000, "chafa",
			$3 / $1 / 1000, name ~ /scroll/ ? 2 : 10 >>ratios }
		{ printf "| %s | %d | %.1f | %.1f | %.3f | %.4f |\n",
			name, $1, $2 / $1 / 1000, $3 / $1 / 1000, $2 / $3, $4 }'
}

echo
echo '| Following frames | Frames | reins, kB each | chafa, kB each | reins / chafa | SSIM at the end |'
echo '|---|---|---|---|---|---|'
for sequence in "$screens"/sequences/*/; do
	measure_following "$(basename "$sequence")" "$sequence"*
done
measure_following unchanged "${stills[0]}" "${stills[0]}" "${stills[0]}" "${stills[0]}"
