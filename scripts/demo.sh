#!/bin/sh
# Assembles the example project in build/demo, renders it, and plays it where there is a device.
set -eu
cd "$(dirname "$0")/.."
bin=build/release/bin

rm -rf build/demo
cp -R examples/demo build/demo
$bin/example_sounds build/demo
$bin/earshot render build/demo/demo.take -o build/demo.wav --plot build/demo.png \
    --cues build/demo.jsonl
echo "Rendered build/demo/demo.take to build/demo.wav, build/demo.png and build/demo.jsonl."
$bin/earshot render build/demo/demo.take -o build/demo-binaural.wav --layout binaural
echo "Rendered it for headphones to build/demo-binaural.wav."

# The take has just rendered, so a status of 1 is the want of a device.
status=0
$bin/earshot play build/demo/demo.take || status=$?
[ $status = 1 ] || exit $status
echo "It could not be played here: open build/demo.wav in any player."
