/*
 * Palette files.
 * Samples: palette
 * Seeds: test_palette_files
 */
#include "fb/color/file.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = { "a", "a.act", "a.plt" };
    static struct fbk_color_list list;
    fbk_color_list_decode((struct fbk_source){ data, size, names[size ? data[size - 1] % 3 : 0] }, &list);
    return 0;
}
