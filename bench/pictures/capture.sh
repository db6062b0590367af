#!/usr/bin/env bash
# Fills the folder $1 with screenshots of real programs, taken on a private X server.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
out=$1
scratch=$(mktemp -d)
export HOME=$scratch XDG_CONFIG_HOME=$scratch XDG_CACHE_HOME=$scratch LANG=C.UTF-8 NO_AT_BRIDGE=1
export GSETTINGS_BACKEND=memory DBUS_SESSION_BUS_ADDRESS=disabled:
unset WAYLAND_DISPLAY
mkdir -p "$out"/stills "$out"/sequences/{typing,menu,scroll}

started=()
start() {
	"$@" >/dev/null 2>&1 &
	started=($! "${started[@]}")
}
stop_all() {
	for pid in "${started[@]}"; do
		kill "$pid" 2>/dev/null || true
		wait "$pid" || true
	done
	started=()
}
trap 'stop_all; rm -rf "$scratch"' EXIT

desktop() {
	stop_all
	rm -f "$scratch/display"
	mkfifo "$scratch/display"
	Xvfb -displayfd 3 -screen 0 "$1x24" -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
	started=($!)
	DISPLAY=:$(head -n 1 "$scratch/display")
	export DISPLAY
	mkfifo "$scratch/managed"
	start openbox --startup "cp /dev/null $scratch/managed"
	timeout 30 cat "$scratch/managed"
	rm "$scratch/managed"
}

# A search fails if some other window closes meanwhile.
window() {
	for _ in {1..300}; do
		xdotool search --limit 1 --onlyvisible --name "$1" 2>/dev/null && return
		sleep 0.1
	done
	echo "no window called $1 has opened" >&2
	return 1
}

# Saves the screen once it has stopped changing.
shoot() {
	local before=none after
	for _ in {1..20}; do
		sleep 0.15
		import -silent -window root -depth 8 "$scratch/screen.ppm"
		after=$(cksum <"$scratch/screen.ppm")
		[[ $after != "$before" ]] || break
		before=$after
	done
	case $1 in
	*.png) convert "$scratch/screen.ppm" "PNG24:$out/$1" ;;
	*) convert "$scratch/screen.ppm" -quality 80 -sampling-factor 4:2:0 "$out/$1" ;;
	esac
}

browser() {
	start chromium --no-sandbox --test-type --no-first-run --start-maximized --disable-gpu \
		--disable-smooth-scrolling --disable-background-networking --password-store=basic \
		--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$(mktemp -d -p "$scratch")" \
		"file://$here/page.html$1"
	window Shipments >/dev/null
	sleep 1
}

terminal() {
	start xterm -T "$1" -fa 'DejaVu Sans Mono' -fs 10 -bg '#1d1f21' -fg '#c5c8c6' -geometry "$2" \
		-hold -e "${@:3}"
	window "$1" >/dev/null
}

editor() {
	start mousepad --disable-server "$here/capture.sh"
	xdotool windowsize "$(window Mousepad)" "$1" "$2" windowmove "$(window Mousepad)" "$3" "$4"
}

desktop 1280x800
browser ''
shoot stills/browser-light-1280x800.jpg
frame=0
for word in '' 'SH-2291 ' urgent $'\tLeave ' 'at the ' 'side gate'; do
	xdotool type "$word"
	shoot "sequences/typing/$((frame++)).jpg"
done
xdotool mousemove 640 600
for frame in {0..4}; do
	xdotool click 5
	shoot "sequences/scroll/$frame.jpg"
done

desktop 1920x1080
browser '#dark'
shoot stills/browser-dark-1920x1080.jpg

desktop 1366x768
editor 1360 740 0 0
shoot stills/editor-1366x768.png
frame=0
for key in Home alt+f Down Down Right Down Escape; do
	xdotool key "$key"
	shoot "sequences/menu/$((frame++)).png"
done

desktop 1280x800
terminal code 158x45+0+0 vim -u DEFAULTS -R -O "$here/page.html" "$here/capture.sh"
shoot stills/terminal-1280x800.png

desktop 1920x1080
convert -seed 1 -size 1920x1080 plasma:steelblue-tan -blur 0x3 "$scratch/wallpaper.ppm"
display -window root "$scratch/wallpaper.ppm" || true # it fails even when it works
terminal files 100x30+40+500 ls -l --color=always /etc /usr/lib
editor 800 600 1000 80
shoot stills/desktop-1920x1080.jpg

desktop 1440x900
start display -title photo -geometry +60+40 -resize 200% logo:
window photo >/dev/null
terminal manual 60x20+900+500 ls --help
shoot stills/viewer-1440x900.png
