/* The memory display: it has pages like a real screen's, but shows them nowhere. */
#include "core/error.h"
#include "fb/display/screens/screen.h"

#include <ctype.h>
#include <fbkit/clock.h>
#include <fbkit/surface.h>

static int resume(struct fbk_screen *screen, const struct fbk_screen_request *request)
{
    const int result = fbk_screen_allocate_pages(screen, request->pages, screen->pages.format);
    screen->pages.area = request->area;
    return result;
}

static int64_t flip(struct fbk_screen *screen, struct fbk_page_flip *request)
{
    (void)screen;
    (void)request;
    return fbk_now();
}

static void close_screen(struct fbk_screen *screen)
{
    free(screen->pages.pixels[0]);
    free(screen);
}

static const struct fbk_screen_ops ops = { .resume = resume, .flip = flip, .close = close_screen };

/* Reads the separator and a size. 0 if they are not there. */
static int read_size(const char **text, char separator)
{
    if (tolower((unsigned char)**text) != separator || !isdigit((unsigned char)(*text)[1])) return 0;
    char *end;
    const long size = strtol(*text + 1, &end, 10);
    if (size < 1 || size > FBK_MAX_SIZE) return 0;
    *text = end;
    return (int)size;
}

struct fbk_screen *fbk_memory_screen_open(const char *name)
{
    const char *rest = name + strlen("memory");
    const int width = read_size(&rest, ':'), height = width ? read_size(&rest, 'x') : 0;
    const int depth = height ? read_size(&rest, 'x') : 0;
    struct fbk_pixel_format format = { 0 };
    switch (depth) {
    case 8: format = FBK_INDEXED; break;
    case 15: format = FBK_XRGB1555; break;
    case 16: format = FBK_RGB565; break;
    case 24: format = FBK_RGB888; break;
    case 0:
    case 32: format = FBK_XRGB8888; break;
    default: break;
    }
    if (*rest || (width && !height) || !format.bytes)
        return FBK_FAIL_NULL(EINVAL,
                             "there is no display '%s': use memory, memory:WxH or memory:WxHxBPP, with sides up to %d "
                             "and 8, 15, 16, 24 or 32 bits",
                             name, FBK_MAX_SIZE);
    struct fbk_screen *screen = fbk_alloc(1, sizeof *screen);
    if (!screen) return NULL;
    *screen = (struct fbk_screen){ .ops = &ops,
                                   .kind = FBK_DISPLAY_MEMORY,
                                   .device = "memory",
                                   .driver = "memory",
                                   .width = width,
                                   .height = height,
                                   .pages.format = format };
    return screen;
}
