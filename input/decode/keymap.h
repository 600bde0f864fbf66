/* Keys to characters, by the rules of the kernel's console: its tables, dead keys and locks. */
#ifndef INPUT_DECODE_KEYMAP_H
#define INPUT_DECODE_KEYMAP_H

#include <fbkit/keys.h>
#include <linux/keyboard.h>

enum { FBK_MOD_LOCKS = FBK_MOD_SCROLL_LOCK | FBK_MOD_NUM_LOCK | FBK_MOD_CAPS_LOCK, FBK_MOST_TYPED = 2 };

struct fbk_keymap {
    int vt_fd; /* whose layout to follow; with -1, or if it does not answer, the US one */
    unsigned locks;
    unsigned locked_tables;      /* shift bits that a lock key has latched */
    uint8_t shift_held[NR_KEYS]; /* the shift bit that each held key gives */
    uint32_t accent;             /* of a dead key that waits for its letter */
    bool composing;
};

/* Starts afresh, with the console's lock states. */
void fbk_keymap_reset(struct fbk_keymap *map, int vt_fd);

/* Follows one key event. Returns how many characters it typed. */
int fbk_keymap_feed(struct fbk_keymap *map, int key, int change, uint32_t typed[FBK_MOST_TYPED]);

/* The key's ASCII character in the layout, or else on a US keyboard; 0 if it has none. */
int fbk_keymap_letter(const struct fbk_keymap *map, int key);

/* The US keyboard: a key's character or 0, and a character's key or 0. */
int fbk_us_character(int key, bool shifted);
int fbk_us_key(uint32_t character, bool *shifted);

static inline bool fbk_is_printable(uint32_t character)
{
    return (character >= ' ' && character < 0x7f) || (character >= 0xa0 && character < 0xd800) ||
           (character >= 0xe000 && character <= 0x10ffff);
}

#endif
