/* The keyboard, beyond kit->key, pressed and released. Keys go by Linux's codes, which name places on a US keyboard. */
#ifndef FBKIT_KEYS_H
#define FBKIT_KEYS_H

#include "base.h"

#include <linux/input-event-codes.h>

FBK_BEGIN_API

struct fbk_kit;

typedef enum fbk_modifier {
    FBK_MOD_SHIFT = 1,
    FBK_MOD_CTRL = 2,
    FBK_MOD_ALT = 4,
    FBK_MOD_ALTGR = 8, /* the right Alt key */
    FBK_MOD_META = 16,
    FBK_MOD_SCROLL_LOCK = 32,
    FBK_MOD_NUM_LOCK = 64,
    FBK_MOD_CAPS_LOCK = 128
} fbk_modifier;

/* What a key, a button or an action did in this frame. A tap shorter than a frame shows in all three. */
typedef struct fbk_press {
    bool held, pressed, released;
    float value; /* 0 or 1. An action that a stick or trigger drives also gives the values between. */
} fbk_press;

/* One key's state in this frame. */
fbk_press fbk_key_get(const fbk_input *input, int key);

/* Counts a key's presses and auto-repeats in this frame. Use it for Backspace, and for arrows in a menu. */
int fbk_key_typed(const fbk_input *input, int key);

/* The FBK_MOD_ keys that are held, and the locks that are on. */
unsigned fbk_key_modifiers(const fbk_input *input);

/* What was typed in this frame, as UTF-8, in the console's layout. It has no control characters, Enter or Tab. */
const char *fbk_key_text(const fbk_input *input);

/* Forgets this frame's presses, text and events, and those that wait for the next. What was held stays held. */
void fbk_key_flush(struct fbk_kit *kit);

/*
 * Runs frames until a key, a button or a touch goes down. Returns its KEY_ or BTN_ code, which fbk_action_bind_key
 * accepts, or 0 when it is time to quit.
 */
int fbk_key_wait(struct fbk_kit *kit);

/* A key's name, such as "A", "LEFTSHIFT" or "BTN_LEFT". An unknown code gives "?". */
const char *fbk_key_name(int key);

/* The code for a name, in any letter case, with or without "KEY_". Fails if there is no such key. */
int fbk_key_from_name(const char *name);

FBK_END_API

#endif
