#include "kit/kiosk/backlight.h"

#include "core/console/console.h"
#include "core/files/file.h"
#include "core/memory.h"

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum { FEWEST_STEPS = 4 };

bool fbk_backlight_may_light(const fbk_display_info *display)
{
    static const char *const cables[] = { " HDMI-", " DP-", " DVI-", " VGA-", " Composite-" };
    for (int i = 0; i < FBK_COUNT(cables); i++)
        if (strstr(display->driver, cables[i])) return false;
    return display->kind == FBK_DISPLAY_FBDEV || display->kind == FBK_DISPLAY_KMS;
}

void fbk_backlight_open(struct fbk_backlight *backlight, const char *folder)
{
    char pattern[PATH_MAX], line[16];
    glob_t found = { 0 };
    snprintf(pattern, sizeof pattern, "%s/*/brightness", folder);
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && !backlight->full; i++) {
        const long full = fbk_file_read_line(found.gl_pathv[i], line, sizeof line) ? strtol(line, NULL, 10) : 0;
        backlight->fd = full >= FEWEST_STEPS ? open(found.gl_pathv[i], O_WRONLY | O_CLOEXEC) : -1;
        if (backlight->fd < 0) continue;
        struct fbk_loan loan = { .has_argument = true };
        snprintf((char *)loan.argument, sizeof loan.argument, "%ld\n", full);
        if (fbk_console_lend(backlight->fd, &loan) == 0)
            backlight->full = full;
        else
            close(backlight->fd);
    }
    globfree(&found);
}

void fbk_backlight_close(struct fbk_backlight *backlight)
{
    if (!backlight->full) return;
    fbk_console_forget(backlight->fd);
    close(backlight->fd);
}

bool fbk_backlight_set(const struct fbk_backlight *backlight, float level)
{
    char text[24];
    const long value = (long)((float)backlight->full * level + 0.5F);
    const int length = snprintf(text, sizeof text, "%ld\n", FBK_MAX(value, level > 0));
    return backlight->full && pwrite(backlight->fd, text, (size_t)length, 0) == length;
}
