/*
 * Aseprite's own files, with their tags and slices.
 * Samples: aseprite/asefile aseprite/aseprite-tests
 * Seeds: test_aseprite
 */
#include "fb/image/formats/aseprite/chunks.h"
#include "fb/image/picture.h"
#include "sprite/load/sheets/sheets.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct fbk_source source = { data, size, "a.ase" };
    struct fbk_picture picture = { 0 };
    /* Valid files of many large frames would only use up the fuzzer's time and memory. */
    const bool small =
        size > 12 && (int64_t)fbk_little16(data + 6) * fbk_little16(data + 8) * fbk_little16(data + 10) < 1 << 20;
    if (small && fbk_is_aseprite(source) && fbk_picture_decode(source, &picture) == 0) {
        fbk_sheet *sheet = fbk_sheet_new();
        fbk_surface *dot = fbk_surface_new(1, 1);
        for (int i = 0; i < picture.frame_count; i++) fbk_sheet_add(sheet, NULL, fbk_sprite_new(dot));
        fbk_aseprite_tags_read(source, sheet);
        fbk_sheet_slice(sheet, "hit", 1);
        fbk_surface_free(dot);
        fbk_sheet_free(sheet);
    }
    fbk_picture_release(&picture);
    return 0;
}
