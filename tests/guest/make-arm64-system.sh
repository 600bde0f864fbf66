#!/bin/sh
# Unpacks an arm64 Debian with systemd, and with all that apt would fetch for the given packages, but not those themselves.
# No arm64 program can run here, so no package's script does. dpkg's database is written from their control files.
# Usage: make-arm64-system.sh FOLDER PACKAGE_FILE...
set -eu

architecture=arm64
rm -rf "$1"
mkdir -p "$1"
root=$(cd "$1" && pwd)
shift
# shellcheck source=packaging/private-apt.sh
. packaging/private-apt.sh
apt update
apt install -y --download-only --no-install-recommends '?essential' systemd udev dbus busybox-static libc-bin "$@"

cd "$root"
mkdir -p usr/bin usr/sbin usr/lib var/lib/dpkg/info var/lib/dpkg/updates
ln -s usr/bin usr/sbin usr/lib .
for package in "$state"/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink --no-same-owner
    { echo 'Status: install ok installed' && dpkg-deb -f "$package" && echo; } >>var/lib/dpkg/status
done
rm -rf "$state"
cp usr/share/base-passwd/passwd.master etc/passwd
cp usr/share/base-passwd/group.master etc/group
echo input:x:101: >>etc/group # udev's script would add it
: >etc/machine-id
