#include "fb/display/raster.h"

#include "core/error.h"
#include "core/memory.h"
#include "fb/color/rgb.h"

#include <fbkit/surface.h>

fbk_raster *fbk_raster_new(int height)
{
    if (height < 1 || height > FBK_MAX_SIZE)
        return FBK_FAIL_NULL(EINVAL, "cannot make a raster of %d lines: use 1 to %d", height, FBK_MAX_SIZE);
    fbk_raster *raster = fbk_alloc(1, sizeof *raster);
    if (!raster) return NULL;
    raster->height = height;
    raster->lines = fbk_alloc((size_t)height, sizeof *raster->lines);
    raster->colors = fbk_alloc((size_t)height, sizeof *raster->colors);
    if (raster->lines && raster->colors) return raster;
    fbk_raster_free(raster);
    return NULL;
}

void fbk_raster_free(fbk_raster *raster)
{
    if (!raster) return;
    free(raster->lines);
    free(raster->colors);
    free(raster);
}

void fbk_raster_color(fbk_raster *raster, int y, int index, uint32_t rgb)
{
    if (!raster || y >= raster->height || index < 0 || index >= FBK_COLORS) return;
    y = FBK_MAX(y, 0);
    int *count = &raster->lines[y].color_count, slot = 0;
    while (slot < *count && raster->colors[y][slot] >> 24 != (uint32_t)index) slot++;
    *count += slot == *count;
    raster->colors[y][slot] = (uint32_t)index << 24 | (rgb & FBK_RGB_MASK);
    raster->has_colors = true;
}

void fbk_raster_gradient(fbk_raster *raster, int y, int count, int index, uint32_t from_rgb, uint32_t to_rgb)
{
    if (!raster || count < 1) return;
    const int64_t last = (int64_t)y + count - 1;
    /* Of the lines above the picture, only the lowest matters. */
    for (int64_t line = FBK_MAX(y, FBK_MIN(last, 0)); line <= last && line < raster->height; line++) {
        const int weight = count > 1 ? (int)((line - y) * 256 / (count - 1)) : 0;
        fbk_raster_color(raster, (int)line, index, fbk_rgb_mix(from_rgb, to_rgb, weight));
    }
}

void fbk_raster_scroll(fbk_raster *raster, int y, int dx, int dy)
{
    if (!raster || y >= raster->height) return;
    struct fbk_raster_line *line = &raster->lines[FBK_MAX(y, 0)];
    line->scroll = (fbk_point){ dx, dy };
    line->scrolls = raster->has_scrolls = true;
}

void fbk_raster_clear(fbk_raster *raster)
{
    if (!raster) return;
    memset(raster->lines, 0, (size_t)raster->height * sizeof *raster->lines);
    raster->has_colors = raster->has_scrolls = false;
}
