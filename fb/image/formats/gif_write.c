/* Each frame has colours of its own, and holds only the pixels that differ from the frame before. */
#include "core/error.h"
#include "core/memory.h"
#include "fb/color/quantize.h"
#include "fb/image/gif.h"

#if CONFIG_GIF
#include <gif_lib.h>
#include <stdio.h>
#include <unistd.h>

#define CHANGED UINT32_C(0xff000000)
#define NO_PIXEL UINT32_C(0x01000000)

struct fbk_gif_writer {
    const char *path;
    int width, height, result;
    FILE *out;
    GifFileType *file;
    struct fbk_matcher *matcher;
    uint8_t *indices;
    uint32_t *waiting; /* a frame waits for the next that differs, which settles its length. Some pixels are CHANGED */
    fbk_rect box;      /* around those */
    int hundredths;
};

static int on_write(GifFileType *file, const GifByteType *bytes, int size)
{
    const struct fbk_gif_writer *writer = file->UserData;
    return (int)fwrite(bytes, 1, (size_t)size, writer->out);
}

static int check(struct fbk_gif_writer *writer, bool succeeded)
{
    if (!succeeded && writer->result == 0)
        writer->result = FBK_FAIL(errno, "cannot write %s: %s", writer->path, strerror(errno));
    return writer->result;
}

struct fbk_gif_writer *fbk_gif_start(int fd, const char *path, int width, int height)
{
    static const uint8_t loop_for_ever[] = { 1, 0, 0 };
    struct fbk_gif_writer *writer = fbk_alloc(1, sizeof *writer);
    if (!writer) return NULL;
    *writer = (struct fbk_gif_writer){ .path = path,
                                       .width = width,
                                       .height = height,
                                       .out = fdopen(dup(fd), "wb"),
                                       .matcher = fbk_matcher_new(),
                                       .indices = fbk_alloc(1, (size_t)width),
                                       .waiting = fbk_alloc((size_t)width * (size_t)height, sizeof(uint32_t)) };
    GifFileType *file = writer->file = writer->out ? EGifOpen(writer, on_write, &(int){ 0 }) : NULL;
    if (file) EGifSetGifVersion(file, true);
    if (check(writer, file && writer->matcher && writer->indices && writer->waiting &&
                          EGifPutScreenDesc(file, width, height, 8, 0, NULL) &&
                          EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
                          EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") &&
                          EGifPutExtensionBlock(file, sizeof loop_for_ever, loop_for_ever) &&
                          EGifPutExtensionTrailer(file)) == 0)
        return writer;
    fbk_gif_finish(writer);
    return NULL;
}

static const uint32_t *row_of(const struct fbk_gif_writer *writer, int y)
{
    return writer->waiting + (size_t)(writer->box.y + y) * (size_t)writer->width + writer->box.x;
}

/* Fills the matcher with the colours of the box's pixels that reach `faintest`, and returns how many those have. */
static int choose_colors(struct fbk_gif_writer *writer, uint32_t faintest)
{
    struct fbk_histogram histogram;
    struct fbk_weighted_color chosen[FBK_COLORS] = { 0 };
    int count = fbk_histogram_init(&histogram, (size_t)writer->box.w * (size_t)writer->box.h), found = 0;
    fbk_matcher_reset(writer->matcher);
    if (count == 0) {
        for (int y = 0; y < writer->box.h; y++)
            fbk_histogram_add_pixels(&histogram, row_of(writer, y), (size_t)writer->box.w,
                                     (struct fbk_clear_rule){ faintest, .key = NO_PIXEL });
        fbk_histogram_finish(&histogram);
        count = found = histogram.count;
        for (int i = 0; i < FBK_MIN(count, FBK_COLORS); i++) chosen[i].rgb = histogram.bins[i].rgb & FBK_RGB_MASK;
        if (count > FBK_COLORS) count = faintest ? 0 : fbk_quantize(&histogram, writer->matcher, FBK_COLORS, chosen);
    }
    fbk_histogram_release(&histogram);
    for (int i = 0; i < count; i++) fbk_matcher_add(writer->matcher, i, chosen[i].rgb);
    return count < 0 ? count : found;
}

static bool write_waiting(struct fbk_gif_writer *writer)
{
    /* Leaving pixels as they were takes an index. */
    int count = choose_colors(writer, CHANGED);
    const int clear = count < FBK_COLORS ? count : NO_TRANSPARENT_COLOR;
    if (count >= FBK_COLORS) count = choose_colors(writer, 0);
    if (count < 0) return false;

    GifColorType colors[FBK_COLORS] = { 0 };
    for (int i = 0; i < writer->matcher->count; i++) {
        const uint32_t rgb = writer->matcher->rgb[i];
        colors[i] = (GifColorType){ (uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb };
    }
    const int bits = GifBitSize(FBK_MIN(count + 1, FBK_COLORS));
    const ColorMapObject table = { .ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors };
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){ DISPOSE_DO_NOT, false, writer->hundredths, clear }, control);
    const fbk_rect box = writer->box;
    bool written = EGifPutExtension(writer->file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
                   EGifPutImageDesc(writer->file, box.x, box.y, box.w, box.h, false, &table);
    for (int y = 0; y < box.h && written; y++) {
        const uint32_t *row = row_of(writer, y);
        fbk_matcher_find(writer->matcher, row, box.w, writer->indices);
        for (int x = 0; clear != NO_TRANSPARENT_COLOR && x < box.w; x++)
            if (row[x] < CHANGED) writer->indices[x] = (uint8_t)clear;
        written = EGifPutLine(writer->file, writer->indices, box.w);
    }
    return written;
}

int fbk_gif_add(struct fbk_gif_writer *writer, const uint32_t *rgb, int hundredths)
{
    const size_t count = (size_t)writer->width * (size_t)writer->height;
    const bool is_first = !writer->box.w;
    size_t same = 0;
    while (!is_first && same < count && (writer->waiting[same] & FBK_RGB_MASK) == rgb[same]) same++;
    if (same == count) {
        writer->hundredths += hundredths;
        return writer->result;
    }
    if (!is_first && check(writer, write_waiting(writer)) < 0) return writer->result;

    int left = writer->width, top = writer->height, right = 0, bottom = 0;
    uint32_t *kept = writer->waiting;
    for (int y = 0; y < writer->height; y++) {
        for (int x = 0; x < writer->width; x++, kept++, rgb++) {
            const bool changed = is_first || (*kept & FBK_RGB_MASK) != *rgb;
            *kept = changed ? *rgb | CHANGED : *rgb;
            if (changed) left = FBK_MIN(left, x), right = FBK_MAX(right, x), top = FBK_MIN(top, y), bottom = y;
        }
    }
    writer->box = (fbk_rect){ left, top, right - left + 1, bottom - top + 1 };
    writer->hundredths = hundredths;
    return 0;
}

int fbk_gif_finish(struct fbk_gif_writer *writer)
{
    if (writer->result == 0 && writer->box.w) check(writer, write_waiting(writer));
    if (writer->file) check(writer, EGifCloseFile(writer->file, NULL));
    if (writer->out) check(writer, fclose(writer->out) == 0);
    const int result = writer->result;
    free(writer->matcher);
    free(writer->indices);
    free(writer->waiting);
    free(writer);
    return result;
}
#endif
