# shellcheck shell=sh
# For script tests, which start in the source tree with BUILD, SCRATCH and perhaps SAMPLES set.
# Write each case as a function, then name them all: `run_cases first second`. A case stops at its first failure.

run_cases() {
    status=0
    for name; do
        mkdir "$SCRATCH/$name"
        (
            set -e
            cd "$SCRATCH/$name"
            "$name"
        )
        case $? in
        0) echo "[       OK ] $name" ;;
        77) echo "[  SKIPPED ] $name" ;;
        *) echo "[  FAILED  ] $name" && status=1 ;;
        esac
    done
    exit $status
}

skip() {
    echo "skipped: $*"
    exit 77
}

fail() {
    echo "$*"
    exit 1
}

# same GOT EXPECTED
same() {
    [ "$1" = "$2" ] || fail "got '$1', expected '$2'"
}

# contains FILE TEXT
contains() {
    grep -qF -- "$2" "$1" || fail "$1 lacks '$2': $(cat "$1")"
}

# refuses TEXT COMMAND...: the command fails, and says TEXT.
refuses() {
    text=$1
    shift
    if "$@" >refusal 2>&1; then fail "succeeded: $*"; fi
    contains refusal "$text"
}

# await COMMAND...: until it succeeds.
await() {
    for _ in $(seq 400); do
        ! "$@" >awaited 2>&1 || return 0
        sleep 0.05
    done
    fail "gave up waiting for: $*: $(cat awaited log status 2>&1)"
}

# check_links FOLDER: every link of the manual there leads to a file.
check_links() {
    for page in "$1/README.md" "$1"/docs/*.md; do
        grep -o ']([^)#:]*[)#]' "$page" | sed 's/^..//; s/.$//' | while read -r link; do
            [ -e "${page%/*}/$link" ] || fail "$page links to $link"
        done
    done
}

# shellcheck disable=SC2034 # for the tests that include this file
SOURCE=$PWD
