/* Works out, once, which stretches of a sprite to skip, copy or mask. */
#include "sprite/sprite.h"

#include "core/error.h"

#include <endian.h>
#if CONFIG_SIMD && defined(__SSE2__)
#include <emmintrin.h>
#endif

enum { UNIT = 16, SHORTEST_GAP = 24 /* a shorter one is quicker masked than skipped */ };

/* Rough times, in tenths of a cycle: to start a span, and to copy and to mask a unit of pixels. NEON's are a guess. */
static const struct {
    int span, copy, mask;
} costs[FBK_CPU_LEVELS] = {
    [FBK_CPU_C] = { 110, 11, 65 },    [FBK_CPU_SSE2] = { 90, 11, 22 },  [FBK_CPU_AVX2] = { 85, 9, 14 },
    [FBK_CPU_AVX512] = { 85, 9, 10 }, [FBK_CPU_NEON] = { 250, 40, 90 },
};

struct program {
    struct fbk_span *spans;
    size_t count, capacity;
    int64_t units[2]; /* masked, and copied */
};

static uint32_t opaque_bits(const uint8_t pixels[16])
{
#if CONFIG_SIMD && defined(__SSE2__)
    const __m128i clear = _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)pixels), _mm_setzero_si128());
    return (uint32_t)_mm_movemask_epi8(clear) ^ 0xffff;
#else
    const uint64_t low = 0x7f7f7f7f7f7f7f7f;
    uint32_t bits = 0;
    for (int i = 0; i < 16; i += 8) {
        uint64_t word;
        memcpy(&word, pixels + i, sizeof word);
        word = le64toh(word);
        bits |= (uint32_t)(((((word & low) + low) | word) & ~low) * 0x0002040810204081 >> 56) << i;
    }
    return bits;
#endif
}

/* The bits of a row's word that stand for pixels. */
static uint32_t used_bits(int width, int word)
{
    const int left = width - word * FBK_MASK_BITS;
    return left >= FBK_MASK_BITS ? UINT32_MAX : (UINT32_C(1) << left) - 1;
}

/* Returns whether every pixel is opaque. */
static bool build_mask(struct fbk_compiled *compiled)
{
    const int height = compiled->ink.h, words = compiled->mask_pitch - 1;
    const ptrdiff_t pitch = compiled->pitch;
    const uint32_t last = used_bits(compiled->ink.w, FBK_MAX(words - 1, 0));
    const uint8_t *row = compiled->pixels;
    uint32_t *mask = compiled->mask, missing = 0;
    for (int y = 0; y < height; y++, row += pitch, mask++) {
        for (int word = 0; word < words; word++) {
            const uint32_t used = word == words - 1 ? last : UINT32_MAX;
            uint32_t bits = opaque_bits(row + word * FBK_MASK_BITS);
            if (used >> 16) bits |= opaque_bits(row + word * FBK_MASK_BITS + 16) << 16;
            *mask++ = bits & used;
            missing |= ~bits & used;
        }
    }
    return !missing;
}

/* The first opaque pixel of a row from `x` on, or the first clear one; `end` if there is none before it. */
static int next_change(const uint32_t *mask, int x, int end, bool opaque)
{
    for (; x < end; x = (x | (FBK_MASK_BITS - 1)) + 1) {
        const uint32_t word = mask[x / FBK_MASK_BITS], wanted = (opaque ? word : ~word) >> x % FBK_MASK_BITS;
        if (wanted) return FBK_MIN(x + __builtin_ctz(wanted), end);
    }
    return end;
}

/*
 * Runs with short gaps between them become one masked span. A short one grows to a whole unit where there is room.
 */
static int compile_row(const uint32_t *mask, int y, int left, int right, struct program *program)
{
    for (int x = next_change(mask, left, right, true); x < right;) {
        int end = next_change(mask, x, right, false), next = next_change(mask, end, right, true);
        bool solid = end - x >= UNIT;
        for (; next < right && next - end < SHORTEST_GAP; solid = false) {
            end = next_change(mask, next, right, false);
            next = next_change(mask, end, right, true);
        }
        end = FBK_MIN(FBK_MAX(end, x + UNIT), right);
        x = FBK_MAX(FBK_MIN(x, end - UNIT), left);
        struct fbk_span *spans = fbk_grow(program->spans, &program->capacity, program->count + 1, sizeof *spans);
        if (!spans) return fbk_failure();
        program->spans = spans;
        spans[program->count++] = (struct fbk_span){ (uint16_t)x, (uint16_t)end, (uint16_t)y, solid };
        program->units[solid] += fbk_divide_up(end - x, UNIT);
        left = end;
        x = next;
    }
    return 0;
}

static enum fbk_move whole_move(const struct fbk_compiled *compiled)
{
    const bool copies = compiled->move == FBK_MOVE_SOLID;
    if (copies && compiled->ink.w != compiled->pitch) return FBK_MOVE_SOLID;
    switch (compiled->pitch) {
    case 8: return copies ? FBK_MOVE_SOLID_8 : FBK_MOVE_MASKED_8;
    case 16: return copies ? FBK_MOVE_SOLID_16 : FBK_MOVE_MASKED_16;
    case 32: return copies ? FBK_MOVE_SOLID_32 : FBK_MOVE_MASKED_32;
    default: return compiled->move;
    }
}

/* The CPU levels, as bits, at which the program is quicker than masking all the ink. */
static uint8_t levels_served(const struct program *program, int64_t units)
{
    unsigned levels = 0;
    for (int i = 0; i < FBK_CPU_LEVELS; i++) {
        const int64_t cost = (int64_t)program->count * costs[i].span + program->units[1] * costs[i].copy;
        levels |= (unsigned)(cost < (units - program->units[0]) * costs[i].mask) << i;
    }
    return (uint8_t)levels;
}

/* False if one span for each row that has ink would already cost this CPU more than masking all the rows. */
static bool spans_could_pay(const struct fbk_compiled *compiled)
{
    int inked = 0;
    for (int y = 0; y < compiled->ink.h; y++) {
        const uint32_t *mask = compiled->mask + (ptrdiff_t)y * compiled->mask_pitch;
        inked += (mask[0] | mask[1]) || next_change(mask, 0, compiled->ink.w, true) < compiled->ink.w;
    }
    const int64_t units = (int64_t)fbk_divide_up(compiled->ink.w, UNIT) * compiled->ink.h;
    return (int64_t)inked * costs[fbk_cpu_active].span < units * costs[fbk_cpu_active].mask;
}

int fbk_sprite_compile(struct fbk_compiled *compiled, bool every_level)
{
    const fbk_rect ink = compiled->ink;
    compiled->move = build_mask(compiled) ? FBK_MOVE_SOLID : FBK_MOVE_MASKED;
    compiled->whole_move = (uint8_t)whole_move(compiled);
    if (compiled->move == FBK_MOVE_SOLID || ink.w <= 2 * UNIT) return 0;
    if (!every_level && !spans_could_pay(compiled)) return 0;

    const int rows = fbk_divide_up(ink.w, FBK_STRIP_WIDTH) * ink.h;
    uint32_t *row_start = fbk_alloc((size_t)rows + 1, sizeof *row_start);
    struct program program = { 0 };
    int result = row_start ? 0 : fbk_failure();
    for (int i = 0; i < rows && result == 0; i++) {
        const int y = i % ink.h, left = i / ink.h * FBK_STRIP_WIDTH;
        result = compile_row(compiled->mask + (ptrdiff_t)y * compiled->mask_pitch, y, left,
                             FBK_MIN(left + FBK_STRIP_WIDTH, ink.w), &program);
        row_start[i + 1] = (uint32_t)program.count;
    }
    if (result == 0) compiled->span_levels = levels_served(&program, (int64_t)fbk_divide_up(ink.w, UNIT) * ink.h);
    if (compiled->span_levels) {
        compiled->spans = program.spans;
        compiled->row_start = row_start;
    } else {
        free(program.spans);
        free(row_start);
    }
    return result;
}
