#include "audio/sound.h"
#include "core/files/pack.h"
#include "core/memory.h"
#include "core/text/tree.h"
#include "fb/image/formats/aseprite/chunks.h"
#include "fb/image/formats/formats.h"
#include "fb/sharing/reclaim.h"
#include "sprite/load/files.h"
#include "tools/pack/pack.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "packs are written straight from structs");

enum { LONGEST_EFFECT_SECONDS = 10 };

int close_memory(FILE *out, int result)
{
    const bool failed = !out || ferror(out);
    return (out && fclose(out) != 0) || failed ? FBK_FAIL(ENOMEM, "out of memory") : result;
}

/* Effects load fastest as samples. Music stays as it is if that is smaller, since it is decoded while it plays. */
static int encode_sound(const struct packer *packer, struct item *item, struct fbk_asset *file, FILE *out)
{
    fbk_sound *sound = fbk_sound_decode(file);
    if (!sound) return fbk_failure();
    const struct fbk_pcm pcm = sound->pcm;
    const size_t frame_size = pcm.channels * sizeof *pcm.samples;
    if (!packer->decode && pcm.frames > LONGEST_EFFECT_SECONDS * pcm.rate && file->size < pcm.frames * frame_size) {
        fwrite(file->data, 1, file->size, out);
    } else {
        item->blob_kind = FBK_BLOB_SOUND;
        fwrite(&(struct fbk_packed_sound){ pcm.channels, pcm.rate, pcm.loop_start, pcm.loop_end },
               sizeof(struct fbk_packed_sound), 1, out);
        fwrite(pcm.samples, frame_size, (size_t)pcm.frames, out);
    }
    fbk_sound_free(sound);
    return 0;
}

/* Leaves out what decoding the cells made needless. Returns the copy's span. */
static uint32_t copy_node(fbk_node node, struct fbk_stored_node *copy, FILE *pool)
{
    const char *name = fbk_node_name(node);
    *copy = (struct fbk_stored_node){ .name = (uint32_t)ftell(pool), .size = node.at->size, .span = 1 };
    fwrite(name, 1, strlen(name) + (node.at->size > 0), pool);
    copy->text = (uint32_t)ftell(pool);
    fwrite(fbk_node_value(node), 1, node.at->size, pool);
    fputc(0, pool);
    const bool holds_cells = strcmp(name, "data") == 0 || strcmp(name, "chunk") == 0;
    FBK_EACH_CHILD (child, node, NULL)
        if (!holds_cells || strcmp(fbk_node_name(child), "tile") != 0)
            copy->span += copy_node(child, copy + copy->span, pool);
    return copy->span;
}

static int encode_tree(struct fbk_asset *file, FILE *out)
{
    struct fbk_tree tree;
    struct fbk_stored_node *nodes =
        fbk_tiled_open_tree(&tree, file) < 0 ? NULL : fbk_alloc(tree.node_count, sizeof *nodes);
    char *pool = NULL;
    size_t size = 0;
    FILE *texts = nodes ? open_memstream(&pool, &size) : NULL;
    if (texts) copy_node(fbk_tree_root(&tree), nodes, texts);
    const int result = nodes ? close_memory(texts, 0) : fbk_failure();
    if (result == 0) {
        fwrite(nodes, sizeof *nodes, nodes->span, out);
        fwrite(pool, 1, size, out);
    }
    free(pool);
    free(nodes);
    fbk_tree_close(&tree);
    return result;
}

static int encode_file(struct packer *packer, struct item *item, FILE *out)
{
    struct fbk_asset file;
    if (!fbk_asset_next(
            &(struct fbk_asset_search){ .name = item->path, .any_kind = true, .may_be_empty = !item->needed }, &file))
        return fbk_failure();
    const enum file_kind kind = item->kind = identify(&file);
    int result = 0;
    if (fbk_is_aseprite((struct fbk_source){ file.data, file.size, file.path })) {
        result = encode_aseprite(packer, &file, out);
    } else if (fbk_is_jpeg((struct fbk_source){ file.data, file.size, file.path }) && !packer->decode) {
        result = encode_jpeg(packer, &file, out);
    } else if (kind == FILE_IMAGE) {
        item->blob_kind = FBK_BLOB_PICTURE;
        result = encode_picture(packer, &file, out);
    } else if (kind == FILE_SOUND) {
        result = encode_sound(packer, item, &file, out);
    } else if (kind == FILE_FONT && !fbk_is_tree(&file)) {
        result = encode_font(packer, &file, out);
    } else if ((kind == FILE_MAP || kind == FILE_SHEET || kind == FILE_MAP_PART || kind == FILE_FONT || item->needed) &&
               fbk_is_tree(&file)) {
        item->blob_kind = FBK_BLOB_TREE;
        result = encode_tree(&file, out);
    } else {
        fwrite(file.data, 1, file.size, out);
    }
    fbk_asset_close(&file);
    return result;
}

static int encode_palette(struct packer *packer, struct item *item, FILE *out)
{
    (void)item;
    fbk_palette *palette = fbk_palette_new();
    struct fbk_matcher *matcher = palette ? fbk_matcher_new() : NULL;
    const int room = FBK_COLORS - FBK_NAMED_COLORS;
    int result = matcher ? 0 : fbk_failure();
    fbk_histogram_finish(&packer->colors);
    if (result == 0 && packer->colors.count > room)
        result = fbk_palette_add_smooth(palette, &packer->colors, room, false, matcher);
    for (int i = 0; i < packer->colors.count && packer->colors.count <= room; i++)
        fbk_palette_claim(palette, packer->colors.bins[i].rgb);
    /* A palette file cannot be empty, so where the named colours are enough it has one of them. */
    fputs("GIMP Palette\n", out);
    for (int i = FBK_COLORS - 1; result == 0 && i >= FBK_NAMED_COLORS; i--) {
        if (i < FBK_COLORS - 1 && palette->use[i] == FBK_ENTRY_FREE) break;
        const uint32_t rgb = palette->rgb[i];
        fprintf(out, "%d %d %d\n", fbk_channel(rgb, 0), fbk_channel(rgb, 1), fbk_channel(rgb, 2));
    }
    free(matcher);
    fbk_palette_free(palette);
    return result;
}

static int encode(struct packer *packer, struct item *item, int (*encoder)(struct packer *, struct item *, FILE *))
{
    char *data = NULL;
    FILE *out = open_memstream(&data, &item->blob.size);
    const int result = close_memory(out, out ? encoder(packer, item, out) : 0);
    item->blob.data = (uint8_t *)data;
    packer->bytes += item->blob.size + sizeof(struct fbk_pack_entry) + strlen(item->name) + 4 * FBK_PACK_ALIGNMENT;
    if (result < 0 || packer->bytes <= FBK_MAX_ASSET_BYTES) return result;
    return FBK_FAIL(EFBIG, "at %s the pack passes the limit of 1 GiB; make several packs", item->name);
}

int encode_items(struct packer *packer)
{
    if (fbk_histogram_init(&packer->colors, SIZE_MAX) < 0) return fbk_failure();
    for (size_t i = 0; i < packer->count; i++) {
        if (strcmp(packer->items[i].name, FBK_PACK_PALETTE) == 0)
            return FBK_FAIL(EINVAL, "the name %s is the pack's own; rename the file", FBK_PACK_PALETTE);
        if (encode(packer, &packer->items[i], encode_file) < 0) return fbk_failure();
    }
    struct item *palette = add_item(packer, fbk_format(FBK_PACK_PALETTE), fbk_format("%s", packer->out));
    if (!palette || encode(packer, palette, encode_palette) < 0) return fbk_failure();
    sort_items(packer);
    return 0;
}
