#!/bin/sh
# Installs ACW Desk for this user alone, with a menu entry and its file types.
set -eu
here=$(cd "$(dirname "$0")" && pwd -P)
# shellcheck source=packaging/linux/desktop/places.sh
. "$here/desktop/places.sh"

if [ ! -x "$here/acw-desk" ]; then
    echo "Unpack the whole download, and run the install.sh that is in it." >&2
    exit 1
fi
mkdir -p "${entry%/*}" "${types%/*}" "${link%/*}" "$icons"
# Copied aside first, so that a full disk leaves the old version working.
rm -rf "$program.new"
cp -RP "$here" "$program.new" || { rm -rf "$program.new"; exit 1; }
rm -rf "$program"
mv "$program.new" "$program"

cp -R "$program/desktop/icons/." "$icons"
cp "$program/desktop/acw-desk.xml" "$types"
# A desktop entry escapes a path twice: once as an argument, and again as a string.
quoted=$(printf '%s' "$program/acw-desk" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
while IFS= read -r line; do
    case $line in
        Exec=*) printf 'Exec="%s" %s\n' "$quoted" "${line#* }" ;;
        *) printf '%s\n' "$line" ;;
    esac
done <"$program/desktop/acw-desk.desktop" >"$entry"
# A command of that name from pip or pipx stays.
if [ ! -e "$link" ] && [ ! -L "$link" ]; then ln -s "$program/acw-desk" "$link"; fi
tell_the_desktop
echo "ACW Desk is in your applications menu. To remove it, run $program/uninstall.sh"
