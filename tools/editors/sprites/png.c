/* What the editor needs of PNG beyond the kit's loader: the whole palette, its frames, and other programs' chunks. */
#include "core/error.h"
#include "core/memory.h"
#include "fb/source.h"
#include "tools/editors/sprites/art.h"

#include <stdio.h>

enum { SIGNATURE = 8, CHUNK_FRAME = 12, GRAY_MASK = 2 };

/* A tEXt chunk: this keyword, then "1 WIDTH HEIGHT COUNT MILLISECONDS", where 1 is the version. Version 2 adds "MARGIN
 * SPACING", and is written only for a sheet that has them. */
static const char frames_keyword[] = "fbkit frames";

struct chunk {
    const uint8_t *type, *data;
    size_t size;
};

static bool next_chunk(struct fbk_bytes file, size_t *at, struct chunk *chunk)
{
    if (*at + CHUNK_FRAME > file.size || fbk_big32(file.data + *at) > file.size - *at - CHUNK_FRAME) return false;
    *chunk = (struct chunk){ file.data + *at + 4, file.data + *at + 8, fbk_big32(file.data + *at) };
    *at += chunk->size + CHUNK_FRAME;
    return memcmp(chunk->type, "IEND", 4) != 0;
}

static bool is_among(struct chunk chunk, const char *types)
{
    return memmem(types, strlen(types), chunk.type, 4);
}

static bool is_frames_note(struct chunk chunk)
{
    return is_among(chunk, "tEXt") && chunk.size > sizeof frames_keyword &&
           memcmp(chunk.data, frames_keyword, sizeof frames_keyword) == 0;
}

int png_keep_extras(struct editor *editor, struct fbk_bytes file, struct fbk_bytes *extras)
{
    *extras = (struct fbk_bytes){ fbk_alloc(file.size, 1), 0 };
    if (!extras->data) return fbk_failure();
    struct chunk chunk;
    bool gray = false;
    for (size_t at = SIGNATURE; next_chunk(file, &at, &chunk);) {
        if (is_among(chunk, "IHDR") && chunk.size > 9) {
            gray = !(chunk.data[9] & GRAY_MASK);
            if (chunk.data[8] == 16) editor_note_loss(editor, "its 16 bits a channel become 8");
        }
        if (is_among(chunk, "acTL"))
            editor_note_loss(editor, "it is an animated PNG, and only its still picture is read");
        /* These describe how the old pixels were stored, or when. */
        if (is_among(chunk, "IHDR PLTE IDAT tRNS sBIT bKGD hIST tIME iDOT acTL fcTL fdAT") || is_frames_note(chunk))
            continue;
        const bool safe_to_copy = chunk.type[3] & 0x20 || is_among(chunk, "gAMA cHRM sRGB cICP sPLT sCAL pCAL") ||
                                  (is_among(chunk, "iCCP") && !gray);
        if (!safe_to_copy) {
            editor_note_loss(editor, "its %.4s chunk cannot go with changed pixels", (const char *)chunk.type);
            continue;
        }
        memcpy(extras->data + extras->size, chunk.type - 4, chunk.size + CHUNK_FRAME);
        extras->size += chunk.size + CHUNK_FRAME;
    }
    return 0;
}

struct art *png_restore_frames(struct art *sheet, struct fbk_bytes file)
{
    enum { VERSION, WIDTH, HEIGHT, COUNT, MILLISECONDS, MARGIN, SPACING, FIELDS };
    char note[64] = "", *rest = note;
    struct chunk chunk;
    for (size_t at = SIGNATURE; next_chunk(file, &at, &chunk);)
        if (is_frames_note(chunk))
            snprintf(note, sizeof note, "%.*s", (int)FBK_MIN(chunk.size - sizeof frames_keyword, sizeof note - 1),
                     (const char *)chunk.data + sizeof frames_keyword);
    int field[FIELDS];
    for (int i = 0; i < FIELDS; i++) {
        const long value = strtol(rest, &rest, 10);
        if (value < (i < MARGIN) || value > ART_MOST_MILLISECONDS) return sheet;
        field[i] = (int)value;
    }
    bool plain_gaps = true;
    const struct art_grid grid = { { field[WIDTH], field[HEIGHT] }, field[MARGIN], field[SPACING] };
    struct art *cut = field[VERSION] <= 2 ? art_cut(sheet, grid, &plain_gaps) : NULL;
    if (!plain_gaps) free(cut), cut = NULL; /* another program has drawn between the frames */
    if (!cut) return sheet;
    free(sheet);
    cut->milliseconds = field[MILLISECONDS];
    /* Cells past the count only filled the last row, unless another program has drawn in them since. */
    const int filler = FBK_MAX(art_clear_index(cut), 0), area = field[WIDTH] * field[HEIGHT];
    int used = cut->shape.count * area;
    while (used > 0 && cut->pixels[used - 1] == filler) used--;
    const int count = FBK_MAX(field[COUNT], (used + area - 1) / area);
    if (count < cut->shape.count && count > cut->shape.count - cut->shape.columns) cut->shape.count = count;
    return cut;
}

#if CONFIG_PNG
#include <png.h>

static void on_error(png_structp png, png_const_charp message)
{
    fbk_set_error(EIO, "cannot write the PNG: %s", message);
    png_longjmp(png, 1);
}

static void write_chunks(png_structp png, png_infop info, const struct art *art, const struct art *sheet,
                         struct fbk_bytes extras)
{
    png_color colors[FBK_COLORS];
    png_byte alphas[FBK_COLORS];
    int alpha_count = 0;
    for (int i = 0; i < art->color_count; i++) {
        const uint32_t argb = art->colors[i];
        colors[i] = (png_color){ (png_byte)(argb >> 16), (png_byte)(argb >> 8), (png_byte)argb };
        alphas[i] = (png_byte)(argb >> 24);
        if (alphas[i] < 255) alpha_count = i + 1;
    }
    png_set_IHDR(png, info, sheet->shape.width, sheet->shape.height, 8, PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, colors, art->color_count);
    if (alpha_count) png_set_tRNS(png, info, alphas, alpha_count, NULL);
    png_write_info_before_PLTE(png, info);
    struct chunk chunk;
    for (size_t at = 0; next_chunk(extras, &at, &chunk);) png_write_chunk(png, chunk.type, chunk.data, chunk.size);
    char note[80];
    const struct art_shape shape = art->shape;
    const bool gaps = shape.margin || shape.spacing;
    int size = snprintf(note, sizeof note, "%s%c%d %d %d %d %d", frames_keyword, 0, 1 + gaps, shape.width, shape.height,
                        shape.count, art->milliseconds);
    if (gaps) size += snprintf(note + size, sizeof note - (size_t)size, " %d %d", shape.margin, shape.spacing);
    png_write_chunk(png, (png_const_bytep) "tEXt", (png_const_bytep)note, (size_t)size);
    png_write_info(png, info);
    for (int y = 0; y < sheet->shape.height; y++) png_write_row(png, sheet->pixels + y * sheet->shape.width);
    png_write_end(png, NULL);
}

static int write_or_jump(png_structp png, png_infop info, const struct art *art, const struct art *sheet,
                         struct fbk_bytes extras)
{
    if (setjmp(png_jmpbuf(png))) return fbk_failure();
    write_chunks(png, info, art, sheet, extras);
    return 0;
}

int png_write_art(const char *path, struct art *art, struct fbk_bytes extras)
{
    char *file = NULL;
    size_t size = 0;
    struct art *sheet = art_sheet(art);
    FILE *out = sheet ? open_memstream(&file, &size) : NULL;
    png_structp png = out ? png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL) : NULL;
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info) png_init_io(png, out);
    int result = info ? write_or_jump(png, info, art, sheet, extras) : FBK_FAIL(ENOMEM, "out of memory");
    png_destroy_write_struct(&png, &info);
    if (out && fclose(out) != 0) result = FBK_FAIL(ENOMEM, "out of memory");
    if (result == 0) result = fbk_file_replace(path, file, size, 0666);
    free(file);
    free(sheet);
    return result;
}

#else

int png_write_art(const char *path, struct art *art, struct fbk_bytes extras)
{
    (void)art, (void)extras;
    return FBK_FAIL(ENOTSUP, "cannot write %s: fbkit was built without CONFIG_PNG", path);
}

#endif
