#include "input/decode/intake.h"

#include "core/clock.h"
#include "core/memory.h"

#define GESTURE_TIME FBK_SECOND

static int limit_for(const fbk_event *event)
{
    switch (event->type) {
    case FBK_EVENT_KEY:
    case FBK_EVENT_TOUCH:
    case FBK_EVENT_BUTTON:
        return event->value == FBK_UP     ? FBK_QUEUE_SIZE
               : event->value == FBK_DOWN ? FBK_QUEUE_PRESSES
                                          : FBK_QUEUE_MOTION;
    case FBK_EVENT_AXIS:
    case FBK_EVENT_RAW: return event->value ? FBK_QUEUE_MOTION : FBK_QUEUE_SIZE;
    case FBK_EVENT_POINTER:
    case FBK_EVENT_WHEEL:
    case FBK_EVENT_DIAL: return FBK_QUEUE_MOTION;
    case FBK_EVENT_REMOVED: return FBK_QUEUE_SIZE;
    default: return FBK_QUEUE_PRESSES;
    }
}

bool fbk_intake_push(struct fbk_intake *intake, const fbk_event *event)
{
    if (intake->count >= FBK_QUEUE_MOTION && intake->count >= limit_for(event)) return false;
    intake->queue[intake->count++] = *event;
    return true;
}

static void set_bit(uint64_t *holders, int device, bool on)
{
    *holders = (*holders & ~(UINT64_C(1) << device)) | (uint64_t)on << device;
}

static void quit(struct fbk_intake *intake, int64_t time)
{
    intake->requests.quit = true;
    fbk_intake_push(intake, &(fbk_event){ .time = time, .type = FBK_EVENT_QUIT });
}

static int function_key_number(int key)
{
    if (key >= KEY_F1 && key <= KEY_F10) return key - KEY_F1 + 1;
    return key == KEY_F11 || key == KEY_F12 ? key - KEY_F11 + 11 : 0;
}

static int terminal_letter(const struct fbk_intake *intake, int key)
{
    return key < NR_KEYS && intake->terminal_letters[key] ? intake->terminal_letters[key]
                                                          : fbk_us_character(key, false);
}

/* True if the press was a shortcut, and is not for the game. */
static bool serve_shortcut(struct fbk_intake *intake, const fbk_event *event)
{
    const bool is_real = event->device != 0;
    if ((intake->locked && !intake->launched) || (is_real && intake->passive)) return false;
    if (event->code == KEY_ESC && !(intake->kept & FBK_SHORTCUT_ESCAPE)) quit(intake, event->time);
    if (intake->locked) return false;
    if (!intake->down[KEY_LEFTCTRL] && !intake->down[KEY_RIGHTCTRL] && !fbk_keymap_ctrl_held(&intake->keymap))
        return false;

    const int letter = is_real ? fbk_keymap_letter(&intake->keymap, event->code) : terminal_letter(intake, event->code);
    const bool alt = intake->down[KEY_LEFTALT] || intake->down[KEY_RIGHTALT];
    if (is_real && alt && function_key_number(event->code))
        intake->requests.vt = function_key_number(event->code);
    else if (letter == 'c')
        intake->requests.interrupts++;
    else if (letter == 'z' && event->time && !(intake->kept & FBK_SHORTCUT_SUSPEND))
        intake->requests.suspend = true;
    else
        return false;
    return true;
}

void fbk_intake_set_locks(struct fbk_intake *intake, unsigned locks, int64_t time)
{
    intake->keymap.locks = locks;
    fbk_intake_push(intake, &(fbk_event){ .time = time, .type = FBK_EVENT_LOCKS, .value = (int)locks });
}

static void type(struct fbk_intake *intake, fbk_event event)
{
    const unsigned locks = intake->keymap.locks;
    uint32_t typed[FBK_MOST_TYPED];
    const int count = fbk_keymap_feed(&intake->keymap, event.code, event.value, typed);
    if (intake->keymap.locks != locks) fbk_intake_set_locks(intake, intake->keymap.locks, event.time);
    event.type = FBK_EVENT_TEXT;
    for (int i = 0; i < count; i++) {
        event.value = (int)typed[i];
        fbk_intake_push(intake, &event);
    }
}

void fbk_intake_key(struct fbk_intake *intake, fbk_event event)
{
    const bool was_down = intake->down[event.code] >> event.device & 1;
    if (was_down == (event.value == FBK_DOWN)) return;
    set_bit(&intake->down[event.code], event.device, event.value != FBK_UP);
    if (event.value == FBK_DOWN && serve_shortcut(intake, &event)) return;

    event.type = FBK_EVENT_KEY;
    if (event.code >= BTN_MOUSE && event.code <= BTN_TASK) {
        event.x = (int)intake->x;
        event.y = (int)intake->y;
    }
    uint64_t *queued = &intake->queued_down[event.code];
    if ((event.value == FBK_DOWN || *queued >> event.device & 1) && fbk_intake_push(intake, &event))
        set_bit(queued, event.device, event.value != FBK_UP);
    if (event.device) type(intake, event);
}

void fbk_intake_release_keys(struct fbk_intake *intake, int device, int64_t time)
{
    for (int key = 0; key < KEY_CNT; key++)
        if (intake->down[key]) fbk_intake_key(intake, (fbk_event){ .time = time, .device = device, .code = key });
}

bool fbk_intake_button(struct fbk_intake *intake, const fbk_event *event)
{
    if (event->time && (event->code == FBK_PAD_START || event->code == FBK_PAD_SELECT)) {
        uint64_t *holders = event->code == FBK_PAD_START ? intake->start_held : intake->select_held;
        set_bit(&holders[event->player], event->device, event->value);
        bool held = false;
        for (int player = 0; player < FBK_PLAYERS; player++)
            held |= intake->start_held[player] && intake->select_held[player];
        if (!held)
            intake->gesture_deadline = 0;
        else if (!intake->gesture_deadline)
            intake->gesture_deadline = event->time + GESTURE_TIME;
    }
    return fbk_intake_push(intake, event);
}

void fbk_intake_expire(struct fbk_intake *intake, int64_t now)
{
    if (!intake->gesture_deadline || now < intake->gesture_deadline) return;
    if ((!intake->locked || intake->launched) && !(intake->kept & FBK_SHORTCUT_START_SELECT))
        quit(intake, intake->gesture_deadline);
    intake->gesture_deadline = 0;
}
