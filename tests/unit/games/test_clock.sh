#!/bin/sh
. tests/support/check.sh
GAME=clock
QUICK=
. tests/unit/games/arcade.sh

export TZ=CET-1CEST,M3.5.0,M10.5.0/3 # in 2030, 02:00 becomes 03:00 on 31 March, and 03:00 becomes 02:00 on 27 October
DAY=2030-06-21
ESC=key=1 ENTER=key=28 UP=key=103 LEFT=key=105 RIGHT=key=106 DOWN=key=108
PAD_A=pad=0 PAD_B=pad=1 PAD_UP=pad=4 PAD_DOWN=pad=5 PAD_RIGHT=pad=7

# at DATE STEPS [VARIABLE=VALUE...]
at() {
    date=$1 steps=$2
    shift 2
    FBKIT_DATE=$date play "$@" -- --script "$steps quit"
}

events() {
    state event | paste -sd,
}

# set_alarm NUMBER HHMM, by touch and typing
set_alarm() {
    column=$((($1 - 1) / 5))
    card="touch=$((50 + column * 157)),$((30 + ($1 - 1) % 5 * 30))"
    at "$DAY 12:10" "touch=250,180 $card $(echo "$2" | sed 's/./type=& /g') $ENTER"
}

# Counts the twentieths of a second that are far louder than the one before.
strokes() {
    od -An -v -td2 -w9600 -j 4800 "$1" | awk '{ sum = 0; for (i = 1; i < NF; i += 6) sum += $i * $i
        if (sum > 3 * last + 1e7 && NR > heard + 10) { count++; heard = NR }; last = sum } END { print count + 0 }'
}

the_recorded_alarm_is_set_rung_and_stopped() {
    cp "$SOURCE/tests/unit/games/recordings/clock.rec" clock.rec
    play FBKIT_REPLAY=clock.rec
    same "$(state alarm) $(state ringing) $(state page)" "1 19:50 0 face"
    same "$(events)" "19:50:00 alarm 1,19:50:02 stopped"
}

it_strikes_from_8_to_half_past_22() {
    at "$DAY 00:00" "$(for _ in $(seq 48); do printf 'stall=1800 '; done)"
    expected=$(for pair in 08,8 09,9 10,10 11,11 12,12 13,1 14,2 15,3 16,4 17,5 18,6 19,7 20,8 21,9 22,10; do
        printf '%s:00 gongs %s\n%s:30 chime\n' "${pair%,*}" "${pair#*,}" "${pair%,*}"
    done)
    same "$(state event | cut -c1-5,9-)" "$expected"
}

the_gongs_can_be_counted_by_ear() {
    at "$DAY 14:59:59" wait=10 FBKIT_AUDIO=three.wav
    same "$(strokes three.wav)" 3
    at "$DAY 14:29:59" wait=2 FBKIT_AUDIO=half.wav
    [ "$(strokes half.wav)" -ge 1 ] || fail "the half hour is silent"
    at "$DAY 22:59:59" wait=2 FBKIT_AUDIO=night.wav
    same "$(strokes night.wav)" 0
}

the_chimes_can_be_switched_off() {
    at "$DAY 14:10" "touch=250,180 touch=50,180"
    at "$DAY 14:59:59" wait=2
    same "$(events)" ""
}

a_late_hour_is_not_struck() {
    at "$DAY 14:59:59" "stall=40 wait=1"
    same "$(events)" ""
}

ten_alarms_are_kept_and_ring_at_any_hour() {
    number=0 expected=
    for time in 00:00 01:15 03:15 06:45 07:59 09:05 12:01 17:20 23:00 23:59; do
        set_alarm $((number += 1)) "${time%:*}${time#*:}"
        expected="$expected${expected:+,}$number $time"
    done
    at "$DAY 12:10" ""
    same "$(state alarm | paste -sd,)" "$expected"
    at "$DAY 00:00" "$(for _ in $(seq 47); do printf 'stall=1800 '; done) stall=1740"
    same "$(state event | sed -n 's/.* alarm //p' | xargs)" "1 2 3 4 5 6 7 8 9 10"
}

keys_set_an_alarm() {
    at "$DAY 12:10" "$ENTER $DOWN $RIGHT $RIGHT $ENTER $DOWN $RIGHT $DOWN $LEFT $UP $UP $ENTER $ESC"
    same "$(state alarm) $(state page)" "7 08:59 face"
}

a_pad_sets_an_alarm() {
    at "$DAY 12:10" "$PAD_A $PAD_DOWN $PAD_A $PAD_UP $PAD_RIGHT $PAD_UP $PAD_RIGHT $PAD_A $PAD_B"
    same "$(state alarm) $(state page)" "2 08:01 face"
    at "$DAY 12:10" "$PAD_A $PAD_DOWN $PAD_RIGHT $PAD_A"
    same "$(state alarm)" ""
}

a_held_finger_keeps_turning_and_cancel_changes_nothing() {
    at "$DAY 12:10" "touch=250,180 touch=50,30 hold=156,50 wait=2 touch=0,0 touch=250,90"
    case $(state alarm) in "1 07:1"[5-9]) ;; *) fail "two seconds gave $(state alarm)" ;; esac
    before=$(state alarm)
    at "$DAY 12:10" "touch=250,180 touch=50,30 touch=60,50 touch=250,140"
    same "$(state alarm) $(state page)" "$before list"
}

quick_taps_all_count() {
    at "$DAY 12:10" "flick=250,180 flick=135,30 flick=135,60 flick=270,180 wait=1"
    same "$(state alarm | xargs) $(state page)" "1 07:00 2 07:00 face"
}

an_alarm_rings_until_anything_is_pressed() {
    set_alarm 1 0315
    at "$DAY 03:14:59" wait=5 FBKIT_AUDIO=alarm.wav
    same "$(state ringing)" 1
    [ "$(strokes alarm.wav)" -ge 1 ] || fail "the alarm is silent"
    for press in key=30 "$ENTER" "$ESC" pad=9 touch=250,180; do
        at "$DAY 03:14:59" "wait=2 $press wait=2"
        same "$(events) $(state page) $(state idle)" "03:15:00 alarm 1,03:15:01 stopped face 2"
    done
}

it_dims_in_steps_and_an_alarm_lights_it() {
    # All end at 03:14:59, after different times alone.
    for alone in 58 61 63 70; do
        at "$DAY $(date -d "03:14:59 $alone seconds ago" +%T)" "wait=$alone" FBKIT_SHOT="$alone.png"
    done
    at "$DAY 03:14:58" wait=1 FBKIT_SHOT=bright.png
    cmp bright.png 58.png
    same "$(cksum 58.png 61.png 63.png 70.png | cut -d' ' -f1 | sort -u | wc -l)" 4
    set_alarm 1 0315
    at "$DAY 03:13:50" wait=71 FBKIT_SHOT=woken.png
    at "$DAY 03:13:50" wait=71 FBKIT_SHOT=never_dimmed.png FBKIT_DIM=0
    cmp woken.png never_dimmed.png
}

alarms_cross_midnight_and_the_year() {
    set_alarm 1 2359
    at "2030-12-31 23:58:30" "stall=120 wait=1 $ENTER stall=86000 wait=1 stall=400 wait=1"
    same "$(events)" "00:00:30 alarm 1,00:00:31 stopped,00:00:32 alarm 1"
    at "2032-02-28 23:59:30" "$ENTER $ENTER stall=60 wait=1"
    same "$(events)" "23:59:30 alarm 1,23:59:30 stopped"
}

an_alarm_in_the_lost_hour_rings_as_it_ends() {
    set_alarm 1 0230
    at "2030-03-31 01:59:59" wait=2
    same "$(events)" "03:00:00 alarm 1"
}

an_alarm_in_the_repeated_hour_rings_once() {
    set_alarm 1 0230
    at "2030-10-27 01:59:59" "stall=1801 $ENTER $ENTER stall=1800 stall=1800 stall=1800 wait=1"
    same "$(events)" "02:30:00 alarm 1,02:30:00 stopped"
}

an_alarm_long_past_stays_silent() {
    set_alarm 1 0300
    at "$DAY 02:59" "stall=7500 wait=1"
    same "$(events)" ""
}

a_deserted_menu_goes_back_to_the_clock() {
    at "$DAY 12:10" "$ENTER $ENTER wait=46"
    same "$(state page) $(state alarm)" "face "
}

only_an_unlocked_clock_can_be_left() {
    at "$DAY 12:10" "$ESC wait=1"
    same "$(state frames)" 2
    at "$DAY 12:10" "$ESC wait=1" FBKIT_LOCKED=1
    same "$(state frames)" 23
}

a_wrong_date_is_refused() {
    for date in tomorrow "2030-02-30 12:00" "2030-06-21 12:00 pm" "9999-01-01 00:00"; do
        refuses "FBKIT_DATE is '$date'" env FBKIT_DATE="$date" FBKIT_FRAMES=1 "$BUILD/bin/fbkit-clock"
    done
}

run_cases the_recorded_alarm_is_set_rung_and_stopped it_strikes_from_8_to_half_past_22 \
    the_gongs_can_be_counted_by_ear the_chimes_can_be_switched_off a_late_hour_is_not_struck \
    ten_alarms_are_kept_and_ring_at_any_hour keys_set_an_alarm a_pad_sets_an_alarm \
    a_held_finger_keeps_turning_and_cancel_changes_nothing an_alarm_rings_until_anything_is_pressed \
    it_dims_in_steps_and_an_alarm_lights_it alarms_cross_midnight_and_the_year \
    an_alarm_in_the_lost_hour_rings_as_it_ends an_alarm_in_the_repeated_hour_rings_once \
    an_alarm_long_past_stays_silent a_deserted_menu_goes_back_to_the_clock only_an_unlocked_clock_can_be_left \
    a_wrong_date_is_refused quick_taps_all_count survives_random_input
