#ifndef CORE_FILES_CHECKSUM_H
#define CORE_FILES_CHECKSUM_H

#include "core/simd/cpu.h"

#include <fbkit/base.h>

/* The CRC-32 of zlib and PNG, which a build without them needs too. `crc` is 0, or the result for the bytes before. */
uint32_t fbk_crc32(uint32_t crc, const void *data, size_t size);

/* For a pack's blobs, which are checked at every load: several times as fast. The data starts on a multiple of 4. */
uint32_t fbk_fletcher(const void *data, size_t size);

struct fbk_sums {
    uint64_t a, b, c, d;
};

static inline void fbk_sums_add(struct fbk_sums *sums, uint32_t word)
{
    sums->a += word, sums->b += sums->a, sums->c += sums->b, sums->d += sums->c;
}

/* For data that comes in pieces: the checksum, from the sums of its whole words and the 0 to 3 bytes after them. */
uint32_t fbk_fletcher_finish(struct fbk_sums sums, const void *rest, size_t size);

struct fbk_checksum_kernels {
    struct fbk_sums (*sums)(const uint32_t *words, size_t count);
};

FBK_DECLARE_KERNELS(struct fbk_checksum_kernels, fbk_checksum_kernels);

#endif
