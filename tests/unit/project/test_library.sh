#!/bin/sh
# What the library offers to a linker and a compiler, and the direction of its dependencies.
. tests/support/check.sh

the_shared_library_exports_what_the_headers_declare() {
    echo '#include <fbkit.h>' | $CC -I"$SOURCE/include" -aux-info prototypes -fsyntax-only -x c - ||
        skip "listing the headers' prototypes needs gcc"
    sed -n 's/.*fbkit.* extern [^(]*[ *]\(fbk_[a-z0-9_]*\) (.*/\1/p' prototypes | sort -u >declared
    nm -D --defined-only "$BUILD/lib/libfbkit.so" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort >exported
    contains exported fbk_frame
    diff declared exported
}

the_static_library_defines_only_its_own_names() {
    same "$(nm -g --defined-only "$BUILD/lib/libfbkit.a" | awk 'NF == 3 && $3 !~ /^(fbk_|__)/')" ""
}

each_header_stands_alone_in_c_and_all_compile_as_cxx() {
    [ -z "$SANITIZE" ] || skip "the headers are the same under the sanitizers"
    for header in "$SOURCE"/include/fbkit/*.h; do
        contains "$SOURCE/include/fbkit.h" "fbkit/$(basename "$header")"
        $CC -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c "$header"
    done
    printf '#include <fbkit.h>\nint main() { return fbk_close(fbk_open(nullptr)); }\n' >game.cc
    c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -I"$SOURCE/include" game.cc -L"$BUILD/lib" -lfbkit
    LD_LIBRARY_PATH=$BUILD/lib ./a.out
}

# never_includes FOLDER OTHERS
never_includes() {
    same "$(grep -rE "#include \"($2)/" "$SOURCE/$1")" ""
}

dependencies_point_one_way() {
    never_includes core 'fb|sprite|input|audio|kit|games|tools'
    never_includes fb 'sprite|input|audio|kit|games|tools'
    never_includes sprite 'input|audio|kit|games|tools'
    never_includes input 'fb|sprite|audio|kit|games|tools'
    never_includes audio 'fb|sprite|input|kit|games|tools'
    never_includes kit 'games|tools'
    never_includes games 'core|fb|sprite|input|audio|kit|tools'
}

run_cases the_shared_library_exports_what_the_headers_declare the_static_library_defines_only_its_own_names \
    each_header_stands_alone_in_c_and_all_compile_as_cxx dependencies_point_one_way
