/* The memory display: it has pages like a real screen's, but shows them nowhere. */
#include "core/error.h"
#include "fb/display/screens/screen.h"

#include <fbkit/clock.h>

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

struct fbk_screen *fbk_memory_screen_open(const char *name)
{
    struct fbk_screen *screen = fbk_alloc(1, sizeof *screen);
    if (!screen) return NULL;
    *screen = (struct fbk_screen){ .ops = &ops, .kind = FBK_DISPLAY_MEMORY, .device = "memory", .driver = "memory" };
    if (fbk_screen_read_size(screen, "memory", name) == 0) return screen;
    free(screen);
    return NULL;
}
