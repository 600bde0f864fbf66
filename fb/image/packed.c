#include "fb/image/packed.h"

#include "core/memory.h"
#include "fb/color/rgb.h"
#include "fb/palette.h"

#include <pthread.h>

struct parts {
    const struct fbk_packed_picture *header;
    const struct fbk_packed_frame *frames;
    const uint32_t *table, *argb;
    const uint8_t *used, *indices;
};

static bool find_parts(struct fbk_source source, struct parts *parts)
{
    const struct fbk_packed_picture *header = parts->header = (const struct fbk_packed_picture *)source.data;
    if (source.size < sizeof *header || !header->frame_count || header->color_count > FBK_COLORS ||
        header->table_count > FBK_COLORS || !(header->flags & (FBK_PACKED_INDICES | FBK_PACKED_ARGB)))
        return false;
    const size_t fixed = sizeof *header + header->frame_count * sizeof *parts->frames +
                         header->table_count * sizeof *parts->table + header->used_count;
    if (source.size < fixed) return false;
    parts->frames = (const struct fbk_packed_frame *)(header + 1);
    uint64_t pixels = 0;
    for (int f = 0; f < header->frame_count; f++) pixels += (uint64_t)parts->frames[f].width * parts->frames[f].height;
    const uint64_t true_pixels = header->flags & FBK_PACKED_ARGB ? pixels : 0;
    if (source.size != fixed + true_pixels * sizeof *parts->argb + (header->flags & FBK_PACKED_INDICES ? pixels : 0))
        return false;
    parts->table = (const uint32_t *)(parts->frames + header->frame_count);
    parts->argb = parts->table + header->table_count;
    parts->used = (const uint8_t *)(parts->argb + true_pixels);
    parts->indices = parts->used + header->used_count;
    return true;
}

static uint32_t color_of(const struct parts *parts, int index)
{
    return index < parts->header->table_count ? parts->table[index] : FBK_OPAQUE;
}

int fbk_picture_unpack(struct fbk_source source, struct fbk_picture *picture)
{
    struct parts parts;
    *picture = (struct fbk_picture){ 0 };
    if (!find_parts(source, &parts)) return fbk_fail_corrupt(source, "its parts do not fit together");
    const unsigned flags = parts.header->flags;
    picture->plays = parts.header->plays;
    picture->color_count = parts.header->color_count;
    picture->magenta_is_clear = flags & FBK_PACKED_MAGENTA_IS_CLEAR;
    picture->wants_plt = flags & FBK_PACKED_WANTS_PLT;
    for (int f = 0; f < parts.header->frame_count; f++) {
        const struct fbk_packed_frame frame = parts.frames[f];
        if (fbk_picture_add_frame(picture, source, frame.width, frame.height) < 0) return fbk_failure();
        picture->frames[f].milliseconds = frame.milliseconds;
        picture->frames[f].hot_spot = (fbk_point){ frame.hot_x, frame.hot_y };
    }
    const unsigned planes =
        flags & FBK_PACKED_TRUE_COLOR ? FBK_PLANE_ARGB : flags & (FBK_PLANE_INDICES | FBK_PLANE_ARGB);
    if (fbk_picture_allocate(picture, (enum fbk_picture_planes)planes) < 0) return fbk_failure();
    for (int i = 0; i < FBK_COLORS; i++) picture->colors[i] = color_of(&parts, i);
    if (picture->indices) memcpy(picture->indices, parts.indices, picture->pixel_count);
    for (size_t i = 0; picture->argb && i < picture->pixel_count; i++)
        picture->argb[i] = flags & FBK_PACKED_ARGB ? parts.argb[i] : picture->colors[parts.indices[i]];
    return 0;
}

/*
 * Finds each colour, or in a full palette the closest, and returns how many are missing. A game's sprites ask for the
 * same ones again and again, so the answers are kept until the palette changes.
 */
static int find_colors(const struct parts *parts, fbk_palette *palette, uint8_t to[FBK_COLORS])
{
    enum { SLOT_BITS = 11 };
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static uint8_t entries[offsetof(fbk_palette, fade)];
    static uint32_t known[1 << SLOT_BITS]; /* the index, then the colour */
    const bool full =
        !memchr(palette->use, FBK_ENTRY_FREE, FBK_COLORS) && memchr(palette->use, FBK_ENTRY_SHARED, FBK_COLORS);
    pthread_mutex_lock(&lock);
    if (memcmp(entries, (const uint8_t *)palette, sizeof entries) != 0) {
        memcpy(entries, palette, sizeof entries);
        memset(known, 0, sizeof known);
    }
    int missing = 0;
    for (int i = 0; i < parts->header->used_count; i++) {
        const uint32_t rgb = color_of(parts, parts->used[i]) & FBK_RGB_MASK;
        uint32_t *slot = &known[rgb * UINT32_C(0x9e3779b1) >> (32 - SLOT_BITS)];
        if (!*slot || (*slot & FBK_RGB_MASK) != rgb)
            *slot = (uint32_t)(full ? fbk_palette_claim(palette, rgb) : fbk_palette_find(palette, rgb)) << 24 | rgb;
        to[parts->used[i]] = (uint8_t)(*slot >> 24);
        missing += !(*slot >> 24);
    }
    pthread_mutex_unlock(&lock);
    return missing;
}

static bool claim_colors(const struct parts *parts, fbk_palette *palette, uint8_t to[FBK_COLORS])
{
    const int missing = find_colors(parts, palette, to);
    if (missing && missing > fbk_palette_count(palette, FBK_ENTRY_FREE)) return false;
    for (int i = 0; missing && i < parts->header->used_count; i++)
        to[parts->used[i]] = (uint8_t)fbk_palette_claim(palette, color_of(parts, parts->used[i]));
    return true;
}

bool fbk_packed_view(const struct fbk_asset *file, fbk_palette *palette, struct fbk_packed_view *view)
{
    struct parts parts;
    if (file->kind != FBK_BLOB_PICTURE || !palette ||
        !find_parts((struct fbk_source){ file->data, file->size, file->path }, &parts) ||
        parts.header->frame_count != 1 || !parts.header->used_count ||
        parts.header->flags & (FBK_PACKED_ARGB | FBK_PACKED_WANTS_PLT) ||
        !claim_colors(&parts, palette, memset(view->to, 0, sizeof view->to)))
        return false;
    const union {
        const uint8_t *stored;
        uint8_t *pixels;
    } read_only = { parts.indices };
    const int width = parts.frames->width, height = parts.frames->height;
    view->indices = (fbk_surface){ .pixels = read_only.pixels, .width = width, .height = height, .pitch = width };
    view->ink = (fbk_rect){ parts.header->ink[0], parts.header->ink[1], parts.header->ink[2], parts.header->ink[3] };
    return true;
}
