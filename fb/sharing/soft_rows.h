/* A CPU level's soft kernel, made from the draw_row of the file that includes this. */
#ifndef FB_SHARING_SOFT_ROWS_H
#define FB_SHARING_SOFT_ROWS_H

ALWAYS_INLINE void draw_rows(fbk_palette *palette, const struct fbk_soft_job *job, bool mirrored, bool one_color)
{
    struct fbk_soft_row row = { palette,    job->to,    job->colors, job->opacities,
                                job->color, job->broad, mirrored,    one_color };
    const ptrdiff_t width = job->width & -FBK_SOFT_STEP;
    for (int y = job->height; y > 0; y--, row.to += job->to_pitch, row.opacities += job->from_pitch) {
        draw_row(&row, width);
        if (!one_color) row.colors += job->from_pitch;
    }
}

static void draw(fbk_palette *palette, const struct fbk_soft_job *job)
{
    if (!palette && !job->colors)
        draw_rows(NULL, job, false, true);
    else if (!palette)
        draw_rows(NULL, job, false, false);
    else if (!job->colors)
        draw_rows(palette, job, false, true);
    else if (job->mirrored)
        draw_rows(palette, job, true, false);
    else
        draw_rows(palette, job, false, false);
}

#endif
