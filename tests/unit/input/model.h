/* Descriptions of devices, for the fake ones here and for the guest's uinput ones. A bad description ends the program.
 */
#ifndef TESTS_UNIT_INPUT_MODEL_H
#define TESTS_UNIT_INPUT_MODEL_H

#include <libevdev/libevdev.h>
#include <stddef.h>

#define MODEL_KEYBOARD "KEY_ESC-KEY_COMPOSE LED_NUML-LED_SCROLLL MSC_SCAN"
#define MODEL_MOUSE "BTN_LEFT-BTN_MIDDLE REL_X REL_Y REL_WHEEL REL_WHEEL_HI_RES"
#define MODEL_HAT " ABS_HAT0X-ABS_HAT0Y:-1:1 "
#define MODEL_XBOX                                                                                           \
    "id=3:45e:28e:114 BTN_A BTN_B BTN_X BTN_Y BTN_TL BTN_TR BTN_SELECT-BTN_THUMBR ABS_X-ABS_Y:-32768:32767 " \
    "ABS_RX-ABS_RY:-32768:32767 ABS_Z:0:255 ABS_RZ:0:255 FF_RUMBLE" MODEL_HAT
#define MODEL_TOUCHSCREEN                                                                                      \
    "INPUT_PROP_DIRECT BTN_TOUCH ABS_X-ABS_Y:0:999 ABS_MT_SLOT:0:4 ABS_MT_POSITION_X-ABS_MT_POSITION_Y:0:999 " \
    "ABS_MT_TRACKING_ID:0:65535"

/* Words: CODE, FIRST-LAST, either with :MIN:MAX, INPUT_PROP_X, id=BUS:VENDOR:PRODUCT:VERSION in hex, phys=, uniq=. */
struct libevdev *model_new(const char *name, const char *words);

/* From the text of an evemu file. */
struct libevdev *model_from_evemu(const char *text);

/* Steps to the file's next event. Returns NULL after the last. */
const char *model_next_evemu_event(const char *text, struct input_event *event);

/* "KEY_A=1 REL_X=-3" as events, with a SYN_REPORT after them and for each comma. Returns how many. */
size_t model_report(const char *words, struct input_event *events, size_t room);

#endif
