/* Committing to an output. libdrm's atomic calls allocate each time, so the ioctl is made here. */
#include "core/clock.h"
#include "fb/display/kms/output.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

_Static_assert(sizeof(struct fbk_box) == sizeof(struct drm_mode_rect), "damage goes to the kernel as it is");

enum { OBJECTS = 3, FLIP_TIMEOUT_MILLISECONDS = 1500 };

struct commit {
    const struct fbk_kms_output *output;
    bool is_set[FBK_KMS_PROPERTIES], is_blob[FBK_KMS_PROPERTIES];
    uint64_t values[FBK_KMS_PROPERTIES];
    bool incomplete;
};

static void set(struct commit *commit, enum fbk_kms_property property, uint64_t value)
{
    commit->is_set[property] = commit->output->properties[property] != 0;
    commit->values[property] = value;
}

static void set_blob(struct commit *commit, enum fbk_kms_property property, const void *data, size_t size)
{
    uint32_t blob = 0;
    if (!commit->output->properties[property]) return;
    commit->is_blob[property] = drmModeCreatePropertyBlob(commit->output->fd, data, size, &blob) == 0;
    set(commit, property, blob);
    commit->incomplete |= !blob && property != FBK_KMS_DAMAGE;
}

static void set_picture(struct commit *commit, const struct fbk_kms_picture *picture)
{
    set(commit, FBK_KMS_FRAMEBUFFER, picture->framebuffer);
    const struct fbk_damage *damage = picture->damage;
    if (damage && damage->count)
        set_blob(commit, FBK_KMS_DAMAGE, damage->boxes, (size_t)damage->count * sizeof *damage->boxes);
    if (!picture->rgb) return;
    struct drm_color_lut colors[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++)
        colors[i] = (struct drm_color_lut){ .red = (uint16_t)(fbk_channel(picture->rgb[i], 0) * 0x101),
                                            .green = (uint16_t)(fbk_channel(picture->rgb[i], 1) * 0x101),
                                            .blue = (uint16_t)(fbk_channel(picture->rgb[i], 2) * 0x101) };
    set_blob(commit, FBK_KMS_GAMMA, colors, sizeof colors);
}

static int submit(const struct commit *commit, uint32_t flags)
{
    const struct fbk_kms_output *output = commit->output;
    uint32_t objects[OBJECTS], counts[OBJECTS] = { 0 }, properties[FBK_KMS_PROPERTIES], used = 0, total = 0;
    uint64_t values[FBK_KMS_PROPERTIES];
    for (int i = 0; i < FBK_KMS_PROPERTIES; i++) {
        if (!commit->is_set[i]) continue;
        const uint32_t owner = fbk_kms_owner(output, i);
        if (!used || objects[used - 1] != owner) objects[used++] = owner;
        counts[used - 1]++;
        properties[total] = output->properties[i];
        values[total++] = commit->values[i];
    }
    struct drm_mode_atomic request = {
        .flags = flags,
        .count_objs = used,
        .objs_ptr = (uintptr_t)objects,
        .count_props_ptr = (uintptr_t)counts,
        .props_ptr = (uintptr_t)properties,
        .prop_values_ptr = (uintptr_t)values,
    };
    const int result = commit->incomplete                                          ? -ENOMEM
                       : drmIoctl(output->fd, DRM_IOCTL_MODE_ATOMIC, &request) < 0 ? -errno
                                                                                   : 0;
    for (int i = 0; i < FBK_KMS_PROPERTIES; i++)
        if (commit->is_blob[i]) drmModeDestroyPropertyBlob(output->fd, (uint32_t)commit->values[i]);
    return result;
}

/* A desktop's cursor and overlays stay on the screen after it has let go of the card. */
static void hide_other_planes(const struct fbk_kms_output *output)
{
    drmModeSetCursor(output->fd, output->crtc, 0, 0, 0); /* some drivers do not list their cursor as a plane */
    drmModePlaneRes *planes = output->plane ? drmModeGetPlaneResources(output->fd) : NULL;
    for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
        drmModePlane *plane = drmModeGetPlane(output->fd, planes->planes[i]);
        if (plane && plane->crtc_id == output->crtc && plane->plane_id != output->plane)
            drmModeSetPlane(output->fd, plane->plane_id, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
        drmModeFreePlane(plane);
    }
    drmModeFreePlaneResources(planes);
}

/* For a driver whose gamma table is not a property. */
static void put_linear_gamma(const struct fbk_kms_output *output)
{
    drmModeCrtc *crtc = drmModeGetCrtc(output->fd, output->crtc);
    const int size = crtc ? crtc->gamma_size : 0;
    uint16_t *ramp = size > 1 ? calloc((size_t)size, sizeof *ramp) : NULL;
    for (int i = 0; ramp && i < size; i++) ramp[i] = (uint16_t)((int64_t)i * UINT16_MAX / (size - 1));
    if (ramp) drmModeCrtcSetGamma(output->fd, output->crtc, (uint32_t)size, ramp, ramp, ramp);
    free(ramp);
    drmModeFreeCrtc(crtc);
}

int fbk_kms_output_start(const struct fbk_kms_output *output, const struct fbk_kms_picture *picture, bool test_only)
{
    drmModeModeInfo mode = output->mode;
    uint32_t connector = output->connector;
    if (!test_only) hide_other_planes(output);
    if (!test_only && !output->properties[FBK_KMS_GAMMA]) put_linear_gamma(output);
    if (!output->plane)
        return test_only ? 0
                         : drmModeSetCrtc(output->fd, output->crtc, picture->framebuffer, 0, 0, &connector, 1, &mode);

    struct commit commit = { .output = output };
    set(&commit, FBK_KMS_CONNECTOR_CRTC, output->crtc);
    set_blob(&commit, FBK_KMS_MODE, &mode, sizeof mode);
    set(&commit, FBK_KMS_ACTIVE, 1);
    /* A desktop's colour correction, such as a night light, would otherwise tint the game. */
    set(&commit, FBK_KMS_GAMMA, 0);
    set(&commit, FBK_KMS_DEGAMMA, 0);
    set(&commit, FBK_KMS_COLOR_MATRIX, 0);
    set(&commit, FBK_KMS_PLANE_CRTC, output->crtc);
    set(&commit, FBK_KMS_SOURCE_X, 0);
    set(&commit, FBK_KMS_SOURCE_Y, 0);
    set(&commit, FBK_KMS_SOURCE_W, (uint64_t)picture->width << 16);
    set(&commit, FBK_KMS_SOURCE_H, (uint64_t)picture->height << 16);
    set(&commit, FBK_KMS_X, (uint64_t)picture->place.x);
    set(&commit, FBK_KMS_Y, (uint64_t)picture->place.y);
    set(&commit, FBK_KMS_W, (uint64_t)picture->place.w);
    set(&commit, FBK_KMS_H, (uint64_t)picture->place.h);
    set(&commit, FBK_KMS_ROTATION, DRM_MODE_ROTATE_0 | output->reflection);
    if (output->scales_sharply) set(&commit, FBK_KMS_FILTER, output->nearest_filter);
    set_picture(&commit, picture);
    return submit(&commit, DRM_MODE_ATOMIC_ALLOW_MODESET | (test_only ? DRM_MODE_ATOMIC_TEST_ONLY : 0));
}

int fbk_kms_output_stop(const struct fbk_kms_output *output)
{
    if (!output->plane) return drmModeSetCrtc(output->fd, output->crtc, 0, 0, 0, NULL, 0, NULL);
    struct commit commit = { .output = output };
    set(&commit, FBK_KMS_ACTIVE, 0);
    return submit(&commit, DRM_MODE_ATOMIC_ALLOW_MODESET);
}

int64_t fbk_kms_output_await_flip(const struct fbk_kms_output *output)
{
    const int fd = output->fd;
    for (struct drm_event_vblank event;;) {
        const int ready = poll(&(struct pollfd){ fd, POLLIN, 0 }, 1, FLIP_TIMEOUT_MILLISECONDS);
        if (ready < 0 && errno == EINTR) continue;
        if (ready <= 0 || read(fd, &event, sizeof event) != sizeof event) return -ETIMEDOUT;
        if (event.base.type == DRM_EVENT_FLIP_COMPLETE)
            return event.tv_sec * FBK_SECOND + event.tv_usec * INT64_C(1000);
    }
}

int fbk_kms_output_flip(const struct fbk_kms_output *output, const struct fbk_kms_picture *picture)
{
    if (!output->plane)
        return drmModePageFlip(output->fd, output->crtc, picture->framebuffer, DRM_MODE_PAGE_FLIP_EVENT, NULL);
    struct commit commit = { .output = output };
    set_picture(&commit, picture);
    return submit(&commit, DRM_MODE_PAGE_FLIP_EVENT | DRM_MODE_ATOMIC_NONBLOCK);
}
