/* JPEG, through libjpeg-turbo. It is turned as its EXIF data says, and scaled down while it is decoded. */
#include "core/memory.h"
#include "fb/image/formats/formats.h"

#if CONFIG_JPEG
#include "fb/color/rgb.h"
#include "fb/image/shrink.h"

#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

enum { MAX_SCANS = 100, BEST_RATIO = 2048 /* pixels for a byte: a block of 64 needs a quarter of a bit at least */ };

/* EXIF's eight orientations, as what to do to the stored picture: the flips, and then the swap of x and y. */
enum { FLIP_X = 1, FLIP_Y = 2, SWAP = 4 };
static const uint8_t orientations[] = {
    0, 0, FLIP_X, FLIP_X | FLIP_Y, FLIP_Y, SWAP, FLIP_Y | SWAP, FLIP_X | FLIP_Y | SWAP, FLIP_X | SWAP
};

struct reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf on_failure;
    struct fbk_source source;
    uint32_t *row, *stored; /* one decoded row; and the picture before it is turned */
    struct fbk_image_shrinker shrinker;
};

static void on_error(j_common_ptr jpeg)
{
    struct reader *reader = (struct reader *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JWRN_JPEG_EOF)
        fbk_fail_truncated(reader->source);
    else
        fbk_fail_corrupt(reader->source, message);
    longjmp(reader->on_failure, 1);
}

/* libjpeg only warns of lost data, and paints it grey. Its other warnings are of quirks that cameras have. */
static void on_message(j_common_ptr jpeg, int level)
{
    const int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
                      code == JWRN_MUST_RESYNC || code == JWRN_BOGUS_PROGRESSION))
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    struct reader *reader = (struct reader *)jpeg;
    if (reader->jpeg.input_scan_number <= MAX_SCANS) return;
    fbk_set_error(EFBIG, "%s is past the limit of %d scans", reader->source.name, MAX_SCANS);
    longjmp(reader->on_failure, 1);
}

/* EXIF holds a TIFF file, whose first directory may have the tag. Damaged data counts as upright. */
static int orientation_in(struct fbk_source tiff)
{
    enum { ORIENTATION_TAG = 0x112, ENTRY = 12 };
    if (tiff.size < 8) return 0;
    const bool big = tiff.data[0] == 'M';
    int (*const word)(const uint8_t *) = big ? fbk_big16 : fbk_little16;
    const uint64_t directory = big ? fbk_big32(tiff.data + 4) : fbk_little32(tiff.data + 4);
    const int count = fbk_source_holds(tiff, directory, 2) ? word(tiff.data + directory) : 0;
    for (int i = 0; i < count && fbk_source_holds(tiff, directory + 2 + (uint64_t)i * ENTRY, ENTRY); i++) {
        const uint8_t *entry = tiff.data + directory + 2 + i * ENTRY;
        if (word(entry) == ORIENTATION_TAG)
            return word(entry + 8) < FBK_COUNT(orientations) ? orientations[word(entry + 8)] : 0;
    }
    return 0;
}

static int orientation_of(const struct jpeg_decompress_struct *jpeg)
{
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length > 6 && memcmp(marker->data, "Exif\0", 6) == 0)
            return orientation_in((struct fbk_source){ .data = marker->data + 6, .size = marker->data_length - 6 });
    return 0;
}

/* It goes by tiles, since a swap reads across and writes down. */
static void turn(uint32_t *to, const uint32_t *from, fbk_point size, int orientation)
{
    enum { TILE = 32 };
    ptrdiff_t across = orientation & SWAP ? size.y : 1, down = orientation & SWAP ? 1 : size.x;
    if (orientation & FLIP_X) to += (size.x - 1) * across, across = -across;
    if (orientation & FLIP_Y) to += (size.y - 1) * down, down = -down;
    for (int top = 0; top < size.y; top += TILE)
        for (int left = 0; left < size.x; left += TILE)
            for (ptrdiff_t y = top; y < FBK_MIN(top + TILE, size.y); y++)
                for (ptrdiff_t x = left; x < FBK_MIN(left + TILE, size.x); x++)
                    to[y * down + x * across] = from[y * size.x + x];
}

/* Adobe's programs, which write nearly all such files, store the inks inverted. */
static void inks_to_colors(uint32_t *pixels, int count, bool inverted)
{
    for (int i = 0; i < count; i++) {
        const uint32_t light = inverted ? pixels[i] : ~pixels[i], black = light >> 24;
        pixels[i] = FBK_OPAQUE;
        FBK_EACH_CHANNEL (c) pixels[i] |= ((light >> 8 * c & 255) * black + 127) / 255 << (16 - 8 * c);
    }
}

static int read_rows(struct reader *reader, fbk_point size, uint32_t *out)
{
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    const fbk_point decoded = { (int)jpeg->output_width, (int)jpeg->output_height };
    const bool shrinks = decoded.x != size.x || decoded.y != size.y;
    if (shrinks && (!(reader->row = fbk_alloc((size_t)decoded.x, sizeof *reader->row)) ||
                    fbk_image_shrinker_start(&reader->shrinker, decoded, size, out) < 0))
        return fbk_failure();
    for (ptrdiff_t y = 0; y < decoded.y; y++) {
        uint32_t *row = shrinks ? reader->row : out + y * size.x;
        jpeg_read_scanlines(jpeg, &(JSAMPROW){ (JSAMPROW)row }, 1);
        if (jpeg->out_color_space == JCS_CMYK) inks_to_colors(row, decoded.x, jpeg->saw_Adobe_marker);
        if (shrinks) fbk_image_shrinker_add_row(&reader->shrinker, row);
    }
    return 0;
}

static int read_picture(struct reader *reader, struct fbk_picture *picture)
{
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    const struct fbk_source source = reader->source;
    jpeg_create_decompress(jpeg);
    reader->progress.progress_monitor = on_progress;
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, source.data, (unsigned long)source.size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    const fbk_point full = { (int)jpeg->image_width, (int)jpeg->image_height };
    const uint64_t pixels = (uint64_t)full.x * (uint64_t)full.y;
    if (pixels > FBK_MAX_PIXELS)
        return FBK_FAIL(EFBIG, "%s is %d×%d, past the limit of %d pixels", source.name, full.x, full.y, FBK_MAX_PIXELS);
    if (pixels > 1 << 22 && pixels / BEST_RATIO > source.size) return fbk_fail_truncated(source);

    const int orientation = orientation_of(jpeg);
    const bool swaps = orientation & SWAP;
    const fbk_point most = picture->most;
    const fbk_point size = fbk_size_within(full, swaps ? (fbk_point){ most.y, most.x } : most);
    if (fbk_picture_add_frame(picture, source, swaps ? size.y : size.x, swaps ? size.x : size.y) < 0 ||
        fbk_picture_allocate(picture, FBK_PLANE_ARGB) < 0 ||
        (orientation && !(reader->stored = fbk_alloc_unzeroed(picture->pixel_count, sizeof *reader->stored))))
        return fbk_failure();

    /* The library scales by eighths, and skips most of its work in doing so. */
    jpeg->scale_num = 1, jpeg->scale_denom = 8;
    while (full.x * (int)jpeg->scale_num < size.x * 8 || full.y * (int)jpeg->scale_num < size.y * 8) jpeg->scale_num++;
    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_EXT_BGRA;
    jpeg_start_decompress(jpeg);
    if (read_rows(reader, size, orientation ? reader->stored : picture->argb) < 0) return fbk_failure();
    if (orientation) turn(picture->argb, reader->stored, size, orientation);
    return 0;
}

static int read_or_jump(struct reader *reader, struct fbk_picture *picture)
{
    if (setjmp(reader->on_failure)) return fbk_failure();
    return read_picture(reader, picture);
}

int fbk_jpeg_decode(struct fbk_source source, struct fbk_picture *picture)
{
    struct reader reader = { .source = source };
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = on_message;
    const int result = read_or_jump(&reader, picture);
    jpeg_destroy_decompress(&reader.jpeg);
    free(reader.shrinker.sums);
    free(reader.stored);
    free(reader.row);
    return result;
}

#else

int fbk_jpeg_decode(struct fbk_source source, struct fbk_picture *picture)
{
    (void)picture;
    return FBK_FAIL(ENOTSUP, "%s is a JPEG, and fbkit was built without CONFIG_JPEG", source.name);
}

#endif
