#!/bin/sh
# Builds a static alsa-lib, which Debian lacks, from its source package. The host is not changed.
# Usage: static-alsa.sh COMPILER FOLDER
set -eu

compiler=$1
mkdir -p "$2"
root=$(cd "$2" && pwd)
[ ! -e "$root/.ready" ] || exit 0

architecture=$(dpkg --print-architecture)
# shellcheck source=packaging/private-apt.sh
. packaging/private-apt.sh
mkdir -p "$state/sources"
for list in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
    [ ! -f "$list" ] || sed '/^deb-src /d; s/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"$state/sources/${list##*/}"
done
sources() {
    apt -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$state/sources" "$@"
}
echo "Building a static alsa-lib in $root"
cd "$state"
sources update || : # a repository with no sources is no matter
sources source alsa-lib >/dev/null

cd alsa-lib-*/
{
    ./configure CC="$compiler" --prefix="$root" --enable-static --disable-shared --with-configdir=/usr/share/alsa \
        --without-libdl --disable-python --disable-topology --disable-ucm &&
        env -u MAKEFLAGS make -j"$(nproc)" install DESTDIR="$state/installed"
} >"$root/build.log" 2>&1 || { tail -n 20 "$root/build.log" && exit 1; }
cp -R "$state/installed$root/." "$root"
rm -rf "$state"
touch "$root/.ready"
