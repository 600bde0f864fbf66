/* The picture of a 105-key keyboard. */
#include "core/memory.h"
#include "tools/keys/keys.h"

enum { PITCH = 14, ROW_HEIGHT = 12, QUARTERS = 4 };

/* `count` keys of consecutive codes, each `width` quarters of a key wide, from `column` quarters along. */
struct run {
    uint8_t row, column, width, count;
    uint16_t code;
    const char *label; /* NULL for the character on the key, or an F key's number */
};

/* clang-format off */
static const struct run runs[] = {
    { 0, 0, 6, 1, KEY_ESC, "Esc" }, { 0, 8, 4, 4, KEY_F1, NULL }, { 0, 26, 4, 4, KEY_F5, NULL },
    { 0, 44, 4, 2, KEY_F9, NULL }, { 0, 52, 4, 2, KEY_F11, NULL },
    { 0, 61, 4, 1, KEY_SYSRQ, "Pr" }, { 0, 65, 4, 1, KEY_SCROLLLOCK, "SL" }, { 0, 69, 4, 1, KEY_PAUSE, "Pa" },

    { 1, 0, 4, 1, KEY_GRAVE, NULL }, { 1, 4, 4, 12, KEY_1, NULL }, { 1, 52, 8, 1, KEY_BACKSPACE, "Back" },
    { 1, 61, 4, 1, KEY_INSERT, "In" }, { 1, 65, 4, 1, KEY_HOME, "Ho" }, { 1, 69, 4, 1, KEY_PAGEUP, "▲" },
    { 1, 74, 4, 1, KEY_NUMLOCK, "NL" }, { 1, 78, 4, 1, KEY_KPSLASH, "/" }, { 1, 82, 4, 1, KEY_KPASTERISK, "*" },
    { 1, 86, 4, 1, KEY_KPMINUS, "-" },

    { 2, 0, 6, 1, KEY_TAB, "Tab" }, { 2, 6, 4, 12, KEY_Q, NULL }, { 2, 54, 6, 1, KEY_BACKSLASH, NULL },
    { 2, 61, 4, 1, KEY_DELETE, "De" }, { 2, 65, 4, 1, KEY_END, "En" }, { 2, 69, 4, 1, KEY_PAGEDOWN, "▼" },
    { 2, 74, 4, 3, KEY_KP7, NULL }, { 2, 86, 4, 1, KEY_KPPLUS, "+" },

    { 3, 0, 7, 1, KEY_CAPSLOCK, "Cap" }, { 3, 7, 4, 11, KEY_A, NULL }, { 3, 51, 9, 1, KEY_ENTER, "Ret" },
    { 3, 74, 4, 3, KEY_KP4, NULL },

    { 4, 0, 5, 1, KEY_LEFTSHIFT, "Sh" }, { 4, 5, 4, 1, KEY_102ND, "<" }, { 4, 9, 4, 10, KEY_Z, NULL },
    { 4, 49, 11, 1, KEY_RIGHTSHIFT, "Shift" }, { 4, 65, 4, 1, KEY_UP, "↑" }, { 4, 74, 4, 3, KEY_KP1, NULL },
    { 4, 86, 4, 1, KEY_KPENTER, "En" },

    { 5, 0, 6, 1, KEY_LEFTCTRL, "Ctl" }, { 5, 6, 4, 1, KEY_LEFTMETA, "★" }, { 5, 10, 6, 1, KEY_LEFTALT, "Alt" },
    { 5, 16, 24, 1, KEY_SPACE, NULL }, { 5, 40, 6, 1, KEY_RIGHTALT, "Alt" }, { 5, 46, 4, 1, KEY_RIGHTMETA, "★" },
    { 5, 50, 4, 1, KEY_COMPOSE, "…" }, { 5, 54, 6, 1, KEY_RIGHTCTRL, "Ctl" }, { 5, 61, 4, 1, KEY_LEFT, "←" },
    { 5, 65, 4, 1, KEY_DOWN, "↓" }, { 5, 69, 4, 1, KEY_RIGHT, "→" }, { 5, 74, 8, 1, KEY_KP0, NULL },
    { 5, 82, 4, 1, KEY_KPDOT, "." },
};
/* clang-format on */

static void draw_key(fbk_surface *screen, fbk_rect cap, int key, const char *label, enum key_look look)
{
    static const uint8_t fills[] = { FBK_DARK_GRAY, FBK_BLUE, FBK_GREEN, FBK_RED };
    const char *name = fbk_key_name(key);
    const char character[] = { (char)fbk_us_character(key, false), 0 };
    if (!label) label = !name[1] ? name : *character ? character : name + strcspn(name, "0123456789");
    fbk_fill_rect(screen, cap.x, cap.y, cap.w, cap.h, fills[look]);
    fbk_text_with(screen, cap.x + (cap.w + 1) / 2, cap.y + 1,
                  &(fbk_text_options){ .color = look == KEY_HELD ? FBK_BLACK : FBK_WHITE, .align = FBK_ALIGN_CENTER },
                  "%s", label);
}

void draw_keyboard(fbk_surface *screen, int x, int y, const uint8_t looks[KEY_CNT])
{
    for (const struct run *run = runs; run < runs + FBK_COUNT(runs); run++) {
        for (int i = 0; i < run->count; i++) {
            const int column = run->column + i * run->width, left = column * PITCH / QUARTERS;
            const bool is_tall = run->code == KEY_KPPLUS || run->code == KEY_KPENTER;
            const fbk_rect cap = { x + left, y + run->row * ROW_HEIGHT + (run->row ? 2 : 0),
                                   (column + run->width) * PITCH / QUARTERS - left - 1,
                                   (is_tall ? 2 : 1) * ROW_HEIGHT - 1 };
            draw_key(screen, cap, run->code + i, run->label, (enum key_look)looks[run->code + i]);
        }
    }
}
