/* A DRM card, through dumb buffers. */
#include "core/clock.h"
#include "core/console/console.h"
#include "core/error.h"
#include "fb/display/kms/output.h"
#include "fb/display/screens/fbdev.h"
#include "fb/display/screens/mapping.h"

#include <drm_fourcc.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* The changes that the watcher undoes when the game loses the screen, in this order. Each needs its own descriptor. */
enum loan { PLANE_LOAN, PALETTE_LOAN, MASTER_LOAN, TEXT_LOAN, LOANS };

/* A way to fill the plane. */
struct arrangement {
    uint32_t format;
    int width, height; /* of each buffer */
    fbk_rect area;     /* the picture's place in the buffer */
    fbk_rect place;    /* the buffer's place on the screen */
};

struct kms {
    struct fbk_screen screen;
    struct fbk_kms_output output;
    bool is_vc4;        /* the Raspberry Pi's driver */
    bool copies_frames; /* the driver sends each frame to a panel that has its own memory */
    int loans[LOANS];
    bool is_second; /* another screen owns the card */
    int lease;      /* then this one's descriptor, from its first resume */
    struct arrangement arrangement;
    struct buffer {
        uint32_t handle, framebuffer;
    } buffers[FBK_MAX_PAGES];
    uint32_t rgb[FBK_COLORS]; /* the hardware's palette */
};

static void free_buffers(struct kms *kms)
{
    for (int page = 0; page < FBK_MAX_PAGES; page++) {
        const struct buffer buffer = kms->buffers[page];
        fbk_mapping_close(kms->screen.pages.pixels[page]);
        if (buffer.framebuffer) drmModeRmFB(kms->output.fd, buffer.framebuffer);
        if (buffer.handle)
            drmIoctl(kms->output.fd, DRM_IOCTL_MODE_DESTROY_DUMB, &(struct drm_mode_destroy_dumb){ buffer.handle });
        kms->buffers[page] = (struct buffer){ 0 };
    }
    kms->screen.pages = (struct fbk_pages){ 0 };
}

static bool add_buffer(struct kms *kms)
{
    struct fbk_pages *pages = &kms->screen.pages;
    struct buffer *buffer = &kms->buffers[pages->count];
    const int fd = kms->output.fd;
    struct drm_mode_create_dumb made = { .width = (uint32_t)pages->width,
                                         .height = (uint32_t)pages->height,
                                         .bpp = (uint32_t)pages->format.bytes * 8 };
    if (drmIoctl(fd, DRM_IOCTL_MODE_CREATE_DUMB, &made) < 0) return false;
    buffer->handle = made.handle;
    struct drm_mode_map_dumb map = { .handle = made.handle };
    if (drmModeAddFB2(fd, made.width, made.height, kms->arrangement.format, (uint32_t[4]){ made.handle },
                      (uint32_t[4]){ made.pitch }, (uint32_t[4]){ 0 }, &buffer->framebuffer, 0) < 0 ||
        drmIoctl(fd, DRM_IOCTL_MODE_MAP_DUMB, &map) < 0)
        return false;
    pages->pixels[pages->count] = fbk_mapping_open(fd, (off_t)map.offset, (size_t)made.size);
    if (!pages->pixels[pages->count]) return false;
    pages->pitch = (int)made.pitch;
    pages->count++;
    return true;
}

static struct fbk_kms_picture picture_of(const struct kms *kms, int page)
{
    return (struct fbk_kms_picture){ .framebuffer = kms->buffers[page].framebuffer,
                                     .width = kms->arrangement.width,
                                     .height = kms->arrangement.height,
                                     .place = kms->arrangement.place };
}

static int start(const struct kms *kms, bool test_only)
{
    struct fbk_kms_picture picture = picture_of(kms, 0);
    if (kms->screen.pages.format.indexed) picture.rgb = kms->rgb;
    return fbk_kms_output_start(&kms->output, &picture, test_only);
}

static int try_arrangement(struct kms *kms, struct arrangement way, int pages)
{
    free_buffers(kms);
    kms->arrangement = way;
    kms->screen.pages = (struct fbk_pages){
        .width = way.width,
        .height = way.height,
        .format = way.format == DRM_FORMAT_C8       ? FBK_INDEXED
                  : way.format == DRM_FORMAT_RGB565 ? FBK_RGB565
                                                    : FBK_XRGB8888,
        .area = way.area,
    };
    while (kms->screen.pages.count < pages && add_buffer(kms)) continue;
    if (kms->screen.pages.count < FBK_MIN(pages, 2)) return errno ? -errno : -ENOMEM;
    const int result = start(kms, true);
    return result < 0 ? result : start(kms, false);
}

/*
 * The size of buffer from which the plane can scale to `area` exactly. vc4 steps through the source by a fraction that
 * it rounds down to 16 bits, so at a scale of 3, 5 or 6 its first column comes out too wide and its last too narrow.
 * It is therefore left only the part of a whole scale that is a power of two.
 */
static fbk_rect scalable_part(const struct kms *kms, const struct fbk_screen_request *request)
{
    const fbk_rect area = request->area;
    if (!kms->is_vc4 || area.w % request->width || area.h % request->height)
        return (fbk_rect){ 0, 0, request->width, request->height };
    const int factors = area.w / request->width | area.h / request->height, power_of_two = factors & -factors;
    return (fbk_rect){ 0, 0, area.w / power_of_two, area.h / power_of_two };
}

/* Tries first the arrangements in which the CPU has least to write, until the driver accepts one. */
static int arrange(struct kms *kms, const struct fbk_screen_request *request)
{
    const struct fbk_kms_output *output = &kms->output;
    const int width = kms->screen.width, height = kms->screen.height;
    const fbk_rect area = request->area, whole = { 0, 0, output->mode.hdisplay, output->mode.vdisplay };
    const bool has_margins = width != whole.w || height != whole.h;
    const bool may_place = area.w >= request->width && area.h >= request->height && !has_margins;
    const fbk_rect small = may_place ? scalable_part(kms, request) : area, unscaled = { 0, 0, area.w, area.h };
    const bool prefers_565 = kms->copies_frames && output->lists_565_first;
    struct arrangement ways[5];
    int count = 0, result = -EINVAL;
    if (output->scales_sharply && (small.w < area.w || small.h < area.h))
        ways[count++] = (struct arrangement){ DRM_FORMAT_XRGB8888, small.w, small.h, small, area };
    if (output->shows_indices && may_place && !request->line_colors)
        ways[count++] = (struct arrangement){ DRM_FORMAT_C8, area.w, area.h, unscaled, area };
    if (prefers_565) ways[count++] = (struct arrangement){ DRM_FORMAT_RGB565, width, height, area, whole };
    ways[count++] = (struct arrangement){ DRM_FORMAT_XRGB8888, width, height, area, whole };
    if (!prefers_565) ways[count++] = (struct arrangement){ DRM_FORMAT_RGB565, width, height, area, whole };

    /* A copied page is never painted while it is being sent, so one cannot tear. Its damage is then just one frame's.
     */
    const int pages = kms->copies_frames && output->properties[FBK_KMS_DAMAGE] ? 1 : request->pages;
    for (int i = 0; i < count && result < 0; i++) result = try_arrangement(kms, ways[i], pages);
    if (result < 0) free_buffers(kms);
    return result;
}

/* Freeing the buffer that is shown would turn the screen off, so the old ones stay until the new are up. */
static int rearrange(struct kms *kms, const struct fbk_screen_request *request)
{
    struct kms old = *kms;
    memset(kms->buffers, 0, sizeof kms->buffers);
    kms->screen.pages = (struct fbk_pages){ 0 };
    const int result = arrange(kms, request);
    free_buffers(&old);
    return result;
}

static int64_t find_blank(struct fbk_screen *screen)
{
    const struct fbk_kms_output *output = &((struct kms *)screen)->output;
    uint64_t sequence, time = 0;
    drmCrtcGetSequence(output->fd, output->crtc, &sequence, &time);
    return (int64_t)time;
}

static int resume(struct fbk_screen *screen, const struct fbk_screen_request *request)
{
    struct kms *kms = (struct kms *)screen;
    if (kms->is_second && kms->lease < 0 && (kms->lease = fbk_kms_output_lease(&kms->output)) < 0)
        return FBK_FAIL(-kms->lease, "cannot lease %s of %s: %s", kms->output.name, screen->device,
                        strerror(-kms->lease));
    const int result = screen->pages.count && !request->reshaped ? start(kms, false) : rearrange(kms, request);
    if (result < 0)
        return FBK_FAIL(-result, "cannot show %d×%d on %s of %s: %s", screen->width, screen->height, kms->output.name,
                        screen->device, strerror(-result));
    uint64_t sequence, time;
    screen->vblank = drmCrtcGetSequence(kms->output.fd, kms->output.crtc, &sequence, &time) == 0;
    screen->offers_true_color = screen->pages.format.indexed;
    return 0;
}

static int64_t flip(struct fbk_screen *screen, struct fbk_page_flip *request)
{
    struct kms *kms = (struct kms *)screen;
    struct fbk_kms_picture picture = picture_of(kms, request->page);
    picture.damage = &request->damage;
    if (screen->pages.format.indexed && memcmp(kms->rgb, request->rgb, sizeof kms->rgb) != 0)
        picture.rgb = memcpy(kms->rgb, request->rgb, sizeof kms->rgb);
    const int result = fbk_kms_output_flip(&kms->output, &picture);
    request->committed_at = fbk_now();
    const int64_t time = result < 0 ? result : fbk_kms_output_await_flip(&kms->output);
    return time < 0 ? FBK_FAIL((int)-time, "cannot show a frame on %s: %s", screen->device, strerror((int)-time))
                    : time;
}

static bool stale(struct fbk_screen *screen)
{
    for (int page = 0; page < screen->pages.count; page++)
        if (fbk_mapping_vanished(screen->pages.pixels[page])) return true;
    return !fbk_kms_output_is_connected(&((struct kms *)screen)->output);
}

static void power_off(struct fbk_screen *screen)
{
    fbk_kms_output_stop(&((struct kms *)screen)->output);
}

static void close_screen(struct fbk_screen *screen)
{
    struct kms *kms = (struct kms *)screen;
    for (int i = 0; i < LOANS; i++)
        if (kms->loans[i] >= 0) fbk_console_forget(kms->loans[i]);
    free_buffers(kms);
    for (int i = 0; i < LOANS; i++)
        if (kms->loans[i] >= 0) close(kms->loans[i]);
    if (kms->lease >= 0) close(kms->lease);
    free(kms);
}

/*
 * vc4 shrinks every plane to fit inside the overscan margins. A buffer of just that size, placed over the whole screen,
 * is therefore shown pixel for pixel.
 */
static void describe_mode(struct kms *kms)
{
    struct fbk_screen *screen = &kms->screen;
    const struct fbk_kms_output *output = &kms->output;
    const fbk_point margins = kms->is_vc4 && output->plane ? output->margins : (fbk_point){ 0 };
    screen->width = FBK_MAX(output->mode.hdisplay - margins.x, 1);
    screen->height = FBK_MAX(output->mode.vdisplay - margins.y, 1);
    screen->refresh_hz = fbk_kms_mode_refresh(&output->mode);
    screen->pixel_aspect = fbk_kms_mode_pixel_aspect(&output->mode);
}

static int choose_mode(struct fbk_screen *screen, const struct fbk_mode_request *request)
{
    struct kms *kms = (struct kms *)screen;
    const int result = fbk_kms_output_choose_mode(&kms->output, request);
    describe_mode(kms);
    return result;
}

static const struct fbk_screen_ops ops = {
    .choose_mode = choose_mode,
    .resume = resume,
    .find_blank = find_blank,
    .flip = flip,
    .stale = stale,
    .power_off = power_off,
    .close = close_screen,
};

static int lend_undoing(struct kms *kms, enum loan which, uint32_t request, const void *argument, size_t size)
{
    struct fbk_loan loan = { .give_back = request, .has_argument = true };
    memcpy(loan.argument, argument, size);
    kms->loans[which] = fcntl(kms->output.fd, F_DUPFD_CLOEXEC, 0);
    return fbk_console_lend(kms->loans[which], &loan);
}

/* The palette is the CRTC's gamma table, which the console does not reset. The plane must be turned off first. */
static bool lend_palette(struct kms *kms)
{
    const struct fbk_kms_output *output = &kms->output;
    const struct drm_mode_set_plane no_picture = { .plane_id = output->plane };
    const struct drm_mode_obj_set_property no_table = { .prop_id = output->properties[FBK_KMS_GAMMA],
                                                        .obj_id = output->crtc,
                                                        .obj_type = DRM_MODE_OBJECT_CRTC };
    return lend_undoing(kms, PLANE_LOAN, DRM_IOCTL_MODE_SETPLANE, &no_picture, sizeof no_picture) == 0 &&
           lend_undoing(kms, PALETTE_LOAN, DRM_IOCTL_MODE_OBJ_SETPROPERTY, &no_table, sizeof no_table) == 0;
}

/* The kernel rotates the console with the plane if it can, and otherwise by drawing its text rotated. */
static int console_rotation(const struct kms *kms)
{
    char card[FBK_NAME_SIZE];
    const bool has_console = fbk_fbdev_card(FBK_CONSOLE_FRAMEBUFFER, card) && strcmp(card, kms->screen.device) == 0;
    const int degrees = kms->output.plane_rotation + (has_console ? fbk_fbdev_console_rotation() : 0);
    return degrees ? degrees % 360 : kms->output.panel_rotation;
}

static void describe(struct kms *kms)
{
    struct fbk_screen *screen = &kms->screen;
    const struct fbk_kms_output *output = &kms->output;
    drmVersion *version = drmGetVersion(output->fd);
    const char *driver = version && version->name ? version->name : "drm";
    snprintf(screen->driver, sizeof screen->driver, "%.24s %.24s", driver, output->name);
    kms->is_vc4 = strcmp(driver, "vc4") == 0;
    drmFreeVersion(version);
    memcpy(screen->connector, output->name, sizeof screen->connector);
    uint64_t sequence, time;
    const bool lacks_vblank = drmCrtcGetSequence(output->fd, output->crtc, &sequence, &time) < 0 && errno == EOPNOTSUPP;
    kms->copies_frames = lacks_vblank && (output->is_serial || output->lists_565_first);
    screen->rotate_hint = console_rotation(kms);
    describe_mode(kms);
}

static int probe(struct kms *kms, const char *path, const char *connector, const struct fbk_kms_output *taken)
{
    const int plain = fbk_screen_plane_setting();
    if (plain < 0) return plain;
    snprintf(kms->screen.device, sizeof kms->screen.device, "%s", path);
    const int fd = taken ? taken->fd : (kms->loans[MASTER_LOAN] = fbk_console_open_device(path));
    if (fd < 0) return fbk_fail_device(-fd, path, "video");
    if (fbk_kms_output_find(&kms->output, fd, path, connector, taken) < 0) return fbk_failure();
    if (!taken && !drmIsMaster(fd)) return FBK_FAIL(EBUSY, "a desktop or another game owns the screen of %s", path);
    describe(kms);
    kms->output.scales_sharply &= !plain;
    /* The first screen's loans give the whole card back. A second's palette would come after them, too late. */
    kms->output.shows_indices = kms->output.shows_indices && !plain && !taken && lend_palette(kms);
    if (taken) return 0;
    if (fbk_console_lend(fd, &(struct fbk_loan){ .take = DRM_IOCTL_SET_MASTER, .give_back = DRM_IOCTL_DROP_MASTER }) <
        0)
        return fbk_failure();
    kms->loans[TEXT_LOAN] = fbk_fbdev_guard_text(path);
    return 0;
}

static struct fbk_screen *open_screen(const char *path, const char *connector, const struct fbk_kms_output *taken)
{
    struct kms *kms = fbk_alloc(1, sizeof *kms);
    if (!kms) return NULL;
    *kms = (struct kms){ .screen = { .ops = &ops, .kind = FBK_DISPLAY_KMS, .timestamps_blanks = true },
                         .loans = { -1, -1, -1, -1 },
                         .is_second = taken,
                         .lease = -1 };
    if (probe(kms, path, connector, taken) == 0) return &kms->screen;
    close_screen(&kms->screen);
    return NULL;
}

struct fbk_screen *fbk_kms_open(const char *path, const char *connector)
{
    return open_screen(path, connector, NULL);
}

struct fbk_screen *fbk_kms_open_beside(const struct fbk_screen *first, const char *connector)
{
    return open_screen(first->device, connector, &((const struct kms *)first)->output);
}
