#!/bin/sh
# Takes the pictures in this folder: single frames of real fights, with the computer at the pad.
# A change to the rules or to a level gives other fights, and the frames then need choosing again.
set -e
cd "$(dirname "$0")"

picture() {
  name=$1
  shift
  coney play --headless --bot --preset enhanced --size 1280x720 --set Hud/ControlsCard=off --screenshot "$name.jpg" "$@"
}

picture boardwalk --level boardwalk --mode brawl --ai 13 --seed 0 --frames 370
picture trainyard --level trainyard --ai 24 --seed 0 --frames 560
picture rooftops --level rooftops --ai 16 --seed 0 --frames 690
picture mission --mode mission --checkpoint 5 --seed 0 --frames 560
