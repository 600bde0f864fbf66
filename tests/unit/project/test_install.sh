#!/bin/sh
# make install and make uninstall.
. tests/support/check.sh

in_source() {
    make -s -j1 -C "$SOURCE" O="$(realpath --relative-to="$SOURCE" "$BUILD")" -o all "$@"
}

builds_with_cmake_and_meson() {
    cp "$prefix/share/doc/fbkit/examples/shapes.c" main.c
    snippet() { sed -n "/^...$1\$/,/^...\$/p" "$SOURCE/docs/shipping.md" | sed '1d; $d'; }
    { echo 'cmake_minimum_required(VERSION 3.18)' && echo 'project(rocket C)' && snippet cmake; } >CMakeLists.txt
    { echo "project('rocket', 'c')" && snippet meson; } >meson.build
    cmake -B by-cmake -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build by-cmake
    meson setup by-meson
    meson compile -C by-meson
    by-cmake/rocket
    by-meson/rocket
}

an_installed_kit_builds_and_runs_games_from_anywhere_and_goes_without_trace() {
    [ -z "$SANITIZE" ] || skip "installing is tested with the plain build"
    prefix="$PWD/Jo's games"
    mkdir -p "$prefix/bin"
    touch "$prefix/bin/someone-elses"
    in_source install PREFIX="$prefix"
    same "$(readlink "$prefix/lib/libfbkit.so.1")" libfbkit.so.0.2.0
    for command in $("$prefix/bin/fbkit" --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
        "$prefix/bin/fbkit" "$command" --help
    done >help
    contains help 'Usage: fbkit doctor'
    sed 's/^\\&//; s/\\-/-/g' "$prefix/share/man/man1/fbkit.1" >page
    same "$(grep -vxFf page help || :)" ""
    contains "$prefix/share/man/man3/fbkit-map.3" '#define FBK_CELL_FLIP_X'
    contains "$prefix/share/man/man3/fbk_press.3" 'bool held, pressed, released;'
    contains "$prefix/share/man/man3/fbk_blit.3" 'void fbk_blit('
    contains "$prefix/lib/systemd/system/fbkit-kiosk@.service" "PATH=$prefix/bin:"
    check_links "$prefix/share/doc/fbkit"

    export PKG_CONFIG_PATH="$prefix/lib/pkgconfig" FBKIT_FRAMES=30
    eval "$CC \"\$prefix/share/doc/fbkit/examples/walker.c\" $(pkg-config --cflags --libs fbkit) -o walker"
    (cd "$prefix/share/doc/fbkit/examples" && "$OLDPWD/walker")
    for program in "$prefix"/bin/fbkit*; do [ "${program##*-}" = deb ] || (cd / && "$program"); done
    builds_with_cmake_and_meson

    in_source uninstall PREFIX="$prefix"
    same "$(find "$prefix" ! -type d -o -name 'fbkit*')" "$prefix/bin/someone-elses"

    refuses 'PREFIX and LIBDIR must start with /' in_source install PREFIX=here
    in_source install DESTDIR="$PWD/image" PREFIX=/usr
    same "$(ls image)" usr
    same "$(PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=image/usr/lib/pkgconfig pkg-config --libs-only-l --cflags-only-other fbkit | xargs)" \
        '-ffp-contract=off -lfbkit'
    same "$(grep -rlF "$PWD" image || :)" ""
}

cleaning_spares_the_source_and_the_system() {
    for folder in '' 'my build' . "$SOURCE/" / /usr/local; do
        refuses 'a folder of its own' make -n -C "$SOURCE" O="$folder" clean
    done
}

# options_of [ARGUMENT...]: CONFIG_GIF and CONFIG_XMP, as a copy of the build reads them.
options_of() {
    # shellcheck disable=SC2016 # for make
    env -i PATH="$PATH" make -s -f Kbuild --eval='-include .config' --eval='show: ; @echo "$(CONFIG_GIF)$(CONFIG_XMP)"' show "$@"
}

options_are_read_as_people_type_them() {
    ln -s "$SOURCE/Kbuild" "$SOURCE/include" "$SOURCE/packaging" .
    same "$(options_of)" yy
    same "$(options_of MINIMAL=no CONFIG_XMP=0)" yn
    same "$(options_of MINIMAL=1 CONFIG_GIF=1)" yn
    refuses "CONFIG_GIF is 'm': use y or n" options_of CONFIG_GIF=m
    refuses 'no option CONFIG_GFI' options_of CONFIG_GFI=y
    printf 'MINIMAL=1\r\nCONFIG_XMP = y # for the music\r\n' >.config
    same "$(options_of)" ny
}

# compiled_with [ARGUMENT...]: which of two files are compiled. wrap.c names an option, and module.c holds LIBDIR.
compiled_with() {
    out=$(realpath --relative-to="$SOURCE" .)/out
    env -i PATH="$PATH" make -j1 -C "$SOURCE" O="$out" CFLAGS=-O0 MINIMAL=1 "$@" "$out/obj/core/module.o" \
        "$out/obj/fb/text/wrap.o" | sed -n 's|^ *CC .*/||p' | xargs
}

a_change_rebuilds_just_what_it_affects() {
    same "$(compiled_with)" 'module.o wrap.o'
    same "$(compiled_with)" ''
    same "$(compiled_with CONFIG_PNG=y)" wrap.o
    same "$(compiled_with CONFIG_PNG=y PREFIX=/opt/games)" module.o
    same "$(compiled_with CONFIG_PNG=y PREFIX=/opt/games CPPFLAGS=-DNDEBUG)" 'module.o wrap.o'
}

run_cases options_are_read_as_people_type_them a_change_rebuilds_just_what_it_affects \
    an_installed_kit_builds_and_runs_games_from_anywhere_and_goes_without_trace \
    cleaning_spares_the_source_and_the_system
