/* One output of a DRM card: finding it, and committing a buffer to it. */
#ifndef FB_DISPLAY_SCREENS_KMS_OUTPUT_H
#define FB_DISPLAY_SCREENS_KMS_OUTPUT_H

#include "fb/display/screens/screen.h"

#include <xf86drm.h>
#include <xf86drmMode.h>

/* Grouped by object: the connector's, the CRTC's, the plane's. */
enum fbk_kms_property {
    FBK_KMS_CONNECTOR_CRTC,
    FBK_KMS_MODE,
    FBK_KMS_ACTIVE,
    FBK_KMS_GAMMA,
    FBK_KMS_FRAMEBUFFER,
    FBK_KMS_PLANE_CRTC,
    FBK_KMS_SOURCE_X,
    FBK_KMS_SOURCE_Y,
    FBK_KMS_SOURCE_W,
    FBK_KMS_SOURCE_H,
    FBK_KMS_X,
    FBK_KMS_Y,
    FBK_KMS_W,
    FBK_KMS_H,
    FBK_KMS_ROTATION,
    FBK_KMS_FILTER,
    FBK_KMS_DAMAGE,
    FBK_KMS_PROPERTIES
};

struct fbk_kms_output {
    int fd;
    uint32_t connector, crtc;
    uint32_t plane; /* the primary one; 0 if the driver takes no atomic commits */
    drmModeModeInfo mode;
    char name[FBK_NAME_SIZE];
    int rotate_hint;
    uint32_t properties[FBK_KMS_PROPERTIES]; /* 0 where the driver lacks one */
    bool scales_sharply, shows_indices;
    uint64_t nearest_filter;
};

static inline uint32_t fbk_kms_owner(const struct fbk_kms_output *output, enum fbk_kms_property property)
{
    return property < FBK_KMS_MODE ? output->connector : property < FBK_KMS_FRAMEBUFFER ? output->crtc : output->plane;
}

/* The first connector with a screen, or the one of that name. `card` is for messages. */
int fbk_kms_output_find(struct fbk_kms_output *output, int fd, const char *card, const char *name);

/* False if the screen was unplugged or exchanged. It does not probe, so it is quick. */
bool fbk_kms_output_is_connected(const struct fbk_kms_output *output);

struct fbk_kms_picture {
    uint32_t framebuffer;
    int width, height;
    fbk_rect place;                  /* on the screen */
    const uint32_t *rgb;             /* a new palette, or NULL */
    const struct fbk_damage *damage; /* NULL for all of it */
};

/* These return 0 or a negative errno, and set no error. */
int fbk_kms_output_start(const struct fbk_kms_output *output, const struct fbk_kms_picture *picture, bool test_only);
int fbk_kms_output_stop(const struct fbk_kms_output *output);
int fbk_kms_output_flip(const struct fbk_kms_output *output, const struct fbk_kms_picture *picture);

/* Waits for that flip. Returns its time, or a negative errno. */
int64_t fbk_kms_output_await_flip(const struct fbk_kms_output *output);

#endif
