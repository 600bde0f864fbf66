#!/bin/sh
# Builds the Debian packages in a copy of the source. DEBFULLNAME and DEBEMAIL name their maintainer.
# Usage: deb.sh FOLDER VERSION
set -eu

source=$1/fbkit-$2
rm -rf "$1"
mkdir -p "$source"
cp -R CHANGELOG.md Kbuild LICENSE Makefile README.md include core fb sprite input audio kit games tools tests docs packaging "$source"
cp -R packaging/debian "$source"
cd "$source"

maintainer="${DEBFULLNAME:-The fbkit developers} <${DEBEMAIL:-fbkit@example.org}>"
MAINTAINER=$maintainer awk '/^Maintainer:/ { $0 = "Maintainer: " ENVIRON["MAINTAINER"] } 1' \
    packaging/debian/control >debian/control
printf 'fbkit (%s) unstable; urgency=medium\n\n  * Build of fbkit %s.\n\n -- %s  %s\n' "$2" "$2" "$maintainer" \
    "$(date -R -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")" >debian/changelog
{
    printf 'Format: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/\n\nFiles: *\n'
    sed -n 's/^Copyright (c)/Copyright:/p' LICENSE
    echo 'License: Expat'
    sed -n '/^Permission/,$ { s/^$/./; s/^/ /; p; }' LICENSE
} >debian/copyright

# With the O of our caller, the clean-up would remove this copy.
env -u MAKEFLAGS -u MAKELEVEL -u O dpkg-buildpackage --build=binary --no-sign
cd ..
rm -rf "fbkit-$2"
