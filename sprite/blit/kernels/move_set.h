/* A CPU level's move kernels, made from the move_rows, narrow_rows and move_step of the file that includes this. */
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

ALWAYS_INLINE void step_at(enum fbk_move move, const struct fbk_span_job *job, ptrdiff_t x, int size)
{
    move_step(move, job->to + (move == FBK_MOVE_MIRRORED ? 1 - size - x : x), job->from + x, size);
}

ALWAYS_INLINE void copy_span(const struct fbk_span_job *job, ptrdiff_t x, ptrdiff_t end)
{
    const ptrdiff_t last = end - FBK_LONG_STEP;
    if (__builtin_expect(x <= last, true)) {
        for (; x < last; x += FBK_LONG_STEP) {
            step_at(FBK_MOVE_SOLID, job, x, FBK_LONG_STEP);
            FBK_KEEP_LOOP();
        }
        step_at(FBK_MOVE_SOLID, job, last, FBK_LONG_STEP);
    } else {
        step_at(FBK_MOVE_SOLID, job, x, FBK_SHORT_STEP);
        step_at(FBK_MOVE_SOLID, job, end - FBK_SHORT_STEP, FBK_SHORT_STEP);
    }
}

/* Masking more than the span does no harm. */
ALWAYS_INLINE void mask_span(enum fbk_move move, bool cut, const struct fbk_span_job *job, ptrdiff_t x, ptrdiff_t end)
{
    for (; x + FBK_LONG_STEP <= end; x += FBK_LONG_STEP) step_at(move, job, x, FBK_LONG_STEP);
    if (!cut && x < end) step_at(move, job, x, FBK_SHORT_STEP);
    for (; cut && x < end; x += FBK_SHORT_STEP)
        step_at(move, job, FBK_MIN(x, job->right - FBK_SHORT_STEP), FBK_SHORT_STEP);
}

ALWAYS_INLINE void run_spans(enum fbk_move mask, bool cut, struct fbk_span_job job, const struct fbk_sprite_span *span,
                             const struct fbk_sprite_span *last)
{
    for (;; span++) {
        const ptrdiff_t x = cut ? FBK_MAX(span->x, job.left) : span->x;
        const ptrdiff_t end = cut ? FBK_MIN(span->end, job.right) : span->end;
        const ptrdiff_t down = span->ends_row;
        if (mask == FBK_MOVE_MASKED && span->solid && (!cut || end - x >= FBK_SHORT_STEP))
            copy_span(&job, x, end);
        else
            mask_span(mask, cut, &job, x, end);
        if (span == last) return;
        job.to += job.to_pitch & down;
        job.from += job.from_pitch & down;
    }
}

static void move_spans(const struct fbk_span_job *job, const struct fbk_sprite_span *span,
                       const struct fbk_sprite_span *end)
{
    if (job->mirrored)
        run_spans(FBK_MOVE_MIRRORED, true, *job, span, end - 1);
    else if (job->cut)
        run_spans(FBK_MOVE_MASKED, true, *job, span, end - 1);
    else
        run_spans(FBK_MOVE_MASKED, false, *job, span, end - 1);
}

#define MOVE_KERNELS                                                                                                     \
    {                                                                                                                    \
        .move = { move_masked, move_solid, move_mirrored, masked_8, masked_16, masked_32, solid_8, solid_16, solid_32 }, \
        .spans = move_spans,                                                                                             \
    }

#endif
