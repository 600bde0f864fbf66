#include "core/memory.h"
#include "tests/support/check.h"
#include "tests/unit/display/fake_devices.h"

#include <drm_fourcc.h>
#include <unistd.h>
#include <xf86drm.h>

/* Objects, then properties: the connector's, the CRTC's and the plane's. */
enum { CONNECTOR = 100, ENCODER, CRTC, PLANE };
enum {
    CONNECTOR_CRTC = 1,
    ORIENTATION,
    LEFT,
    RIGHT,
    TOP,
    BOTTOM,
    MODE,
    ACTIVE,
    GAMMA,
    MATRIX,
    TYPE,
    FB,
    PLANE_CRTC,
    SRC_X,
    SRC_Y,
    SRC_W,
    SRC_H,
    X,
    Y,
    W,
    H,
    DAMAGE,
    ROTATION,
    FILTER,
    IDS
};
static const char *const names[IDS] = { "",
                                        "CRTC_ID",
                                        "panel orientation",
                                        "left margin",
                                        "right margin",
                                        "top margin",
                                        "bottom margin",
                                        "MODE_ID",
                                        "ACTIVE",
                                        "GAMMA_LUT",
                                        "CTM",
                                        "type",
                                        "FB_ID",
                                        "CRTC_ID",
                                        "SRC_X",
                                        "SRC_Y",
                                        "SRC_W",
                                        "SRC_H",
                                        "CRTC_X",
                                        "CRTC_Y",
                                        "CRTC_W",
                                        "CRTC_H",
                                        "FB_DAMAGE_CLIPS",
                                        "rotation",
                                        "SCALING_FILTER" };

enum { SLOTS = 32, SLOT_BYTES = 16384, NEAREST = 7 };

static struct state {
    uint64_t values[IDS];
    struct drm_color_lut gamma[FBK_COLORS];
    struct drm_mode_fb_cmd2 framebuffers[SLOTS];
    uint32_t buffer_count, framebuffer_count, blob_count;
    struct {
        _Alignas(8) uint8_t data[2048];
        size_t size;
    } blobs[4];
} state;

void fake_card_reset(void)
{
    const struct fake_card *card = &fake.card;
    state = (struct state){ .values = { [TYPE] = 1,
                                        [ORIENTATION] = card->orientation,
                                        [ROTATION] = card->rotation,
                                        [LEFT] = 2 * card->margin,
                                        [RIGHT] = 2 * card->margin,
                                        [TOP] = card->margin,
                                        [BOTTOM] = card->margin,
                                        [GAMMA] = card->tinted,
                                        [MATRIX] = card->tinted } };
}

static void *pointer(uint64_t address)
{
    return (void *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr): as the kernel gets it */
}

/* The kernel fills a list only if the caller made room, and always gives the count. */
static void give(uint64_t to, uint32_t *room, const void *items, uint32_t count, size_t size)
{
    if (*room >= count && count) memcpy(pointer(to), items, count * size);
    *room = count;
}

static void give_id(uint64_t to, uint32_t *room, uint32_t id)
{
    give(to, room, &id, 1, sizeof id);
}

static bool takes_format(uint32_t format)
{
    return format == DRM_FORMAT_RGB565 || (format == DRM_FORMAT_C8 ? fake.card.has_indices : !fake.card.only_565);
}

static void list_properties(struct drm_mode_obj_get_properties *list)
{
    const uint32_t first = list->obj_id == CONNECTOR ? CONNECTOR_CRTC : list->obj_id == CRTC ? MODE : TYPE;
    const uint32_t end = list->obj_id == CONNECTOR ? MODE
                         : list->obj_id == CRTC    ? TYPE
                                                   : FILTER + fake.card.has_nearest;
    uint32_t ids[IDS], room = list->count_props;
    for (uint32_t id = 0; id < IDS; id++) ids[id] = id;
    give(list->props_ptr, &room, ids + first, end - first, sizeof *ids);
    give(list->prop_values_ptr, &list->count_props, state.values + first, end - first, sizeof *state.values);
}

static void describe_property(struct drm_mode_get_property *property)
{
    static const struct drm_mode_property_enum filters[] = { { 0, "Default" }, { NEAREST, "Nearest Neighbor" } };
    snprintf(property->name, sizeof property->name, "%s", names[property->prop_id]);
    property->flags = property->prop_id == FILTER ? DRM_MODE_PROP_ENUM : 0;
    give(property->enum_blob_ptr, &property->count_enum_blobs, filters, property->flags ? 2 : 0, sizeof *filters);
}

static void describe_connector(struct drm_mode_get_connector *connector)
{
    const struct drm_mode_modeinfo mode = {
        .clock = fake.card.is_spi ? 1 : 200, .hdisplay = FAKE_WIDTH, .htotal = 80, .vdisplay = FAKE_HEIGHT, .vtotal = 50
    };
    give(connector->modes_ptr, &connector->count_modes, &mode, 1, sizeof mode);
    give_id(connector->encoders_ptr, &connector->count_encoders, ENCODER);
    connector->connection = 1;
    connector->connector_type = fake.card.is_spi ? DRM_MODE_CONNECTOR_SPI : DRM_MODE_CONNECTOR_DSI;
    connector->connector_type_id = 1;
}

static int send_flip_event(void)
{
    fake.now += FAKE_REFRESH - fake.now % FAKE_REFRESH;
    const struct drm_event_vblank event = { .base = { DRM_EVENT_FLIP_COMPLETE, sizeof event },
                                            .tv_sec = (uint32_t)(fake.now / 1000000000),
                                            .tv_usec = (uint32_t)(fake.now % 1000000000 / 1000) };
    memcpy(fake.memory, &event, sizeof event);
    fake.card.flips++;
    return lseek(fake.fd, 0, SEEK_SET) < 0;
}

static int commit(const struct drm_mode_atomic *request)
{
    const uint32_t *objects = pointer(request->objs_ptr), *counts = pointer(request->count_props_ptr);
    const uint32_t *id = pointer(request->props_ptr);
    const uint64_t *value = pointer(request->prop_values_ptr);
    struct state next = state;
    next.values[DAMAGE] = 0;
    for (uint32_t object = 0; object < request->count_objs; object++) {
        for (uint32_t i = 0; i < counts[object]; i++, id++, value++) {
            require(objects[object] == (*id < MODE ? CONNECTOR : *id < TYPE ? CRTC : PLANE));
            next.values[*id] = *value;
            if (*id == GAMMA) memcpy(next.gamma, state.blobs[*value % 4].data, sizeof next.gamma);
        }
    }
    const bool scales = next.values[SRC_W] >> 16 != next.values[W];
    if ((scales && fake.card.refuses_scaling) || !next.values[MODE]) return EINVAL;
    if (request->flags & DRM_MODE_ATOMIC_TEST_ONLY) return 0;
    require(!scales || next.values[FILTER] == NEAREST);
    state = next;
    fake.card.rotation = state.values[ROTATION];
    fake.card.tinted = state.values[GAMMA] || state.values[MATRIX];
    const struct drm_mode_rect *boxes = (const void *)state.blobs[state.values[DAMAGE] % 4].data;
    fake.card.damaged_pixels = 0;
    for (size_t i = 0; state.values[DAMAGE] && i < state.blobs[state.values[DAMAGE] % 4].size / sizeof *boxes; i++)
        fake.card.damaged_pixels += (boxes[i].x2 - boxes[i].x1) * (boxes[i].y2 - boxes[i].y1);
    return request->flags & DRM_MODE_PAGE_FLIP_EVENT ? send_flip_event() : 0;
}

static int show_whole(uint32_t framebuffer)
{
    state.values[FB] = framebuffer;
    state.values[SRC_W] = (state.values[W] = FAKE_WIDTH) << 16;
    state.values[SRC_H] = (state.values[H] = FAKE_HEIGHT) << 16;
    return 0;
}

union request {
    struct drm_version version;
    struct drm_mode_card_res card;
    struct drm_mode_get_encoder encoder;
    struct drm_mode_get_plane_res planes;
    struct drm_mode_get_plane plane;
    struct drm_mode_create_dumb buffer;
    struct drm_mode_map_dumb map;
    struct drm_mode_fb_cmd2 framebuffer;
    struct drm_mode_create_blob blob;
    struct drm_mode_crtc crtc;
    struct drm_mode_crtc_page_flip flip;
};

static int make_object(unsigned request, union request *it)
{
    if (request == DRM_IOCTL_MODE_CREATE_DUMB) {
        it->buffer.handle = ++state.buffer_count;
        it->buffer.pitch = it->buffer.width * it->buffer.bpp / 8 + 24;
        it->buffer.size = it->buffer.pitch * it->buffer.height;
    } else if (request == DRM_IOCTL_MODE_ADDFB2) {
        if (!takes_format(it->framebuffer.pixel_format)) return EINVAL;
        it->framebuffer.fb_id = ++state.framebuffer_count;
        state.framebuffers[state.framebuffer_count] = it->framebuffer;
    } else {
        it->blob.blob_id = ++state.blob_count;
        memcpy(state.blobs[state.blob_count % 4].data, pointer(it->blob.data), it->blob.length);
        state.blobs[state.blob_count % 4].size = it->blob.length;
    }
    fake.card.live_objects++;
    return 0;
}

static void name_driver(struct drm_version *version)
{
    char *const texts[] = { version->name, version->date, version->desc };
    for (int i = 0; i < FBK_COUNT(texts); i++)
        if (texts[i]) strncpy(texts[i], fake.card.is_vc4 ? "vc4" : "sim", 4);
    version->name_len = version->date_len = version->desc_len = 3;
}

static bool is_linear(const struct drm_mode_crtc_lut *table)
{
    const uint16_t *red = pointer(table->red), *green = pointer(table->green), *blue = pointer(table->blue);
    for (int i = 0; i < FBK_COLORS; i++)
        if (red[i] != i * 0x101 || green[i] != red[i] || blue[i] != red[i]) return false;
    return true;
}

int fake_card_ioctl(unsigned request, void *argument)
{
    static const uint32_t formats[] = { DRM_FORMAT_RGB565, DRM_FORMAT_XRGB8888, DRM_FORMAT_C8 };
    union request *it = argument;
    switch (request) {
    case DRM_IOCTL_MODE_GETRESOURCES:
        give_id(it->card.crtc_id_ptr, &it->card.count_crtcs, CRTC);
        give_id(it->card.connector_id_ptr, &it->card.count_connectors, CONNECTOR);
        return 0;
    case DRM_IOCTL_MODE_GETCONNECTOR: describe_connector(argument); return 0;
    case DRM_IOCTL_MODE_GETENCODER: it->encoder.possible_crtcs = 1; return 0;
    case DRM_IOCTL_VERSION: name_driver(&it->version); return 0;
    case DRM_IOCTL_MODE_GETCRTC: it->crtc.gamma_size = FBK_COLORS; return 0;
    case DRM_IOCTL_MODE_SETGAMMA: fake.card.tinted = !is_linear(argument); return 0;
    case DRM_IOCTL_CRTC_GET_SEQUENCE: return fake.card.is_spi ? EOPNOTSUPP : 0;
    case DRM_IOCTL_SET_CLIENT_CAP: return fake.card.atomic ? 0 : EOPNOTSUPP;
    case DRM_IOCTL_MODE_GETPLANERESOURCES: give_id(it->planes.plane_id_ptr, &it->planes.count_planes, PLANE); return 0;
    case DRM_IOCTL_MODE_GETPLANE:
        give(it->plane.format_type_ptr, &it->plane.count_format_types, formats, 2 + fake.card.has_indices,
             sizeof *formats);
        it->plane.possible_crtcs = 1;
        return 0;
    case DRM_IOCTL_MODE_OBJ_GETPROPERTIES: list_properties(argument); return 0;
    case DRM_IOCTL_MODE_GETPROPERTY: describe_property(argument); return 0;
    case DRM_IOCTL_MODE_CREATE_DUMB:
    case DRM_IOCTL_MODE_ADDFB2:
    case DRM_IOCTL_MODE_CREATEPROPBLOB: return make_object(request, it);
    case DRM_IOCTL_MODE_DESTROY_DUMB:
    case DRM_IOCTL_MODE_RMFB:
    case DRM_IOCTL_MODE_DESTROYPROPBLOB: fake.card.live_objects--; return 0;
    case DRM_IOCTL_MODE_MAP_DUMB: it->map.offset = it->map.handle * SLOT_BYTES; return 0;
    case DRM_IOCTL_MODE_ATOMIC: return commit(argument);
    case DRM_IOCTL_MODE_SETCRTC: return show_whole(it->crtc.fb_id);
    case DRM_IOCTL_MODE_PAGE_FLIP: return show_whole(it->flip.fb_id) + send_flip_event();
    default: return EINVAL;
    }
}

/* Which source pixel shows at `at`, along one side of the screen; -1 if none does. */
static int source_of(int at, int side, int margin, uint64_t start, uint64_t length, uint64_t source_length)
{
    if (fake.card.is_vc4) {
        start = (start * (side - 2 * margin) + side / 2) / side + margin;
        length = (length * (side - 2 * margin) + side / 2) / side;
    }
    const uint64_t offset = (uint64_t)at - start;
    if (offset >= length) return -1;
    return (int)((fake.card.is_vc4 ? offset * (source_length / length) : offset * source_length / length) >> 16);
}

uint32_t fake_card_pixel(int x, int y)
{
    const uint64_t *values = state.values;
    const struct drm_mode_fb_cmd2 *shown = &state.framebuffers[values[FB]];
    const int column = source_of(x, FAKE_WIDTH, (int)values[LEFT], values[X], values[W], values[SRC_W]);
    const int line = source_of(y, FAKE_HEIGHT, (int)values[TOP], values[Y], values[H], values[SRC_H]);
    if (column < 0 || line < 0) return 0;
    const uint8_t *row = fake.memory + shown->handles[0] * SLOT_BYTES + line * shown->pitches[0];
    if (shown->pixel_format == DRM_FORMAT_C8) {
        const struct drm_color_lut color = state.gamma[row[column]];
        return (uint32_t)(color.red >> 8 << 16 | color.green >> 8 << 8 | color.blue >> 8);
    }
    uint32_t pixel = 0;
    const size_t bytes = shown->pixel_format == DRM_FORMAT_RGB565 ? 2 : 4;
    memcpy(&pixel, row + column * bytes, bytes);
    return bytes == 4 ? pixel : (pixel & 0xf800) << 8 | (pixel & 0x7e0) << 5 | (pixel & 0x1f) << 3;
}
