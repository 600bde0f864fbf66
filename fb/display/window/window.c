/* A desktop window as a screen. Its pages are in ordinary memory, and the module in sdl/ shows them. */
#include "core/clock.h"
#include "core/files/program.h"
#include "core/module.h"
#include "core/thread.h"
#include "core/watched.h"
#include "fb/display/screens/screen.h"
#include "fb/display/window/module.h"

#include <dlfcn.h>
#include <stdio.h>
#include <strings.h>

struct window_screen {
    struct fbk_screen screen;
    const struct fbk_window_module *module;
    struct fbk_window window;
    pthread_t thread;
    struct fbk_window_page page;
};

static void await_module(struct window_screen *it)
{
    while (sem_wait(&it->window.done) < 0) continue;
}

/* A window that poses as no particular screen takes the picture's size, which may have changed. */
static void measure(struct fbk_screen *screen)
{
    if (screen->scales_itself) screen->width = screen->height = 0;
}

static int resume(struct fbk_screen *screen, const struct fbk_screen_request *request)
{
    struct window_screen *it = (struct window_screen *)screen;
    const int result = fbk_screen_allocate_pages(screen, request->pages, screen->pages.format);
    screen->pages.area = request->area;
    it->page = (struct fbk_window_page){
        .width = screen->width,
        .height = screen->height,
        .pitch = screen->pages.pitch,
        .bits = fbk_pixel_bits(&screen->pages.format),
        .scale = screen->scales_itself ? request->scale : FBK_SCALE_WHOLE,
        .rotate = request->rotate,
    };
    if (result < 0) return result;
    /* The window opens now, so that a failure to open it is fbk_open's. */
    const uint32_t black[FBK_COLORS] = { 0 };
    const int64_t time = screen->ops->flip(screen, &(struct fbk_page_flip){ .rgb = black });
    return time < 0 ? (int)time : 0;
}

static int64_t flip(struct fbk_screen *screen, struct fbk_page_flip *request)
{
    struct window_screen *it = (struct window_screen *)screen;
    struct fbk_window_page page = it->page;
    page.pixels = screen->pages.pixels[request->page];
    page.rgb = request->rgb;
    if (!it->module->request(&page)) return FBK_FAIL(EIO, "the window takes no more frames");
    await_module(it);
    return *it->window.failure ? FBK_FAIL(EIO, "cannot show a window: %s", it->window.failure) : fbk_now();
}

static void free_screen(struct window_screen *it)
{
    sem_destroy(&it->window.done);
    free(it->screen.pages.pixels[0]);
    free(it);
}

/* Under `fbkit watch`, each run's window opens where the last one was. */
static void transfer_place(fbk_rect *place, bool save)
{
    char path[PATH_MAX];
    FILE *file = fbk_watch_path(FBK_WATCH_WINDOW, path) ? fopen(path, save ? "we" : "re") : NULL;
    if (!file) return;
    if (save)
        fwrite(place, sizeof *place, 1, file);
    else if (fread(place, sizeof *place, 1, file) != 1)
        *place = (fbk_rect){ 0 };
    fclose(file);
}

static void close_screen(struct fbk_screen *screen)
{
    struct window_screen *it = (struct window_screen *)screen;
    while (!it->module->request(NULL)) fbk_sleep_until(fbk_now() + FBK_MILLISECOND); /* its queue is full */
    pthread_join(it->thread, NULL);
    transfer_place(&it->window.place, true);
    free_screen(it);
}

static const struct fbk_screen_ops ops = { .measure = measure, .resume = resume, .flip = flip, .close = close_screen };

/* It stays loaded, since the libraries behind it leave handlers and thread-local data behind. */
static const struct fbk_window_module *load_module(void)
{
    char *path = fbk_module_path("window", "fbkit-window");
    if (!path) return NULL;
    void *library = dlopen(path, RTLD_NOW);
    const struct fbk_window_module *module = library ? dlsym(library, FBK_WINDOW_MODULE_NAME) : NULL;
    free(path);
    return module ? module : FBK_FAIL_NULL(ENOENT, "cannot load the window module: %s", dlerror());
}

static void *run_window(void *argument)
{
    struct window_screen *it = argument;
    it->module->run(&it->window);
    return NULL;
}

static int connect_to_desktop(struct window_screen *it)
{
    it->module = load_module();
    if (!it->module || fbk_thread_start(&it->thread, "fbkit-window", run_window, it) < 0) return fbk_failure();
    await_module(it);
    if (!*it->window.failure) return 0;
    pthread_join(it->thread, NULL);
    return FBK_FAIL(ENOENT, "cannot open a window: %s", it->window.failure);
}

struct fbk_screen *fbk_window_screen_open(const char *name)
{
    struct window_screen *it = fbk_alloc(1, sizeof *it);
    if (!it) return NULL;
    it->screen = (struct fbk_screen){ .ops = &ops, .kind = FBK_DISPLAY_WINDOW, .device = "window" };
    it->window = (struct fbk_window){ .title = fbk_program_name(),
                                      .full_screen = strcasecmp(name, "window:full") == 0,
                                      .send = fbk_window_send };
    transfer_place(&it->window.place, false);
    sem_init(&it->window.done, 0, 0);
    if (fbk_screen_read_size(&it->screen, "window", it->window.full_screen ? "window" : name) < 0 ||
        connect_to_desktop(it) < 0) {
        free_screen(it);
        return NULL;
    }
    it->screen.scales_itself = !it->screen.width;
    it->screen.refresh_hz = it->window.refresh_hz;
    snprintf(it->screen.driver, sizeof it->screen.driver, "%s", it->window.driver);
    return &it->screen;
}
