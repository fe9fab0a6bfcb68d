#!/usr/bin/env bash
# usage: example.sh EXAMPLE BRIGHTNESS, on a screen of 960 x 540. Plays a windowed example as its comment says.
set -euo pipefail
brightness=$2

"$1" &
example=$!
trap 'kill "$example" 2>/dev/null || true' EXIT

# Takes what should be so, a pixel, and a comparison for its brightness.
wait_until() {
    local deadline=$((SECONDS + 30)) seen
    until seen=$("$brightness" "$2" "$3") && test "$seen" "$4" "$5"; do
        if ! kill -0 "$example" || ((SECONDS > deadline)); then
            echo "FAILED: $1, but its brightness is $seen"
            exit 1
        fi
        sleep 0.05
    done
}

wait_until "the sky is lit" 100 30 -ge 100
wait_until "the deep cave is dark" 700 440 -le 12
xdotool mousemove 650 440 sleep 0.2 click 1 sleep 0.1 mousemove 100 30
wait_until "a torch lights the cave" 700 440 -ge 100
xdotool key Escape
wait "$example"
