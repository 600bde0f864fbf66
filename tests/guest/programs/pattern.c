/*
 * Shows the picture that pattern.py describes, and prints what the display reports. Each SIGUSR1 moves it on a step.
 * Usage: pattern [PAGES [FPS]]
 * While the file /run/failing-commits holds something, each atomic commit fails and takes one byte from it.
 */
#include <drm.h>
#include <errno.h>
#include <fbkit.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static volatile sig_atomic_t step;

int flaky_ioctl(int fd, unsigned long request, void *argument) __asm__("ioctl");

__attribute__((visibility("default"))) int flaky_ioctl(int fd, unsigned long request, void *argument)
{
    struct stat file;
    if ((unsigned)request != DRM_IOCTL_MODE_ATOMIC || stat("/run/failing-commits", &file) < 0 || !file.st_size ||
        truncate("/run/failing-commits", file.st_size - 1) < 0)
        return (int)syscall(SYS_ioctl, fd, request, argument);
    errno = EBUSY;
    return -1;
}

static void next_step(int number)
{
    (void)number;
    step++;
}

static void draw(fbk_kit *kit, int shown)
{
    for (int i = 1; i < FBK_COLORS; i++)
        fbk_palette_set(kit->palette, i,
                        (uint32_t)(i << 16 | (i * 7 & 255) << 8 | (i == 9 ? shown * 60 & 255 : 255 - i)));
    for (int y = 0; y < kit->screen->height; y++)
        for (int x = 0; x < kit->screen->width; x++)
            kit->screen->pixels[y * kit->screen->pitch + x] = (uint8_t)(x + 3 * y + x * y / 64);
    fbk_fill_rect(kit->screen, 10 + 37 * shown, 20 + 11 * shown, 30, 30, 255);
}

int main(int argc, char **argv)
{
    static const char *const kinds[] = { "memory", "fbdev", "kms", "terminal" };
    signal(SIGUSR1, next_step);
    fbk_kit *kit = fbk_open(&(fbk_config){ .pages = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0,
                                           .fps = argc > 2 ? strtod(argv[2], NULL) : 20 });
    if (!kit) return fbk_perror("pattern");
    char reported[800] = "", report[sizeof reported];
    for (int drawn = -1; fbk_frame(kit);) {
        if (drawn != step) draw(kit, drawn = step);
        const fbk_display_info info = fbk_display_query(kit->display);
        snprintf(report, sizeof report, "%s %s %dx%dx%d pages=%d vblank=%d visible=%d hz=%.0f area=%dx%d %s",
                 kinds[info.kind], info.device, info.screen_width, info.screen_height, info.bits_per_pixel, info.pages,
                 info.vblank, info.visible, info.refresh_hz, info.area.w, info.area.h, info.note);
        if (strcmp(report, reported) != 0) puts(memcpy(reported, report, sizeof report));
        fflush(stdout);
    }
    return fbk_close(kit) < 0 ? fbk_perror("pattern") : 0;
}
