/* Held keys, modifiers and typed text. Type a line; Backspace rubs out, and Enter clears. */
#include <fbkit.h>
#include <string.h>

static void edit(char *line, size_t size, const fbk_kit *kit)
{
    const char *typed = fbk_key_text(kit->input);
    size_t length = kit->pressed[KEY_ENTER] ? 0 : strlen(line);
    /* A character may be several bytes of UTF-8; all but the first start with the bits 10. */
    for (int count = fbk_key_typed(kit->input, KEY_BACKSPACE); count && length;)
        count -= (line[--length] & 0xc0) != 0x80;
    line[length] = 0;
    if (length + strlen(typed) < size) memcpy(line + length, typed, strlen(typed) + 1);
}

int main(void)
{
    static const char *const modifiers[] = { "Shift", "Ctrl", "Alt", "AltGr", "Meta", "Scroll", "Num", "Caps" };
    char line[200] = "Type here";
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("keyboard");
    while (fbk_frame(kit)) {
        edit(line, sizeof line, kit);
        fbk_clear(kit->screen, FBK_NAVY);
        fbk_text_with(kit->screen, 8, 8, &(fbk_text_options){ .wrap = 304 }, "%s%s", line,
                      kit->ticks / 20 % 2 ? "_" : "");
        for (int i = 0; i < 8; i++)
            fbk_text(kit->screen, 8 + i * 39, 60, fbk_key_modifiers(kit->input) >> i & 1 ? FBK_GREEN : FBK_GRAY, "%s",
                     modifiers[i]);
        for (int key = 0, held = 0; key < FBK_KEYS; key++) {
            if (!kit->key[key]) continue;
            fbk_text(kit->screen, 8 + held / 10 * 104, 84 + held % 10 * 11, FBK_YELLOW, "%s", fbk_key_name(key));
            held++;
        }
    }
    fbk_close(kit);
}
