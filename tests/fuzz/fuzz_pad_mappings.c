/*
 * gamecontrollerdb.txt.
 * Seeds: test_replay
 */
#include "tests/fuzz/fuzz.h"
#include "tests/unit/input/parsers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    parse_mappings(data, size);
    return 0;
}
