/* Aseprite's own files, as the pictures that it would export. sprite/load reads their tags and slices. */
#include "core/memory.h"
#include "fb/image/formats/aseprite/file.h"
#include "fb/image/formats/formats.h"

enum { LAYERS_HAVE_OPACITY = 1, GROUPS_BLEND = 2 }; /* the header's flags */
enum { GROUP_LAYER = 1 };
enum { EXTERNAL_TILES = 1, EMBEDDED_TILES = 2 };
enum { MOST_PIXELS_A_BYTE = 1 << 16 };

struct decoder {
    struct fbk_ase_file file;
    struct fbk_ase_reader reader;
    uint32_t flags;
    int color_count;
    bool has_new_palette;
    int depth, groups[FBK_ASE_MAX_DEPTH]; /* those that the next layer may be in, from the outermost */
    struct fbk_ase_cel *cels;             /* of all frames so far, by frame and layer, for links to find */
    size_t cel_count, cel_capacity;
    struct fbk_ase_cel order[FBK_ASE_MAX_LAYERS];
};

static int read_layer(struct decoder *decoder, struct fbk_ase_bytes *chunk)
{
    struct fbk_ase_file *file = &decoder->file;
    const uint32_t flags = fbk_ase_number(chunk, 2), type = fbk_ase_number(chunk, 2);
    const int depth = (int)fbk_ase_number(chunk, 2);
    fbk_ase_take(chunk, 4);
    const uint32_t mode = fbk_ase_number(chunk, 2), opacity = fbk_ase_number(chunk, 4) & 255;
    fbk_ase_string(chunk);
    if (file->layer_count == FBK_ASE_MAX_LAYERS || depth >= FBK_ASE_MAX_DEPTH)
        return FBK_FAIL(EFBIG, "%s is past the limit of %d layers, or of groups %d deep", file->source.name,
                        FBK_ASE_MAX_LAYERS, FBK_ASE_MAX_DEPTH);
    if (depth > decoder->depth) return fbk_fail_corrupt(file->source, "a layer is in a group that does not exist");
    if (mode >= FBK_ASE_MODES) return FBK_FAIL(ENOTSUP, "%s has the unknown blend mode %u", file->source.name, mode);
    const int parent = depth ? decoder->groups[depth - 1] : FBK_ASE_NO_GROUP;
    file->layers[file->layer_count] = (struct fbk_ase_layer){
        .shown = (flags & (FBK_ASE_VISIBLE | FBK_ASE_REFERENCE)) == FBK_ASE_VISIBLE &&
                 (!depth || file->layers[parent].shown),
        .background = flags & FBK_ASE_BACKGROUND,
        .is_group = type == GROUP_LAYER,
        .group = decoder->flags & GROUPS_BLEND ? parent : FBK_ASE_NO_GROUP,
        .mode = (enum fbk_ase_mode)mode,
        .opacity = decoder->flags & LAYERS_HAVE_OPACITY ? (int)opacity : 255,
        .tileset = type > GROUP_LAYER ? fbk_ase_number(chunk, 4) : 0,
    };
    decoder->groups[depth] = file->layer_count++;
    decoder->depth = depth + (type == GROUP_LAYER);
    return 0;
}

static int compare_places(const void *first, const void *second)
{
    const struct fbk_ase_cel *a = first, *b = second;
    return a->frame != b->frame ? a->frame - b->frame : a->layer - b->layer;
}

/* A z-index moves a cel by that many layers. */
static int compare_order(const void *first, const void *second)
{
    const struct fbk_ase_cel *a = first, *b = second;
    const int apart = a->layer + a->z_index - b->layer - b->z_index;
    return apart ? apart : a->z_index - b->z_index;
}

/* `earlier` is how many cels the frames before this one have. */
static int read_cel(struct decoder *decoder, struct fbk_ase_bytes *chunk, int frame, size_t earlier)
{
    const struct fbk_ase_file *file = &decoder->file;
    struct fbk_ase_cel cel = { .frame = frame, .layer = (int)fbk_ase_number(chunk, 2) };
    cel.at.x = (int16_t)fbk_ase_number(chunk, 2);
    cel.at.y = (int16_t)fbk_ase_number(chunk, 2);
    cel.opacity = (int)fbk_ase_number(chunk, 1);
    const uint32_t type = fbk_ase_number(chunk, 2);
    cel.z_index = (int16_t)fbk_ase_number(chunk, 2);
    fbk_ase_take(chunk, 5);
    if (cel.layer >= file->layer_count || file->layers[cel.layer].is_group || type > FBK_ASE_TILES)
        return fbk_fail_corrupt(file->source, "a cel has no valid layer or type");
    cel.type = (enum fbk_ase_cel_type)type;
    cel.content = *chunk;
    if (type == FBK_ASE_LINKED) {
        const struct fbk_ase_cel wanted = { .frame = (int)fbk_ase_number(chunk, 2), .layer = cel.layer };
        const struct fbk_ase_cel *original =
            earlier ? bsearch(&wanted, decoder->cels, earlier, sizeof wanted, compare_places) : NULL;
        if (!original) return fbk_fail_corrupt(file->source, "a cel is linked to one that does not exist");
        cel.type = original->type;
        cel.content = original->content;
    }
    struct fbk_ase_cel *cels = fbk_grow(decoder->cels, &decoder->cel_capacity, decoder->cel_count + 1, sizeof *cels);
    if (!cels) return fbk_failure();
    decoder->cels = cels;
    cels[decoder->cel_count++] = cel;
    return 0;
}

static int read_tileset(struct fbk_ase_file *file, struct fbk_ase_bytes *chunk)
{
    if (file->tileset_count == FBK_ASE_MAX_TILESETS)
        return FBK_FAIL(EFBIG, "%s is past the limit of %d tilesets", file->source.name, FBK_ASE_MAX_TILESETS);
    struct fbk_ase_tileset *tileset = &file->tilesets[file->tileset_count++];
    tileset->id = fbk_ase_number(chunk, 4);
    const uint32_t flags = fbk_ase_number(chunk, 4);
    tileset->count = fbk_ase_number(chunk, 4);
    tileset->width = (int)fbk_ase_number(chunk, 2);
    tileset->height = (int)fbk_ase_number(chunk, 2);
    fbk_ase_take(chunk, 16);
    fbk_ase_string(chunk);
    if (flags & EXTERNAL_TILES) fbk_ase_take(chunk, 8);
    if (!(flags & EMBEDDED_TILES)) return 0;
    const uint64_t pixels = (uint64_t)tileset->count * (uint64_t)tileset->width * (uint64_t)tileset->height;
    tileset->pixels =
        fbk_ase_inflate(file, fbk_ase_take(chunk, fbk_ase_number(chunk, 4)), pixels, (size_t)file->pixel_size);
    return tileset->pixels ? 0 : fbk_failure();
}

static void set_color(struct decoder *decoder, uint32_t index, struct fbk_ase_bytes *chunk)
{
    const bool six_bits = decoder->reader.type == FBK_ASE_SIX_BIT_PALETTE;
    uint32_t argb = 0;
    for (int c = 0; c < 3; c++) {
        const uint32_t value = fbk_ase_number(chunk, 1);
        argb = argb << 8 | (six_bits ? (value << 2 | value >> 4) & 255 : value);
    }
    argb |= decoder->reader.type == FBK_ASE_PALETTE ? fbk_ase_number(chunk, 1) << 24 : FBK_OPAQUE;
    if (index >= FBK_COLORS) return;
    decoder->file.palette[index] = argb;
    decoder->color_count = FBK_MAX(decoder->color_count, (int)index + 1);
}

static void read_palette(struct decoder *decoder, struct fbk_ase_bytes *chunk)
{
    fbk_ase_take(chunk, 4);
    const uint32_t first = fbk_ase_number(chunk, 4), last = fbk_ase_number(chunk, 4);
    fbk_ase_take(chunk, 8);
    for (uint32_t index = first; index <= last && !chunk->overrun; index++) {
        const bool named = fbk_ase_number(chunk, 2) & 1;
        set_color(decoder, index, chunk);
        if (named) fbk_ase_string(chunk);
    }
    decoder->has_new_palette = true;
}

static void read_old_palette(struct decoder *decoder, struct fbk_ase_bytes *chunk)
{
    for (uint32_t packets = fbk_ase_number(chunk, 2), index = 0; packets && !chunk->overrun; packets--) {
        index += fbk_ase_number(chunk, 1);
        for (int count = (uint8_t)(fbk_ase_number(chunk, 1) - 1) + 1; count; count--)
            set_color(decoder, index++, chunk);
    }
}

static int read_chunks(struct decoder *decoder, int frame)
{
    const size_t earlier = decoder->cel_count;
    decoder->has_new_palette = false;
    for (struct fbk_ase_reader *reader = &decoder->reader; fbk_ase_next_chunk(reader);) {
        int result = 0;
        switch (reader->type) {
        case FBK_ASE_LAYER: result = read_layer(decoder, &reader->chunk); break;
        case FBK_ASE_CEL: result = read_cel(decoder, &reader->chunk, frame, earlier); break;
        case FBK_ASE_TILESET: result = read_tileset(&decoder->file, &reader->chunk); break;
        case FBK_ASE_PALETTE: read_palette(decoder, &reader->chunk); break;
        case FBK_ASE_OLD_PALETTE:
        case FBK_ASE_SIX_BIT_PALETTE:
            if (!decoder->has_new_palette) read_old_palette(decoder, &reader->chunk);
            break;
        default: break;
        }
        if (reader->chunk.overrun) return fbk_fail_corrupt(reader->source, "a chunk ends too soon");
        if (result < 0) return result;
    }
    return 0;
}

/* The frame's cels start at `first`. A group that is blended as a whole takes its turn as one more. */
static int draw_frame(struct decoder *decoder, size_t first, struct fbk_ase_canvas canvas)
{
    struct fbk_ase_file *file = &decoder->file;
    if (first == decoder->cel_count) return 0;
    qsort(decoder->cels + first, decoder->cel_count - first, sizeof *decoder->cels, compare_places);
    int count = 0;
    for (const struct fbk_ase_cel *cel = decoder->cels + first; cel < decoder->cels + decoder->cel_count; cel++) {
        if (count && decoder->order[count - 1].layer == cel->layer)
            return fbk_fail_corrupt(file->source, "a layer has two cels in one frame");
        decoder->order[count++] = *cel;
    }
    for (int layer = 0; decoder->flags & GROUPS_BLEND && layer < file->layer_count; layer++)
        if (file->layers[layer].is_group)
            decoder->order[count++] = (struct fbk_ase_cel){ .layer = layer, .opacity = 255, .type = FBK_ASE_GROUP };
    if (fbk_ase_count_work(file, file->layer_count + 64 * count) < 0) return fbk_failure();
    qsort(decoder->order, (size_t)count, sizeof *decoder->order, compare_order);
    return fbk_ase_draw(file, decoder->order, count, FBK_ASE_NO_GROUP, canvas);
}

/* An indexed file keeps true colours beside its indices only if blending or a change of palette needs them. */
static void keep_palette(const struct decoder *decoder, struct fbk_picture *picture)
{
    const struct fbk_ase_file *file = &decoder->file;
    picture->color_count = FBK_MAX(decoder->color_count, file->clear_index + 1);
    memcpy(picture->colors, file->palette, sizeof picture->colors);
    if (!file->layers[0].background || !file->layers[0].shown) picture->colors[file->clear_index] &= ~FBK_OPAQUE;
    for (size_t i = 0; i < picture->pixel_count; i++) {
        const uint32_t color = picture->colors[picture->indices[i]];
        if (color != picture->argb[i] && (color | picture->argb[i]) >> 24) return;
    }
    free(picture->argb);
    picture->argb = NULL;
}

static int decode(struct decoder *decoder, struct fbk_picture *picture)
{
    struct fbk_ase_file *file = &decoder->file;
    const uint8_t *header = file->source.data;
    const int depth = fbk_little16(header + 12);
    if (depth != 8 && depth != 16 && depth != 32) return fbk_fail_corrupt(file->source, "it has no valid colour depth");
    file->width = fbk_little16(header + 8);
    file->height = fbk_little16(header + 10);
    file->pixel_size = depth / 8;
    file->clear_index = header[28];
    decoder->flags = fbk_little32(header + 14);
    for (int i = 0; i < FBK_COLORS; i++) file->palette[i] = FBK_OPAQUE;
    picture->plays = 0;
    for (int frame = 0; frame < (picture->first_only ? 1 : decoder->reader.frame_count); frame++)
        if (fbk_picture_add_frame(picture, file->source, file->width, file->height) < 0) return fbk_failure();
    if (!fbk_picture_is_plausible(picture, file->source, MOST_PIXELS_A_BYTE))
        return fbk_fail_corrupt(file->source, "its frames are far larger than its data");
    if (fbk_picture_allocate(picture, FBK_PLANE_ARGB | (depth == 8 ? FBK_PLANE_INDICES : 0)) < 0) return fbk_failure();
    if (picture->indices) memset(picture->indices, file->clear_index, picture->pixel_count);
    for (int frame = 0; frame < picture->frame_count; frame++) {
        const size_t first_cel = decoder->cel_count, first = picture->frames[frame].first;
        const struct fbk_ase_canvas canvas = { picture->argb + first,
                                               picture->indices ? picture->indices + first : NULL };
        fbk_ase_next_frame(&decoder->reader);
        /* Old files have one speed, in the header. */
        picture->frames[frame].milliseconds =
            decoder->reader.milliseconds ? decoder->reader.milliseconds : fbk_little16(header + 18);
        if (read_chunks(decoder, frame) < 0 || draw_frame(decoder, first_cel, canvas) < 0) return fbk_failure();
    }
    if (picture->indices) keep_palette(decoder, picture);
    return 0;
}

int fbk_aseprite_decode(struct fbk_source source, struct fbk_picture *picture)
{
    struct decoder *decoder = fbk_alloc(1, sizeof *decoder);
    if (!decoder) return fbk_failure();
    decoder->file.source = source;
    const int result = fbk_ase_open(&decoder->reader, source) < 0 ? fbk_failure() : decode(decoder, picture);
    for (int i = 0; i < decoder->file.tileset_count; i++) free(decoder->file.tilesets[i].pixels);
    free(decoder->cels);
    free(decoder);
    return result;
}
