/* The plain C kernels, which define the answers. They work a word at a time, for CPUs with no vectors. */
#include "fb/display/paint/kernels.h"

static inline uint64_t load_cell(const uint8_t *from)
{
    uint64_t cell;
    memcpy(&cell, from, sizeof cell);
    return cell;
}

static inline void mark(uint64_t *marks, unsigned x)
{
    marks[x / FBK_CELL_PIXELS / FBK_WORD_CELLS] |= UINT64_C(1) << (x / FBK_CELL_PIXELS % FBK_WORD_CELLS);
}

bool fbk_keep_row(uint8_t *kept, const uint8_t *fresh, int x, int width, uint64_t *marks)
{
    const int from = x;
    const size_t rest = (size_t)(width - x);
    if (memcmp(kept + x, fresh + x, rest) == 0) return false;
    for (; x + FBK_BLOCK_BYTES <= width; x += FBK_BLOCK_BYTES) {
        unsigned differing = 0;
#pragma GCC unroll 8
        for (int at = x + FBK_BLOCK_BYTES - FBK_CELL_PIXELS, cell = 0; cell < 8; cell++, at -= FBK_CELL_PIXELS)
            differing = 2 * differing + (load_cell(kept + at) != load_cell(fresh + at));
        ((uint8_t *)marks)[(unsigned)x / FBK_BLOCK_BYTES] |= (uint8_t)differing;
    }
    for (; x + FBK_CELL_PIXELS <= width; x += FBK_CELL_PIXELS)
        if (load_cell(kept + x) != load_cell(fresh + x)) mark(marks, x);
    if (x < width && memcmp(kept + x, fresh + x, (size_t)(width - x)) != 0) mark(marks, x);
    memcpy(kept + from, fresh + from, rest);
    return true;
}

static bool keep(struct fbk_rows kept, struct fbk_rows fresh, const struct fbk_cells *cells, int y, int rows)
{
    bool changed = false;
    for (int row = 0; row < rows; row++)
        changed |= fbk_keep_row(kept.pixels + row * kept.pitch, fresh.pixels + row * fresh.pitch, 0, cells->width,
                                fbk_cells_row(cells, y + row));
    return changed;
}

static void find(struct fbk_rows picture, const struct fbk_cells *cells, uint8_t low, uint8_t high)
{
    for (int y = 0; y < cells->height; y++) {
        const uint8_t *row = picture.pixels + y * picture.pitch;
        for (int x = 0; x < cells->width; x += FBK_CELL_PIXELS) {
            bool found = false;
            for (int i = 0; i < FBK_CELL_PIXELS; i++) found |= (uint8_t)(row[x + i] - low) <= high - low;
            if (found) mark(fbk_cells_row(cells, y), x);
        }
    }
}

static void transpose(struct fbk_rows to, struct fbk_rows from, int width, int height)
{
    for (int x = 0; x < width; x++)
        for (int y = 0; y < height; y++) to.pixels[x * to.pitch + y] = from.pixels[y * from.pitch + x];
}

/* With one memcpy of several words, the compiler would pass them through the stack, which is slow. */
static inline uint8_t *put_word(uint8_t *to, uint32_t word)
{
    return (uint8_t *)memcpy(to, &word, sizeof word) + sizeof word;
}

ALWAYS_INLINE void look_up_sized(uint8_t *to, const uint8_t *indices, int count, const uint32_t *pixels, size_t bytes)
{
    int x = 0;
#pragma GCC unroll 2
    for (; x + 4 <= count; x += 4, to += 4 * bytes) {
        const uint32_t a = pixels[fbk_index_in_word(indices + x, 0)], b = pixels[fbk_index_in_word(indices + x, 1)];
        const uint32_t c = pixels[fbk_index_in_word(indices + x, 2)], d = pixels[fbk_index_in_word(indices + x, 3)];
        if (bytes == 4)
            put_word(put_word(put_word(put_word(to, a), b), c), d);
        else if (bytes == 3)
            put_word(put_word(put_word(to, a | b << 24), b >> 8 | c << 16), c >> 16 | d << 8);
        else if (bytes == 2)
            put_word(put_word(to, (a & 0xffff) | b << 16), (c & 0xffff) | d << 16);
        else
            put_word(to, a | b << 8 | c << 16 | d << 24);
    }
    for (; x < count; x++, to += bytes) memcpy(to, &pixels[indices[x]], bytes);
}

static void look_up(uint8_t *to, const uint8_t *indices, int count, const struct fbk_color_table *table, int bytes)
{
    switch (bytes) {
    case 1: look_up_sized(to, indices, count, table->pixels, 1); break;
    case 2: look_up_sized(to, indices, count, table->pixels, 2); break;
    case 3: look_up_sized(to, indices, count, table->pixels, 3); break;
    default: look_up_sized(to, indices, count, table->pixels, 4);
    }
}

/* Applies the shuffles, `size` bytes at a time. */
ALWAYS_INLINE void stretch_sized(uint8_t *wide, struct fbk_range bytes, const uint8_t *narrow,
                                 struct fbk_shuffles lanes, int size)
{
    for (int lane = bytes.first / FBK_LANE_BYTES; lane * FBK_LANE_BYTES < bytes.end; lane++) {
        const uint8_t *from = narrow + lanes.origins[lane], *picks = lanes.picks + lane * FBK_LANE_BYTES;
        uint8_t *to = wide + lane * FBK_LANE_BYTES;
#pragma GCC unroll 16
        for (int at = 0; at < FBK_LANE_BYTES; at += size) memcpy(to + at, from + picks[at], (size_t)size);
    }
}

ALWAYS_INLINE void double_sized(uint8_t *to, const uint8_t *from, int count, size_t size)
{
#pragma GCC unroll 8
    for (; count > 0; count--, from += size, to += 2 * size) {
        uint32_t pixel = 0;
        memcpy(&pixel, from, size);
        memcpy(to, &(uint64_t){ pixel | (uint64_t)pixel << 8 * size }, 2 * size);
    }
}

static void stretch(const struct fbk_targets *to, struct fbk_range bytes, const uint8_t *narrow,
                    struct fbk_range pixels, const struct fbk_stretch *plan)
{
    uint8_t *wide = to->rows[0];
    const int size = plan->pixel_bytes, count = pixels.end - pixels.first;
    if (plan->factor == 2 && size == 2)
        double_sized(wide + plan->starts[pixels.first], narrow + 2 * pixels.first, count, 2);
    else if (plan->factor == 2 && size == 4)
        double_sized(wide + plan->starts[pixels.first], narrow + 4 * pixels.first, count, 4);
    else if (size == 2)
        stretch_sized(wide, bytes, narrow, plan->lanes, 2);
    else if (size == 4)
        stretch_sized(wide, bytes, narrow, plan->lanes, 4);
    else
        stretch_sized(wide, bytes, narrow, plan->lanes, 1);
}

/* Four pixels at a time, which make whole words. */
ALWAYS_INLINE void expand_sized(uint8_t *to, const uint8_t *from, const uint8_t *end, const uint32_t *pixels, int size)
{
    for (; from < end; from += 4, to += 4 * size) {
        uint32_t four[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) four[i] = pixels[fbk_index_in_word(from, i)];
#pragma GCC unroll 24
        for (int at = 0; at < 4 * size; at += 4) {
            const uint32_t low = four[at / size], high = four[(at + 2) / size];
            const uint32_t word = at / size == (at + 2) / size ? low : low >> 16 | high << 16;
            memcpy(to + at, &word, sizeof word);
        }
    }
}

static bool expand(const struct fbk_targets *to, struct fbk_range blocks, const uint8_t *indices,
                   const uint32_t *pixels, int size)
{
    const int first = blocks.first * FBK_BLOCK_BYTES / size & -4;
    uint8_t *wide = to->rows[0] + first * size;
    const uint8_t *end = indices + (blocks.end * FBK_BLOCK_BYTES - 1) / size + 1;
    switch (size) {
#define CASE(size) \
    case size: expand_sized(wide, indices + first, end, pixels, size); return true;
        FBK_EACH_EXPANDED_SIZE(CASE)
    default: return false;
    }
}

static void average(uint8_t *to, struct fbk_rows from, int count, int bytes)
{
    if (count == 2) {
        /* A whole word at a time: a + b is 2 * (a | b) - (a ^ b). */
        const uint8_t *first = from.pixels, *second = first + from.pitch;
#pragma GCC unroll 8
        for (const uint8_t *end = to + bytes; to < end; to += sizeof(size_t)) {
            size_t a, b;
            memcpy(&a, first, sizeof a), first += sizeof a;
            memcpy(&b, second, sizeof b), second += sizeof b;
            memcpy(to, &(size_t){ (a | b) - ((a ^ b) >> 1 & SIZE_MAX / 255 * 127) }, sizeof a);
        }
        return;
    }
    const uint32_t reciprocal = UINT32_MAX / (uint32_t)count + 1;
    for (int at = 0; at < bytes; at += 4) {
        uint32_t sums[3] = { (uint32_t)count / 2, (uint32_t)count / 2, (uint32_t)count / 2 };
        for (const uint8_t *pixel = from.pixels + at, *end = pixel + count * from.pitch; pixel < end;
             pixel += from.pitch)
            sums[0] += pixel[0], sums[1] += pixel[1], sums[2] += pixel[2];
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) to[at + i] = (uint8_t)((uint64_t)sums[i] * reciprocal >> 32);
    }
}

static void repeat(struct fbk_rows to, int rows, const uint8_t *from, int bytes)
{
    for (int row = 0; row < rows; row++) memcpy(to.pixels + row * to.pitch, from, (size_t)bytes);
}

const struct fbk_paint_kernels fbk_paint_kernels_c = {
    .keep = keep,
    .find = find,
    .transpose = transpose,
    .look_up = look_up,
    .stretch = stretch,
    .expand = expand,
    .average = average,
    .repeat = repeat,
};

FBK_DEFINE_KERNELS(struct fbk_paint_kernels, fbk_paint_kernels);
