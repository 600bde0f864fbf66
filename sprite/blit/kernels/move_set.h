/* A CPU level's move kernels, made from the move_rows, narrow_rows and copy_span of the file that includes this. */
#ifndef SPRITE_BLIT_KERNELS_MOVE_SET_H
#define SPRITE_BLIT_KERNELS_MOVE_SET_H

#define DEFINE_MOVE(name, statement)                                                                        \
    static void name(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch, int width, \
                     int height)                                                                            \
    {                                                                                                       \
        statement;                                                                                          \
    }

#define DEFINE_ANY_MOVE(name, move) DEFINE_MOVE(name, move_rows(move, to, to_pitch, from, from_pitch, width, height))
#define DEFINE_NARROW_MOVE(name, move, size) \
    DEFINE_MOVE(name, (void)from_pitch; (void)width; narrow_rows(move, to, to_pitch, from, size, height))

DEFINE_ANY_MOVE(move_masked, FBK_MOVE_MASKED)
DEFINE_ANY_MOVE(move_solid, FBK_MOVE_SOLID)
DEFINE_ANY_MOVE(move_mirrored, FBK_MOVE_MIRRORED)
DEFINE_NARROW_MOVE(masked_8, FBK_MOVE_MASKED, 8)
DEFINE_NARROW_MOVE(masked_16, FBK_MOVE_MASKED, 16)
DEFINE_NARROW_MOVE(masked_32, FBK_MOVE_MASKED, 32)
DEFINE_NARROW_MOVE(solid_8, FBK_MOVE_SOLID, 8)
DEFINE_NARROW_MOVE(solid_16, FBK_MOVE_SOLID, 16)
DEFINE_NARROW_MOVE(solid_32, FBK_MOVE_SOLID, 32)

ALWAYS_INLINE void run_spans(enum fbk_move mask, bool cut, struct fbk_span_job job, const struct fbk_sprite_span *span,
                             const struct fbk_sprite_span *end)
{
    for (; span != end; span++) {
        ptrdiff_t x = span->x, length = span->length;
        bool solid = mask == FBK_MOVE_MASKED && span->solid;
        if (cut) {
            const ptrdiff_t right = FBK_MIN(x + length, job.right);
            x = FBK_MAX(x, job.left);
            length = right - x;
            if (__builtin_expect(length < FBK_SHORT_STEP, false)) {
                if (length <= 0) continue;
                /* Masking more than the span does no harm. */
                x = FBK_MIN(x, job.right - FBK_SHORT_STEP);
                length = FBK_SHORT_STEP;
                solid = false;
            }
        }
        uint8_t *to = job.to + span->y * job.to_pitch;
        const uint8_t *from = job.from + span->y * job.from_pitch;
        if (__builtin_expect(solid, true))
            copy_span(to, from, x, length);
        else
            move_span(mask, FBK_SHORT_STEP, mask == FBK_MOVE_MIRRORED ? to - x : to + x, from + x,
                      cut ? length : length & -FBK_SHORT_STEP);
    }
}

static void move_spans(const struct fbk_span_job *job, const struct fbk_sprite_span *span,
                       const struct fbk_sprite_span *end)
{
    if (job->mirrored)
        run_spans(FBK_MOVE_MIRRORED, true, *job, span, end);
    else if (job->cut)
        run_spans(FBK_MOVE_MASKED, true, *job, span, end);
    else
        run_spans(FBK_MOVE_MASKED, false, *job, span, end);
}

#define MOVE_KERNELS                                                                                                     \
    {                                                                                                                    \
        .move = { move_masked, move_solid, move_mirrored, masked_8, masked_16, masked_32, solid_8, solid_16, solid_32 }, \
        .spans = move_spans,                                                                                             \
    }

#endif
