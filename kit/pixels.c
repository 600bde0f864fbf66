/* Pictures of another size or kind than the kit opened with. */
#include "core/error.h"
#include "fb/display/display.h"
#include "kit/open_kit.h"

#include <fbkit/surface.h>

static int reshape(fbk_kit *kit, int width, int height, int pixel_bytes)
{
    if (width == kit->screen->width && height == kit->screen->height) return 0;
    fbk_surface *screen = fbk_surface_new(width, height);
    fbk_raster *raster = screen ? fbk_raster_new(height) : NULL;
    const int result = raster ? fbk_display_reshape(kit->display, width, height, pixel_bytes) : fbk_failure();
    fbk_surface_free(result < 0 ? screen : kit->screen);
    fbk_raster_free(result < 0 ? raster : kit->raster);
    if (result < 0) return result;
    fbk_surface_set_palette(screen, kit->palette);
    kit->screen = screen;
    kit->raster = raster;
    fbk_overlay_release(&fbk_kit_inside(kit)->overlay);
    return 0;
}

int fbk_resize(fbk_kit *kit, int width, int height)
{
    return kit ? reshape(kit, width, height, 1) : FBK_FAIL_GIVEN_NULL();
}

int fbk_present_pixels_sized(fbk_kit *kit, const fbk_pixels *pixels, size_t size)
{
    if (!kit) return FBK_FAIL_GIVEN_NULL();
    struct fbk_open_kit *open = fbk_kit_inside(kit);
    fbk_pixels own;
    const int pixel_bytes = fbk_pixels_take(&own, pixels, size);
    if (pixel_bytes < 0 || reshape(kit, own.width, own.height, pixel_bytes) < 0) return fbk_failure();
    open->presented = true;
    return open->ended ? 0 : fbk_overlay_present(&open->overlay, kit, own, pixel_bytes);
}
