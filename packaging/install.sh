#!/bin/sh
# Copies a staged tree into place, or removes its files from there. The stage goes either way, since after
# `sudo make install` it would belong to root.
# Usage: install.sh install|uninstall STAGE DESTDIR, or install.sh check FOLDER...
set -eu
umask 022

# The folders are written into fbkit.pc and the kiosk unit, where these characters have a meaning.
if [ "$1" = check ]; then
    shift
    if printf '%s\n' "$@" | grep -qE '^[^/]|["$%&:\\|#]'; then
        printf '%s\n' 'PREFIX and LIBDIR must start with /, and hold none of " $ % & : \ | #' >&2
        exit 1
    fi
    exit
fi

(cd "$2" && find . ! -type d) | while IFS= read -r file; do
    target=$3/${file#./}
    rm -f "$target" # never written over: a running game has it mapped
    [ "$1" = install ] || continue
    [ -d "${target%/*}" ] || mkdir -p "${target%/*}"
    cp -P "$2/$file" "$target"
    [ -L "$target" ] || chmod u=rwX,go=rX "$target"
done
if [ "$1" = uninstall ]; then
    (cd "$2" && find . -depth -type d) | grep -E '/(include|share|doc|cmake|lib[^/]*|lib/[^/]*)/fbkit[^/]*(/|$)' | while IFS= read -r folder; do
        rmdir "$3/${folder#./}" 2>/dev/null || :
    done
fi
rm -rf "$2"
