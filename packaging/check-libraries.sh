#!/bin/sh
# Stops the build, naming the cure, if the compiler or a library is missing.
# Usage: check-libraries.sh COMPILER NAME:PACKAGE[:OPTION]...
set -eu

if ! command -v "${1%% *}" >/dev/null; then
    echo "The compiler ${1%% *} is missing. Run: make deps" >&2
    exit 1
fi
compiler=$1
shift

status=0
for need; do
    IFS=: read -r name package option <<END
$need
END
    case $name in
    -l*) $compiler -shared -x c /dev/null "$name" -o /dev/null 2>/dev/null && continue ;;
    *) eval "$PKG_CONFIG" --exists "$name" 2>/dev/null && continue ;;
    esac
    echo "${name#-l} is missing. Install $package (make deps does)${option:+, or build without it: make $option=n}" >&2
    status=1
done
exit $status
