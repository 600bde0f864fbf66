/* What a terminal's characters and sequences mean: xterm's, and those of the kitty keyboard protocol. */
#include "core/clock.h"
#include "core/memory.h"
#include "input/decode/terminal.h"

/* Longer than the gap between repeats, and shorter than that between two taps. */
#define HOLD_TIME (140 * FBK_MILLISECOND)

enum { SHIFT = 1, ALT = 2, CTRL = 4, SUPER = 8, CAPS_LOCK = 64, NUM_LOCK = 128 };
enum { KITTY_REPEAT = 2, KITTY_RELEASE = 3, KITTY_REPORTS_RELEASES = 2 };
enum { KITTY_CAPS_LOCK = 57358, KITTY_F13 = 57376, KITTY_KP0 = 57399, KITTY_LEFT_SHIFT = 57441 };
enum { MOUSE_MOVES = 32, MOUSE_WHEEL = 64, MOUSE_EXTRA = 128, MOUSE_NONE = 3 };

/* By final letter, from 'A'. */
static const uint8_t letter_keys[] = { KEY_UP,
                                       KEY_DOWN,
                                       KEY_RIGHT,
                                       KEY_LEFT,
                                       KEY_KP5,
                                       KEY_END,
                                       0,
                                       KEY_HOME,
                                       ['P' - 'A'] = KEY_F1,
                                       KEY_F2,
                                       KEY_F3,
                                       KEY_F4,
                                       ['Z' - 'A'] = KEY_TAB };
/* By the number before '~'. */
static const uint8_t tilde_keys[] = { 0,
                                      KEY_HOME,
                                      KEY_INSERT,
                                      KEY_DELETE,
                                      KEY_END,
                                      KEY_PAGEUP,
                                      KEY_PAGEDOWN,
                                      KEY_HOME,
                                      KEY_END,
                                      [11] = KEY_F1,
                                      KEY_F2,
                                      KEY_F3,
                                      KEY_F4,
                                      KEY_F5,
                                      0,
                                      KEY_F6,
                                      KEY_F7,
                                      KEY_F8,
                                      KEY_F9,
                                      KEY_F10,
                                      0,
                                      KEY_F11,
                                      KEY_F12,
                                      [29] = KEY_COMPOSE };
static const uint8_t kitty_locks[] = { KEY_CAPSLOCK, KEY_SCROLLLOCK, KEY_NUMLOCK, KEY_SYSRQ, KEY_PAUSE, KEY_COMPOSE };
/* The second half is the keypad without Num Lock. */
static const uint8_t kitty_keypad[] = {
    KEY_KP0,     KEY_KP1,     KEY_KP2,   KEY_KP3,     KEY_KP4,        KEY_KP5,     KEY_KP6,    KEY_KP7,
    KEY_KP8,     KEY_KP9,     KEY_KPDOT, KEY_KPSLASH, KEY_KPASTERISK, KEY_KPMINUS, KEY_KPPLUS, KEY_KPENTER,
    KEY_KPEQUAL, KEY_KPCOMMA, KEY_KP4,   KEY_KP6,     KEY_KP8,        KEY_KP2,     KEY_KP9,    KEY_KP3,
    KEY_KP7,     KEY_KP1,     KEY_KP0,   KEY_KPDOT,   KEY_KP5,
};
static const uint8_t kitty_modifiers[] = { KEY_LEFTSHIFT,  KEY_LEFTCTRL,  KEY_LEFTALT,  KEY_LEFTMETA,  0, 0,
                                           KEY_RIGHTSHIFT, KEY_RIGHTCTRL, KEY_RIGHTALT, KEY_RIGHTMETA, 0, 0,
                                           KEY_RIGHTALT };

#define LOOK_UP(table, index) ((index) >= 0 && (index) < FBK_COUNT(table) ? (table)[index] : 0)

void fbk_terminal_key(struct fbk_terminal_decoder *decoder, int key, int change)
{
    if (!key) return;
    if (key < NR_KEYS) decoder->release_at[key] = 0;
    if (change != FBK_UP) change = decoder->collector->down[key] & 1 ? FBK_AGAIN : FBK_DOWN;
    fbk_collector_key(decoder->collector, (fbk_event){ .time = decoder->now, .code = key, .value = change });
}

static void hold_briefly(struct fbk_terminal_decoder *decoder, int key)
{
    fbk_terminal_key(decoder, key, FBK_DOWN);
    if (key) decoder->release_at[key] = decoder->now + HOLD_TIME;
}

/* Brings the modifier keys into line with those that came with a key. Their own events may never have been sent. */
static void set_modifiers(struct fbk_terminal_decoder *decoder, int modifiers)
{
    static const uint8_t keys[][2] = { { KEY_LEFTSHIFT, KEY_RIGHTSHIFT },
                                       { KEY_LEFTALT, 0 },
                                       { KEY_LEFTCTRL, KEY_RIGHTCTRL },
                                       { KEY_LEFTMETA, KEY_RIGHTMETA } };
    const uint64_t *down = decoder->collector->down;
    for (int i = 0; i < FBK_COUNT(keys); i++) {
        if (!(modifiers >> i & 1)) {
            fbk_terminal_key(decoder, keys[i][0], FBK_UP);
            fbk_terminal_key(decoder, keys[i][1], FBK_UP);
        } else if (decoder->release_at[keys[i][0]] || !((down[keys[i][0]] | down[keys[i][1]]) & 1)) {
            hold_briefly(decoder, keys[i][0]);
        }
    }
}

static void type(struct fbk_terminal_decoder *decoder, uint32_t character)
{
    if (fbk_is_printable(character))
        fbk_collector_push(decoder->collector,
                           &(fbk_event){ .time = decoder->now, .type = FBK_EVENT_TEXT, .value = (int)character });
}

static int key_of_character(uint32_t character, bool *shifted)
{
    const int key = fbk_us_key(character, shifted);
    switch (character) {
    case '\r':
    case '\n': return KEY_ENTER;
    case '\t': return KEY_TAB;
    case '\b':
    case 0x7f: return KEY_BACKSPACE;
    case 0x1b: return KEY_ESC;
    default: return key;
    }
}

/* A shortcut is not held: each Ctrl+C must count. */
static void tap(struct fbk_terminal_decoder *decoder, int key, int modifiers)
{
    set_modifiers(decoder, modifiers);
    if (modifiers & CTRL && fbk_us_character(key, false)) fbk_terminal_key(decoder, key, FBK_UP);
    hold_briefly(decoder, key);
}

void fbk_terminal_character(struct fbk_terminal_decoder *decoder, uint32_t character, bool alt)
{
    bool shifted;
    int key = key_of_character(character, &shifted), modifiers = (shifted ? SHIFT : 0) | (alt ? ALT : 0);
    if (!key && character < ' ') {
        key = fbk_us_key(character ? character + '@' : ' ', &shifted);
        modifiers |= CTRL;
    }
    tap(decoder, key, modifiers);
    if (!alt) type(decoder, character);
}

static int key_of_sequence(const struct fbk_sequence *sequence)
{
    const int number = sequence->numbers[0][0];
    bool shifted;
    if (sequence->final == '~') return number == KITTY_KP0 + 28 ? KEY_KP5 : LOOK_UP(tilde_keys, number);
    if (sequence->final == 'R' && sequence->marker != 'O' && number != 1) return 0; /* the cursor's position */
    if (sequence->final != 'u') return LOOK_UP(letter_keys, sequence->final - 'A');
    if (number >= KITTY_LEFT_SHIFT) return LOOK_UP(kitty_modifiers, number - KITTY_LEFT_SHIFT);
    if (number >= KITTY_KP0) return LOOK_UP(kitty_keypad, number - KITTY_KP0);
    if (number >= KITTY_F13) return number < KITTY_F13 + 12 ? KEY_F13 + number - KITTY_F13 : 0;
    if (number >= KITTY_CAPS_LOCK) return LOOK_UP(kitty_locks, number - KITTY_CAPS_LOCK);
    const int on_us_keyboard = sequence->numbers[0][2];
    return key_of_character((uint32_t)(on_us_keyboard ? on_us_keyboard : number), &shifted);
}

static void follow_key(struct fbk_terminal_decoder *decoder, const struct fbk_sequence *sequence)
{
    const int key = key_of_sequence(sequence), kind = sequence->numbers[1][1];
    const int modifiers = sequence->final == 'Z' ? SHIFT : FBK_MAX(sequence->numbers[1][0] - 1, 0);
    if (!key && sequence->final != 'u') return;
    /* A key's code goes by its place, but Ctrl+C goes by the letter, wherever the layout has it. */
    if (sequence->final == 'u')
        decoder->collector->terminal_letters[key] =
            (char)(sequence->numbers[0][0] < 0x80 ? sequence->numbers[0][0] : 0);
    if (kind == KITTY_RELEASE) {
        fbk_terminal_key(decoder, key, FBK_UP);
        return;
    }
    if (decoder->has_releases) {
        const unsigned locks =
            (modifiers & CAPS_LOCK ? FBK_MOD_CAPS_LOCK : 0) | (modifiers & NUM_LOCK ? FBK_MOD_NUM_LOCK : 0);
        if (locks != decoder->collector->keymap.locks) fbk_collector_set_locks(decoder->collector, locks, decoder->now);
        if (sequence->numbers[0][0] < KITTY_LEFT_SHIFT) set_modifiers(decoder, modifiers);
        if (kind != KITTY_REPEAT) fbk_terminal_key(decoder, key, FBK_UP); /* in case its release was lost */
        fbk_terminal_key(decoder, key, FBK_DOWN);
    } else {
        tap(decoder, key, modifiers);
    }
    for (int i = 0; i < FBK_TERMINAL_PARTS; i++) type(decoder, (uint32_t)sequence->numbers[2][i]);
}

static void follow_mouse(struct fbk_terminal_decoder *decoder, const struct fbk_sequence *sequence)
{
    static const uint16_t buttons[] = { BTN_LEFT, BTN_MIDDLE, BTN_RIGHT };
    const fbk_input_view *view = &decoder->collector->view;
    const int what = sequence->numbers[0][0], button = what & 3;
    const float x = ((float)sequence->numbers[1][0] - 0.5f) * (float)view->cell_width / (float)view->screen_width;
    const float y = ((float)sequence->numbers[2][0] - 0.5f) * (float)view->cell_height / (float)view->screen_height;
    fbk_event event = { .time = decoder->now };
    fbk_collector_point(decoder->collector, &event, fbk_view_to_picture(view, x, y));
    if (what & MOUSE_MOVES) return;
    if (what & MOUSE_WHEEL) {
        event.type = FBK_EVENT_WHEEL;
        event.dy = (button == 0) - (button == 1);
        event.dx = (button == 3) - (button == 2);
        fbk_collector_push(decoder->collector, &event);
    } else if (what & MOUSE_EXTRA || button != MOUSE_NONE) {
        fbk_terminal_key(decoder, what & MOUSE_EXTRA ? BTN_SIDE + button : buttons[button], sequence->final == 'M');
    } else {
        for (int i = 0; i < FBK_COUNT(buttons); i++) fbk_terminal_key(decoder, buttons[i], FBK_UP);
    }
}

void fbk_terminal_sequence(struct fbk_terminal_decoder *decoder, const struct fbk_sequence *sequence)
{
    if (sequence->marker == '?' && sequence->final == 'u')
        decoder->has_releases = sequence->numbers[0][0] & KITTY_REPORTS_RELEASES;
    else if (sequence->marker == '<' && (sequence->final == 'M' || sequence->final == 'm'))
        follow_mouse(decoder, sequence);
    else if (!sequence->marker && sequence->final == 'O') /* focus has gone, and the releases with it */
        fbk_collector_release_keys(decoder->collector, 0, decoder->now);
    else if (!sequence->marker || sequence->marker == 'O')
        follow_key(decoder, sequence);
}
