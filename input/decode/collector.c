#include "input/decode/collector.h"

#include "core/clock.h"
#include "core/memory.h"

#define GESTURE_TIME FBK_SECOND
#define INSISTING_TIME (10 * FBK_SECOND)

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
    case FBK_EVENT_MOTION:
    case FBK_EVENT_WHEEL:
    case FBK_EVENT_DIAL: return FBK_QUEUE_MOTION;
    case FBK_EVENT_REMOVED: return FBK_QUEUE_SIZE;
    default: return FBK_QUEUE_PRESSES;
    }
}

bool fbk_collector_push(struct fbk_collector *collector, const fbk_event *event)
{
    if (collector->count >= FBK_QUEUE_MOTION && collector->count >= limit_for(event)) return false;
    collector->queue[collector->count++] = *event;
    return true;
}

static void set_bit(uint64_t *holders, int device, bool on)
{
    *holders = (*holders & ~(UINT64_C(1) << device)) | (uint64_t)on << device;
}

/* Whether this request to quit is left to the game. A kiosk's visitor is never asked. */
static bool only_asks(struct fbk_collector *collector)
{
    if (!(collector->kept & FBK_SHORTCUT_FIRST_QUIT) || collector->locked) return false;
    const bool is_first = fbk_now() >= collector->insisting_until;
    collector->insisting_until = fbk_now() + INSISTING_TIME;
    return is_first;
}

void fbk_collector_quit(struct fbk_collector *collector, int64_t time)
{
    collector->requests.quit |= !only_asks(collector);
    fbk_collector_push(collector, &(fbk_event){ .time = time, .type = FBK_EVENT_QUIT });
}

static int function_key_number(int key)
{
    if (key >= KEY_F1 && key <= KEY_F10) return key - KEY_F1 + 1;
    return key == KEY_F11 || key == KEY_F12 ? key - KEY_F11 + 11 : 0;
}

static int terminal_letter(const struct fbk_collector *collector, int key)
{
    return key < NR_KEYS && collector->terminal_letters[key] ? collector->terminal_letters[key]
                                                             : fbk_us_character(key, false);
}

/* `unless_playing` leaves out the Ctrl keys that are a game's buttons. */
static bool is_ctrl_held(const struct fbk_collector *collector, bool unless_playing)
{
    for (int key = 1; key < NR_KEYS; key++) {
        const uint64_t holders = collector->down[key] & ~(unless_playing ? collector->panels : 0);
        const bool is_ctrl = fbk_ctrl_bit(key) || collector->keymap.shift_held[key] & 1 << KG_CTRL;
        if (holders && is_ctrl && !(unless_playing && fbk_ctrl_bit(key) & collector->bound_ctrl_keys)) return true;
    }
    return false;
}

/* True if the press was a shortcut, and is not for the game. */
static bool serve_shortcut(struct fbk_collector *collector, const fbk_event *event)
{
    const bool is_real = event->device != 0;
    if ((collector->locked && !collector->launched) || (is_real && collector->is_shared)) return false;
    if (event->code == KEY_ESC && !(collector->kept & FBK_SHORTCUT_ESCAPE)) fbk_collector_quit(collector, event->time);
    if (collector->locked) return false;
    if (!is_ctrl_held(collector, false)) return false;

    /* Most terminals send Ctrl only as part of a shortcut, and cannot send Ctrl+Alt+Backspace. */
    const bool is_terminal = !is_real && event->time, is_playing = !is_terminal && !is_ctrl_held(collector, true);
    const int letter =
        is_real ? fbk_keymap_letter(&collector->keymap, event->code) : terminal_letter(collector, event->code);
    const bool alt = collector->down[KEY_LEFTALT] || collector->down[KEY_RIGHTALT];
    const bool is_interrupt =
        collector->kept & FBK_SHORTCUT_INTERRUPT ? letter == '\\' || event->code == KEY_BACKSLASH : letter == 'c';
    if (is_real && alt && function_key_number(event->code))
        collector->requests.vt = function_key_number(event->code);
    else if (is_interrupt && !is_playing && only_asks(collector))
        fbk_collector_push(collector, &(fbk_event){ .time = event->time, .type = FBK_EVENT_QUIT });
    else if ((alt && event->code == KEY_BACKSPACE) || (is_interrupt && !is_playing))
        collector->requests.interrupts++;
    else if (letter == 'z' && !is_playing && event->time && !(collector->kept & FBK_SHORTCUT_SUSPEND))
        collector->requests.suspend = true;
    else
        return false;
    return true;
}

void fbk_collector_set_locks(struct fbk_collector *collector, unsigned locks, int64_t time)
{
    collector->keymap.locks = locks;
    fbk_collector_push(collector, &(fbk_event){ .time = time, .type = FBK_EVENT_LOCKS, .value = (int)locks });
}

static void type(struct fbk_collector *collector, fbk_event event)
{
    const unsigned locks = collector->keymap.locks;
    uint32_t typed[FBK_MOST_TYPED];
    const int count = fbk_keymap_feed(&collector->keymap, event.code, event.value, typed);
    if (collector->keymap.locks != locks) fbk_collector_set_locks(collector, collector->keymap.locks, event.time);
    event.type = FBK_EVENT_TEXT;
    for (int i = 0; i < count; i++) {
        event.value = (int)typed[i];
        fbk_collector_push(collector, &event);
    }
}

void fbk_collector_key(struct fbk_collector *collector, fbk_event event)
{
    const bool was_down = collector->down[event.code] >> event.device & 1;
    if (was_down == (event.value == FBK_DOWN)) return;
    set_bit(&collector->down[event.code], event.device, event.value != FBK_UP);
    if (event.value == FBK_DOWN && serve_shortcut(collector, &event)) return;

    event.type = FBK_EVENT_KEY;
    if (event.code >= BTN_MOUSE && event.code <= BTN_TASK) {
        event.x = (int)collector->x;
        event.y = (int)collector->y;
    }
    uint64_t *queued = &collector->queued_down[event.code];
    if ((event.value == FBK_DOWN || *queued >> event.device & 1) && fbk_collector_push(collector, &event))
        set_bit(queued, event.device, event.value != FBK_UP);
    if (event.device) type(collector, event);
}

void fbk_collector_release_keys(struct fbk_collector *collector, int device, int64_t time)
{
    for (int key = 0; key < KEY_CNT; key++)
        if (collector->down[key])
            fbk_collector_key(collector, (fbk_event){ .time = time, .device = device, .code = key });
}

bool fbk_collector_button(struct fbk_collector *collector, const fbk_event *event)
{
    if (event->time && (event->code == FBK_PAD_START || event->code == FBK_PAD_SELECT || event->code == FBK_PAD_COIN)) {
        uint64_t *holders = event->code == FBK_PAD_START ? collector->start_held : collector->select_held;
        set_bit(&holders[event->player], event->device, event->value);
        bool held = false;
        for (int player = 0; player < FBK_PLAYERS; player++)
            held |= collector->start_held[player] && collector->select_held[player];
        if (!held)
            collector->gesture_deadline = 0;
        else if (!collector->gesture_deadline)
            collector->gesture_deadline = event->time + GESTURE_TIME;
    }
    return fbk_collector_push(collector, event);
}

void fbk_collector_expire(struct fbk_collector *collector, int64_t now)
{
    if (!collector->gesture_deadline || now < collector->gesture_deadline) return;
    if ((!collector->locked || collector->launched) && !(collector->kept & FBK_SHORTCUT_START_SELECT))
        fbk_collector_quit(collector, collector->gesture_deadline);
    collector->gesture_deadline = 0;
}
