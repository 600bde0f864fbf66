/* Seeds: test_save */
#include "core/saves/save.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct fbk_record record;
    if (fbk_record_decode("fuzz", data, size, &record) == 0 && record.data + record.size != data + size) abort();
    return 0;
}
