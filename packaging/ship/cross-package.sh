#!/bin/sh
# Makes fbkit-cross: for each CPU, the packages that a game needs there, and a library for its cross compiler to link with.
# Another CPU's packages are the native ones with their binaries replaced. One Debian release has the same dependencies on all.
# Usage: cross-package.sh DEB_FOLDER VERSION BUILD ARCHITECTURE:TRIPLET...
set -eu
umask 022
folder=$1 version=$2 build=$3
shift 3
native=$(dpkg --print-architecture) native_triplet=$(dpkg-architecture -qDEB_BUILD_MULTIARCH)
work=$folder/work
cross=$work/cross
rm -rf "$work"
mkdir -p "$cross/DEBIAN" "$cross/usr/share/fbkit/packages" "$cross/usr/share/doc" "$cross/usr/share/lintian/overrides"

# build_package ROOT FOLDER
build_package() {
    (cd "$1" && find . -path ./DEBIAN -prune -o -type f -printf '%P\0' | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
    mkdir -p "$2"
    dpkg-deb --root-owner-group -Zxz -b "$1" "$2" >/dev/null
}

port_package() {
    root=$work/$1-$architecture
    dpkg-deb -R "$folder/$1_${version}_$native.deb" "$root"
    sed -i "s/^Architecture: .*/Architecture: $architecture/" "$root/DEBIAN/control"
    [ ! -d "$root/usr/lib/$native_triplet" ] || mv "$root/usr/lib/$native_triplet" "$root/usr/lib/$triplet"
    find "$root/usr" -type f \( -path '*/bin/*' -o -name '*.so.*' \) | while read -r file; do
        readelf -h "$file" >/dev/null 2>&1 || continue
        case $file in */bin/*) built=bin ;; *) built=lib ;; esac
        "$triplet-strip" --strip-unneeded -o "$file" "$build/$architecture/$built/${file##*/}"
    done
    build_package "$root" "$folder/$architecture"
}

# It has the real one's names and no dependencies, so linking needs no sysroot.
write_link_library() {
    lib=$cross/usr/$triplet/lib
    mkdir -p "$lib/pkgconfig"
    nm -D --defined-only "$build/$architecture/lib/libfbkit.so" | sed -n 's/.* T \([a-z0-9_]*\).*/void \1(void) {}/p' |
        "$triplet-gcc" -s -shared -nostdlib -Wl,-soname,libfbkit.so.1,--version-script=packaging/api/fbkit.sym -x c - \
            -o "$lib/libfbkit.so"
    chmod 644 "$lib/libfbkit.so"
    sed "s|@PREFIX@|/usr|; s|@LIBDIR@|/usr/$triplet/lib|; s|@VERSION@|$version|; s|@[A-Z]*@||" packaging/fbkit.pc.in \
        >"$lib/pkgconfig/fbkit.pc"
}

compilers=
for target; do
    architecture=${target%:*} triplet=${target#*:}
    for package in libfbkit1 fbkit fbkit-games; do port_package $package; done
    write_link_library
    compilers="$compilers, gcc-$triplet, libc6-dev-$architecture-cross"
done
find "$folder" -maxdepth 2 \( -name 'libfbkit1_*.deb' -o -name 'fbkit_*.deb' \) -exec cp -t "$cross/usr/share/fbkit/packages" {} +

ln -s libfbkit1 "$cross/usr/share/doc/fbkit-cross"
cp packaging/ship/fbkit-cross.lintian-overrides "$cross/usr/share/lintian/overrides/fbkit-cross"
cat >"$cross/DEBIAN/control" <<END
Package: fbkit-cross
Source: fbkit
Version: $version
Architecture: $native
$(dpkg-deb -f "$folder/fbkit_${version}_$native.deb" Maintainer Priority)
Section: libdevel
Installed-Size: $(du -sk "$cross" | cut -f1)
Depends: libfbkit1 (= $version), libfbkit-dev (= $version), fbkit (= $version), make$compilers
Description: game kit for the Linux console (building for a Raspberry Pi)
 This package lets a game be built and packaged for another CPU with
 "make deb ARCH=arm64". It holds fbkit's own packages for each CPU.
END
build_package "$cross" "$folder"
rm -rf "$work"
