#!/bin/sh
# without.sh BUILD OPTION: what needs the option is refused by a build that lacks only that one.
set -eu
. tests/support/check.sh
PATH=$1/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export HOME="$scratch" XDG_CONFIG_HOME="$scratch" FBKIT_DISPLAY=memory FBKIT_FRAMES=2

case $2 in
KIOSK)
    mkdir fbkit
    echo FBKIT_LOCKED=1 >fbkit/fbkit.conf
    for program in fbkit fbkit-pong 'fbkit doctor --settings'; do
        # shellcheck disable=SC2086 # a command and its arguments
        refuses CONFIG_KIOSK=n $program
    done
    ;;
PADS)
    refuses CONFIG_PADS=n env FBKIT_STAFF_EXIT='F10 pad-start' fbkit doctor --settings
    FBKIT_STAFF_EXIT='F10 top-left' fbkit doctor --settings >/dev/null
    refuses CONFIG_PADS=n fbkit keys --setup-pad
    ;;
TOUCH) refuses CONFIG_TOUCH=n fbkit keys --calibrate ;;
DEVELOP) refuses CONFIG_DEVELOP=n env FBKIT_RECORD=a.rec fbkit doctor --settings ;;
esac
