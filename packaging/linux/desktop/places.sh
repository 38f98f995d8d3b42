# shellcheck shell=sh disable=SC2034
# What install.sh and uninstall.sh share.
data=${XDG_DATA_HOME:-$HOME/.local/share}
# Not $data/acw-desk, which holds the user's settings and recovery records.
program=$data/acw-desk-program
entry=$data/applications/acw-desk.desktop
types=$data/mime/packages/acw-desk.xml
icons=$data/icons/hicolor
link=$HOME/.local/bin/acw-desk

tell_the_desktop() {
    if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime" || true; fi
    if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications" || true; fi
    touch -c "$icons"
}
