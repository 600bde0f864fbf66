#!/bin/sh
# Makes a fresh Debian with systemd, and installs fbkit's packages in it. The bare system is kept for next time.
# Usage: make-system.sh FOLDER PACKAGE_FILE...
set -eu

[ "$(id -u)" = 0 ] || { echo "This needs root, for debootstrap." >&2 && exit 1; }
root=$1
shift

if [ ! -e "$root.bare/.ready" ]; then
    # shellcheck disable=SC2016 # apt expands these
    read -r release mirror <<END
$(apt-get indextargets --format '$(CODENAME) $(REPO_URI)' 'Label: Debian' | head -n 1)
END
    rm -rf "$root.bare"
    debootstrap --variant=minbase --include=systemd,udev,dbus "$release" "$root.bare" "$mirror" >/dev/null
    touch "$root.bare/.ready"
fi
rm -rf "$root"
cp -a "$root.bare" "$root"
cp "$@" "$root/tmp"
chroot "$root" sh -c 'apt-get -qq update && DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends \
    install /tmp/*.deb gcc libc6-dev make busybox-static >/dev/null && rm /tmp/*.deb'
: >"$root/etc/machine-id"
echo 'tmpfs /var/lib/private tmpfs mode=700' >"$root/etc/fstab"
mkdir -p "$root/var/lib/private" "$root/var/lib/fbkit-kiosk" "$root/etc/fbkit"
ln -s ../private/fbkit-kiosk/fbkit-clock ../private/fbkit-kiosk/sdl_probe "$root/var/lib/fbkit-kiosk"
# shellcheck disable=SC2046 # one word a flag
cc tests/guest/probes/sdl_probe.c -o "$root/usr/games/sdl_probe" $(pkg-config --cflags --libs sdl2)
echo 'FBKIT_STAFF_EXIT=F9 Q F9' >"$root/etc/fbkit/fbkit.conf"
mkdir -p "$root/etc/systemd/system/fbkit-kiosk@fbkit-clock.service.d"
printf '[Service]\nEnvironment=FBKIT_RECORD=/var/lib/fbkit-kiosk/fbkit-clock/last.rec\n' \
    >"$root/etc/systemd/system/fbkit-kiosk@fbkit-clock.service.d/record.conf"
chroot "$root" systemctl enable fbkit-kiosk@fbkit-clock

# Follows docs/shipping.md, as a user who has only the packages. The game counts its starts in a save, and prints them.
cp tests/guest/shipped_game.c "$root/tmp"
# shellcheck disable=SC2016 # for the inner shell
env -i PATH=/usr/bin:/usr/sbin chroot "$root" sh -ec 'cd /srv; fbkit new rocket; cd rocket; make deb ARCH=armhf; cp /tmp/shipped_game.c main.c
    for version in 1.0 2.0; do make deb ARCH=arm64 KIOSK=1 VERSION=$version; cp -r deb/arm64 "../$version"; done' >/dev/null
