#!/bin/sh
# Writes the manual pages from what already says it: the commands' help, the headers and docs/.
# Usage: CC=COMPILER write.sh FOLDER VERSION GAME...
set -eu
folder=$1 version=$2
shift 2
mkdir -p "$folder/man1" "$folder/man3" "$folder/man7"

# page NAME SECTION SUMMARY, from Markdown on standard input
page() {
    {
        echo ".TH $1 $2 \"\" \"fbkit $version\""
        printf '.ad l\n.nh\n.SH NAME\n%s \\- %s\n' "$1" "$3"
        awk -f packaging/man/markdown.awk
        printf '.SH SEE ALSO\nfbkit(1), fbkit(3), fbkit(7), and the manual in share/doc/fbkit\n'
    } >"$folder/man$2/$1.$2"
}

as_code() {
    echo '```'
    cat "$@"
    echo '```'
}

# The text of a command's help, read from its source, since a cross-built program cannot be asked.
help_in() {
    {
        find tools -name '*.h' -exec sed -n '/^#define [A-Z_]*_HELP/,/[^\\]$/p' {} +
        sed -n '/^ *\.help =/,/^ *\.run =/p' "$1"
    } | $CC -E -P -x c - | grep -oE '"([^"\\]|\\.)*"' | sed 's/^"//; s/"$//' | tr -d '\n' | sed 's/\\n/\n/g; s/\\"/"/g'
}

{
    printf '# fbkit\nWith no command, fbkit shows the launcher. The commands:\n'
    grep -rl '^ *\.help =' tools | sort | while read -r file; do
        sed -n 's/^ *\.name = "\([a-z]*\)",$/## \1/p' "$file" | tail -n 1
        help_in "$file" | as_code
    done
} | page fbkit 1 'launch games, and make, convert and check what they need'

{ echo '# fbkit-deb' && sh packaging/ship/fbkit-deb.sh --help | as_code; } | page fbkit-deb 1 'make a Debian package of a game'

for game; do
    page "fbkit-$game" 1 'a game for the Linux console' <docs/games.md
done

page fbkit 7 'settings that every fbkit program obeys' <docs/environment.md

{
    printf '# fbkit\nInclude <fbkit.h>, and build with pkg-config --cflags --libs fbkit.\nman finds each call and struct by its name. Each part has a page:\n'
    for header in include/fbkit/*.h; do echo "- fbkit-$(basename "$header" .h)(3)"; done
    as_code include/fbkit/base.h
} | page fbkit 3 'a game kit for the Linux console'

for header in include/fbkit/*.h; do
    name=fbkit-$(basename "$header" .h)
    { echo "# $name" && grep -v '^#\(if\|else\|endif\|include\|define FBKIT_\)\|^FBK_.*_API' "$header" | cat -s | as_code; } |
        page "$name" 3 "the calls of ${header#include/}"
    sed -n 's/^[a-z].*[ *]\(fbk_[a-z0-9_]*\)(.*/\1/p; s/^\(typedef .*\)\?} \(fbk_[a-z0-9_]*\);$/\2/p' "$header" |
        grep -v '_sized$' | while read -r call_or_type; do
        ln -sf "$name.3" "$folder/man3/$call_or_type.3"
    done
done
