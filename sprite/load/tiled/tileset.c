/* Tilesets: one image cut by a grid, or an image for each tile. */
#include "core/files/pack.h"
#include "sprite/load/tiled/tiled.h"
#include "sprite/sheet.h"

struct reader {
    struct fbk_tiled *tiled;
    fbk_node root;
    const char *path;
    struct fbk_tileset *tileset;
    fbk_sheet *sheet;
    int *sprite_of; /* by tile id: its number in the sheet, plus 1 */
    size_t id_capacity;
    fbk_tile model;
    bool fills_cell, keeps_shape;
    fbk_surface *image; /* the last, which the next tile may share */
    const char *image_name;
};

static const char *image_name(fbk_node owner)
{
    const fbk_node image = fbk_node_child(owner, "image");
    return image.at && image.at->span > 1 ? fbk_node_text(image, "source") : fbk_node_value(image);
}

fbk_surface *fbk_tiled_image(struct fbk_tiled *tiled, fbk_node owner)
{
    const char *path = owner.tree->file.path, *name = image_name(owner);
    if (!*name) return FBK_FAIL_NULL(ENOTSUP, "%s has an embedded image; save that as a file of its own", path);
    struct fbk_asset file;
    if (fbk_open_named(path, name, &file) < 0) return NULL;
    const uint32_t clear =
        fbk_tiled_color(owner, "transparentcolor") | fbk_tiled_color(fbk_node_child(owner, "image"), "trans");
    fbk_surface *image = fbk_loading_image(&tiled->loading, &file, clear);
    return image ? image : FBK_FAIL_NULL(-fbk_failure(), "%s: %s", path, fbk_error());
}

static int id_count(const struct reader *reader)
{
    return reader->tileset->end - reader->tileset->first;
}

static int add_tile(struct reader *reader, int id, fbk_rect part)
{
    fbk_map *map = reader->tiled->map;
    const int count = id_count(reader);
    if (id < 0 || id > FBK_MAP_MAX_TILES - reader->tileset->first)
        return FBK_FAIL(ERANGE, "%s has a tile's number outside 1 to %d", reader->path, FBK_MAP_MAX_TILES);
    if (id >= count) {
        int *numbers = fbk_grow(reader->sprite_of, &reader->id_capacity, (size_t)id + 1, sizeof *numbers);
        if (!numbers) return fbk_failure();
        memset(numbers + count, 0, (size_t)(id + 1 - count) * sizeof *numbers);
        reader->sprite_of = numbers;
        reader->tileset->end = reader->tileset->first + id + 1;
    }
    const int number = fbk_loading_cut(&reader->tiled->loading, reader->path, reader->sheet, NULL, reader->image, part,
                                       (fbk_rect){ 0, 0, part.w, part.h });
    if (number < 0) return number;
    reader->sprite_of[id] = number + 1;
    fbk_tile tile = reader->model;
    tile.sprite = reader->sheet->sprites[number];
    if (reader->fills_cell) {
        tile.width = map->cell_width, tile.height = map->cell_height;
        if (reader->keeps_shape) {
            tile.width = FBK_CLAMP(part.w * map->cell_height / part.h, 1, map->cell_width);
            tile.height = FBK_CLAMP(part.h * map->cell_width / part.w, 1, map->cell_height);
            tile.offset.x += (map->cell_width - tile.width) / 2;
            tile.offset.y -= (map->cell_height - tile.height) / 2;
        }
    }
    return fbk_map_set_tile(map, reader->tileset->first + id, &tile) < 0 ? fbk_tiled_prefix_error(reader->tiled) : 0;
}

static int cut_grid(struct reader *reader)
{
    const int width = fbk_node_int(reader->root, "tilewidth", 0), height = fbk_node_int(reader->root, "tileheight", 0);
    const int margin = fbk_node_int(reader->root, "margin", 0), spacing = fbk_node_int(reader->root, "spacing", 0);
    if (width < 1 || height < 1 || margin < 0 || spacing < 0 || spacing > FBK_MAX_SIZE)
        return FBK_FAIL(EINVAL, "%s is corrupt: a tileset's tile size, margin or spacing is out of range",
                        reader->path);
    reader->image = fbk_tiled_image(reader->tiled, reader->root);
    if (!reader->image) return fbk_failure();
    /* The columns that the map was drawn with count, as the image may have grown since. */
    const int columns = fbk_node_int(reader->root, "columns", 0);
    for (int y = margin, id = 0; y <= reader->image->height - height; y += height + spacing)
        for (int x = margin, column = 0; columns > 0 ? column < columns : x <= reader->image->width - width;
             x += width + spacing, column++)
            if (add_tile(reader, id++, (fbk_rect){ x, y, width, height }) < 0) return fbk_failure();
    return 0;
}

static int add_picture(struct reader *reader, fbk_node tile, int id)
{
    if (!fbk_node_child(tile, "image").at) return 0;
    if (!reader->image_name || strcmp(reader->image_name, image_name(tile)) != 0) {
        fbk_surface_free(reader->image);
        reader->image = fbk_tiled_image(reader->tiled, tile);
        reader->image_name = image_name(tile);
    }
    if (!reader->image) return fbk_failure();
    return add_tile(reader, id,
                    (fbk_rect){ fbk_node_int(tile, "x", 0), fbk_node_int(tile, "y", 0),
                                fbk_node_int(tile, "width", reader->image->width),
                                fbk_node_int(tile, "height", reader->image->height) });
}

static int sprite_of(const struct reader *reader, int id)
{
    return reader->sprite_of && id >= 0 && id < id_count(reader) ? reader->sprite_of[id] - 1 : -1;
}

static int animate(struct reader *reader, fbk_node node, fbk_tile *tile)
{
    const fbk_node first = fbk_node_child(node, "animation"), holder = fbk_node_child(first, "frame").at ? first : node;
    if (!first.at || first.at->span == 1) return 0;
    int *frames = fbk_alloc(holder.at->span, 2 * sizeof *frames), count = 0;
    if (!frames) return fbk_failure();
    int *durations = frames + holder.at->span;
    FBK_EACH_CHILD (frame, holder, "frame|animation") {
        frames[count] = sprite_of(reader, fbk_node_int(frame, "tileid", -1));
        durations[count++] = fbk_node_int(frame, "duration", 0);
    }
    tile->animation = fbk_sheet_animate(
        reader->sheet, NULL, &(fbk_animation_options){ .count = count, .frames = frames, .durations = durations });
    free(frames);
    if (tile->animation || fbk_failure() != -EINVAL) return tile->animation ? 0 : fbk_failure();
    return FBK_FAIL(EINVAL, "%s is corrupt: an animation shows a tile that its tileset lacks", reader->path);
}

static int store_tile(const struct reader *reader, int number, fbk_tile *tile)
{
    tile->flags = fbk_tiled_flags(tile->properties, tile->type ? tile->type : "");
    if (!tile->flags && fbk_tile_shapes(reader->tiled->map, (fbk_cell)number) &&
        !fbk_tiled_has_setting(tile->properties, "solid") && !fbk_tiled_has_setting(tile->properties, "collides"))
        tile->flags = FBK_SOLID;
    tile->ramp_left = fbk_tiled_setting(tile->properties, "rampleft");
    tile->ramp_right = fbk_tiled_setting(tile->properties, "rampright");
    return fbk_map_set_tile(reader->tiled->map, number, tile) < 0 ? fbk_tiled_prefix_error(reader->tiled) : 0;
}

static int describe(struct reader *reader, fbk_node node, int id)
{
    if (sprite_of(reader, id) < 0) return 0; /* left over from a larger image */
    fbk_map *map = reader->tiled->map;
    const int number = reader->tileset->first + id;
    fbk_tile tile = *fbk_map_tile(map, (fbk_cell)number);
    const char *type = fbk_node_text(node, "type|class");
    if (*type) tile.type = fbk_map_string(map, type);
    if (*type && !tile.type) return fbk_failure();
    if (animate(reader, node, &tile) < 0 || fbk_tiled_properties(reader->tiled, node, &tile.properties) < 0)
        return fbk_failure();
    if (!(fbk_tiled_flags(tile.properties, type) & FBK_RAMP) && fbk_tiled_tile_shapes(reader->tiled, node, number) < 0)
        return fbk_failure();
    return store_tile(reader, number, &tile);
}

static int add_pairs(struct reader *reader, fbk_node pairs, int id)
{
    if (sprite_of(reader, id) < 0) return 0;
    const int number = reader->tileset->first + id;
    fbk_tile tile = *fbk_map_tile(reader->tiled->map, (fbk_cell)number);
    return fbk_tiled_pairs(reader->tiled, pairs, &tile.properties) < 0 ? fbk_failure()
                                                                       : store_tile(reader, number, &tile);
}

/* Before Tiled 1.2, JSON had objects whose members were named by the ids, and kept the properties in one of their own.
 */
static int each_tile(struct reader *reader, const char *names, int (*visit)(struct reader *, fbk_node, int))
{
    FBK_EACH_CHILD (tile, reader->root, names) {
        if (fbk_node_child(tile, "id").at) {
            if (visit(reader, tile, fbk_node_int(tile, "id", -1)) < 0) return fbk_failure();
            continue;
        }
        FBK_EACH_CHILD (member, tile, NULL) {
            char *end;
            const long id = strtol(fbk_node_name(member), &end, 10);
            if (*end || end == fbk_node_name(member))
                return FBK_FAIL(EINVAL, "%s is corrupt: a tile has no id", reader->path);
            if (visit(reader, member, (int)FBK_CLAMP(id, -1, FBK_MAP_MAX_TILES + 1)) < 0) return fbk_failure();
        }
    }
    return 0;
}

static int read_tileset(struct fbk_tiled *tiled, fbk_node root, struct fbk_tileset *tileset)
{
    const fbk_node offset = fbk_node_child(root, "tileoffset");
    struct reader reader = {
        .tiled = tiled,
        .root = root,
        .path = root.tree->file.path,
        .tileset = tileset,
        .sheet = fbk_map_own_sheet(tiled->map, fbk_sheet_new()),
        .model = { .offset = { fbk_node_int(offset, "x", 0), fbk_node_int(offset, "y", 0) } },
        .fills_cell = fbk_node_is(root, "tilerendersize", "grid"),
        .keeps_shape = fbk_node_is(root, "fillmode", "preserve-aspect-fit"),
    };
    if (!fbk_node_child(root, "tilewidth").at || fbk_node_child(root, "orientation").at)
        return FBK_FAIL(EINVAL, "%s needs a tileset, and %s has none", tiled->path, reader.path);
    const char *side = fbk_node_text(root, "objectalignment");
    const bool given = *side && strcmp(side, "unspecified") != 0;
    tileset->alignment.x = !given                  ? tiled->map->orientation == FBK_ISOMETRIC
                           : strstr(side, "left")  ? 0
                           : strstr(side, "right") ? 2
                                                   : 1;
    tileset->alignment.y = !given || strstr(side, "bottom") ? 2 : strstr(side, "top") ? 0 : 1;

    bool failed = !reader.sheet || fbk_tiled_properties(tiled, root, &reader.model.properties) < 0;
    reader.model.flags = fbk_tiled_flags(reader.model.properties, "");
    failed =
        failed ||
        (fbk_node_child(root, "image").at ? cut_grid(&reader) : each_tile(&reader, "tile|tiles", add_picture)) < 0 ||
        each_tile(&reader, "tile|tiles", describe) < 0 || each_tile(&reader, "tileproperties", add_pairs) < 0;
    fbk_surface_free(reader.image);
    free(reader.sprite_of);
    return fbk_tree_check(root.tree) < 0 || failed ? fbk_failure() : 0;
}

static int read_file(struct fbk_tiled *tiled, struct fbk_asset *file, struct fbk_tileset *tileset)
{
    struct fbk_tree tree;
    const int result =
        fbk_tree_open(&tree, file) < 0 ? fbk_failure() : read_tileset(tiled, fbk_tree_root(&tree), tileset);
    fbk_tree_close(&tree);
    return result;
}

int fbk_tiled_tileset(struct fbk_tiled *tiled, fbk_node reference, int first)
{
    if (tiled->tileset_count == FBK_TILED_MAX_FILES)
        return FBK_FAIL(EFBIG, "%s is past the limit of %d tilesets", tiled->path, FBK_TILED_MAX_FILES);
    struct fbk_tileset *tileset = &tiled->tilesets[tiled->tileset_count++];
    tileset->first = tileset->end = first ? first : tiled->map->tile_count + 1;
    const char *source = fbk_node_text(reference, "source");
    if (!*source) return read_tileset(tiled, reference, tileset) < 0 ? fbk_failure() : tileset->first;

    struct fbk_asset file;
    if (fbk_open_named(reference.tree->file.path, source, &file) < 0) return fbk_failure();
    char *path = fbk_format("%s", file.path);
    int result = path ? 0 : fbk_failure();
    if (path) fbk_normalise_name(path);
    for (const struct fbk_tileset *other = tiled->tilesets; !first && !result && other < tileset; other++)
        if (other->path && strcmp(other->path, path) == 0) result = other->first;
    if (result == 0) {
        tileset->path = path;
        return read_file(tiled, &file, tileset) < 0 ? fbk_failure() : tileset->first;
    }
    tiled->tileset_count--;
    free(path);
    fbk_asset_close(&file);
    return result;
}

int fbk_tiled_check_cell(const struct fbk_tiled *tiled, const fbk_layer *layer, fbk_cell cell)
{
    if (!(cell & FBK_CELL_TILE) || fbk_tile_of(tiled->map, cell)->sprite) return 0;
    return FBK_FAIL(EINVAL, "%s: layer \"%s\" shows tile %u, which is in none of the map's tilesets", tiled->path,
                    layer->name, (unsigned)(cell & FBK_CELL_TILE));
}
