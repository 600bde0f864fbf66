/* /dev/fbN. Drivers accept much that they then ignore, so every setting is read back and every wait is timed. */
#include "fb/display/screens/fbdev.h"

#include "core/clock.h"
#include "core/console/console.h"
#include "core/error.h"
#include "core/files/file.h"
#include "core/settings.h"
#include "fb/display/screens/mapping.h"

#include <fbkit/surface.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/fb.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

_Static_assert(sizeof(struct fb_var_screeninfo) <= FBK_LOAN_BYTES, "the watcher restores it");

struct fbdev {
    struct fbk_screen screen;
    int fd;
    struct fb_fix_screeninfo fix;
    struct fb_var_screeninfo var;
    int64_t forced_depth;
    uint8_t *mapping;
    bool emulated, timed, pan_waits;
    int shown_page;
    bool has_palette;
    uint32_t rgb[FBK_COLORS]; /* what the hardware has */
};

bool fbk_fbdev_card(const char *path, char card[FBK_NAME_SIZE])
{
    struct stat node;
    char pattern[FBK_NAME_SIZE];
    glob_t found;
    if (stat(path, &node) < 0) return false;
    snprintf(pattern, sizeof pattern, "/sys/class/graphics/fb%u/device/drm/card*", minor(node.st_rdev));
    if (glob(pattern, 0, NULL, &found) != 0) return false;
    snprintf(card, FBK_NAME_SIZE, "/dev/dri%s", strrchr(found.gl_pathv[0], '/'));
    globfree(&found);
    return true;
}

int fbk_fbdev_console_rotation(void)
{
    char turns[8];
    if (!fbk_file_read_line("/sys/class/graphics/fbcon/rotate", turns, sizeof turns)) return 0;
    return (int)(strtol(turns, NULL, 10) & 3) * 90;
}

/* Setting a mode by force also makes the console load its colours and draw its text again. */
static int lend_mode(int fd, struct fb_var_screeninfo var)
{
    struct fbk_loan loan = { .give_back = FBIOPUT_VSCREENINFO, .has_argument = true };
    var.activate = FB_ACTIVATE_NOW | FB_ACTIVATE_FORCE;
    memcpy(loan.argument, &var, sizeof var);
    return fbk_console_lend(fd, &loan);
}

int fbk_fbdev_guard_text(const char *card)
{
    for (int number = 0; number < FB_MAX; number++) {
        char path[FBK_NAME_SIZE], its_card[FBK_NAME_SIZE];
        struct fb_var_screeninfo var;
        snprintf(path, sizeof path, "/dev/fb%d", number);
        const int fd =
            fbk_fbdev_card(path, its_card) && strcmp(card, its_card) == 0 ? open(path, O_RDWR | O_CLOEXEC) : -1;
        if (fd < 0) continue;
        if (ioctl(fd, FBIOGET_VSCREENINFO, &var) == 0 && lend_mode(fd, var) == 0) return fd;
        close(fd);
    }
    return -1;
}

static int read_mode(struct fbdev *fbdev)
{
    if (ioctl(fbdev->fd, FBIOGET_VSCREENINFO, &fbdev->var) < 0 ||
        ioctl(fbdev->fd, FBIOGET_FSCREENINFO, &fbdev->fix) < 0)
        return FBK_FAIL(errno, "cannot read the mode of %s: %s", fbdev->screen.device, strerror(errno));
    return 0;
}

static int read_format(const struct fbdev *fbdev, struct fbk_pixel_format *format)
{
    const struct fb_var_screeninfo *var = &fbdev->var;
    const uint32_t bits = fbdev->forced_depth ? (uint32_t)fbdev->forced_depth : var->bits_per_pixel;
    const struct fb_bitfield fields[] = { var->red, var->green, var->blue };
    const bool direct = fbdev->fix.visual == FB_VISUAL_TRUECOLOR || fbdev->fix.visual == FB_VISUAL_DIRECTCOLOR;
    bool usable = fbdev->fix.type == FB_TYPE_PACKED_PIXELS && bits >= 8 && bits <= 32;
    *format = (struct fbk_pixel_format){ .bytes = (int)(bits + 7) / 8, .indexed = !direct };
    for (int i = 0; direct && i < 3; i++) {
        usable &= fields[i].length >= 1 && fields[i].length <= 16 && fields[i].offset <= bits - fields[i].length;
        format->shift[i] = (int)fields[i].offset;
        format->depth[i] = (int)fields[i].length;
    }
    if (direct && var->transp.length && var->transp.length <= 8 && var->transp.offset + var->transp.length <= bits)
        format->opaque = ((1U << var->transp.length) - 1) << var->transp.offset;
    if (!usable || (!direct && (bits != 8 || fbdev->fix.visual != FB_VISUAL_PSEUDOCOLOR)))
        return FBK_FAIL(ENOTSUP, "%s has %u-bit pixels of a kind that fbkit cannot draw: try fbset -depth 16 or 32",
                        fbdev->screen.device, bits);
    return 0;
}

static int pan(struct fbdev *fbdev, int page)
{
    struct fb_var_screeninfo var = fbdev->var;
    var.yoffset = (uint32_t)page * var.yres;
    var.activate = FB_ACTIVATE_VBL;
    fbdev->shown_page = page;
    return ioctl(fbdev->fd, FBIOPAN_DISPLAY, &var);
}

static int await_vsync(struct fbdev *fbdev, int unused)
{
    (void)unused;
    return ioctl(fbdev->fd, FBIO_WAITFORVSYNC, &(uint32_t){ 0 });
}

/* Returns the rate at which a call returns, or 0 if no screen could have that rate. */
static double measure_rate(struct fbdev *fbdev, int (*call)(struct fbdev *, int))
{
    enum { CALLS = 4, FASTEST_HZ = 400, SLOWEST_HZ = 20 };
    if (call(fbdev, 1) < 0) return 0;
    const int64_t start = fbk_now();
    for (int64_t i = 0, before = start, now; i < CALLS; i++, before = now) {
        const bool failed = call(fbdev, (int)i % 2) < 0;
        now = fbk_now();
        if (failed || now - before < FBK_SECOND / FASTEST_HZ || now - before > FBK_SECOND / SLOWEST_HZ) return 0;
    }
    return (double)CALLS * FBK_SECOND / (double)(fbk_now() - start);
}

static void find_vblank(struct fbdev *fbdev)
{
    const struct fb_var_screeninfo *var = &fbdev->var;
    const double dots = (double)(var->left_margin + var->xres + var->right_margin + var->hsync_len) *
                        (var->upper_margin + var->yres + var->lower_margin + var->vsync_len);
    const double stated = var->pixclock ? 1e12 / var->pixclock / dots : 0;
    double measured = fbdev->screen.pages.count > 1 ? measure_rate(fbdev, pan) : 0;
    fbdev->pan_waits = measured > 0;
    if (!fbdev->pan_waits) measured = measure_rate(fbdev, await_vsync);
    fbdev->screen.vblank = measured > 0;
    const bool agree = stated > measured * 0.97 && stated < measured * 1.03;
    fbdev->screen.refresh_hz = agree || !fbdev->screen.vblank ? stated : measured;
    fbdev->timed = true;
}

/* DRM's emulation accepts pans that it does not show, so it gets one page, which must be the first. */
static int obtain_pages(struct fbdev *fbdev, int wanted)
{
    const struct fb_var_screeninfo before = fbdev->var;
    for (int count = fbdev->emulated ? 1 : wanted; count > 1; count--) {
        struct fb_var_screeninfo var = before;
        var.yres_virtual = FBK_MAX(var.yres_virtual, var.yres * (uint32_t)count);
        var.activate = FB_ACTIVATE_NOW;
        if (var.yres_virtual != fbdev->var.yres_virtual) ioctl(fbdev->fd, FBIOPUT_VSCREENINFO, &var);
        if (read_mode(fbdev) < 0) return fbk_failure();
        const uint64_t rows = (uint64_t)fbdev->var.yres * count;
        if (fbdev->fix.ypanstep && fbdev->var.yres % fbdev->fix.ypanstep == 0 && fbdev->var.yres_virtual >= rows &&
            rows * fbdev->fix.line_length <= fbdev->fix.smem_len && pan(fbdev, count - 1) == 0 && pan(fbdev, 0) == 0)
            return count;
    }
    if (fbdev->emulated && (before.xoffset || before.yoffset)) {
        fbdev->var.xoffset = 0;
        pan(fbdev, 0);
    }
    return read_mode(fbdev) < 0 ? fbk_failure() : 1;
}

static int map_pages(struct fbdev *fbdev, struct fbk_pages *pages)
{
    const struct fb_var_screeninfo *var = &fbdev->var;
    const uint64_t bytes = (uint64_t)pages->format.bytes;
    const uint64_t pitch = fbdev->fix.line_length ? fbdev->fix.line_length : var->xres_virtual * bytes;
    const uint64_t first = (pages->count > 1 ? 0 : var->yoffset * pitch) + var->xoffset * bytes;
    const uint64_t end = first + ((uint64_t)pages->count * var->yres - 1) * pitch + var->xres * bytes;
    if (pitch < var->xres * bytes || end > fbdev->fix.smem_len || (int)var->xres != fbdev->screen.width ||
        (int)var->yres != fbdev->screen.height)
        return FBK_FAIL(EINVAL, "the mode of %s does not fit its memory. If it misreports its depth, set FBKIT_DEPTH",
                        fbdev->screen.device);
    const size_t lead = fbdev->fix.smem_start % (size_t)sysconf(_SC_PAGESIZE);
    fbk_mapping_close(fbdev->mapping);
    fbdev->mapping = fbk_mapping_open(fbdev->fd, 0, lead + (size_t)end);
    if (!fbdev->mapping) return FBK_FAIL(errno, "cannot map %s: %s", fbdev->screen.device, strerror(errno));
    pages->pitch = (int)pitch;
    for (int page = 0; page < pages->count; page++)
        pages->pixels[page] = fbdev->mapping + lead + first + page * pitch * var->yres;
    return 0;
}

static int put_colors(const struct fbdev *fbdev, uint16_t levels[3][FBK_COLORS], int count)
{
    struct fb_cmap map = { .len = (uint32_t)count, .red = levels[0], .green = levels[1], .blue = levels[2] };
    return ioctl(fbdev->fd, FBIOPUTCMAP, &map);
}

/* Each channel of a direct-colour screen passes through a table, which the console fills with its own colours. */
static void put_ramps(const struct fbdev *fbdev, const struct fbk_pixel_format *format)
{
    uint16_t levels[3][FBK_COLORS];
    int count = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int full = (1 << FBK_MIN(format->depth[channel], 8)) - 1;
        for (int i = 0; i < FBK_COLORS; i++) levels[channel][i] = (uint16_t)(FBK_MIN(i, full) * 0xffff / full);
        count = FBK_MAX(count, full + 1);
    }
    put_colors(fbdev, levels, count);
}

static int resume(struct fbk_screen *screen, const struct fbk_screen_request *request)
{
    struct fbdev *fbdev = (struct fbdev *)screen;
    struct fbk_pages *pages = &screen->pages;
    ioctl(fbdev->fd, FBIOBLANK, FB_BLANK_UNBLANK);
    const int count = read_mode(fbdev) < 0 ? fbk_failure() : obtain_pages(fbdev, request->pages);
    *pages =
        (struct fbk_pages){ .count = count, .width = screen->width, .height = screen->height, .area = request->area };
    if (count < 0 || read_format(fbdev, &pages->format) < 0 || map_pages(fbdev, pages) < 0) return fbk_failure();
    if (fbdev->fix.visual == FB_VISUAL_DIRECTCOLOR) put_ramps(fbdev, &pages->format);
    if (!fbdev->timed) find_vblank(fbdev);
    if (count > 1) pan(fbdev, 0);
    fbdev->has_palette = false;
    *screen->note = 0;
    if (count == 1)
        fbk_add_note(screen->note, "%s has one page, so motion may tear.%s", screen->device,
                     fbdev->emulated ? " Its card, in /dev/dri, can flip pages." : "");
    return 0;
}

static int64_t find_blank(struct fbk_screen *screen)
{
    struct fbdev *fbdev = (struct fbdev *)screen;
    return (fbdev->pan_waits ? pan(fbdev, fbdev->shown_page) : await_vsync(fbdev, 0)) < 0 ? 0 : fbk_now();
}

static int put_palette(struct fbdev *fbdev, const uint32_t *rgb)
{
    if (fbdev->has_palette && memcmp(fbdev->rgb, rgb, sizeof fbdev->rgb) == 0) return 0;
    uint16_t levels[3][FBK_COLORS];
    for (int channel = 0; channel < 3; channel++)
        for (int i = 0; i < FBK_COLORS; i++) levels[channel][i] = (uint16_t)(fbk_channel(rgb[i], channel) * 0x101);
    memcpy(fbdev->rgb, rgb, sizeof fbdev->rgb);
    fbdev->has_palette = true;
    return put_colors(fbdev, levels, FBK_COLORS);
}

static int64_t flip(struct fbk_screen *screen, struct fbk_page_flip *request)
{
    struct fbdev *fbdev = (struct fbdev *)screen;
    bool failed = screen->pages.count > 1 && pan(fbdev, request->page) < 0;
    if (screen->pages.count > 1 && screen->vblank && !fbdev->pan_waits) await_vsync(fbdev, 0);
    const int64_t time = fbk_now();
    failed = failed || (screen->pages.format.indexed && put_palette(fbdev, request->rgb) < 0);
    if (failed) return FBK_FAIL(errno, "cannot show a frame on %s: %s", screen->device, strerror(errno));
    fsync(fbdev->fd); /* starts a deferred transfer at once, on drivers that have one */
    return screen->vblank ? time : fbk_now();
}

static bool stale(struct fbk_screen *screen)
{
    const struct fbdev *fbdev = (struct fbdev *)screen;
    struct fb_var_screeninfo var;
    /* With no rights to the VT, the console goes on scrolling, and may move the one page. */
    return fbk_mapping_vanished(fbdev->mapping) || ioctl(fbdev->fd, FBIOGET_VSCREENINFO, &var) < 0 ||
           var.xres != fbdev->var.xres || var.yres != fbdev->var.yres ||
           var.bits_per_pixel != fbdev->var.bits_per_pixel ||
           (screen->pages.count == 1 && var.yoffset != fbdev->var.yoffset);
}

static void power_off(struct fbk_screen *screen)
{
    ioctl(((struct fbdev *)screen)->fd, FBIOBLANK, FB_BLANK_POWERDOWN);
}

static void close_screen(struct fbk_screen *screen)
{
    struct fbdev *fbdev = (struct fbdev *)screen;
    fbk_mapping_close(fbdev->mapping);
    if (fbdev->fd >= 0) {
        fbk_console_forget(fbdev->fd);
        close(fbdev->fd);
    }
    free(fbdev);
}

static const struct fbk_screen_ops ops = {
    .resume = resume,
    .find_blank = find_blank,
    .flip = flip,
    .stale = stale,
    .power_off = power_off,
    .close = close_screen,
};

static int probe(struct fbdev *fbdev, const char *path)
{
    struct fbk_screen *screen = &fbdev->screen;
    char card[FBK_NAME_SIZE];
    snprintf(screen->device, sizeof screen->device, "%s", path);
    fbdev->fd = open(path, O_RDWR | O_CLOEXEC);
    if (fbdev->fd < 0) return fbk_fail_device(errno, path, "video");
    if (fbk_setting_number("FBKIT_DEPTH", 8, 32, &fbdev->forced_depth) < 0 || read_mode(fbdev) < 0 ||
        read_format(fbdev, &screen->pages.format) < 0)
        return fbk_failure();
    if (!fbdev->var.xres || !fbdev->var.yres || fbdev->var.xres > FBK_MAX_SIZE || fbdev->var.yres > FBK_MAX_SIZE)
        return FBK_FAIL(ENXIO, "%s has no usable mode", path);

    snprintf(screen->driver, sizeof screen->driver, "%.16s", fbdev->fix.id);
    fbdev->emulated = strstr(screen->driver, "drmfb") || fbk_fbdev_card(path, card);
    if (fbdev->emulated && await_vsync(fbdev, 0) < 0 && errno == EBUSY)
        return FBK_FAIL(EBUSY, "a desktop or another game owns the screen of %s", path);
    screen->width = (int)fbdev->var.xres;
    screen->height = (int)fbdev->var.yres;
    screen->pixel_aspect = fbk_usual_pixel_aspect(screen->width, screen->height);
    if (strcmp(path, FBK_CONSOLE_FRAMEBUFFER) == 0) screen->rotate_hint = fbk_fbdev_console_rotation();
    return lend_mode(fbdev->fd, fbdev->var);
}

struct fbk_screen *fbk_fbdev_open(const char *path)
{
    struct fbdev *fbdev = fbk_alloc(1, sizeof *fbdev);
    if (!fbdev) return NULL;
    fbdev->screen = (struct fbk_screen){ .ops = &ops, .kind = FBK_DISPLAY_FBDEV };
    if (probe(fbdev, path) == 0) return &fbdev->screen;
    close_screen(&fbdev->screen);
    return NULL;
}
