/*
 * An Aseprite file goes into a pack as a simpler one: a single layer that is not compressed, with the tags and slices.
 * That needs no library to load, and leaves out the artist's hidden layers and notes.
 */
#include "core/memory.h"
#include "fb/image/formats/aseprite/file.h"
#include "tools/pack/pack.h"

/* Sizes above 8 are zeros. */
static void put(FILE *out, uint64_t number, int size)
{
    for (; size > 0; size--, number >>= 8) fputc((int)(number & 255), out);
}

/* Returns where it starts, for end_part. */
static long begin_part(FILE *out, int type)
{
    const long start = ftell(out);
    put(out, 0, 4);
    put(out, (uint64_t)type, 2);
    return start;
}

/* The file, each frame and each chunk all start with their size. */
static void end_part(FILE *out, long start)
{
    const long end = ftell(out);
    fseek(out, start, SEEK_SET);
    put(out, (uint64_t)(end - start), 4);
    fseek(out, end, SEEK_SET);
}

static void put_color(FILE *out, uint32_t argb)
{
    put(out, __builtin_bswap32(argb << 8 | argb >> 24), 4);
}

static void put_layer_and_palette(FILE *out, const struct fbk_picture *picture, int clear_index)
{
    long start = begin_part(out, FBK_ASE_LAYER);
    const bool background = !picture->argb && picture->colors[clear_index] >> 24;
    put(out, FBK_ASE_VISIBLE | (background ? FBK_ASE_BACKGROUND : 0), 12);
    put(out, 255, 6);
    end_part(out, start);
    if (picture->argb) return;
    start = begin_part(out, FBK_ASE_PALETTE);
    put(out, (uint64_t)picture->color_count, 8);
    put(out, (uint64_t)picture->color_count - 1, 12);
    for (int i = 0; i < picture->color_count; i++) {
        put(out, 0, 2);
        put_color(out, picture->colors[i]);
    }
    end_part(out, start);
}

static void put_cel(FILE *out, const struct fbk_picture *picture, struct fbk_picture_frame frame)
{
    const long start = begin_part(out, FBK_ASE_CEL);
    put(out, 0, 6);
    put(out, 255, 1);
    put(out, FBK_ASE_RAW, 9);
    put(out, (uint64_t)frame.width, 2);
    put(out, (uint64_t)frame.height, 2);
    const size_t count = (size_t)frame.width * (size_t)frame.height;
    if (!picture->argb) fwrite(picture->indices + frame.first, 1, count, out);
    for (size_t i = 0; picture->argb && i < count; i++) put_color(out, picture->argb[frame.first + i]);
    end_part(out, start);
}

static void put_file(FILE *out, const struct fbk_picture *picture, struct fbk_ase_reader *reader)
{
    const uint8_t *header = reader->source.data;
    begin_part(out, FBK_ASE_FILE_MAGIC);
    fwrite(header + 6, 1, 6, out);
    put(out, picture->argb ? 32 : 8, 16);
    put(out, header[28], FBK_ASE_HEADER_SIZE - 28);
    for (int frame = 0; frame < picture->frame_count; frame++) {
        const long start = begin_part(out, FBK_ASE_FRAME_MAGIC);
        put(out, 0, 2);
        put(out, (uint64_t)picture->frames[frame].milliseconds, 8);
        if (frame == 0) put_layer_and_palette(out, picture, header[28]);
        put_cel(out, picture, picture->frames[frame]);
        for (fbk_ase_next_frame(reader); fbk_ase_next_chunk(reader);) {
            if (reader->type != FBK_ASE_TAGS && reader->type != FBK_ASE_SLICE) continue;
            const long chunk = begin_part(out, (int)reader->type);
            fwrite(reader->chunk.data, 1, reader->chunk.size, out);
            end_part(out, chunk);
        }
        end_part(out, start);
    }
    end_part(out, 0);
}

int encode_aseprite(struct packer *packer, const struct fbk_asset *file, FILE *out)
{
    struct fbk_picture picture;
    struct fbk_ase_reader reader;
    /* Encoding it as a picture adds its colours to the pack's palette. This stream discards the bytes. */
    FILE *nowhere = fopencookie(NULL, "w", (cookie_io_functions_t){ 0 });
    int result = nowhere ? encode_picture(packer, file, nowhere) : FBK_FAIL(ENOMEM, "out of memory");
    if (nowhere) fclose(nowhere);
    if (result < 0 || fbk_ase_open(&reader, (struct fbk_source){ file->data, file->size, file->path }) < 0)
        return fbk_failure();
    result = fbk_picture_read(file, &picture, false);
    if (result == 0) put_file(out, &picture, &reader);
    fbk_picture_release(&picture);
    return result;
}
