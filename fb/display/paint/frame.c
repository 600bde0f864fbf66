#include "fb/display/paint/frame.h"

#include "core/error.h"
#include "fb/color/rgb.h"
#include "fb/palette.h"

/* Beyond this many runs of changed colours, as in a fade, searching the picture costs more than it saves. */
enum { MAX_SEARCHED_RUNS = 6 };

int fbk_kept_frame_init(struct fbk_kept_frame *frame, int width, int height, int pixel_bytes)
{
    *frame = (struct fbk_kept_frame){
        .width = width,
        .height = height,
        .pixel_bytes = pixel_bytes,
        .rows = fbk_rows_new(width * pixel_bytes, height),
        .raster = fbk_raster_new(height),
        .scrolled = fbk_alloc(1, (size_t)width),
    };
    if (pixel_bytes > 1) fbk_rgb332_palette(frame->rgb);
    const bool complete = fbk_cells_init(&frame->changed, width, height) &&
                          fbk_cells_init(&frame->changed_bytes, width * pixel_bytes, height) && frame->rows.pixels &&
                          frame->raster && frame->scrolled;
    return complete ? 0 : fbk_failure();
}

void fbk_kept_frame_release(struct fbk_kept_frame *frame)
{
    free(frame->rows.pixels);
    free(frame->changed.words);
    free(frame->changed_bytes.words);
    free(frame->scrolled);
    fbk_raster_free(frame->raster);
}

static int wrapped(int64_t value, int size)
{
    const int rest = (int)(value % size);
    return rest < 0 ? rest + size : rest;
}

static bool keep_pixels(const struct fbk_kept_frame *frame, struct fbk_rows fresh, const fbk_raster *raster)
{
    const struct fbk_paint_kernels *kernels = FBK_KERNELS(fbk_paint_kernels);
    if (!raster || !raster->has_scrolls) return kernels->keep(frame->rows, fresh, &frame->changed, 0, frame->height);

    bool changed = false;
    fbk_point scroll = { 0 };
    for (int y = 0; y < frame->height; y++) {
        if (raster->lines[y].scrolls) scroll = raster->lines[y].scroll;
        const uint8_t *row = fbk_rows_at(fresh, 0, wrapped((int64_t)y + scroll.y, frame->height)).pixels;
        const size_t shift = (size_t)wrapped(scroll.x, frame->width), rest = (size_t)frame->width - shift;
        memcpy(frame->scrolled, row + shift, rest);
        memcpy(frame->scrolled + rest, row, shift);
        changed |= kernels->keep(fbk_rows_at(frame->rows, 0, y), (struct fbk_rows){ frame->scrolled, 0 },
                                 &frame->changed, y, 1);
    }
    return changed;
}

/* Copies the per-line colours, and sets recolored[] for each index whose per-line colours changed. */
static bool keep_line_colors(const struct fbk_kept_frame *frame, const fbk_raster *raster, const fbk_palette *palette,
                             bool *recolored)
{
    fbk_raster *kept = frame->raster;
    const bool has_colors = raster && raster->has_colors;
    if (!has_colors && !kept->has_colors) return false;
    bool changed = false;
    for (int y = 0; y < kept->height; y++) {
        const int count = has_colors ? raster->lines[y].color_count : 0, old_count = kept->lines[y].color_count;
        for (int i = 0; i < FBK_MAX(count, old_count); i++) {
            uint32_t *old = &kept->colors[y][i];
            const uint32_t asked = i < count ? raster->colors[y][i] : 0;
            const uint32_t rgb =
                fbk_rgb_mix(fbk_palette_faded(palette, (int)(asked >> 24), asked & FBK_RGB_MASK), 0, frame->darkness);
            const uint32_t change = (asked & ~FBK_RGB_MASK) | rgb;
            if (i < count && i < old_count && *old == change) continue;
            if (i < old_count) recolored[*old >> 24] = true;
            if (i < count) recolored[change >> 24] = true;
            *old = change;
            changed = true;
        }
        kept->lines[y].color_count = count;
    }
    kept->has_colors = has_colors;
    return changed;
}

static void mark_recolored(const struct fbk_kept_frame *frame, const bool *recolored)
{
    struct fbk_range runs[FBK_COLORS / 2];
    int count = 0;
    for (int index = 0; index < FBK_COLORS; index++) {
        if (!recolored[index]) continue;
        if (index == 0 || !recolored[index - 1]) runs[count++].first = index;
        runs[count - 1].end = index + 1;
    }
    if (count > MAX_SEARCHED_RUNS) {
        fbk_cells_mark_all(&frame->changed);
        return;
    }
    for (int i = 0; i < count; i++)
        FBK_KERNELS(fbk_paint_kernels)
            ->find(frame->rows, &frame->changed, (uint8_t)runs[i].first, (uint8_t)(runs[i].end - 1));
}

/* Makes one bit of each two, which is set if either is. */
static inline uint64_t join_pairs(uint64_t bits)
{
    static const uint64_t masks[] = { 0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                      0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff };
    bits = (bits | bits >> 1) & masks[0];
#pragma GCC unroll 5
    for (int step = 1; step < FBK_COUNT(masks); step++) bits = (bits | bits >> (1 << (step - 1))) & masks[step];
    return bits;
}

/* The comparison is of bytes, so several of its cells make one cell of pixels. */
static bool keep_direct_pixels(const struct fbk_kept_frame *frame, struct fbk_rows fresh)
{
    const struct fbk_cells *bytes = &frame->changed_bytes;
    if (!FBK_KERNELS(fbk_paint_kernels)->keep(frame->rows, fresh, bytes, 0, frame->height)) return false;
    const int halvings = frame->pixel_bytes / 2;
    for (int y = 0; y < frame->height; y++) {
        for (int word = 0; word < bytes->row_words; word++) {
            uint64_t bits = fbk_cells_row(bytes, y)[word];
            if (bits == UINT64_MAX)
                bits >>= FBK_WORD_CELLS - (FBK_WORD_CELLS >> halvings);
            else if (bits)
                bits = join_pairs(halvings == 2 ? join_pairs(bits) : bits);
            fbk_cells_row(&frame->changed, y)[word >> halvings] |= bits << (word * FBK_WORD_CELLS >> halvings & 63);
        }
    }
    fbk_cells_clear(bytes);
    return true;
}

/* A fade moves each channel by itself, so the greys show what it does to every colour. */
static bool keep_levels(struct fbk_kept_frame *frame, const fbk_palette *palette)
{
    const bool had_levels = frame->has_levels;
    frame->has_levels = frame->darkness || (palette && palette->fade.now.amount);
    struct fbk_levels levels = frame->levels;
    for (uint32_t level = 0; frame->has_levels && level < 256; level++) {
        const uint32_t grey = level * 0x010101;
        const uint32_t faded = palette ? fbk_rgb_mix(grey, palette->fade.now.rgb, palette->fade.now.amount) : grey;
        const uint32_t shown = fbk_rgb_mix(faded, 0, frame->darkness);
        for (int channel = 0; channel < 3; channel++) levels.of[channel][level] = (uint8_t)fbk_channel(shown, channel);
    }
    if (frame->has_levels == had_levels && memcmp(&levels, &frame->levels, sizeof levels) == 0) return false;
    frame->levels = levels;
    fbk_cells_mark_all(&frame->changed);
    return true;
}

bool fbk_kept_frame_update(struct fbk_kept_frame *frame, struct fbk_rows picture, const fbk_palette *palette,
                           const fbk_raster *raster, bool hardware_palette)
{
    if (frame->pixel_bytes > 1) {
        const bool faded = keep_levels(frame, palette);
        return keep_direct_pixels(frame, picture) || faded;
    }
    const bool moved = keep_pixels(frame, picture, raster), had_line_colors = frame->raster->has_colors;
    bool recolored[FBK_COLORS] = { 0 };
    uint32_t rgb[FBK_COLORS];
    fbk_palette_shown(palette, rgb);
    for (int i = 0; frame->darkness && i < FBK_COLORS; i++) rgb[i] = fbk_rgb_mix(rgb[i], 0, frame->darkness);
    if (!keep_line_colors(frame, raster, palette, recolored) && memcmp(rgb, frame->rgb, sizeof rgb) == 0) return moved;

    for (int i = 0; i < FBK_COLORS; i++) recolored[i] |= rgb[i] != frame->rgb[i];
    memcpy(frame->rgb, rgb, sizeof rgb);
    frame->color_changes++;
    if (!hardware_palette)
        mark_recolored(frame, recolored);
    else if (had_line_colors || frame->raster->has_colors) /* line colours may now match other entries */
        fbk_cells_mark_all(&frame->changed);
    return true;
}

void fbk_kept_frame_capture(const struct fbk_kept_frame *frame, uint32_t *rgb)
{
    uint32_t colors[FBK_COLORS];
    memcpy(colors, frame->rgb, sizeof colors);
    for (int y = 0; y < frame->height; y++) {
        const uint32_t *changes = frame->raster->colors[y];
        for (int i = 0; i < frame->raster->lines[y].color_count; i++)
            colors[changes[i] >> 24] = changes[i] & FBK_RGB_MASK;
        const uint8_t *row = fbk_rows_at(frame->rows, 0, y).pixels;
        if (frame->pixel_bytes > 1)
            fbk_convert_row((uint8_t *)rgb, FBK_XRGB8888, row, frame->pixel_bytes, frame->width,
                            fbk_kept_levels(frame));
        for (int x = 0; x < frame->width; x++, rgb++)
            *rgb = frame->pixel_bytes > 1 ? *rgb & FBK_RGB_MASK : colors[row[x]];
    }
}
