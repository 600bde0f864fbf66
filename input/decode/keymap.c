#include "input/decode/keymap.h"

#include "core/memory.h"

#include <fbkit/input.h>
#include <linux/kd.h>
#include <sys/ioctl.h>

/* Above the typed entries, a table holds Unicode characters with these bits flipped. */
enum { FIRST_UNICODE_ENTRY = 0x1000, UNICODE_FLIP = 0xf000, LOCKS_SHIFT = 5 };
_Static_assert(K_CAPSLOCK << LOCKS_SHIFT == FBK_MOD_CAPS_LOCK, "the locks are in the console's order");

/* By key code. \1 marks a key without a character. */
static const char us_rows[2][KEY_SPACE + 2] = {
    "\1\0011234567890-=\1\1qwertyuiop[]\1\1asdfghjkl;'`\1\\zxcvbnm,./\1\1\1 ",
    "\1\1!@#$%^&*()_+\1\1QWERTYUIOP{}\1\1ASDFGHJKL:\"~\1|ZXCVBNM<>?\1\1\1 ",
};

/* Both in the order of the kernel's KT_PAD values. */
static const char keypad_characters[] = "0123456789+-*/\r,.";
static const uint8_t keypad_keys[] = { KEY_KP0,        KEY_KP1,     KEY_KP2,     KEY_KP3,     KEY_KP4,    KEY_KP5,
                                       KEY_KP6,        KEY_KP7,     KEY_KP8,     KEY_KP9,     KEY_KPPLUS, KEY_KPMINUS,
                                       KEY_KPASTERISK, KEY_KPSLASH, KEY_KPENTER, KEY_KPCOMMA, KEY_KPDOT };

/* How the accent table spells each KT_DEAD value. */
static const char dead_accents[] = "`'^~\",_U.*=cki#o!?+-)(:n;$@";

int fbk_us_character(int key, bool shifted)
{
    return key > 0 && key <= KEY_SPACE && us_rows[shifted][key] != 1 ? us_rows[shifted][key] : 0;
}

int fbk_us_key(uint32_t character, bool *shifted)
{
    for (int row = 0; row < 2 && character >= ' ' && character < 0x7f; row++) {
        const char *found = strchr(us_rows[row], (int)character);
        *shifted = row;
        if (found) return (int)(found - us_rows[row]);
    }
    *shifted = false;
    return 0;
}

static unsigned us_entry(unsigned table, int key)
{
    switch (key) {
    case KEY_LEFTSHIFT:
    case KEY_RIGHTSHIFT: return K_SHIFT;
    case KEY_LEFTCTRL:
    case KEY_RIGHTCTRL: return K_CTRL;
    case KEY_LEFTALT: return K_ALT;
    case KEY_RIGHTALT: return K_ALTGR;
    case KEY_CAPSLOCK: return K_CAPS;
    case KEY_NUMLOCK: return K_NUM;
    case KEY_SCROLLLOCK: return K_HOLD;
    default: break;
    }
    if (table > 1 << KG_SHIFT) return K_HOLE;
    const uint8_t *on_keypad = memchr(keypad_keys, key, sizeof keypad_keys);
    if (on_keypad) return K(KT_PAD, (unsigned)(on_keypad - keypad_keys));
    const int character = fbk_us_character(key, table), plain = fbk_us_character(key, false);
    return character ? K(plain >= 'a' && plain <= 'z' ? KT_LETTER : KT_LATIN, character) : K_HOLE;
}

/* Asked at each key, so there is no copy of up to 256 tables to make or to go stale. */
static unsigned entry_of(const struct fbk_keymap *map, unsigned table, int key)
{
    struct kbentry entry = { (uint8_t)table, (uint8_t)key, 0 };
    return map->vt_fd >= 0 && ioctl(map->vt_fd, KDGKBENT, &entry) == 0 ? entry.kb_value : us_entry(table, key);
}

void fbk_keymap_reset(struct fbk_keymap *map, int vt_fd)
{
    char flags = K_NUMLOCK;
    if (vt_fd >= 0) ioctl(vt_fd, KDGKBLED, &flags);
    *map = (struct fbk_keymap){ .vt_fd = vt_fd, .locks = ((unsigned)flags << LOCKS_SHIFT) & FBK_MOD_LOCKS };
}

static unsigned held_tables(const struct fbk_keymap *map)
{
    unsigned bits = 0;
    for (int key = 0; key < NR_KEYS; key++) bits |= map->shift_held[key];
    return bits;
}

int fbk_keymap_letter(const struct fbk_keymap *map, int key)
{
    const unsigned entry = key < NR_KEYS ? entry_of(map, 0, key) : K_HOLE;
    const bool is_latin = KTYP(entry) == KT_LATIN || KTYP(entry) == KT_LETTER;
    const unsigned character = is_latin ? KVAL(entry) : entry ^ UNICODE_FLIP;
    return character < 0x7f ? (int)character : fbk_us_character(key, false);
}

static uint32_t accented(const struct fbk_keymap *map, uint32_t accent, uint32_t base)
{
    struct kbdiacrsuc table = { 0 };
    if (map->vt_fd >= 0) ioctl(map->vt_fd, KDGKBDIACRUC, &table);
    for (unsigned i = 0; i < table.kb_cnt; i++)
        if (table.kbdiacruc[i].diacr == accent && table.kbdiacruc[i].base == base) return table.kbdiacruc[i].result;
    return base == ' ' || base == accent ? accent : 0;
}

static int type(struct fbk_keymap *map, uint32_t character, uint32_t *typed)
{
    const uint32_t accent = map->accent;
    const bool composing = map->composing;
    map->accent = 0;
    map->composing = false;
    if (!fbk_is_printable(character)) return 0;
    if (composing) {
        map->accent = character;
        return 0;
    }
    typed[0] = accent ? accented(map, accent, character) : character;
    if (typed[0]) return 1;
    typed[0] = accent;
    typed[1] = character;
    return 2;
}

static int type_dead(struct fbk_keymap *map, uint32_t accent, uint32_t *typed)
{
    const uint32_t before = map->accent;
    map->accent = before == accent ? 0 : accent;
    typed[0] = before;
    return before != 0;
}

static void press_special(struct fbk_keymap *map, unsigned entry)
{
    if (entry == K_CAPS) map->locks ^= FBK_MOD_CAPS_LOCK;
    if (entry == K_CAPSON) map->locks |= FBK_MOD_CAPS_LOCK;
    if (entry == K_NUM || entry == K_BARENUMLOCK) map->locks ^= FBK_MOD_NUM_LOCK;
    if (entry == K_HOLD) map->locks ^= FBK_MOD_SCROLL_LOCK;
    if (entry == K_COMPOSE) map->composing = true;
    if (entry == K_ENTER) map->accent = 0;
}

static int type_on_keypad(struct fbk_keymap *map, unsigned value, uint32_t *typed)
{
    if (value >= sizeof keypad_keys) return 0;
    const char character = keypad_characters[value];
    return map->locks & FBK_MOD_NUM_LOCK || strchr("+-*/", character) ? type(map, (uint32_t)character, typed) : 0;
}

/* Debian's layouts make Caps Lock latch a table of its own, so that it works beyond Latin-1. */
static void latch_table(struct fbk_keymap *map, int key, unsigned bit)
{
    map->locked_tables ^= 1u << (bit & 7);
    if (key == KEY_CAPSLOCK && bit == KG_CTRLL) map->locks ^= FBK_MOD_CAPS_LOCK;
}

int fbk_keymap_feed(struct fbk_keymap *map, int key, int change, uint32_t typed[FBK_MOST_TYPED])
{
    if (key >= NR_KEYS) return 0;
    if (change == FBK_UP) {
        map->shift_held[key] = 0;
        return 0;
    }
    const unsigned table = held_tables(map) ^ map->locked_tables;
    unsigned entry = entry_of(map, table, key);
    if (entry == K_HOLE && KTYP(entry_of(map, 0, key)) == KT_SHIFT) entry = entry_of(map, 0, key);
    if (KTYP(entry) == KT_LETTER && map->locks & FBK_MOD_CAPS_LOCK && !(map->locked_tables & 1 << KG_CTRLL))
        entry = entry_of(map, table ^ 1 << KG_SHIFT, key);
    if (entry >= FIRST_UNICODE_ENTRY) return type(map, entry ^ UNICODE_FLIP, typed);

    const unsigned value = KVAL(entry);
    if (KTYP(entry) == KT_LATIN || KTYP(entry) == KT_LETTER) return type(map, value, typed);
    if (KTYP(entry) == KT_PAD) return type_on_keypad(map, value, typed);
    if (change == FBK_AGAIN) return 0;
    switch (KTYP(entry)) {
    case KT_DEAD: return value < sizeof dead_accents - 1 ? type_dead(map, (uint32_t)dead_accents[value], typed) : 0;
    case KT_DEAD2: return type_dead(map, value, typed);
    case KT_SHIFT: map->shift_held[key] = (uint8_t)(1u << (value & 7)); break;
    case KT_LOCK: latch_table(map, key, value); break;
    case KT_SPEC: press_special(map, entry); break;
    default: break;
    }
    return 0;
}
