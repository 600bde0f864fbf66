#!/bin/sh
# The manual's code compiles, its links lead somewhere, and every example runs.
. tests/support/check.sh

# A block with a line that opens a function at the margin is a file. Any other is statements, which may use `kit`.
code_blocks_compile() {
    awk '
        /^```c$/ { inside = 1; text = ""; is_file = 0; start = FNR + 1; next }
        inside && /^```/ {
            inside = 0
            name = sprintf("block%03d.c", ++count)
            print "#include <fbkit.h>\n#include <poll.h>\n#include <stdio.h>" >name
            if (!is_file) print "int block(fbk_kit *kit);\nint block(fbk_kit *kit) { (void)kit;" >name
            printf "#line %d \"%s\"\n%s", start, FILENAME, text >name
            if (!is_file) print "return 0; }" >name
            close(name)
        }
        inside { text = text $0 "\n"; if ($0 == "{") is_file = 1 }
    ' "$SOURCE/README.md" "$SOURCE"/docs/*.md
    $CC -std=c11 -Wall -Werror -Wno-unused -fsyntax-only -I"$SOURCE/include" block*.c
}

links_lead_somewhere() {
    check_links "$SOURCE"
}

every_call_that_the_docs_name_exists() {
    cat "$SOURCE/README.md" "$SOURCE"/docs/*.md | grep -o '\<fbk_[a-z0-9_]*[a-z0-9]\>' | sort -u >named
    cat "$SOURCE"/include/fbkit/*.h | grep -o '\<fbk_[a-z0-9_]*' | sort -u >declared
    same "$(comm -23 named declared)" ""
}

every_setting_is_known_and_documented() {
    (cd "$SOURCE" && grep -rhoE 'setting[a-z_]*\("FBKIT_[A-Z_]+' core fb input audio kit tools) | cut -d'"' -f2 | sort -u >used
    contains used FBKIT_DISPLAY
    while read -r name; do
        contains "$SOURCE/core/settings.c" "\"${name#FBKIT_}\""
        contains "$SOURCE/docs/environment.md" "\`$name\`"
    done <used
}

examples_run() {
    for example in "$SOURCE"/games/examples/*.c; do
        FBKIT_FRAMES=120 "$BUILD/bin/examples/$(basename "$example" .c)" || fail "$example failed"
    done
}

run_cases code_blocks_compile links_lead_somewhere every_call_that_the_docs_name_exists \
    every_setting_is_known_and_documented examples_run
