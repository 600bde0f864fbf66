/* Windows and OS/2 bitmaps. */
#include "core/memory.h"
#include "fb/color/rgb.h"
#include "fb/image/formats/formats.h"

enum { FILE_HEADER = 14, CORE_HEADER = 12, INFO_HEADER = 40, OS2_HEADER = 64, LARGEST_HEADER = 124 };
enum compression { PLAIN, RLE8, RLE4, BIT_FIELDS, JPEG, PNG, ALPHA_BIT_FIELDS };
enum escape { END_OF_ROW, END_OF_IMAGE, MOVE };

struct bmp {
    struct fbk_source source;
    int width, height, bits;
    bool top_down;
    uint32_t compression, header_size, pixels_at, color_count;
    uint32_t masks[4]; /* red, green, blue, alpha */
};

static size_t row_start(const struct bmp *bmp, int row)
{
    return (size_t)(bmp->top_down ? row : bmp->height - 1 - row) * (size_t)bmp->width;
}

static int read_masks(struct bmp *bmp)
{
    static const uint32_t usual[2][4] = { { 0x7c00, 0x3e0, 0x1f, 0 }, { 0xff0000, 0xff00, 0xff, 0xff000000 } };
    memcpy(bmp->masks, usual[bmp->bits > 16], sizeof bmp->masks);
    if (bmp->compression == PLAIN) return 0;
    const int count = bmp->compression == ALPHA_BIT_FIELDS || bmp->header_size >= INFO_HEADER + 16 ? 4 : 3;
    if (!fbk_source_holds(bmp->source, FILE_HEADER + INFO_HEADER, 4 * count)) return fbk_fail_truncated(bmp->source);
    for (int c = 0; c < 4; c++)
        bmp->masks[c] = c < count ? fbk_little32(bmp->source.data + FILE_HEADER + INFO_HEADER + 4 * c) : 0;
    return 0;
}

static int check_encoding(const struct bmp *bmp)
{
    const int bits = bmp->bits;
    const uint32_t kind = bmp->compression;
    if (kind == JPEG || kind == PNG || (bmp->header_size == OS2_HEADER && kind == BIT_FIELDS) || bits == 64)
        return FBK_FAIL(ENOTSUP,
                        "%s is a BMP of JPEG, PNG, fax or 64-bit data, which fbkit does not read; save it as a PNG",
                        bmp->source.name);
    const bool plain = kind == PLAIN && bits > 0 && bits <= 32 && (bits == 24 || !(bits & (bits - 1)));
    const bool fields = (kind == BIT_FIELDS || kind == ALPHA_BIT_FIELDS) && (bits == 16 || bits == 32);
    if (plain || fields || (kind == RLE8 && bits == 8) || (kind == RLE4 && bits == 4)) return 0;
    return fbk_fail_corrupt(bmp->source, "no BMP has that depth with that compression");
}

static int read_header(struct bmp *bmp, struct fbk_picture *picture)
{
    const struct fbk_source source = bmp->source;
    if (source.size < FILE_HEADER + CORE_HEADER) return fbk_fail_truncated(source);
    bmp->pixels_at = fbk_little32(source.data + 10);
    bmp->header_size = fbk_little32(source.data + FILE_HEADER);
    if (bmp->header_size < CORE_HEADER || bmp->header_size > LARGEST_HEADER)
        return fbk_fail_corrupt(source, "its header has a size that no BMP has");
    if (!fbk_source_holds(source, FILE_HEADER, bmp->header_size)) return fbk_fail_truncated(source);
    uint8_t header[INFO_HEADER] = { 0 }; /* OS/2 may cut it short anywhere */
    memcpy(header, source.data + FILE_HEADER, FBK_MIN(bmp->header_size, sizeof header));
    const bool core = bmp->header_size == CORE_HEADER;
    const int64_t width = core ? fbk_little16(header + 4) : (int32_t)fbk_little32(header + 4);
    const int64_t height = core ? fbk_little16(header + 6) : (int32_t)fbk_little32(header + 8);
    bmp->bits = fbk_little16(header + (core ? 10 : 14));
    bmp->compression = fbk_little32(header + 16);
    bmp->color_count = fbk_little32(header + 32);
    if (check_encoding(bmp) < 0 || fbk_picture_add_frame(picture, source, width, llabs(height)) < 0)
        return fbk_failure();
    bmp->width = (int)width;
    bmp->height = (int)llabs(height);
    bmp->top_down = height < 0;
    if (bmp->pixels_at < FILE_HEADER + bmp->header_size)
        return fbk_fail_corrupt(source, "its pixels start inside its header");
    return bmp->pixels_at > source.size ? fbk_fail_truncated(source) : 0;
}

static int read_colors(const struct bmp *bmp, struct fbk_picture *picture)
{
    const uint32_t start = FILE_HEADER + bmp->header_size, size = bmp->header_size == CORE_HEADER ? 3 : 4;
    const uint32_t room = FBK_MIN((bmp->pixels_at - start) / size, 1U << bmp->bits);
    picture->color_count = (int)(bmp->color_count ? FBK_MIN(bmp->color_count, room) : room);
    for (int i = 0; i < picture->color_count; i++) {
        const uint8_t *entry = bmp->source.data + start + (uint32_t)i * size;
        picture->colors[i] = FBK_OPAQUE | fbk_rgb(entry[2], entry[1], entry[0]);
    }
    return picture->color_count ? 0 : fbk_fail_corrupt(bmp->source, "it has no palette");
}

/* Pixels that the runs skip keep index 0. Those past the right edge, which some writers add, are dropped. */
static int read_runs(const struct bmp *bmp, struct fbk_picture *picture)
{
    const uint8_t *at = bmp->source.data + bmp->pixels_at, *end = bmp->source.data + bmp->source.size;
    for (int x = 0, row = 0; row < bmp->height; x = FBK_MIN(x, bmp->width)) {
        if (end - at < 2) return row == bmp->height - 1 && x == bmp->width ? 0 : fbk_fail_truncated(bmp->source);
        const int count = at[0], value = at[1];
        uint8_t *to = picture->indices + row_start(bmp, row) + x;
        at += 2;
        if (count) {
            for (int i = 0; i < FBK_MIN(count, bmp->width - x); i++)
                to[i] = fbk_packed_pixel(at - 1, bmp->bits == 4 && i & 1, bmp->bits);
            x += count;
        } else if (value == END_OF_ROW) {
            x = 0;
            row++;
        } else if (value == END_OF_IMAGE) {
            break;
        } else {
            const int size = value == MOVE ? 2 : (value * bmp->bits + 15) / 16 * 2;
            if (end - at < size) return fbk_fail_truncated(bmp->source);
            for (int i = 0; value != MOVE && i < FBK_MIN(value, bmp->width - x); i++)
                to[i] = fbk_packed_pixel(at, i, bmp->bits);
            x += value == MOVE ? at[0] : value;
            row += value == MOVE ? at[1] : 0;
            at += size;
        }
    }
    return 0;
}

/* Adds one channel of a row. */
static void read_channel(const struct bmp *bmp, const uint8_t *from, uint32_t mask, int place, uint32_t *to)
{
    if (!mask) return;
    const int shift = __builtin_ctz(mask);
    const uint32_t full = mask >> shift;
    for (int x = 0; x < bmp->width; x++) {
        const uint32_t pixel = bmp->bits == 16 ? (uint32_t)fbk_little16(from + 2 * x) : fbk_little32(from + 4 * x);
        const uint32_t value = (pixel & mask) >> shift;
        to[x] |= (full == 255 ? value : (uint32_t)fbk_channel_from(value, full)) << place;
    }
}

static void read_row(const struct bmp *bmp, const uint8_t *from, struct fbk_picture *picture, size_t start)
{
    if (bmp->bits == 8) {
        memcpy(picture->indices + start, from, (size_t)bmp->width);
    } else if (bmp->bits < 8) {
        for (int x = 0; x < bmp->width; x++) picture->indices[start + x] = fbk_packed_pixel(from, x, bmp->bits);
    } else if (bmp->bits == 24) {
        for (int x = 0; x < bmp->width; x++, from += 3)
            picture->argb[start + x] = FBK_OPAQUE | fbk_rgb(from[2], from[1], from[0]);
    } else {
        for (int c = 0; c < 4; c++)
            read_channel(bmp, from, bmp->masks[c], c == 3 ? 24 : 16 - 8 * c, picture->argb + start);
    }
}

int fbk_bmp_decode(struct fbk_source source, struct fbk_picture *picture)
{
    struct bmp bmp = { .source = source };
    if (read_header(&bmp, picture) < 0) return fbk_failure();
    const bool indexed = bmp.bits <= 8, runs = bmp.compression == RLE8 || bmp.compression == RLE4;
    if ((indexed ? read_colors(&bmp, picture) : read_masks(&bmp)) < 0) return fbk_failure();
    const size_t used = ((size_t)bmp.width * (size_t)bmp.bits + 7) / 8, pitch = (used + 3) / 4 * 4;
    if (runs ? !fbk_picture_is_plausible(picture, source, 256)
             : !fbk_source_holds(source, bmp.pixels_at, (uint64_t)pitch * (uint64_t)(bmp.height - 1) + used))
        return fbk_fail_truncated(source);
    if (fbk_picture_allocate(picture, indexed ? FBK_PLANE_INDICES : FBK_PLANE_ARGB) < 0) return fbk_failure();
    picture->magenta_is_clear = true;
    if (runs) return read_runs(&bmp, picture);
    for (int row = 0; row < bmp.height; row++)
        read_row(&bmp, source.data + bmp.pixels_at + (size_t)row * pitch, picture, row_start(&bmp, row));
    if (!indexed && bmp.bits != 24) fbk_picture_fix_unused_alpha(picture, bmp.compression != PLAIN);
    return 0;
}
