/* Works out, once, which stretches of a sprite to skip, copy or mask. */
#include "sprite/sprite.h"

#include "core/error.h"

#include <endian.h>
#if defined(__SSE2__)
#include <emmintrin.h>
#endif

/* Rough times in tenths of a cycle. AVX-512's are a guess, and NEON's are from a model of the Cortex-A53. */
struct costs {
    int span;       /* to start one */
    int copy, mask; /* for a short step's pixels within one */
    int rectangle;  /* to mask as many in a whole rectangle, whose rows an in-order CPU can overlap */
    int unit;       /* not a time: the pixels of a word or vector */
};

static const struct costs costs_by_level[FBK_CPU_LEVELS] = {
    [FBK_CPU_C] = { 45, 18, 60, 60, 8 },       [FBK_CPU_SSE2] = { 45, 19, 25, 24, 16 },
    [FBK_CPU_AVX2] = { 45, 15, 18, 17, 32 },   [FBK_CPU_AVX512] = { 45, 15, 18, 12, 32 },
#ifdef __aarch64__
    [FBK_CPU_NEON] = { 220, 30, 115, 60, 16 },
#else
    [FBK_CPU_NEON] = { 160, 60, 130, 80, 16 },
#endif
};

struct span_list {
    struct fbk_sprite_span *spans;
    size_t count, capacity;
    int64_t pixels[2]; /* masked, and copied */
};

static uint32_t opaque_bits(const uint8_t pixels[16])
{
#if defined(__SSE2__)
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
 * The span that covers the opaque pixel at `x`. A run is copied if that saves more than starting a span costs, or if it
 * stands alone. Others are masked together, in whole short steps, up to a gap that is worth skipping.
 */
static struct fbk_sprite_span span_from(const uint32_t *mask, int x, int left, int right, const struct costs *costs)
{
    const int saving = costs->mask - costs->copy, worth_a_span = costs->span * FBK_SHORT_STEP;
    int end = x;
    for (int start = x;;) {
        const int stop = next_change(mask, start, right, false), next = next_change(mask, stop, right, true);
        const bool last = next == right || (next - stop) * costs->mask > worth_a_span;
        const bool copies =
            stop - start >= FBK_SHORT_STEP && ((stop - start) * saving > 2 * worth_a_span || (start == x && last));
        if (copies && start == x)
            return (struct fbk_sprite_span){ .x = (uint16_t)x, .length = (uint16_t)(stop - x), .solid = true };
        if (copies) break;
        end = stop;
        if (last) break;
        start = next;
    }
    const int length = fbk_divide_up(end - x, FBK_SHORT_STEP) * FBK_SHORT_STEP;
    x = FBK_MAX(FBK_MIN(x, right - length), left);
    return (struct fbk_sprite_span){ .x = (uint16_t)x, .length = (uint16_t)length };
}

static int compile_row(const uint32_t *mask, int y, int left, int right, const struct costs *costs,
                       struct span_list *list)
{
    const size_t most = list->count + (size_t)(right - left) / FBK_SHORT_STEP + 1;
    struct fbk_sprite_span *spans = fbk_grow(list->spans, &list->capacity, most, sizeof *spans);
    if (!spans) return fbk_failure();
    list->spans = spans;
    for (int x = next_change(mask, left, right, true); x < right;) {
        struct fbk_sprite_span span = span_from(mask, x, left, right, costs);
        span.y = (uint16_t)y;
        spans[list->count++] = span;
        list->pixels[span.solid] += span.length;
        x = next_change(mask, span.x + span.length, right, true);
    }
    return 0;
}

/* Whether the spans beat masking the whole rectangle, if it costs this much to start a span and to copy. */
static bool spans_are_quicker(const struct fbk_compiled *compiled, const struct span_list *list,
                              const struct costs *costs, int span, int copy)
{
    return (int64_t)list->count * span * FBK_SHORT_STEP + list->pixels[0] * costs->mask + list->pixels[1] * copy <
           (int64_t)compiled->drawn_width * compiled->ink.h * costs->rectangle;
}

/* A quick estimate from a few rows, which spares most sprites the search. It assumes one copied span for each row. */
static bool spans_may_be_quicker(const struct fbk_compiled *compiled, const struct costs *costs)
{
    const int row_cost = compiled->drawn_width * costs->rectangle, span_cost = costs->span * FBK_SHORT_STEP;
    if (compiled->ink.w <= FBK_SHORT_STEP || span_cost + FBK_SHORT_STEP * costs->copy >= row_cost) return false;
    int64_t saving = 0;
    /* Uneven strides, so that no pattern of stripes is judged by one stripe. */
    for (int y = FBK_MIN(2, compiled->ink.h / 2), i = 0; y < compiled->ink.h; y += 3 + i++ % 5) {
        const uint32_t *mask = compiled->mask + (ptrdiff_t)y * compiled->mask_pitch;
        int opaque = 0;
        for (int word = 0; word < compiled->mask_pitch - 1; word++) opaque += __builtin_popcount(mask[word]);
        saving += row_cost - span_cost - opaque * costs->copy;
    }
    return saving > 0;
}

static int make_spans(struct fbk_compiled *compiled, const struct costs *costs)
{
    const int height = compiled->ink.h, rows = fbk_divide_up(compiled->pitch, FBK_STRIP_WIDTH) * height;
    uint32_t *row_start = fbk_alloc((size_t)rows + 1, sizeof *row_start);
    struct span_list list = { 0 };
    int result = row_start ? 0 : fbk_failure();
    for (int i = 0; i < rows && result == 0; i++) {
        const int left = i / height * FBK_STRIP_WIDTH, y = i % height;
        result = compile_row(compiled->mask + (ptrdiff_t)y * compiled->mask_pitch, y, left,
                             FBK_MIN(left + FBK_STRIP_WIDTH, compiled->pitch), costs, &list);
        row_start[i + 1] = (uint32_t)list.count;
    }
    if (result < 0 || !spans_are_quicker(compiled, &list, costs, costs->span, costs->copy)) {
        free(list.spans);
        free(row_start);
        return result;
    }
    compiled->cut_by_spans = spans_are_quicker(compiled, &list, costs, 2 * costs->span, costs->copy);
    compiled->mirror_by_spans = spans_are_quicker(compiled, &list, costs, 2 * costs->span, costs->mask);
    compiled->spans = list.spans;
    compiled->row_start = row_start;
    compiled->drawn_width = compiled->pitch;
    compiled->fast_path_width = FBK_MAX_SIZE + 1;
    return 0;
}

static enum fbk_move whole_move(const struct fbk_compiled *compiled)
{
    const bool copies = compiled->move == FBK_MOVE_SOLID;
    switch (compiled->drawn_width == compiled->pitch ? compiled->pitch : 0) {
    case 8: return copies ? FBK_MOVE_SOLID_8 : FBK_MOVE_MASKED_8;
    case 16: return copies ? FBK_MOVE_SOLID_16 : FBK_MOVE_MASKED_16;
    case 32: return copies ? FBK_MOVE_SOLID_32 : FBK_MOVE_MASKED_32;
    default: return compiled->move;
    }
}

int fbk_sprite_compile(struct fbk_compiled *compiled)
{
    const struct costs *costs = &costs_by_level[fbk_cpu()];
    const int width = compiled->ink.w;
    /* Masking one unit is quicker than copying two that overlap. */
    const bool copies = build_mask(compiled) && (width >= costs->unit || width == compiled->pitch);
    compiled->move = copies ? FBK_MOVE_SOLID : FBK_MOVE_MASKED;
    compiled->drawn_width = copies                          ? width
                            : costs->unit > 8 || width == 0 ? compiled->pitch
                                                            : fbk_divide_up(width, 8) * 8;
    compiled->fast_path_width = fbk_passes_on_palette(compiled) ? FBK_MAX_SIZE + 1 : compiled->drawn_width;
    compiled->whole_move = (uint8_t)whole_move(compiled);
    return !copies && spans_may_be_quicker(compiled, costs) ? make_spans(compiled, costs) : 0;
}
