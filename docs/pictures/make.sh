#!/bin/sh
# Takes the pictures in this folder: single frames of real fights, with the computer at the pad.
set -e
cd "$(dirname "$0")"

picture() {
  name=$1
  shift
  coney play --headless --bot --preset enhanced --size 1280x720 --set Hud/ControlsCard=off --screenshot "$name.jpg" "$@"
}

picture boardwalk --level boardwalk --mode brawl --frames 240
