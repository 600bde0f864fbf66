/* What the decoders of images, palettes and fonts share. */
#ifndef FB_SOURCE_H
#define FB_SOURCE_H

#include "core/error.h"

#include <fbkit/base.h>

/* A file's bytes, and its name for messages. */
struct fbk_source {
    const uint8_t *data;
    size_t size;
    const char *name;
};

static inline bool fbk_source_holds(struct fbk_source source, uint64_t offset, uint64_t size)
{
    return offset <= source.size && size <= source.size - offset;
}

bool fbk_source_starts(struct fbk_source source, const char *signature);

/* Whether a name ends in this extension, in any letter case. */
bool fbk_has_extension(const char *name, const char *extension);

static inline int fbk_fail_truncated(struct fbk_source source)
{
    return FBK_FAIL(EINVAL, "%s is truncated: it ends before all that it promises", source.name);
}

static inline int fbk_fail_corrupt(struct fbk_source source, const char *why)
{
    return FBK_FAIL(EINVAL, "%s is corrupt: %s", source.name, why);
}

static inline int fbk_little16(const uint8_t *at)
{
    return at[0] | at[1] << 8;
}

static inline uint32_t fbk_little32(const uint8_t *at)
{
    return (uint32_t)fbk_little16(at) | (uint32_t)fbk_little16(at + 2) << 16;
}

static inline int fbk_big16(const uint8_t *at)
{
    return at[0] << 8 | at[1];
}

static inline uint32_t fbk_big32(const uint8_t *at)
{
    return (uint32_t)fbk_big16(at) << 16 | (uint32_t)fbk_big16(at + 2);
}

#endif
