#include "core/files/checksum.h"

#include <pthread.h>
#include <string.h>

enum { SLICES = 8 }; /* bytes taken at a time, each through its own table */

static uint32_t tables[SLICES][256];

static void make_tables(void)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int slice = 0; slice < SLICES; slice++) {
            for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
            tables[slice][byte] = crc;
        }
    }
}

uint32_t fbk_crc32(uint32_t crc, const void *data, size_t size)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
    const uint8_t *bytes = data;
    for (crc = ~crc; size >= SLICES; size -= SLICES, bytes += SLICES) {
        const uint32_t before = crc;
        crc = 0;
#pragma GCC unroll 8
        for (int i = 0; i < SLICES; i++)
            crc ^= tables[SLICES - 1 - i][(bytes[i] ^ (i < 4 ? before >> 8 * i : 0)) & 255];
    }
    while (size--) crc = crc >> 8 ^ tables[0][(crc ^ *bytes++) & 255];
    return ~crc;
}

static struct fbk_sums plain_sums(const uint32_t *words, size_t count)
{
    struct fbk_sums sums = { 0 };
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) fbk_sums_add(&sums, words[i]);
    return sums;
}

const struct fbk_checksum_kernels fbk_checksum_kernels_c = { plain_sums };
FBK_DEFINE_KERNELS(struct fbk_checksum_kernels, fbk_checksum_kernels);

/* Fletcher's four running sums of 32-bit words, the last padded with zeros; then the CRC-32 of the sums. */
uint32_t fbk_fletcher_finish(struct fbk_sums sums, const void *rest, size_t size)
{
    uint32_t last = 0;
    memcpy(&last, rest, size);
    fbk_sums_add(&sums, last);
    uint8_t bytes[sizeof sums];
    memcpy(bytes, &sums, sizeof bytes);
    return fbk_crc32(0, bytes, sizeof bytes);
}

uint32_t fbk_fletcher(const void *data, size_t size)
{
    fbk_cpu(); /* chooses the kernels */
    const uint32_t *words = data;
    return fbk_fletcher_finish(FBK_KERNELS(fbk_checksum_kernels)->sums(words, size / 4), words + size / 4, size % 4);
}
