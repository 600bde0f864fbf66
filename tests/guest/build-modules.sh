#!/bin/sh
# Builds the modules that Debian leaves out, from Debian's own source, for a kernel that fetch-kernel.sh unpacked.
# Usage: build-modules.sh FOLDER
#
# Each tests/guest/modules/NAME.sh describes NAME.ko. It sets `sources` to the paths that it needs from the kernel's
# source. Its function `gather SOURCE_TREE` fills the current folder with the module's files and a Kbuild.
set -eu

architecture=amd64
root=$(cd "$1" && pwd)
release=$(ls "$root/lib/modules")
series=$(echo "$release" | cut -d. -f1,2)
built=$root/lib/modules/$release/extra
exec 9>"$root/.lock"
flock 9

recipes='' paths='' sources=''
for recipe in "$PWD"/tests/guest/modules/*.sh; do
    ! cmp -s "$recipe" "$built/${recipe##*/}" || continue
    recipes="$recipes ${recipe##*/}"
    # shellcheck source=/dev/null
    . "$recipe"
    for path in $sources; do paths="$paths linux-source-$series/$path"; done
done
[ -n "$recipes" ] || exit 0

# shellcheck source=packaging/private-apt.sh
. packaging/private-apt.sh
echo "Building modules for $release"
apt update
headers=linux-headers-$release
parts=$(apt_cache depends "$headers" | awk '/Depends: linux-(headers|kbuild)/ { print $2 }')
# shellcheck disable=SC2086 # one word per package
(cd "$state" && apt download "$headers" $parts "linux-source-$series")
for package in "$state"/linux-*.deb; do dpkg-deb -x "$package" "$state"; done
# shellcheck disable=SC2086 # one word per path
xz -dc -T0 "$state/usr/src/linux-source-$series.tar.xz" | tar -x -C "$state" --strip-components=1 $paths
sed -i "s|/usr/src/|$state/usr/src/|" "$state/usr/src/$headers/Makefile"

mkdir -p "$built"
for recipe in $recipes; do
    name=${recipe%.sh}
    mkdir -p "$state/modules/$name"
    (
        # shellcheck source=/dev/null
        . "tests/guest/modules/$recipe"
        cd "$state/modules/$name"
        gather "$state"
        env -i PATH="$PATH" make -s -j"$(nproc)" -C "$state/usr/src/$headers" M="$PWD" CONFIG_DEBUG_INFO_BTF_MODULES= modules
        strip --strip-debug -o "$built/$name.ko" "$name.ko"
    )
done
PATH=$PATH:/sbin:/usr/sbin depmod -b "$root" "$release"
for recipe in $recipes; do cp "tests/guest/modules/$recipe" "$built"; done
rm -rf "$state"
