/* Does what a desktop does at a VT switch: it lets go of the card, and leaves its cursor showing. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

int main(void)
{
    enum { SIDE = 64 };
    const int card = open("/dev/dri/card0", O_RDWR);
    const drmModeRes *resources = drmModeGetResources(card);
    struct drm_mode_create_dumb image = { .width = SIDE, .height = SIDE, .bpp = 32 };
    if (!resources || drmIoctl(card, DRM_IOCTL_MODE_CREATE_DUMB, &image) < 0 ||
        drmModeSetCursor(card, resources->crtcs[0], image.handle, SIDE, SIDE) < 0 || drmDropMaster(card) < 0)
        return 1;
    dprintf(STDOUT_FILENO, "left\n");
    return pause();
}
