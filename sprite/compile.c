/* Works out which parts of a sprite to skip, copy or mask. It judges cells of one mask word by a few rows. */
#include "sprite/sprite.h"

#include "core/error.h"

#include <endian.h>

enum { CELL_HEIGHT = 8, BLOCK_CELLS = FBK_BLOCK_WIDTH / FBK_MASK_BITS };

/* Rough times: for a cell, and for starting a piece. A shorter solid run is not worth a piece of its own. */
enum { COPY_COST = 3, MASK_COST = 4, PIECE_COST = 8, SHORTEST_SOLID_RUN = 3 };

enum cell { CLEAR, MIXED, SOLID };

struct program {
    struct fbk_piece *pieces;
    size_t count, capacity;
    int64_t cost;
};

static uint32_t opaque_bits(const uint8_t pixels[8])
{
    const uint64_t low = 0x7f7f7f7f7f7f7f7f;
    uint64_t word;
    memcpy(&word, pixels, sizeof word);
    word = le64toh(word);
    return (uint32_t)(((((word & low) + low) | word) & ~low) * 0x0002040810204081 >> 56);
}

/* The bits of a row's word that stand for pixels. */
static uint32_t used_bits(int width, int word)
{
    const int left = width - word * FBK_MASK_BITS;
    return left >= FBK_MASK_BITS ? UINT32_MAX : (UINT32_C(1) << left) - 1;
}

static void build_mask(struct fbk_compiled *compiled)
{
    const int width = compiled->ink.w;
    uint32_t missing = 0;
    for (int y = 0; y < compiled->ink.h; y++) {
        const uint8_t *row = compiled->pixels + (ptrdiff_t)y * width;
        for (int word = 0; word < compiled->mask_pitch - 1; word++, row += FBK_MASK_BITS) {
            const uint32_t used = used_bits(width, word);
            uint32_t bits = opaque_bits(row) | opaque_bits(row + 8) << 8;
            if (used >> 16) bits |= opaque_bits(row + 16) << 16 | opaque_bits(row + 24) << 24;
            compiled->mask[(ptrdiff_t)y * compiled->mask_pitch + word] = bits & used;
            missing |= ~bits & used;
        }
    }
    compiled->solid = !missing;
}

static enum cell judge_cell(const struct fbk_compiled *compiled, int word, int top, int height)
{
    uint32_t any = 0, all = UINT32_MAX;
    for (int y = top; y < top + height; y++) {
        const uint32_t bits = compiled->mask[(ptrdiff_t)y * compiled->mask_pitch + word];
        any |= bits;
        all &= bits;
    }
    return !any ? CLEAR : all == used_bits(compiled->ink.w, word) ? SOLID : MIXED;
}

static int run_length(const enum cell *cells, int from, int count)
{
    int length = 1;
    while (from + length < count && cells[from + length] == cells[from]) length++;
    return length;
}

static void mask_short_solid_runs(enum cell *cells, int count)
{
    for (int i = 0, length; i < count; i += length) {
        length = run_length(cells, i, count);
        const bool beside_mixed =
            (i > 0 && cells[i - 1] == MIXED) || (i + length < count && cells[i + length] == MIXED);
        if (cells[i] == SOLID && length < SHORTEST_SOLID_RUN && beside_mixed)
            for (int j = i; j < i + length; j++) cells[j] = MIXED;
    }
}

/* Lengthens the piece above it if that has the same shape. Only the block's own, from `first`, may be. */
static int add_piece(struct program *program, size_t first, struct fbk_piece piece)
{
    for (size_t i = program->count; i-- > first;) {
        struct fbk_piece *above = &program->pieces[i];
        if (above->x != piece.x || above->w != piece.w || above->solid != piece.solid) continue;
        if (above->y + above->h != piece.y) break;
        above->h = (uint16_t)(above->h + piece.h);
        return 0;
    }
    struct fbk_piece *pieces = fbk_grow(program->pieces, &program->capacity, program->count + 1, sizeof *pieces);
    if (!pieces) return fbk_failure();
    program->pieces = pieces;
    pieces[program->count++] = piece;
    program->cost += PIECE_COST;
    return 0;
}

static int compile_block(const struct fbk_compiled *compiled, int left, int top, struct program *program)
{
    const size_t first = program->count;
    const int first_word = left / FBK_MASK_BITS, count = FBK_MIN(BLOCK_CELLS, compiled->mask_pitch - 1 - first_word);
    for (int y = top; y < FBK_MIN(top + FBK_BLOCK_HEIGHT, compiled->ink.h); y += CELL_HEIGHT) {
        const int height = FBK_MIN(CELL_HEIGHT, compiled->ink.h - y);
        enum cell cells[BLOCK_CELLS];
        for (int i = 0; i < count; i++) cells[i] = judge_cell(compiled, first_word + i, y, height);
        mask_short_solid_runs(cells, count);
        for (int i = 0, length; i < count; i += length) {
            length = run_length(cells, i, count);
            if (cells[i] == CLEAR) continue;
            const int x = left + i * FBK_MASK_BITS, width = FBK_MIN(length * FBK_MASK_BITS, compiled->ink.w - x);
            const struct fbk_piece piece = { (uint16_t)x, (uint16_t)y, (uint16_t)width, (uint16_t)height,
                                             cells[i] == SOLID };
            program->cost += length * (piece.solid ? COPY_COST : MASK_COST);
            if (add_piece(program, first, piece) < 0) return fbk_failure();
        }
    }
    return 0;
}

int fbk_sprite_compile(struct fbk_compiled *compiled)
{
    build_mask(compiled);
    const fbk_rect ink = compiled->ink;
    const int64_t cost_in_one_go =
        (int64_t)(compiled->mask_pitch - 1) * fbk_divide_up(ink.h, CELL_HEIGHT) * MASK_COST + PIECE_COST;
    if (compiled->solid || cost_in_one_go <= 4 * PIECE_COST) return 0;

    const int columns = fbk_divide_up(ink.w, FBK_BLOCK_WIDTH);
    const int blocks = columns * fbk_divide_up(ink.h, FBK_BLOCK_HEIGHT);
    compiled->block_start = fbk_alloc((size_t)blocks + 1, sizeof *compiled->block_start);
    if (!compiled->block_start) return fbk_failure();
    struct program program = { 0 };
    int result = 0;
    for (int i = 0; i < blocks && result == 0; i++) {
        result = compile_block(compiled, i % columns * FBK_BLOCK_WIDTH, i / columns * FBK_BLOCK_HEIGHT, &program);
        compiled->block_start[i + 1] = (uint32_t)program.count;
    }
    if (program.cost < cost_in_one_go)
        compiled->pieces = program.pieces;
    else
        free(program.pieces);
    return result;
}
