#!/bin/sh
# shellcheck disable=SC2317 # run_cases calls them
# `fbkit keys` and `fbkit latency` as commands. tests/guest/test_input.py gives them devices.
. tests/support/check.sh

fbkit=$BUILD/bin/fbkit

needs_readable_devices() {
    for node in /dev/input/event*; do
        if [ -e "$node" ] && [ ! -r "$node" ]; then skip "this user may not read $node"; fi
    done
}

wrong_options_are_explained() {
    refuses 'above 0' "$fbkit" latency --seconds soon
    refuses 'Usage: fbkit latency' "$fbkit" latency --bogus
    refuses 'makes its own device' "$fbkit" latency --self-test --device mouse
    refuses 'choose one' "$fbkit" keys --list --calibrate
    refuses '--system goes with' "$fbkit" keys --system
}

missing_things_are_named() {
    needs_readable_devices
    refuses "no input device is 'no such thing'" "$fbkit" keys --no-display --device 'no such thing'
    refuses 'cannot write no/folder.csv' "$fbkit" latency --no-display --csv no/folder.csv
    refuses 'cannot write /dev/full' "$fbkit" latency --no-display --seconds 0.01 --csv /dev/full
}

reports_say_what_they_cannot_see() {
    needs_readable_devices
    "$fbkit" latency --no-display --seconds 0.02 --csv events.csv >text
    contains text 'USB poll'
    same "$(stat -c %a events.csv) $(head -n 1 events.csv)" '600 stamp_us,read_us,frame_us,device,name,type,code,value'
    FBKIT_DISPLAY=memory FBKIT_FRAMES=2 "$fbkit" latency --json >json
    contains json '"display": "memory", "vblank": false'
    contains json 'only the end of the call'
}

run_cases wrong_options_are_explained missing_things_are_named reports_say_what_they_cannot_see
