/* One output of a DRM card: finding it, and committing a buffer to it. */
#ifndef FB_DISPLAY_KMS_OUTPUT_H
#define FB_DISPLAY_KMS_OUTPUT_H

#include "fb/display/screens/screen.h"

#include <xf86drm.h>
#include <xf86drmMode.h>

/* Grouped by object: the connector's, the CRTC's, the plane's. */
enum fbk_kms_property {
    FBK_KMS_CONNECTOR_CRTC,
    FBK_KMS_MODE,
    FBK_KMS_ACTIVE,
    FBK_KMS_GAMMA,
    FBK_KMS_DEGAMMA,
    FBK_KMS_COLOR_MATRIX,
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
    uint32_t properties[FBK_KMS_PROPERTIES];             /* their ids; 0 where the driver lacks one */
    bool is_serial;                                      /* the connector is SPI or USB */
    bool scales_sharply, shows_indices, lists_565_first; /* what the plane can do */
    uint64_t nearest_filter;                             /* the value of FBK_KMS_FILTER that scales sharply */
    int panel_rotation, plane_rotation; /* clockwise: the panel's hint, and what the console had the plane do */
    uint64_t reflection;                /* the DRM_MODE_REFLECT_ bit that the console had, for a mirror */
    fbk_point margins;                  /* left plus right, and top plus bottom: a TV's overscan */
};

static inline uint32_t fbk_kms_owner(const struct fbk_kms_output *output, enum fbk_kms_property property)
{
    return property < FBK_KMS_MODE ? output->connector : property < FBK_KMS_FRAMEBUFFER ? output->crtc : output->plane;
}

/*
 * find.c. Takes the connector of that name, or the first with a screen if `name` is NULL. `card` is for messages.
 * `taken` is an output of the card that is in use, or NULL.
 */
int fbk_kms_output_find(struct fbk_kms_output *output, int fd, const char *card, const char *name,
                        const struct fbk_kms_output *taken);

/* Gives an output its own descriptor, so that it gets only its own flip events. Returns that, or a negative errno. */
int fbk_kms_output_lease(struct fbk_kms_output *output);

/* False if the screen was unplugged or exchanged. It does not probe, so it is quick. */
bool fbk_kms_output_is_connected(const struct fbk_kms_output *output);

/* mode.c */

/* The owner's mode from video=, else the one that the CRTC has, else the screen's preferred one. `crtc_id` may be 0. */
drmModeModeInfo fbk_kms_console_mode(int fd, const drmModeConnector *connector, uint32_t crtc_id);

/* Replaces the console's mode in `output`, if the request calls for that. The screen changes at the next start. */
int fbk_kms_output_choose_mode(struct fbk_kms_output *output, const struct fbk_mode_request *request);

/* In Hz, or 0 if it is unknown. */
double fbk_kms_mode_refresh(const drmModeModeInfo *mode);
double fbk_kms_mode_pixel_aspect(const drmModeModeInfo *mode);

/* commit.c */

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
