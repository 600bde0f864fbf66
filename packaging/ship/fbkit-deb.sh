#!/bin/sh
# Installed as fbkit-deb. docs/shipping.md describes it.
set -eu
umask 022

usage() {
    cat <<'END'
Usage: fbkit-deb [OPTION]... PROGRAM [DATA_FOLDER]

Makes a Debian package of a game, for the CPU that PROGRAM was built for, with its data as a pack and an entry in the
launcher. fbkit's own packages for that CPU are put beside it, where fbkit-cross is installed.

  --version VERSION   the package's version. Default: 1.0
  --picture FILE      a PNG for the launcher
  --kiosk SETTINGS    start the game at boot, locked, with this file of FBKIT_ settings
  --depends PACKAGES  other packages that it needs, with commas between
  --output FOLDER     where to write. Default: deb/ARCHITECTURE
END
}

fail() {
    printf 'fbkit-deb: %s\n' "$*" | tr -c '[:print:]\n' '?' >&2
    exit 1
}

version=1.0 picture='' settings='' depends='' output=''
options=$(getopt -q -o h -l help,version:,picture:,kiosk:,depends:,output: -- "$@") || { usage >&2 && exit 2; }
eval "set -- $options"
while [ "$1" != -- ]; do
    case $1 in
    --version) version=$2 ;;
    --picture) picture=$2 ;;
    --kiosk) settings=$2 ;;
    --depends) depends=$2 ;;
    --output) output=$2 ;;
    *) usage && exit ;;
    esac
    shift 2
done
shift
[ $# = 1 ] || [ $# = 2 ] || { usage >&2 && exit 2; }
program=$1 data=${2:-} name=${1##*/}
own_folder=$(dirname "$(realpath "$0")")
fbkit=$own_folder/fbkit
kit_version=$("$fbkit" --version | cut -d' ' -f2)

# All of these go into the package's control file or its scripts.
case $name in '' | [_-]* | *[!A-Za-z0-9_-]*) fail "$name cannot name a package: use letters, digits, - and _" ;; esac
case $name in fbkit*) fail "names that start with fbkit are the kit's own" ;; esac
case $version in [!0-9]* | '' | *[!A-Za-z0-9.+~-]*) fail "$version is no version: use one such as 1.2.0" ;; esac
maintainer="${DEBFULLNAME:-The makers of $name} <${DEBEMAIL:-$name@example.org}>"
case $maintainer$depends in *[[:cntrl:]]*) fail "DEBFULLNAME, DEBEMAIL and --depends must each be one line" ;; esac

[ -f "$program" ] || fail "there is no program $program"
case $(LC_ALL=C readelf -h "$program" 2>/dev/null | sed -n 's/^ *Machine: *//p') in
AArch64) architecture=arm64 ;;
ARM) architecture=armhf ;;
*X86-64) architecture=amd64 ;;
*) fail "$program is no program for arm64, armhf or amd64" ;;
esac
LC_ALL=C readelf -d "$program" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p' | while read -r library; do
    case $library in
    libfbkit.so.* | libc.so.* | libm.so.* | libgcc_s.so.* | libstdc++.so.* | ld-linux*) ;;
    *) [ -n "$depends" ] || fail "$program needs $library: name its package with --depends, or with DEPENDS for make" ;;
    esac
done

# Debian has games called snake and hex already, which an upgrade would put in place of yours.
package=fbkit-game-$(echo "$name" | tr 'A-Z_' 'a-z-')
unit=fbkit-kiosk@$name.service
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
chmod 755 "$root"

install -Dm755 "$program" "$root/usr/games/$name"
mkdir -p "$root/DEBIAN" "$root/usr/share/$name" "$root/usr/share/fbkit/games"
ln -s "../../../games/$name" "$root/usr/share/fbkit/games"
[ -z "$data" ] || "$fbkit" pack -- "$data" "$root/usr/share/$name/$name.pack"
[ -z "$picture" ] || install -m644 -- "$picture" "$root/usr/share/$name/launcher.png"

# write_script NAME, with the commands on standard input. They run only where there is systemd.
write_script() {
    { printf '#!/bin/sh\nset -e\ncommand -v systemctl >/dev/null || exit 0\n' && cat; } >"$root/DEBIAN/$1"
    chmod 755 "$root/DEBIAN/$1"
}

enable=: restart=try-restart
if [ -n "$settings" ]; then
    XDG_CONFIG_HOME=$root FBKIT_CONFIG=$(realpath -- "$settings") "$fbkit" doctor --settings
    install -Dm644 -- "$settings" "$root/etc/fbkit/$name.conf"
    echo "/etc/fbkit/$name.conf" >"$root/DEBIAN/conffiles"
    mkdir -p "$root/lib/systemd/system/$unit.d"
    printf '[Service]\nExecStart=\nExecStart=/usr/bin/fbkit run /usr/games/%s\nEnvironment=FBKIT_CONFIG=/etc/fbkit/%s.conf\n' \
        "$name" "$name" >"$root/lib/systemd/system/$unit.d/package.conf"
    # A machine has one kiosk.
    enable="for other in /etc/systemd/system/multi-user.target.wants/fbkit-kiosk@*; do
    [ ! -L \"\$other\" ] || [ \"\${other##*/}\" = $unit ] || systemctl -q disable --now \"\${other##*/}\"
done
systemctl -q enable $unit"
    restart=restart
fi
# Starting waits for a screen, which the installation must not.
write_script postinst <<END
$enable
[ -d /run/systemd/system ] || exit 0
systemctl daemon-reload
systemctl --no-block $restart $unit
END
write_script prerm <<END
[ "\$1" != remove ] && [ -z "${settings:+kiosk}" ] || systemctl -q disable $unit
[ "\$1" != remove ] || [ ! -d /run/systemd/system ] || systemctl stop $unit
END

cat >"$root/DEBIAN/control" <<END
Package: $package
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Section: games
Priority: optional
Installed-Size: $(du -sk "$root" | cut -f1)
Depends: libfbkit1 (>= $kit_version), fbkit (>= $kit_version)${depends:+, $depends}
Description: $name, a game for the Linux console
END

output=${output:-deb/$architecture}
mkdir -p -- "$output"
dpkg-deb --root-owner-group -Zxz -b "$root" "$root.deb" >/dev/null
# Only this version stays, so that the whole folder can be installed.
rm -f -- "$output/${package}_"*.deb "$output"/libfbkit1_*.deb "$output"/fbkit_*.deb
mv -- "$root.deb" "$output/${package}_${version}_$architecture.deb"
for kit_package in "$own_folder/../share/fbkit/packages/"*"_$architecture.deb"; do
    [ ! -f "$kit_package" ] || cp -- "$kit_package" "$output"
done
ls -- "$output"/*.deb
