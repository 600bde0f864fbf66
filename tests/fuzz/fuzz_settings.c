/*
 * fbkit.conf, and a terminal's answers about itself.
 * Seeds: test_settings
 */
#include "core/settings.h"
#include "fb/display/terminal/abilities.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    if (!text) return 0;
    struct fbk_terminal_abilities abilities = { 0 };
    bool has_sixel = false;
    fbk_terminal_read_answers(text, &abilities, &has_sixel);
    fbk_settings_read_text(text, strlen(text), "fbkit.conf");
    free(text);
    return 0;
}
