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
    refuses 'go with --press' "$fbkit" latency --presses 5
    refuses 'name of an .html file' "$fbkit" latency --report a.json b.json
    refuses 'with --report alone' "$fbkit" latency --report a.html --json b.json
    refuses 'choose one' "$fbkit" keys --list --calibrate
    refuses '--system goes with' "$fbkit" keys --system
}

missing_things_are_named() {
    needs_readable_devices
    refuses "no input device is 'no such thing'" "$fbkit" keys --no-display --device 'no such thing'
    refuses 'cannot write no/folder.csv' "$fbkit" latency --no-display --csv no/folder.csv
    refuses 'cannot write no/folder.html' "$fbkit" latency --no-display --report no/folder.html
    refuses 'cannot write /dev/full' "$fbkit" latency --no-display --seconds 0.01 --csv /dev/full
}

reports_say_what_they_cannot_see() {
    needs_readable_devices
    "$fbkit" latency --no-display --seconds 0.02 --csv events.csv >text
    contains text 'USB poll'
    same "$(stat -c %a events.csv) $(head -n 1 events.csv)" '600 stamp_us,read_us,frame_us,device,name,type,code,value,flip_us,behind_reference_us,to_light_us'
    FBKIT_DISPLAY=memory FBKIT_FRAMES=2 "$fbkit" latency --json >json
    contains json '"display": "memory", "vblank": false'
    contains json 'only the end of the call'
}

a_game_reports_and_results_are_laid_side_by_side() {
    game=$BUILD/bin/examples/keyboard
    FBKIT_FRAMES=30 FBKIT_LATENCY=game.json "$game"
    FBKIT_FRAMES=30 FBKIT_LATENCY=game.txt "$game"
    contains game.txt 'on memory, at 320x200-32'
    refuses "FBKIT_LATENCY is 'no/folder'" env FBKIT_LATENCY=no/folder "$game"
    for value in 1 game.html; do refuses 'name a text or .json file' env FBKIT_LATENCY="$value" "$game"; done
    python3 -c 'import json; r = json.load(open("game.json")); assert r["version"] == 2 and r["kernel"] and r["fbkit"]'

    # As 0.1.0 wrote it, but for the name.
    cat >old.json <<'END'
{"version": 1, "seconds": 2.017, "devices": [
  {"name": "<script>alert(\"é\")</script>", "path": "/dev/input/event2", "roles": "mouse", "id": "0000:0000", "reports": 125, "rate_hz": 125.013, "rate_method": "stream", "to_read_ms": {"count": 125, "median": 0.250, "p99": 1.500, "max": 2.000}, "to_flip_ms": null}],
 "display": null, "vblank": false, "refresh_hz": null, "self_test": null, "not_measured": []}
END
    "$fbkit" latency --report both.html game.json old.json
    contains both.html '<th>keyboard<th>&#60;script&#62;alert(&#34;&#233;&#34;)'
    contains both.html '125.0 Hz'
    ! grep -q '<script\|https\?:' both.html || fail 'the page has a script, or needs the network'
    echo '{"version": 3, "vblank": true}' >new.json
    refuses 'from a later fbkit' "$fbkit" latency --report both.html new.json
    refuses 'game.txt is neither' "$fbkit" latency --report both.html game.txt
    contains both.html '125.0 Hz'
}

run_cases a_game_reports_and_results_are_laid_side_by_side \
    wrong_options_are_explained missing_things_are_named reports_say_what_they_cannot_see
