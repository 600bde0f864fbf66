/* The fbdev and KMS screens, on the devices of fake_devices.h. */
#include "fb/display/display.h"
#include "tests/support/check.h"
#include "tests/unit/display/fake_devices.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum { WIDTH = 24, HEIGHT = 16, COLOR = 0x80c0f8 };

struct fake_devices fake;
static fbk_surface *picture;
static fbk_palette *palette;

/* These stand in for the C library's ioctl under both its names, for the clock, and for the watcher. */
int fake_ioctl(int fd, unsigned long request, void *argument) __asm__("ioctl");
int fake_ioctl_time64(int fd, unsigned long request, void *argument) __asm__("__ioctl_time64");
int64_t fake_now(void) __asm__("__wrap_fbk_now");
int open_without_watcher(const char *path) __asm__("__wrap_fbk_console_open_device");

__attribute__((visibility("default"))) int fake_ioctl(int fd, unsigned long request, void *argument)
{
    fake.fd = fd;
    const bool is_card = (request >> 8 & 255) == 'd';
    errno = ++fake.calls == fake.failing_call
                ? EIO
                : (is_card ? fake_card_ioctl : fake_framebuffer_ioctl)((unsigned)request, argument);
    return errno ? -1 : 0;
}

__attribute__((visibility("default"))) int fake_ioctl_time64(int fd, unsigned long request, void *argument)
{
    return fake_ioctl(fd, request, argument);
}

int64_t fake_now(void)
{
    return fake.now += 1000;
}

int open_without_watcher(const char *path)
{
    return open(path, O_RDWR);
}

static void reset_devices(struct fake_card card)
{
    static uint8_t *memory;
    if (!memory) {
        const int fd = open(scratch_path("device"), O_RDWR | O_CREAT, 0600);
        require(ftruncate(fd, FAKE_MEMORY) == 0);
        memory = mmap(NULL, FAKE_MEMORY, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
        close(fd);
        picture = fbk_surface_new(WIDTH, HEIGHT);
        palette = fbk_palette_new();
        require(memory != MAP_FAILED && picture && palette);
    }
    fake = (struct fake_devices){ .memory = memset(memory, 0x55, FAKE_MEMORY), .card = card };
    fake.framebuffer = (struct fake_framebuffer){
        .fix = { .smem_len = 3 * 300 * FAKE_HEIGHT, .visual = FB_VISUAL_TRUECOLOR, .ypanstep = 1, .line_length = 300 },
        .var = { .xres = FAKE_WIDTH,
                 .yres = FAKE_HEIGHT,
                 .xres_virtual = 75,
                 .yres_virtual = FAKE_HEIGHT,
                 .bits_per_pixel = 32,
                 .red = { 16, 8, 0 },
                 .green = { 8, 8, 0 },
                 .blue = { 0, 8, 0 } },
    };
    fake_card_reset();
    fbk_palette_set(palette, 20, COLOR);
}

/* With no flip thread, so that each frame is on the screen when its present returns. */
static fbk_display *display_on(struct fbk_screen *screen)
{
    if (!screen) return NULL;
    fbk_display *display = fbk_display_prepare_on(&(fbk_display_options){ .width = WIDTH, .height = HEIGHT }, screen);
    if (display) fbk_display_set_shown(display, true);
    return display;
}

static fbk_display *open_framebuffer(void)
{
    return display_on(fbk_fbdev_open(scratch_path("device")));
}

static fbk_display *open_card(void)
{
    return display_on(fbk_kms_open(scratch_path("device"), fake.card.is_spi ? "spi-1" : "dsi-1"));
}

static void present_dot(fbk_display *display, int x)
{
    fbk_clear(picture, 0);
    fbk_fill_rect(picture, x, 3, 1, 1, 20);
    require(fbk_display_present(display, picture, palette, NULL) == 0);
}

static uint32_t framebuffer_pixel(int x, int y)
{
    const struct fake_framebuffer *device = &fake.framebuffer;
    uint32_t pixel;
    memcpy(&pixel,
           fake.memory + device->fix.smem_start % 4096 + (device->var.yoffset + y) * 300 +
               (device->var.xoffset + x) * 4,
           4);
    return pixel;
}

/* At twice the size, the picture starts at (8, 4). */
static void assert_dots_show(fbk_display *display, uint32_t (*pixel_at)(int, int))
{
    for (int dot = 0; dot < 5; dot++) {
        present_dot(display, dot);
        for (int y = 0; y < FAKE_HEIGHT; y++)
            for (int x = 0; x < FAKE_WIDTH; x++)
                assert_int_equal(pixel_at(x, y), x / 2 == 4 + dot && y / 2 == 2 + 3 ? COLOR : 0);
    }
}

static void a_frame_waits_for_one_blank_however_the_driver_pans(void **state)
{
    (void)state;
    for (int way = 0; way < 4; way++) {
        reset_devices((struct fake_card){ 0 });
        fake.framebuffer.pan_waits = way & 1;
        fake.framebuffer.has_vsync = way & 2;
        fbk_display *display = open_framebuffer();
        const int64_t start = fake.now;
        assert_dots_show(display, framebuffer_pixel);
        const fbk_display_info info = fbk_display_query(display);
        assert_int_equal(info.pages, 3);
        assert_int_equal(info.vblank, way != 0);
        assert_int_equal((int)(info.refresh_hz + 0.5), way ? 50 : 0);
        assert_int_equal((fake.now - start + FAKE_REFRESH / 2) / FAKE_REFRESH, way ? 5 : 0);
        fbk_display_close(display);
    }
}

static void offsets_are_honoured_with_as_many_pages_as_fit(void **state)
{
    (void)state;
    for (int pages = 1; pages <= 2; pages++) {
        reset_devices((struct fake_card){ 0 });
        fake.framebuffer.fix.smem_start = 0x10000 + 200;
        fake.framebuffer.fix.smem_len = 300 * (pages * FAKE_HEIGHT + 7);
        fake.framebuffer.var.xoffset = 5;
        fake.framebuffer.var.yoffset = 7;
        fbk_display *display = open_framebuffer();
        assert_int_equal(fbk_display_query(display).pages, pages);
        assert_dots_show(display, framebuffer_pixel);
        fbk_display_close(display);
    }
}

static void odd_framebuffers_are_mended_or_refused(void **state)
{
    (void)state;
    reset_devices((struct fake_card){ 0 });
    fake.framebuffer.fix.visual = FB_VISUAL_DIRECTCOLOR;
    fake.framebuffer.var.bits_per_pixel = 24;
    setenv("FBKIT_DEPTH", "32", 1);
    fbk_display *display = open_framebuffer();
    unsetenv("FBKIT_DEPTH");
    assert_dots_show(display, framebuffer_pixel);
    assert_int_equal(fake.framebuffer.red[0x80], 0x8080);
    fbk_display_close(display);

    fake.framebuffer.fix.smem_len = 1000;
    display = open_framebuffer();
    assert_non_null(strstr(fbk_display_query(display).note, "does not fit its memory"));
    fbk_display_close(display);

    fake.framebuffer.var.bits_per_pixel = 1;
    assert_null(open_framebuffer());
    assert_error_mentions("fbset");
}

static void a_framebuffer_that_vanishes_does_not_crash_the_game(void **state)
{
    (void)state;
    reset_devices((struct fake_card){ 0 });
    fbk_display *display = open_framebuffer();
    assert_false(display->screen->ops->stale(display->screen));
    require(truncate(scratch_path("device"), 0) == 0);
    present_dot(display, 1);
    require(truncate(scratch_path("device"), FAKE_MEMORY) == 0);
    assert_true(display->screen->ops->stale(display->screen));
    fbk_display_close(display);
}

static void the_plane_does_what_it_can_and_the_picture_is_the_same(void **state)
{
    (void)state;
    static const struct {
        struct fake_card card;
        int page_width, bits;
    } cards[] = {
        { { .atomic = false }, FAKE_WIDTH, 32 },
        { { .atomic = true }, FAKE_WIDTH, 32 },
        { { .atomic = true, .only_565 = true }, FAKE_WIDTH, 16 },
        { { .atomic = true, .has_nearest = true }, WIDTH, 32 },
        { { .atomic = true, .has_nearest = true, .refuses_scaling = true }, FAKE_WIDTH, 32 },
        { { .atomic = true, .has_indices = true }, 2 * WIDTH, 8 },
    };
    for (int i = 0; i < FBK_COUNT(cards); i++) {
        reset_devices(cards[i].card);
        fbk_display *display = open_card();
        assert_dots_show(display, fake_card_pixel);
        const fbk_display_info info = fbk_display_query(display);
        assert_int_equal(display->pages.width, cards[i].page_width);
        assert_int_equal(info.bits_per_pixel, cards[i].bits);
        assert_true(info.vblank && info.refresh_hz == 50 && info.flip_time == 5 * FAKE_REFRESH);
        if (cards[i].card.atomic) assert_in_range(fake.card.damaged_pixels, 1, 16 * 2);
        fbk_palette_set(palette, 20, 0x4080c0);
        present_dot(display, 4);
        assert_int_equal(fake_card_pixel(16, 10), 0x4080c0);
        fbk_display_close(display);
        assert_int_equal(fake.card.live_objects, 0);
    }
}

static void a_panel_on_its_side_turns_the_picture(void **state)
{
    (void)state;
    reset_devices((struct fake_card){ .atomic = true, .orientation = 3 }); /* its right side is up */
    fbk_display *display = open_card();
    present_dot(display, 0);
    assert_int_equal(fake_card_pixel(24 + HEIGHT - 1 - 3, 8), COLOR);
    fbk_display_close(display);
}

static void the_planes_own_rotation_is_followed(void **state)
{
    (void)state;
    enum { NONE = 1, QUARTER = 2, HALF = 4, MIRROR_X = 16, MIRROR_Y = 32 };
    static const int cases[][3] = { { NONE, 0, NONE },
                                    { HALF, 180, NONE },
                                    { QUARTER, 270, NONE },
                                    { NONE | MIRROR_X | MIRROR_Y, 180, NONE },
                                    { HALF | MIRROR_X, 180, NONE | MIRROR_X } };
    for (int i = 0; i < FBK_COUNT(cases); i++) {
        /* An upside-down panel that the plane has already put right is not turned twice. */
        reset_devices((struct fake_card){ .atomic = true, .rotation = cases[i][0], .orientation = i == 1 });
        fbk_display *display = open_card();
        assert_int_equal(fbk_display_query(display).rotate, cases[i][1]);
        assert_int_equal(fake.card.rotation, cases[i][2]);
        fbk_display_close(display);
    }
}

static void a_desktops_colour_correction_is_removed(void **state)
{
    (void)state;
    for (int atomic = 0; atomic < 2; atomic++) {
        reset_devices((struct fake_card){ .atomic = atomic, .tinted = true });
        fbk_display *display = open_card();
        assert_false(fake.card.tinted);
        fbk_display_close(display);
    }
}

static void an_spi_panel_gets_16_bits_and_one_frames_damage(void **state)
{
    (void)state;
    reset_devices((struct fake_card){ .atomic = true, .is_spi = true });
    fbk_display *display = open_card();
    assert_dots_show(display, fake_card_pixel);
    const fbk_display_info info = fbk_display_query(display);
    assert_true(info.bits_per_pixel == 16 && info.refresh_hz == 0 && !info.vblank && !*info.note);
    for (int y = 0; y < HEIGHT; y += 5) {
        fbk_fill_rect(picture, 9, y, 1, 1, 20);
        require(fbk_display_present(display, picture, palette, NULL) == 0);
        assert_int_equal(fake.card.damaged_pixels, 2 * 8 * 2); /* one cell, at twice the size */
    }
    fbk_display_close(display);
}

static void vc4_shows_every_pixel_at_the_same_size(void **state)
{
    (void)state;
    static const struct {
        int width, height, margin, scale, page_width;
    } cases[] = { { 30, 20, 0, 2, 30 },        { 20, 12, 0, 3, FAKE_WIDTH }, { 16, 10, 0, 4, 16 },
                  { 12, 8, 0, 5, FAKE_WIDTH }, { 10, 6, 0, 6, 30 },          { 16, 10, 2, 3, FAKE_WIDTH - 8 } };
    for (int i = 0; i < FBK_COUNT(cases); i++) {
        const int width = cases[i].width, height = cases[i].height, scale = cases[i].scale;
        reset_devices(
            (struct fake_card){ .atomic = true, .has_nearest = true, .is_vc4 = true, .margin = cases[i].margin });
        fbk_display *display = fbk_display_prepare_on(&(fbk_display_options){ .width = width, .height = height },
                                                      fbk_kms_open(scratch_path("device"), NULL));
        fbk_surface *checks = fbk_surface_new(width, height);
        require(display && checks);
        for (int at = 0; at < width * height; at++)
            fbk_put_pixel(checks, at % width, at / width, (at % width + at / width) % 2 * 20);
        fbk_display_set_shown(display, true);
        require(fbk_display_present(display, checks, palette, NULL) == 0);
        assert_int_equal(display->pages.width, cases[i].page_width);
        const int left = (FAKE_WIDTH - width * scale) / 2, top = (FAKE_HEIGHT - height * scale) / 2;
        for (int y = 0; y < height * scale; y++)
            for (int x = 0; x < width * scale; x++)
                assert_int_equal(fake_card_pixel(left + x, top + y), (x / scale + y / scale) % 2 * COLOR);
        fbk_surface_free(checks);
        fbk_display_close(display);
    }
}

static void a_card_takes_a_picture_of_another_size(void **state)
{
    (void)state;
    reset_devices((struct fake_card){ .atomic = true });
    fbk_display *display = open_card();
    const fbk_pixels small = { (const uint32_t[]){ 0, COLOR }, 2, 1, .type = FBK_PIXELS_XRGB8888 };
    require(fbk_display_present_pixels(display, &small, NULL) == 0);
    assert_int_equal(fake_card_pixel(FAKE_WIDTH - 1, FAKE_HEIGHT / 2), COLOR);
    assert_int_equal(fbk_display_query(display).pages, 3);
    fbk_display_close(display);
    assert_int_equal(fake.card.live_objects, 0);
}

static void every_device_call_may_fail(void **state)
{
    (void)state;
    fbk_display *(*const openers[])(void) = { open_framebuffer, open_card };
    const int descriptors = count_descriptors();
    for (int device = 0; device < FBK_COUNT(openers); device++) {
        for (int failing = 1, calls = 1; failing <= calls; failing++) {
            reset_devices((struct fake_card){ .atomic = true, .has_indices = true });
            fake.failing_call = failing;
            fbk_display *display = openers[device]();
            for (int dot = 0; display && dot < 3; dot++) present_dot(display, dot);
            require(display || *fbk_error());
            fbk_display_close(display);
            calls = FBK_MAX(calls, fake.calls + !display);
            assert_in_range(fake.card.live_objects, 0, 1); /* the failing call may be the one that frees it */
            assert_int_equal(count_descriptors(), descriptors);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_waits_for_one_blank_however_the_driver_pans),
        cmocka_unit_test(offsets_are_honoured_with_as_many_pages_as_fit),
        cmocka_unit_test(odd_framebuffers_are_mended_or_refused),
        cmocka_unit_test(a_framebuffer_that_vanishes_does_not_crash_the_game),
        cmocka_unit_test(the_plane_does_what_it_can_and_the_picture_is_the_same),
        cmocka_unit_test(a_panel_on_its_side_turns_the_picture),
        cmocka_unit_test(the_planes_own_rotation_is_followed),
        cmocka_unit_test(a_desktops_colour_correction_is_removed),
        cmocka_unit_test(an_spi_panel_gets_16_bits_and_one_frames_damage),
        cmocka_unit_test(vc4_shows_every_pixel_at_the_same_size),
        cmocka_unit_test(a_card_takes_a_picture_of_another_size),
        cmocka_unit_test(every_device_call_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
