#!/bin/sh
# Removes what install.sh put in place.
set -eu
# shellcheck source=packaging/linux/desktop/places.sh
. "$(dirname "$0")/desktop/places.sh"

if [ "$(readlink "$link")" = "$program/acw-desk" ]; then rm "$link"; fi
rm -f "$entry" "$types" "$icons"/*/apps/acw-desk.png
rm -rf "$program"
tell_the_desktop
echo "ACW Desk is removed. Your scenarios, games and settings are untouched."
