/* Video bitmaps are ordinary memory. Programs draw there at any time, so the one that is shown is copied at each tick.
 */
#include "tools/run/allegro/drivers.h"

enum { WINDOWED, FULL_SCREEN, MODE_KINDS };

/* All under the bridge's lock. */
static struct {
    BITMAP *first, *shown;
    fbk_point size, scroll;
    bool first_is_lent; /* as the first page that the program asked for */
} video;

static GFX_DRIVER drivers[MODE_KINDS];
static GFX_VTABLE memory_vtable;

static void convert_row(uint8_t *to, const uint8_t *from, int depth)
{
    if (depth != 15 && depth != 24) memcpy(to, from, (size_t)(video.size.x * depth / 8));
    for (int x = 0; depth == 15 && x < video.size.x; x++) {
        const unsigned pixel = ((const uint16_t *)from)[x];
        ((uint16_t *)to)[x] = (uint16_t)((pixel << 1 & 0xffc0) | (pixel >> 4 & 0x20) | (pixel & 0x1f));
    }
    for (int x = 0; depth == 24 && x < video.size.x; x++) memcpy(to + 4 * x, from + 3 * x, 3);
}

void capture_screen(void)
{
    if (!video.shown) return;
    const int depth = bitmap_color_depth(video.shown), bytes = depth == 8 ? 1 : depth <= 16 ? 2 : 4;
    const fbk_pixel_type type = bytes == 1 ? FBK_PIXELS_INDEXED : bytes == 2 ? FBK_PIXELS_RGB565 : FBK_PIXELS_XRGB8888;
    uint8_t *picture = bridge_picture(video.size.x, video.size.y, type);
    for (int y = 0; picture && y < video.size.y; y++)
        convert_row(picture + y * video.size.x * bytes,
                    video.shown->line[video.scroll.y + y] + video.scroll.x * BYTES_PER_PIXEL(depth), depth);
}

/* Most games draw a frame in memory and copy it over. Holding the lock meanwhile keeps the picture from tearing. */
static void blit_whole(BITMAP *from, BITMAP *to, int from_x, int from_y, int to_x, int to_y, int width, int height)
{
    bridge_lock();
    memory_vtable.blit_from_memory(from, to, from_x, from_y, to_x, to_y, width, height);
    bridge_unlock();
}

static BITMAP *new_bitmap(GFX_DRIVER *driver, int width, int height, int depth, void *pixels)
{
    const int pitch = width * BYTES_PER_PIXEL(depth);
    /* Allegro reads a 24-bit pixel as four bytes. */
    void *own = pixels ? NULL : calloc((size_t)pitch * (size_t)height + 4, 1);
    BITMAP *bitmap =
        pixels || own ? _make_bitmap(width, height, (uintptr_t)(own ? own : pixels), driver, depth, pitch) : NULL;
    if (!bitmap) return free(own), NULL;
    bitmap->extra = own;
    memory_vtable = *_get_vtable(depth);
    _screen_vtable.blit_from_memory = blit_whole;
    return bitmap;
}

static void show(BITMAP *bitmap, fbk_point scroll)
{
    bridge_lock();
    video.shown = bitmap;
    video.scroll = scroll;
    bridge_unlock();
}

static BITMAP *open_mode(GFX_DRIVER *driver, int width, int height, int virtual_width, int virtual_height, int depth)
{
    start_bridge();
    if (width <= 0 || height <= 0) width = 320, height = 200;
    _rgb_r_shift_15 = 10, _rgb_r_shift_16 = 11, _rgb_r_shift_24 = _rgb_r_shift_32 = 16;
    _rgb_g_shift_15 = _rgb_g_shift_16 = 5, _rgb_g_shift_24 = _rgb_g_shift_32 = 8;
    _rgb_b_shift_15 = _rgb_b_shift_16 = _rgb_b_shift_24 = _rgb_b_shift_32 = 0;
    _rgb_a_shift_32 = 24;
    driver->w = width;
    driver->h = height;
    BITMAP *bitmap = new_bitmap(driver, MAX(width, virtual_width), MAX(height, virtual_height), depth, NULL);
    video.first = bitmap;
    video.first_is_lent = false;
    video.size = (fbk_point){ width, height };
    show(bitmap, (fbk_point){ 0 });
    return bitmap;
}

static BITMAP *open_window(int width, int height, int virtual_width, int virtual_height, int depth)
{
    return open_mode(&drivers[WINDOWED], width, height, virtual_width, virtual_height, depth);
}

static BITMAP *open_full_screen(int width, int height, int virtual_width, int virtual_height, int depth)
{
    return open_mode(&drivers[FULL_SCREEN], width, height, virtual_width, virtual_height, depth);
}

static void close_mode(BITMAP *bitmap)
{
    show(NULL, (fbk_point){ 0 });
    if (bitmap) free(bitmap->extra);
}

static int scroll_to(int x, int y)
{
    show(video.first,
         (fbk_point){ MID(0, x, video.first->w - video.size.x), MID(0, y, video.first->h - video.size.y) });
    bridge_end_frame(true);
    return 0;
}

static void set_colors(const RGB *colors, int first, int last, int wait)
{
    if (wait) bridge_wait_for_tick();
    bridge_lock();
    for (int i = first; i <= last; i++)
        bridge_set_color(i, (uint32_t)(_rgb_scale_6[colors[i].r & 63] << 16 | _rgb_scale_6[colors[i].g & 63] << 8 |
                                       _rgb_scale_6[colors[i].b & 63]));
    bridge_unlock();
}

/* Allegro promises that the first page of the screen's size is the screen itself. */
static BITMAP *create_page(int width, int height)
{
    const bool is_first = !video.first_is_lent && width == video.first->w && height == video.size.y;
    video.first_is_lent |= is_first;
    return new_bitmap(gfx_driver, width, height, bitmap_color_depth(video.first),
                      is_first ? video.first->line[0] : NULL);
}

static void destroy_page(BITMAP *bitmap)
{
    if (bitmap == video.shown) show(video.first, (fbk_point){ 0 });
    if (!bitmap->extra) video.first_is_lent = false;
    free(bitmap->extra);
    _al_free(bitmap);
}

static int show_page(BITMAP *bitmap)
{
    if (bitmap->w < video.size.x || bitmap->h < video.size.y) return -1;
    show(bitmap, (fbk_point){ 0 });
    bridge_end_frame(true);
    return 0;
}

/* Any size works. These are for programs that offer a list. */
static GFX_MODE_LIST *list_modes(void)
{
    static const fbk_point sizes[] = { { 320, 200 }, { 320, 240 },  { 640, 400 },  { 640, 480 },
                                       { 800, 600 }, { 1024, 768 }, { 1280, 720 }, { 1920, 1080 } };
    static const int depths[] = { 8, 15, 16, 24, 32 };
    enum { DEPTHS = sizeof depths / sizeof *depths, COUNT = DEPTHS * (sizeof sizes / sizeof *sizes) };
    GFX_MODE_LIST *list = _al_malloc(sizeof *list);
    GFX_MODE *modes = list ? _al_malloc((COUNT + 1) * sizeof *modes) : NULL;
    if (!modes) return _al_free(list), NULL;
    for (int i = 0; i < COUNT; i++)
        modes[i] = (GFX_MODE){ sizes[i / DEPTHS].x, sizes[i / DEPTHS].y, depths[i % DEPTHS] };
    modes[COUNT] = (GFX_MODE){ 0 };
    *list = (GFX_MODE_LIST){ COUNT, modes };
    return list;
}

_DRIVER_INFO *graphics_drivers(void)
{
    static _DRIVER_INFO list[] = {
        { DRIVER_ID, &drivers[FULL_SCREEN], TRUE },
        { GFX_XWINDOWS, &drivers[WINDOWED], TRUE },
        { GFX_XWINDOWS_FULLSCREEN, &drivers[FULL_SCREEN], FALSE },
        { GFX_XDGA2, &drivers[FULL_SCREEN], FALSE },
        { GFX_XDGA2_SOFT, &drivers[FULL_SCREEN], FALSE },
        { GFX_FBCON, &drivers[FULL_SCREEN], FALSE },
        { 0, NULL, 0 },
    };
    for (int kind = 0; kind < MODE_KINDS && !drivers[kind].init; kind++)
        drivers[kind] = (GFX_DRIVER){
            .id = kind == WINDOWED ? GFX_XWINDOWS : DRIVER_ID,
            DRIVER_NAMES,
            .init = kind == WINDOWED ? open_window : open_full_screen,
            .exit = close_mode,
            .scroll = scroll_to,
            .vsync = bridge_wait_for_tick,
            .set_palette = set_colors,
            .create_video_bitmap = create_page,
            .destroy_video_bitmap = destroy_page,
            .show_video_bitmap = show_page,
            .fetch_mode_list = list_modes,
            .linear = TRUE,
            .vid_mem = 64 << 20,
            .windowed = kind == WINDOWED,
        };
    return list;
}
