#ifndef CORE_CHECKSUM_H
#define CORE_CHECKSUM_H

#include <fbkit/base.h>

/* The CRC-32 of zlib and PNG, which a build without them needs too. `crc` is 0, or the result for the bytes before. */
uint32_t fbk_crc32(uint32_t crc, const void *data, size_t size);

/* For a pack's blobs, which are checked at every load: several times as fast. The data starts on a multiple of 4. */
uint32_t fbk_fletcher(const void *data, size_t size);

#endif
