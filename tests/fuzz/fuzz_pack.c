/*
 * Packs, and the pictures, sounds and trees in them. The checksums are mended first, or nothing would get past them.
 * Seeds: test_pack
 */
#include "core/memory.h"
#include "tests/fuzz/fuzz.h"
#include "tests/unit/load/fixtures.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *copy = size ? malloc(size) : NULL;
    if (!copy) return 0;
    mend_checksums(memcpy(copy, data, size), size);
    fbk_pack *pack = fbk_pack_open_memory(copy, size);
    if (pack) try_everything();
    fbk_pack_close(pack);
    free(copy);
    return 0;
}
