/* The encodings of a layer's cells: CSV, base64 with or without zlib, gzip or zstd, and XML elements. */
#include "core/error.h"
#include "core/memory.h"
#include "core/text/tree.h"
#include "sprite/load/files.h"

#include <fbkit/map.h>

#if CONFIG_PNG
#define ZLIB_CONST
#include <zlib.h>
#endif

#if CONFIG_ZSTD
#include <zstd.h>
#endif

enum compression { UNCOMPRESSED, DEFLATE, ZSTD };

/* The most bytes that one byte can unpack to. */
static const size_t best_ratios[] = { [UNCOMPRESSED] = 1, [DEFLATE] = 1032, [ZSTD] = 32768 };

/* These return whether the data was exactly `size` bytes of cells. */
static bool read_csv(const char *at, uint8_t *cells, size_t size)
{
    for (size_t done = 0;; done += sizeof(fbk_cell)) {
        while (*at == ',' || (*at && (uint8_t)*at <= ' ')) at++;
        if (!*at || done == size) return !*at && done == size;
        uint64_t value = 0;
        const char *start = at;
        for (; *at >= '0' && *at <= '9' && value <= UINT32_MAX; at++) value = value * 10 + (unsigned)(*at - '0');
        if (at == start || value > UINT32_MAX) return false;
        memcpy(cells + done, &(fbk_cell){ (fbk_cell)value }, sizeof(fbk_cell));
    }
}

static bool read_elements(fbk_node data, uint8_t *cells, size_t size)
{
    size_t done = 0;
    FBK_EACH_CHILD (tile, data, "tile") {
        const double gid = fbk_node_number(tile, "gid", 0);
        if (done == size || gid < 0) return false;
        memcpy(cells + done, &(fbk_cell){ (fbk_cell)gid }, sizeof(fbk_cell));
        done += sizeof(fbk_cell);
    }
    return done == size;
}

/* In place. Returns the size, or 0 if it is not base64. */
static size_t decode_base64(char *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = { 0 };
    for (int i = 0; digits[i]; i++) values[(uint8_t)digits[i]] = (uint8_t)(i + 1);
    size_t size = 0;
    uint32_t bits = 0, held = 0;
    for (const uint8_t *at = (const uint8_t *)text; *at && *at != '='; at++) {
        if (*at <= ' ') continue;
        if (!values[*at]) return 0;
        bits = bits << 6 | (values[*at] - 1U);
        held += 6;
        if (held >= 8) text[size++] = (char)(bits >> (held -= 8));
    }
    return size;
}

static bool read_base64(char *text, enum compression compression, uint8_t *cells, size_t size)
{
    const size_t count = decode_base64(text);
    if (compression == UNCOMPRESSED) return count == size && memcpy(cells, text, size);
#if CONFIG_ZSTD
    if (compression == ZSTD) return ZSTD_decompress(cells, size, text, count) == size;
#endif
#if CONFIG_PNG
    z_stream stream = {
        .next_in = (const uint8_t *)text, .avail_in = (uInt)count, .next_out = cells, .avail_out = (uInt)size
    };
    const bool whole = inflateInit2(&stream, MAX_WBITS + 32) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return whole && stream.avail_out == 0;
#else
    return false;
#endif
}

struct encoding {
    bool base64;
    enum compression compression;
};

/* `grid` is a layer or a chunk. */
static bool decode(fbk_node grid, struct encoding encoding, int *result)
{
    struct fbk_tree *tree = grid.tree;
    const fbk_node child = fbk_node_child(grid, "data"), data = child.at ? child : grid;
    const int64_t width = fbk_node_int(grid, "width", 0), height = fbk_node_int(grid, "height", 0);
    if (width < 0 || height < 0) return false;
    if (width * height > FBK_LAYER_MAX_CELLS) {
        *result = FBK_FAIL(EFBIG, "%s has a layer of %d×%d, past the limit of %d cells", tree->file.path, (int)width,
                           (int)height, FBK_LAYER_MAX_CELLS);
        return false;
    }
    const size_t size = (size_t)(width * height) * sizeof(fbk_cell);
    if (size / sizeof(fbk_cell) / best_ratios[encoding.compression] > data.at->size + data.at->span) return false;
    const int place = fbk_tree_add_bytes(tree, NULL, size + 1);
    if (place < 0) *result = place;
    if (place < 0) return false;
    uint8_t *cells = (uint8_t *)tree->own_pool + place;
    char *text = tree->own_pool + data.at->text;
    cells[size] = 0;
    const bool whole = encoding.base64                   ? read_base64(text, encoding.compression, cells, size)
                       : fbk_node_child(data, "tile").at ? read_elements(data, cells, size)
                                                         : read_csv(text, cells, size);
    *text = 0;
    tree->own_nodes[data.at - tree->nodes].size = 0;
    tree->own_nodes[grid.at - tree->nodes].text = (uint32_t)place;
    tree->own_nodes[grid.at - tree->nodes].size = (uint32_t)size;
    return whole;
}

static int decode_layer(fbk_node layer, bool infinite)
{
    const fbk_node data = fbk_node_child(layer, "data"), holder = data.at && data.at->span > 1 ? data : layer;
    const char *path = layer.tree->file.path, *compression = fbk_node_text(holder, "compression");
    const struct encoding encoding = { fbk_node_is(holder, "encoding", "base64"), strcmp(compression, "zstd") == 0
                                                                                      ? ZSTD
                                                                                  : *compression ? DEFLATE
                                                                                                 : UNCOMPRESSED };
    if (encoding.compression == ZSTD && !CONFIG_ZSTD) return FBK_FAIL_DROPPED(path, ZSTD);
    if (encoding.compression == DEFLATE && !CONFIG_PNG) return FBK_FAIL_DROPPED(path, PNG);
    if (encoding.compression == DEFLATE && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0)
        return FBK_FAIL(ENOTSUP, "%s has a layer compressed with %.20s, which fbkit does not read", path, compression);
    int result = 0;
    bool whole = true, chunked = infinite;
    FBK_EACH_CHILD (chunk, holder, "chunk|chunks") {
        whole = whole && decode(chunk, encoding, &result);
        chunked = true;
    }
    if (!chunked) whole = decode(layer, encoding, &result);
    if (whole || result < 0) return result;
    return FBK_FAIL(EINVAL, "%s is corrupt: the data of layer \"%.60s\" is damaged, or is not of its size", path,
                    fbk_node_text(layer, "name"));
}

static int decode_group(fbk_node group, bool infinite)
{
    FBK_EACH_CHILD (layer, group, "layer|layers|group") {
        const bool tiles = strcmp(fbk_node_name(layer), "layer") == 0 || fbk_node_is(layer, "type", "tilelayer");
        if ((tiles ? decode_layer : decode_group)(layer, infinite) < 0) return fbk_failure();
    }
    return 0;
}

int fbk_tiled_open_tree(struct fbk_tree *tree, struct fbk_asset *file)
{
    if (fbk_tree_open(tree, file) < 0) return fbk_failure();
    const fbk_node root = fbk_tree_root(tree);
    if (tree->file.kind == FBK_BLOB_TREE || !fbk_node_child(root, "orientation").at) return 0;
    return decode_group(root, fbk_node_int(root, "infinite", 0));
}
