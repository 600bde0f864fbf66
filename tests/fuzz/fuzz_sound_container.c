/* Seeds: test_containers */
#include "audio/decode/container.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct fbk_file_head head = { data, size, size + size % 3 * 1000 };
    fbk_container_inspect(head);
    fbk_container_loop_tags(head, 44100);
    return 0;
}
