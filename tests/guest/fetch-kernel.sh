#!/bin/sh
# Unpacks Debian's stock kernel into a folder. It is never installed.
# Usage: fetch-kernel.sh ARCHITECTURE FOLDER
set -eu

architecture=$1
mkdir -p "$2"
root=$(cd "$2" && pwd)
[ ! -e "$root/.ready" ] || exit 0

# shellcheck source=packaging/private-apt.sh
. packaging/private-apt.sh
echo "Fetching Debian's $architecture kernel into $root"
apt update
flavour=$architecture
[ "$flavour" != armhf ] || flavour=armmp
package=$(apt_cache depends "linux-image-$flavour" | awk '/Depends/ { print $2 }')
(cd "$state" && apt download "$package")
dpkg-deb -x "$state"/linux-image-*.deb "$root"
rm -rf "$state"
[ -e "$root/lib" ] || ln -s usr/lib "$root/lib"
PATH=$PATH:/sbin:/usr/sbin depmod -b "$root" "$(ls "$root/lib/modules")"
cp "$root"/boot/vmlinuz-* "$root/vmlinuz"
cp "$root/vmlinuz" "$root/vmlinux"

# Unpacking x86's kernel here saves the guest three seconds at every boot. Its header says where the stream is.
if [ "$architecture" = amd64 ]; then
    number() { od -An -t "u$1" -j "$2" -N "$1" "$root/vmlinuz"; }
    start=$((($(number 1 497) + 1) * 512 + $(number 4 584)))
    tail -c "+$((start + 1))" "$root/vmlinuz" | head -c "$(($(number 4 588) - 4))" >"$root/stream"
    if xz -dc <"$root/stream" >"$root/unpacked" 2>/dev/null; then mv "$root/unpacked" "$root/vmlinux"; fi
    rm -f "$root/stream" "$root/unpacked"
fi
touch "$root/.ready"
