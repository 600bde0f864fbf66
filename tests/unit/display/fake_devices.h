/*
 * A framebuffer and a DRM card that answer ioctls as the kernel's documentation says, with what QEMU's lack: a vertical
 * blank, a plane that scales or shows indices, a panel on its side. Their memory is a file.
 */
#ifndef TESTS_UNIT_DISPLAY_FAKE_DEVICES_H
#define TESTS_UNIT_DISPLAY_FAKE_DEVICES_H

#include <fbkit.h>
#include <linux/fb.h>
#include <linux/ioctl.h>

enum { FAKE_WIDTH = 64, FAKE_HEIGHT = 40, FAKE_MEMORY = 1 << 20, FAKE_REFRESH = 20000000 };

struct fake_framebuffer {
    struct fb_fix_screeninfo fix;
    struct fb_var_screeninfo var;
    bool pan_waits, has_vsync;
    int pans, waits;
    uint16_t red[FBK_COLORS];
};

struct fake_card {
    bool atomic, has_nearest, has_indices, only_565, refuses_scaling;
    bool is_spi; /* with no vertical blank and a dummy pixel clock */
    bool is_vc4; /* it scales as that driver's source says, and obeys the margins */
    uint64_t orientation, rotation, margin;
    bool tinted;      /* a desktop has left a gamma table or a colour matrix */
    int live_objects; /* buffers, framebuffers and blobs */
    int flips, damaged_pixels;
};

struct fake_devices {
    int fd;
    uint8_t *memory;
    int64_t now;
    int calls, failing_call;
    struct fake_framebuffer framebuffer;
    struct fake_card card;
};

extern struct fake_devices fake;

/* Both return 0 or an errno. */
int fake_framebuffer_ioctl(unsigned request, void *argument);
int fake_card_ioctl(unsigned request, void *argument);

void fake_card_reset(void);

/* What a viewer would see. */
uint32_t fake_card_pixel(int x, int y);

#endif
