#!/bin/sh
# Exports the chunks within REACH of chunk 0,0. Any arguments go to formic cave, as in
#   REACH=10 sh chunks.sh --seed 7 --tileset art.tsx
set -e
reach=${REACH:-4}
mkdir -p chunks
for y in $(seq "-$reach" "$reach"); do
	for x in $(seq "-$reach" "$reach"); do
		formic cave --seed 1 --size 32 --spawn coin:8,gem:2 "$@" --chunk "$x,$y" -o "chunks/${x}_$y.tmj"
	done
done
