#include "tests/unit/display/fake_devices.h"

#include <errno.h>
#include <string.h>

static void pass_to_next_blank(void)
{
    fake.now += FAKE_REFRESH - fake.now % FAKE_REFRESH;
}

int fake_framebuffer_ioctl(unsigned request, void *argument)
{
    struct fake_framebuffer *device = &fake.framebuffer;
    const struct fb_var_screeninfo *var = argument;
    const struct fb_cmap *map = argument;
    switch (request) {
    case FBIOGET_FSCREENINFO: memcpy(argument, &device->fix, sizeof device->fix); return 0;
    case FBIOGET_VSCREENINFO: memcpy(argument, &device->var, sizeof device->var); return 0;
    case FBIOPUT_VSCREENINFO:
        if (var->yres_virtual * device->fix.line_length > device->fix.smem_len) return EINVAL;
        device->var.yres_virtual = var->yres_virtual;
        return 0;
    case FBIOPAN_DISPLAY:
        if (!device->fix.ypanstep || var->yoffset + var->yres > device->var.yres_virtual) return EINVAL;
        device->var.yoffset = var->yoffset;
        device->pans++;
        if (device->pan_waits) pass_to_next_blank();
        return 0;
    case FBIO_WAITFORVSYNC:
        device->waits++;
        if (device->has_vsync) pass_to_next_blank();
        return 0;
    case FBIOPUTCMAP: memcpy(device->red + map->start, map->red, map->len * sizeof *map->red); return 0;
    default: return ENOTTY;
    }
}
