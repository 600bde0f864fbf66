/* ZSoft's PCX. */
#include "core/memory.h"
#include "fb/color/rgb.h"
#include "fb/image/formats/formats.h"

enum { HEADER = 128, HEADER_COLORS = 16, PALETTE_MARK = 12, TRAILER = 769, RUN_MARK = 0xc0, BEST_RATIO = 32 };
enum { LONGEST_RUN = 64 };

struct pcx {
    const uint8_t *at, *end;
    bool compressed;
    int width, height, bits, planes, plane_size;
    int repeats; /* a run may go on into the next row */
    uint8_t value;
};

bool fbk_is_pcx(struct fbk_source source)
{
    const uint8_t *data = source.data;
    return source.size >= 4 && data[0] == 10 && data[1] <= 5 && data[2] <= 1 && data[3] && data[3] <= 8;
}

/* `to` has room for a whole run past `size`. */
static bool unpack(struct pcx *pcx, uint8_t *to, int size)
{
    const uint8_t *at = pcx->at, *const end = pcx->end;
    const int mark = pcx->compressed ? RUN_MARK : 256;
    int done = pcx->repeats;
    uint8_t value = pcx->value;
    memset(to, value, LONGEST_RUN);
    while (done < size && at < end) {
        const int code = *at, is_run = code >= mark, count = is_run ? code - RUN_MARK : 1;
        if (end - at <= is_run) break;
        value = at[is_run];
        at += 1 + is_run;
        memset(to + done, value, 16);
        if (count > 16) memset(to + done, value, LONGEST_RUN);
        done += count;
    }
    pcx->at = at;
    pcx->value = value;
    pcx->repeats = done - size;
    return done >= size;
}

/* The sixteen colours of CGA and EGA. */
static uint32_t standard_color(int index)
{
    if (index == 6) return 0xaa5500;
    return (index & 4 ? 0xaa0000U : 0) + (index & 2 ? 0xaa00U : 0) + (index & 1 ? 0xaaU : 0) +
           (index & 8 ? 0x555555U : 0);
}

static uint32_t header_color(const uint8_t *header, int index, int count)
{
    static const uint8_t unset[3 * 16];
    const uint8_t *colors = header + HEADER_COLORS;
    const bool absent = header[1] == 0 || header[1] == 3 || memcmp(colors, unset, 3 * (size_t)count) == 0;
    if (count == 2 && (absent || memcmp(colors, colors + 3, 3) == 0)) return index ? 0xffffff : 0;
    if (absent && count > 4) return standard_color(index);
    /* CGA files name a background, and one of the card's sets for the other three. */
    if (count == 4 && header[3] == 2 && header[1] < 5 && memcmp(colors + 6, unset, 6) == 0)
        return standard_color(index ? 2 * index + (colors[3] >> 6 & 1) + (colors[3] >> 2 & 8) : colors[0] >> 4);
    return absent ? standard_color(index) : fbk_rgb_at(colors + 3 * index);
}

static int read_colors(const struct pcx *pcx, struct fbk_source source, struct fbk_picture *picture)
{
    const uint8_t *trailer = pcx->end - pcx->at >= TRAILER ? pcx->end - TRAILER : NULL;
    if (trailer && *trailer != PALETTE_MARK) trailer = *pcx->at == PALETTE_MARK ? pcx->at : NULL;
    picture->color_count = 1 << pcx->bits * pcx->planes;
    const bool full = picture->color_count == FBK_COLORS, grey = source.data[1] < 5 || source.data[68] == 2;
    if (full && !trailer && !grey) return FBK_FAIL(EINVAL, "%s is truncated: its palette is missing", source.name);
    for (int i = 0; i < picture->color_count; i++) {
        if (full)
            picture->colors[i] = FBK_OPAQUE | (trailer ? fbk_rgb_at(trailer + 1 + 3 * i) : 0x010101U * i);
        else
            picture->colors[i] = FBK_OPAQUE | header_color(source.data, i, picture->color_count);
    }
    return 0;
}

static void add_plane(const struct pcx *pcx, const uint8_t *from, int plane, struct fbk_picture *picture, size_t start)
{
    if (picture->argb) {
        const int place = plane == 3 ? 24 : 16 - 8 * plane;
        for (int x = 0; x < pcx->width; x++) picture->argb[start + x] |= (uint32_t)from[x] << place;
    } else if (pcx->bits == 8) {
        memcpy(picture->indices + start, from, (size_t)pcx->width);
    } else {
        for (int x = 0; x < pcx->width; x++)
            picture->indices[start + x] |= (uint8_t)(fbk_packed_pixel(from, x, pcx->bits) << plane * pcx->bits);
    }
}

static int read_rows(struct pcx *pcx, struct fbk_source source, struct fbk_picture *picture)
{
    uint8_t *row = fbk_alloc((size_t)pcx->plane_size + LONGEST_RUN, 1);
    if (!row) return fbk_failure();
    bool whole = true;
    for (int i = 0; i < pcx->height * pcx->planes && whole; i++) {
        whole = unpack(pcx, row, pcx->plane_size);
        add_plane(pcx, row, i % pcx->planes, picture, (size_t)(i / pcx->planes) * (size_t)pcx->width);
    }
    free(row);
    return whole ? 0 : fbk_fail_truncated(source);
}

int fbk_pcx_decode(struct fbk_source source, struct fbk_picture *picture)
{
    if (source.size < HEADER) return fbk_fail_truncated(source);
    const uint8_t *header = source.data;
    struct pcx pcx = {
        .at = header + HEADER,
        .end = header + source.size,
        .compressed = header[2],
        .width = fbk_little16(header + 8) - fbk_little16(header + 4) + 1,
        .height = fbk_little16(header + 10) - fbk_little16(header + 6) + 1,
        .bits = header[3],
        .planes = header[65],
        .plane_size = fbk_little16(header + 66),
    };
    const bool direct = pcx.bits == 8 && (pcx.planes == 3 || pcx.planes == 4);
    const bool indexed = pcx.bits == 8 ? pcx.planes == 1 : pcx.bits != 3 && pcx.planes && pcx.bits * pcx.planes <= 4;
    if (!direct && !indexed) return fbk_fail_corrupt(source, "no PCX has that depth with that many planes");
    if (fbk_picture_add_frame(picture, source, pcx.width, pcx.height) < 0) return fbk_failure();
    if (pcx.plane_size * 8 < pcx.width * pcx.bits)
        return fbk_fail_corrupt(source, "its rows are shorter than its width");
    if ((uint64_t)pcx.plane_size * pcx.planes * pcx.height / BEST_RATIO > source.size)
        return fbk_fail_truncated(source);
    if (fbk_picture_allocate(picture, direct ? FBK_PLANE_ARGB : FBK_PLANE_INDICES) < 0) return fbk_failure();
    picture->magenta_is_clear = true;
    if (read_rows(&pcx, source, picture) < 0) return fbk_failure();
    if (indexed) return read_colors(&pcx, source, picture);
    fbk_picture_fix_unused_alpha(picture, pcx.planes == 4);
    return 0;
}
