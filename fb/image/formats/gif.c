/* GIF, through giflib. Each frame comes out as the whole canvas, as a browser would show it. */
#include "fb/clip.h"
#include "fb/color/rgb.h"
#include "fb/image/formats/formats.h"

#if CONFIG_GIF
#include <gif_lib.h>

enum { BEST_RATIO = 4096 };

/* One of two passes: the first lists the frames, so that limits are checked before the second draws them. */
struct pass {
    struct fbk_source source;
    size_t at;
    bool ran_out, drawing;
    GifFileType *file;
    struct fbk_picture *picture;
    int frame;
    GraphicsControlBlock control;
    bool own_colors;  /* some frame has a colour table of its own */
    bool plain;       /* one frame that fills the canvas, so its indices can be kept */
    int kept_frame;   /* the last frame whose disposal is not "restore previous", or -1 */
    fbk_rect cleared; /* the part of that frame that its disposal clears */
    uint8_t blank;    /* the index of a pixel that nothing covers */
};

static const GraphicsControlBlock no_control = { .TransparentColor = NO_TRANSPARENT_COLOR };

static int on_read(GifFileType *file, GifByteType *to, int size)
{
    struct pass *pass = file->UserData;
    pass->ran_out = !fbk_source_holds(pass->source, pass->at, (uint64_t)size);
    if (pass->ran_out) return 0;
    memcpy(to, pass->source.data + pass->at, (size_t)size);
    pass->at += (size_t)size;
    return size;
}

static int fail(const struct pass *pass, int code)
{
    const char *why = GifErrorString(code);
    return pass->ran_out ? fbk_fail_truncated(pass->source)
                         : fbk_fail_corrupt(pass->source, why ? why : "giflib refuses it");
}

static bool read_extension(struct pass *pass)
{
    int code;
    GifByteType *block;
    if (!DGifGetExtension(pass->file, &code, &block)) return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE) DGifExtensionToGCB(block[0], block + 1, &pass->control);
    const bool loops = block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
                       (memcmp(block + 1, "NETSCAPE2.0", 11) == 0 || memcmp(block + 1, "ANIMEXTS1.0", 11) == 0);
    while (block) {
        if (!DGifGetExtensionNext(pass->file, &block)) return false;
        if (!loops || !block || block[0] < 3 || block[1] != 1) continue;
        const int repeats = fbk_little16(block + 2);
        pass->picture->plays = repeats ? repeats + 1 : 0;
    }
    return true;
}

static int list_frame(struct pass *pass)
{
    GifFileType *file = pass->file;
    struct fbk_picture *picture = pass->picture;
    const GifImageDesc image = file->Image;
    if (!image.ColorMap && !file->SColorMap) return fbk_fail_corrupt(pass->source, "a frame has no colour table");
    if (image.Width > FBK_MAX_SIZE || image.Height > FBK_MAX_SIZE)
        return FBK_FAIL(EFBIG, "%s has a frame past the limit of %d×%d", pass->source.name, FBK_MAX_SIZE, FBK_MAX_SIZE);
    if (!file->SWidth || !file->SHeight) {
        file->SWidth = image.Left + image.Width;
        file->SHeight = image.Top + image.Height;
    }
    picture->magenta_is_clear &= pass->control.TransparentColor < 0;
    if (!pass->frame || !picture->first_only) {
        if (fbk_picture_add_frame(picture, pass->source, file->SWidth, file->SHeight) < 0) return fbk_failure();
        picture->frames[pass->frame].milliseconds = pass->control.DelayTime * 10;
        pass->own_colors |= image.ColorMap != NULL;
        pass->plain =
            !pass->frame && !image.Left && !image.Top && image.Width == file->SWidth && image.Height == file->SHeight;
    }
    int code_size;
    GifByteType *block;
    if (!DGifGetCode(file, &code_size, &block)) return fail(pass, file->Error);
    while (block)
        if (!DGifGetCodeNext(file, &block)) return fail(pass, file->Error);
    return 0;
}

/* Starts a frame from what the earlier ones leave behind. */
static void start_canvas(const struct pass *pass)
{
    const struct fbk_picture *picture = pass->picture;
    const struct fbk_picture_frame frame = picture->frames[pass->frame];
    const size_t size = (size_t)frame.width * (size_t)frame.height;
    if (pass->kept_frame < 0) {
        if (picture->indices) memset(picture->indices + frame.first, pass->blank, size);
        return;
    }
    const size_t kept = picture->frames[pass->kept_frame].first;
    if (picture->indices) memcpy(picture->indices + frame.first, picture->indices + kept, size);
    memcpy(picture->argb + frame.first, picture->argb + kept, size * sizeof *picture->argb);
    for (int y = pass->cleared.y; y < pass->cleared.y + pass->cleared.h; y++) {
        const size_t start = frame.first + (size_t)(y * frame.width + pass->cleared.x);
        if (picture->indices) memset(picture->indices + start, pass->blank, (size_t)pass->cleared.w);
        memset(picture->argb + start, 0, (size_t)pass->cleared.w * sizeof *picture->argb);
    }
}

static void draw_row(const struct pass *pass, const uint8_t *row, int y, fbk_rect area, const uint32_t *colors)
{
    const struct fbk_picture *picture = pass->picture;
    const struct fbk_picture_frame frame = picture->frames[pass->frame];
    const size_t start = frame.first + (size_t)(y * frame.width + area.x);
    if (pass->plain) {
        memcpy(picture->indices + start, row, (size_t)area.w);
        return;
    }
    for (int x = 0; x < area.w; x++) {
        if (row[x] == pass->control.TransparentColor) continue;
        if (picture->indices) picture->indices[start + x] = row[x];
        picture->argb[start + x] = colors[row[x]];
    }
}

static int draw_frame(struct pass *pass)
{
    struct fbk_picture *picture = pass->picture;
    const GifImageDesc image = pass->file->Image;
    const ColorMapObject *map = image.ColorMap ? image.ColorMap : pass->file->SColorMap;
    const int clear = pass->control.TransparentColor;
    uint32_t colors[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) {
        const GifColorType color = i < map->ColorCount ? map->Colors[i] : (GifColorType){ 0 };
        colors[i] = (i == clear ? 0 : FBK_OPAQUE) | fbk_rgb(color.Red, color.Green, color.Blue);
    }
    if (!pass->frame) {
        memcpy(picture->colors, colors, sizeof colors);
        picture->color_count = map->ColorCount;
        pass->blank = (uint8_t)(clear < 0 ? pass->file->SBackGroundColor : clear);
    }
    start_canvas(pass);

    static const uint8_t first_row[] = { 0, 4, 2, 1, 0 }, row_step[] = { 8, 8, 4, 2, 1 }; /* interlaced, and not */
    fbk_rect area = { 0 };
    fbk_clip_to((fbk_rect){ 0, 0, picture->frames[0].width, picture->frames[0].height }, image.Left, image.Top,
                image.Width, image.Height, &area);
    uint8_t row[FBK_MAX_SIZE];
    for (int sweep = image.Interlace ? 0 : 4; sweep < (image.Interlace ? 4 : 5); sweep++) {
        for (int y = first_row[sweep]; y < image.Height; y += row_step[sweep]) {
            if (!DGifGetLine(pass->file, row, image.Width)) return fail(pass, pass->file->Error);
            if (y < area.h) draw_row(pass, row, area.y + y, area, colors);
        }
    }
    if (pass->control.DisposalMode == DISPOSE_PREVIOUS) return 0;
    pass->kept_frame = pass->frame;
    pass->cleared = pass->control.DisposalMode == DISPOSE_BACKGROUND ? area : (fbk_rect){ 0 };
    return 0;
}

static int read_records(struct pass *pass)
{
    /* Many files lack the closing byte. */
    while (pass->at < pass->source.size && !(pass->drawing && pass->frame == pass->picture->frame_count)) {
        GifRecordType type;
        if (!DGifGetRecordType(pass->file, &type)) return fail(pass, pass->file->Error);
        if (type == TERMINATE_RECORD_TYPE) break;
        if (type == EXTENSION_RECORD_TYPE) {
            if (!read_extension(pass)) return fail(pass, pass->file->Error);
            continue;
        }
        if (!DGifGetImageHeader(pass->file)) return fail(pass, pass->file->Error);
        if (!pass->file->Image.Width || !pass->file->Image.Height)
            return fbk_fail_corrupt(pass->source, "a frame is empty");
        if ((pass->drawing ? draw_frame(pass) : list_frame(pass)) < 0) return fbk_failure();
        pass->control = no_control;
        pass->frame++;
    }
    return pass->frame ? 0 : fbk_fail_corrupt(pass->source, "it has no frames");
}

static int run_pass(struct pass *pass)
{
    int code = 0;
    pass->at = 0;
    pass->frame = 0;
    pass->control = no_control;
    pass->file = DGifOpen(pass, on_read, &code);
    if (!pass->file) return fail(pass, code);
    const int result = read_records(pass);
    DGifCloseFile(pass->file, &code);
    return result;
}

int fbk_gif_decode(struct fbk_source source, struct fbk_picture *picture)
{
    struct pass pass = { .source = source, .picture = picture, .kept_frame = -1 };
    picture->magenta_is_clear = true;
    if (run_pass(&pass) < 0) return fbk_failure();
    if (!fbk_picture_is_plausible(picture, source, BEST_RATIO))
        return FBK_FAIL(EFBIG, "%s promises %zu pixels in %zu bytes, past the limit of %d a byte", source.name,
                        picture->pixel_count, source.size, BEST_RATIO);
    const bool one_table = !pass.own_colors || picture->frame_count == 1;
    if (fbk_picture_allocate(picture, (one_table ? FBK_PLANE_INDICES : 0) | (pass.plain ? 0 : FBK_PLANE_ARGB)) < 0)
        return fbk_failure();
    pass.drawing = true;
    return run_pass(&pass);
}

#else

int fbk_gif_decode(struct fbk_source source, struct fbk_picture *picture)
{
    (void)picture;
    return FBK_FAIL(ENOTSUP, "%s is a GIF, and fbkit was built without CONFIG_GIF", source.name);
}

#endif
