#!/bin/sh
# Unpacks Debian packages of any architecture, with their dependencies, into a folder. The host is not changed.
# Usage: sysroot.sh ARCHITECTURE FOLDER PACKAGE...
set -eu

architecture=$1
mkdir -p "$2"
root=$(cd "$2" && pwd)
shift 2
[ "$(cat "$root/.packages" 2>/dev/null)" != "$*" ] || exit 0

# shellcheck source=packaging/private-apt.sh
. packaging/private-apt.sh
echo "Fetching $architecture packages into $root"
apt update
apt install -y --download-only --no-install-recommends "$@"

# One library folder, as on a system with a merged /usr.
mkdir -p "$root/usr/lib" "$root/dev" "$root/proc" "$root/run" "$root/sys"
ln -sfn usr/lib "$root/lib"
for package in "$state"/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink --no-same-owner -C "$root"
done
# Absolute links would lead into the host.
find "$root" -type l -lname '/*' | while read -r link; do
    ln -sfnr "$root$(readlink "$link")" "$link"
done
rm -rf "$state"
echo "$*" >"$root/.packages"
