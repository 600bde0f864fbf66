/* Choosing a card's connector, CRTC and plane. */
#include "core/error.h"
#include "fb/display/kms/output.h"

#include <drm_fourcc.h>
#include <fcntl.h>
#include <stdio.h>
#include <strings.h>

static const char *const property_names[FBK_KMS_PROPERTIES] = {
    "CRTC_ID", "MODE_ID", "ACTIVE",   "GAMMA_LUT",      "DEGAMMA_LUT",    "CTM",    "FB_ID",
    "CRTC_ID", "SRC_X",   "SRC_Y",    "SRC_W",          "SRC_H",          "CRTC_X", "CRTC_Y",
    "CRTC_W",  "CRTC_H",  "rotation", "SCALING_FILTER", "FB_DAMAGE_CLIPS"
};

struct property {
    uint32_t id; /* 0 if there is none */
    uint64_t value;
    bool has_choice;
    uint64_t choice;
};

/* With `choice`, also looks for that among the property's named values. */
static struct property find_property(int fd, uint32_t object, const char *name, const char *choice)
{
    struct property found = { 0 };
    drmModeObjectProperties *all = drmModeObjectGetProperties(fd, object, DRM_MODE_OBJECT_ANY);
    for (uint32_t i = 0; all && i < all->count_props && !found.id; i++) {
        drmModePropertyRes *property = drmModeGetProperty(fd, all->props[i]);
        if (property && strcmp(property->name, name) == 0) {
            found = (struct property){ .id = property->prop_id, .value = all->prop_values[i] };
            for (int k = 0; choice && k < property->count_enums; k++) {
                if (strcmp(property->enums[k].name, choice) != 0) continue;
                found.has_choice = true;
                found.choice = property->enums[k].value;
            }
        }
        drmModeFreeProperty(property);
    }
    drmModeFreeObjectProperties(all);
    return found;
}

static void name_connector(const drmModeConnector *connector, char name[FBK_NAME_SIZE])
{
    /* The kernel's names, by type. libdrm has a call for this only from 2.4.112. */
    static const char *const types[] = { "Unknown", "VGA",       "DVI-I", "DVI-D", "DVI-A",     "Composite", "SVIDEO",
                                         "LVDS",    "Component", "DIN",   "DP",    "HDMI-A",    "HDMI-B",    "TV",
                                         "eDP",     "Virtual",   "DSI",   "DPI",   "Writeback", "SPI",       "USB" };
    const uint32_t type = connector->connector_type < (uint32_t)FBK_COUNT(types) ? connector->connector_type : 0;
    snprintf(name, FBK_NAME_SIZE, "%s-%u", types[type], connector->connector_type_id);
}

/* Prefers the connector's current CRTC, then an idle one, then any that can drive it. Returns its index, or -1. */
static int choose_crtc(int fd, const drmModeRes *card, const drmModeConnector *connector, uint32_t taken,
                       uint32_t *bound)
{
    uint32_t possible = 0;
    for (int i = 0; i < connector->count_encoders; i++) {
        drmModeEncoder *encoder = drmModeGetEncoder(fd, connector->encoders[i]);
        if (encoder) possible |= encoder->possible_crtcs;
        if (encoder && encoder->encoder_id == connector->encoder_id) *bound = encoder->crtc_id;
        drmModeFreeEncoder(encoder);
    }
    int chosen = -1;
    for (int i = FBK_MIN(card->count_crtcs, 32) - 1; i >= 0; i--) {
        if (card->crtcs[i] == taken) continue;
        if (card->crtcs[i] == *bound) return i;
        drmModeCrtc *crtc = possible >> i & 1 ? drmModeGetCrtc(fd, card->crtcs[i]) : NULL;
        if (crtc && (chosen < 0 || !crtc->mode_valid)) chosen = i;
        drmModeFreeCrtc(crtc);
    }
    return chosen;
}

static void choose_plane(struct fbk_kms_output *output, int crtc_index)
{
    const int fd = output->fd;
    drmModePlaneRes *planes = drmModeGetPlaneResources(fd);
    for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
        drmModePlane *plane = drmModeGetPlane(fd, planes->planes[i]);
        const bool available = plane && plane->possible_crtcs >> crtc_index & 1 &&
                               (plane->crtc_id == output->crtc || (!plane->crtc_id && !output->plane));
        if (available && find_property(fd, plane->plane_id, "type", NULL).value == DRM_PLANE_TYPE_PRIMARY) {
            output->plane = plane->plane_id;
            output->lists_565_first = plane->count_formats && plane->formats[0] == DRM_FORMAT_RGB565;
            output->shows_indices = false;
            for (uint32_t k = 0; k < plane->count_formats; k++)
                output->shows_indices |= plane->formats[k] == DRM_FORMAT_C8;
        }
        drmModeFreePlane(plane);
    }
    drmModeFreePlaneResources(planes);
    if (!output->plane) return;

    for (int i = 0; i < FBK_KMS_PROPERTIES; i++)
        output->properties[i] = find_property(fd, fbk_kms_owner(output, i), property_names[i], NULL).id;
    const struct property filter = find_property(fd, output->plane, "SCALING_FILTER", "Nearest Neighbor");
    output->scales_sharply = filter.has_choice && output->properties[FBK_KMS_FILTER];
    output->nearest_filter = filter.choice;
    output->shows_indices &= output->properties[FBK_KMS_GAMMA] != 0;
    for (int i = 0; i < FBK_KMS_ROTATION; i++) {
        if (output->properties[i] || (i >= FBK_KMS_GAMMA && i <= FBK_KMS_COLOR_MATRIX)) continue;
        output->plane = 0;
        output->scales_sharply = output->shows_indices = false;
    }
}

static int connector_value(const struct fbk_kms_output *output, const char *name)
{
    return (int)(find_property(output->fd, output->connector, name, NULL).value & 0xffff);
}

static void read_rotations(struct fbk_kms_output *output)
{
    /* By the property's value: normal, upside down, left side up, right side up. */
    static const int degrees[] = { 0, 180, 270, 90 };
    output->panel_rotation = degrees[connector_value(output, "panel orientation") % FBK_COUNT(degrees)];

    /* A plane's rotation is anticlockwise. Reflecting both ways is the same as half a turn. */
    const uint64_t bits = output->plane ? find_property(output->fd, output->plane, "rotation", NULL).value : 0;
    const bool reflects_both = (bits & DRM_MODE_REFLECT_MASK) == DRM_MODE_REFLECT_MASK;
    const int turned = bits & DRM_MODE_ROTATE_90    ? 270
                       : bits & DRM_MODE_ROTATE_180 ? 180
                       : bits & DRM_MODE_ROTATE_270 ? 90
                                                    : 0;
    output->plane_rotation = (turned + 180 * reflects_both) % 360;
    output->reflection = reflects_both ? 0 : bits & DRM_MODE_REFLECT_MASK;
}

static bool adopt(struct fbk_kms_output *output, const drmModeRes *card, const drmModeConnector *connector, bool atomic,
                  uint32_t taken_crtc)
{
    uint32_t bound = 0;
    const int crtc_index = choose_crtc(output->fd, card, connector, taken_crtc, &bound);
    if (crtc_index < 0) return false;
    output->connector = connector->connector_id;
    output->crtc = card->crtcs[crtc_index];
    output->mode = fbk_kms_console_mode(output->fd, connector, bound);
    output->is_serial =
        connector->connector_type == DRM_MODE_CONNECTOR_SPI || connector->connector_type == DRM_MODE_CONNECTOR_USB;
    output->margins = (fbk_point){ connector_value(output, "left margin") + connector_value(output, "right margin"),
                                   connector_value(output, "top margin") + connector_value(output, "bottom margin") };
    if (atomic) choose_plane(output, crtc_index);
    read_rotations(output);
    return true;
}

/* Returns whether the driver takes atomic commits. */
static bool declare_abilities(int fd)
{
    /* Without these the kernel strips the aspect ratio from each mode. Setting such a mode would make a TV resync. */
    drmSetClientCap(fd, DRM_CLIENT_CAP_ASPECT_RATIO, 1);
    return drmSetClientCap(fd, DRM_CLIENT_CAP_ATOMIC, 1) == 0;
}

/* A probe locks the card, and may take long. Beside an output that is in use, it waits for the kernel to see a plug. */
static bool may_probe(int fd, uint32_t connector, const char *name, const struct fbk_kms_output *taken)
{
    if (!taken) return true;
    char its_name[FBK_NAME_SIZE];
    drmModeConnector *known = connector == taken->connector ? NULL : drmModeGetConnectorCurrent(fd, connector);
    if (known) name_connector(known, its_name);
    const bool may = known && known->connection != DRM_MODE_DISCONNECTED && (!name || strcasecmp(name, its_name) == 0);
    drmModeFreeConnector(known);
    return may;
}

int fbk_kms_output_find(struct fbk_kms_output *output, int fd, const char *card, const char *name,
                        const struct fbk_kms_output *taken)
{
    *output = (struct fbk_kms_output){ .fd = fd };
    const bool atomic = declare_abilities(fd);
    drmModeRes *resources = drmModeGetResources(fd);
    bool found = false;
    /* A connector that cannot tell, such as composite video, comes second. */
    static const drmModeConnection wanted[] = { DRM_MODE_CONNECTED, DRM_MODE_UNKNOWNCONNECTION };
    for (int pass = 0; pass < FBK_COUNT(wanted); pass++) {
        for (int i = 0; resources && i < resources->count_connectors && !found; i++) {
            if (!may_probe(fd, resources->connectors[i], name, taken)) continue;
            drmModeConnector *connector =
                (pass ? drmModeGetConnectorCurrent : drmModeGetConnector)(fd, resources->connectors[i]);
            if (!connector) continue;
            name_connector(connector, output->name);
            found = connector->connection == wanted[pass] && connector->count_modes > 0 &&
                    (!name || strcasecmp(name, output->name) == 0) &&
                    adopt(output, resources, connector, atomic, taken ? taken->crtc : 0);
            drmModeFreeConnector(connector);
        }
    }
    drmModeFreeResources(resources);
    return found ? 0 : FBK_FAIL(ENXIO, "no %sscreen is connected to %s", taken ? "second " : "", name ? name : card);
}

int fbk_kms_output_lease(struct fbk_kms_output *output)
{
    const uint32_t objects[] = { output->connector, output->crtc, output->plane };
    const int fd = drmModeCreateLease(output->fd, objects, output->plane ? 3 : 2, O_CLOEXEC, &(uint32_t){ 0 });
    if (fd < 0) return fd;
    declare_abilities(fd);
    return output->fd = fd;
}

bool fbk_kms_output_is_connected(const struct fbk_kms_output *output)
{
    /* libdrm's call allocates. Room for one mode keeps the kernel from probing, and it still gives the count. */
    struct drm_mode_modeinfo mode;
    struct drm_mode_get_connector connector = { .connector_id = output->connector,
                                                .count_modes = 1,
                                                .modes_ptr = (uintptr_t)&mode };
    return drmIoctl(output->fd, DRM_IOCTL_MODE_GETCONNECTOR, &connector) == 0 &&
           connector.connection != DRM_MODE_DISCONNECTED;
}
