/* A Tiled map and its layers. Groups are flattened: each layer takes on what its groups have. */
#include "fb/color/rgb.h"
#include "fb/palette.h"
#include "sprite/load/tiled/tiled.h"
#include "sprite/map/layout.h"

struct inherited {
    float x, y, parallax_x, parallax_y;
    bool hidden;
    struct fbk_shading shading;
    fbk_properties properties;
};

static float within(double value, double limit)
{
    return (float)FBK_CLAMP(value, -limit, limit);
}

static int inherit(struct fbk_tiled *tiled, fbk_node node, struct inherited *sum)
{
    sum->x = within(sum->x + fbk_node_number(node, "offsetx", 0), FBK_MAP_MAX_REACH);
    sum->y = within(sum->y + fbk_node_number(node, "offsety", 0), FBK_MAP_MAX_REACH);
    sum->parallax_x = within(sum->parallax_x * fbk_node_number(node, "parallaxx", 1), FBK_MAX_SIZE);
    sum->parallax_y = within(sum->parallax_y * fbk_node_number(node, "parallaxy", 1), FBK_MAX_SIZE);
    sum->hidden |= !fbk_node_int(node, "visible", 1);
    const double opacity = fbk_node_number(node, "opacity", 1);
    const uint32_t tint = *fbk_node_text(node, "tintcolor") ? fbk_tiled_color(node, "tintcolor") : UINT32_MAX;
    sum->shading.opacity *= (float)(FBK_CLAMP(opacity, 0, 1) * (tint >> 24) / 255);
    FBK_EACH_CHANNEL (c) sum->shading.tint[c] *= (float)fbk_channel(tint, c) / 255;
    const char *mode = fbk_node_text(node, "mode");
    if (strcmp(mode, "add") == 0 || strcmp(mode, "multiply") == 0)
        sum->shading.mode = *mode == 'a' ? FBK_BLEND_ADD : FBK_BLEND_MULTIPLY;
    else if (*mode && strcmp(mode, "normal") != 0)
        return FBK_FAIL(ENOTSUP, "%s blends a layer by \"%s\"; fbkit draws normal, add and multiply", tiled->path,
                        mode);
    return fbk_tiled_properties(tiled, node, &sum->properties);
}

static fbk_rect area_of(fbk_node grid, bool chunk)
{
    return (fbk_rect){ chunk ? fbk_node_int(grid, "x", 0) : 0, chunk ? fbk_node_int(grid, "y", 0) : 0,
                       fbk_node_int(grid, "width", 0), fbk_node_int(grid, "height", 0) };
}

static fbk_node chunk_holder(fbk_node layer)
{
    const fbk_node data = fbk_node_child(layer, "data");
    return data.at ? data : layer;
}

/* An infinite map's layer is the rectangle round its chunks. */
static fbk_rect layer_area(fbk_node layer)
{
    if (layer.at->size && fbk_node_child(layer, "data").at && !fbk_node_child(chunk_holder(layer), "chunk").at) {
        const fbk_rect area = area_of(layer, false);
        if ((int64_t)area.w * area.h * (int)sizeof(fbk_cell) == layer.at->size) return area;
    }
    int64_t left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
    FBK_EACH_CHILD (chunk, chunk_holder(layer), "chunk|chunks") {
        const fbk_rect area = area_of(chunk, true);
        left = FBK_MIN(left, area.x), right = FBK_MAX(right, area.x + area.w);
        top = FBK_MIN(top, area.y), bottom = FBK_MAX(bottom, area.y + area.h);
    }
    return left < right ? (fbk_rect){ (int)left, (int)top, fbk_clamp_coordinate(right - left),
                                      fbk_clamp_coordinate(bottom - top) }
                        : (fbk_rect){ 0 };
}

static int copy_cells(struct fbk_tiled *tiled, fbk_node grid, fbk_rect area, fbk_layer *layer)
{
    if (area.w < 0 || area.h < 0 || (int64_t)area.w * area.h * (int)sizeof(fbk_cell) != grid.at->size)
        return FBK_FAIL(EINVAL, "%s is corrupt: the data of layer \"%s\" is not of its size", tiled->path, layer->name);
    const char *from = fbk_node_value(grid);
    for (int y = 0; area.w && y < area.h; y++, from += area.w * sizeof(fbk_cell)) {
        fbk_cell *row = &layer->cells[(ptrdiff_t)(area.y + y - layer->area.y) * layer->area.w + area.x - layer->area.x];
        memcpy(row, from, area.w * sizeof *row);
        for (int x = 0; x < area.w; x++)
            if (row[x] && !fbk_tile_of(tiled->map, row[x])->sprite && fbk_tiled_check_cell(tiled, layer, row[x]) < 0)
                return fbk_failure();
    }
    return 0;
}

static int fill_cells(struct fbk_tiled *tiled, fbk_node node, fbk_layer *layer)
{
    if (!layer->area.w) return 0;
    if (!fbk_node_child(chunk_holder(node), "chunk|chunks").at) return copy_cells(tiled, node, layer->area, layer);
    FBK_EACH_CHILD (chunk, chunk_holder(node), "chunk|chunks")
        if (copy_cells(tiled, chunk, area_of(chunk, true), layer) < 0) return fbk_failure();
    return 0;
}

static int add_image(struct fbk_tiled *tiled, fbk_node node, fbk_layer *layer)
{
    const fbk_node named = fbk_node_child(node, "image");
    if (!*fbk_node_value(named) && !*fbk_node_text(named, "source") && !fbk_node_child(named, "data").at) return 0;
    fbk_sheet *sheet = fbk_map_own_sheet(tiled->map, fbk_sheet_new());
    fbk_surface *image = sheet ? fbk_tiled_image(tiled, node) : NULL;
    if (!image) return fbk_failure();
    const int result = fbk_loading_cut(&tiled->loading, tiled->path, sheet, NULL, image, image->clip, image->clip);
    fbk_surface_free(image);
    if (result == 0) layer->image = sheet->sprites[0];
    /* Before Tiled 0.15, these were its offset. */
    layer->x += (float)fbk_node_int(node, "x", 0);
    layer->y += (float)fbk_node_int(node, "y", 0);
    return result;
}

static int add_layer(struct fbk_tiled *tiled, fbk_node node, const char *kind, const struct inherited *sum)
{
    const bool tiles = strcmp(kind, "layer") == 0 || strcmp(kind, "tilelayer") == 0;
    const fbk_rect area = tiles ? layer_area(node) : (fbk_rect){ 0 };
    tiled->cells += (int64_t)FBK_MAX(area.w, 0) * FBK_MAX(area.h, 0);
    if (tiled->map->layer_count == FBK_TILED_MAX_LAYERS || tiled->cells > FBK_LAYER_MAX_CELLS)
        return FBK_FAIL(EFBIG, "%s is past the limit of %d layers or %d cells in all", tiled->path,
                        FBK_TILED_MAX_LAYERS, FBK_LAYER_MAX_CELLS);
    tiled->shadings[tiled->map->layer_count] = sum->shading;
    fbk_layer *layer = fbk_map_add_layer(tiled->map, fbk_node_text(node, "name"), area);
    if (!layer) return fbk_tiled_prefix_error(tiled);
    layer->x = sum->x, layer->y = sum->y;
    layer->parallax_x = sum->parallax_x, layer->parallax_y = sum->parallax_y;
    layer->hidden = sum->hidden;
    layer->properties = sum->properties;
    layer->flags = fbk_tiled_flags(sum->properties, fbk_node_text(node, "class"));
    layer->scenery = fbk_tiled_setting(sum->properties, "scenery");
    layer->sort_by_y = fbk_tiled_setting(sum->properties, "sortbyy") || fbk_tiled_setting(sum->properties, "ysort");
    layer->actor_layer = fbk_tiled_setting(sum->properties, "actorlayer");
    if (!layer->actor_layer) layer->actor_layer = fbk_tiled_setting(sum->properties, "foreground");
    layer->wrap_x = fbk_node_int(node, "repeatx", 0) || fbk_tiled_setting(sum->properties, "wrapx");
    layer->wrap_y = fbk_node_int(node, "repeaty", 0) || fbk_tiled_setting(sum->properties, "wrapy");
    if (tiles) return fill_cells(tiled, node, layer);
    if (strcmp(kind, "imagelayer") == 0) return add_image(tiled, node, layer);
    if (strcmp(kind, "objectgroup") == 0) return fbk_tiled_objects(tiled, node, layer);
    return FBK_FAIL(ENOTSUP, "%s: layer \"%s\" is of the unknown type \"%s\"", tiled->path, layer->name, kind);
}

static int add_group(struct fbk_tiled *tiled, fbk_node group, const struct inherited *above)
{
    FBK_EACH_CHILD (node, group, "layers|layer|objectgroup|imagelayer|group") {
        const char *kind =
            strcmp(fbk_node_name(node), "layers") == 0 ? fbk_node_text(node, "type") : fbk_node_name(node);
        struct inherited sum = *above;
        if (inherit(tiled, node, &sum) < 0 ||
            (strcmp(kind, "group") == 0 ? add_group(tiled, node, &sum) : add_layer(tiled, node, kind, &sum)) < 0)
            return fbk_failure();
    }
    return 0;
}

/* As in Tiled, an infinite map reaches as far as its blocks of 16×16 cells that are not empty. */
static void bound_by_content(fbk_map *map)
{
    enum { BLOCK = 16 };
    int left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
    for (int i = 0; i < map->layer_count; i++) {
        const fbk_rect area = map->layers[i]->area;
        const fbk_cell *cell = map->layers[i]->cells;
        for (int y = area.y; y < area.y + area.h; y++) {
            for (int x = area.x; x < area.x + area.w; x++) {
                if (!*cell++) continue;
                left = FBK_MIN(left, x & -BLOCK), right = FBK_MAX(right, (x & -BLOCK) + BLOCK);
                top = FBK_MIN(top, y & -BLOCK), bottom = FBK_MAX(bottom, (y & -BLOCK) + BLOCK);
            }
        }
    }
    if (left < right) map->bounds = fbk_area_bounds(map, (fbk_rect){ left, top, right - left, bottom - top });
}

static int lay_out(struct fbk_tiled *tiled, fbk_node root, const char *orientation)
{
    static const char *const names[] = { "orthogonal", "isometric", "staggered", "hexagonal" };
    fbk_map *map = tiled->map;
    int number = 0;
    while (number < FBK_COUNT(names) && strcmp(names[number], orientation) != 0) number++;
    if (number == FBK_COUNT(names))
        return FBK_FAIL(ENOTSUP, "%s is %.40s, which fbkit does not draw", tiled->path, orientation);
    map->orientation = (fbk_orientation)number;
    map->stagger = (fbk_node_is(root, "staggeraxis", "x") ? FBK_STAGGER_COLUMNS : 0U) |
                   (fbk_node_is(root, "staggerindex", "even") ? FBK_STAGGER_EVEN : 0U);
    map->hex_side = fbk_node_int(root, "hexsidelength", 0);
    const int64_t left = (int64_t)fbk_node_int(root, "height", 0) * map->cell_width / 2 - map->cell_width / 2;
    if (map->orientation == FBK_ISOMETRIC) map->origin.x = (int)FBK_CLAMP(left, 0, FBK_MAP_MAX_REACH);
    return 0;
}

static int read_map(struct fbk_tiled *tiled, fbk_node root, const fbk_map_options *options)
{
    const char *orientation = fbk_node_text(root, "orientation"), *order = fbk_node_text(root, "renderorder");
    if (!*orientation) return FBK_FAIL(EINVAL, "%s is no map from Tiled: it gives no orientation", tiled->path);
    fbk_map *map = tiled->map = fbk_map_new(fbk_node_int(root, "tilewidth", 0), fbk_node_int(root, "tileheight", 0));
    if (!map) return fbk_tiled_prefix_error(tiled);
    if (lay_out(tiled, root, orientation) < 0) return fbk_failure();
    map->draw_from = (strstr(order, "left") ? FBK_RIGHT : 0) | (strstr(order, "up") ? FBK_BOTTOM : 0);
    map->parallax_origin = (fbk_point){ fbk_node_int(root, "parallaxoriginx", 0) - options->view_width / 2,
                                        fbk_node_int(root, "parallaxoriginy", 0) - options->view_height / 2 };
    const bool infinite = fbk_node_int(root, "infinite", 0);
    const fbk_rect area = area_of(root, false);
    if (!infinite && area.w > 0 && area.h > 0) {
        map->bounds = fbk_area_bounds(map, area);
        map->bounds.w = FBK_MIN(map->bounds.w, FBK_MAP_MAX_REACH);
        map->bounds.h = FBK_MIN(map->bounds.h, FBK_MAP_MAX_REACH);
    }
    if (fbk_tiled_properties(tiled, root, &map->properties) < 0) return fbk_failure();
    if (fbk_tiled_setting(map->properties, "walls")) map->walls = FBK_EVERY_SIDE;
    FBK_EACH_CHILD (tileset, root, "tileset|tilesets") {
        const int first = fbk_node_int(tileset, "firstgid", 1);
        if (first < 1) return FBK_FAIL(EINVAL, "%s is corrupt: a tileset's firstgid is below 1", tiled->path);
        if (fbk_tiled_tileset(tiled, tileset, first) < 0) return fbk_failure();
    }
    const struct inherited top = { .parallax_x = 1, .parallax_y = 1, .shading = { { 1, 1, 1 }, 1, FBK_BLEND_MIX } };
    if (add_group(tiled, root, &top) < 0) return fbk_failure();
    if (fbk_map_finish_objects(map) < 0) return fbk_tiled_prefix_error(tiled);
    if (infinite) bound_by_content(map);
    return fbk_tiled_shade(tiled, fbk_tiled_color(root, "backgroundcolor"));
}

fbk_map *fbk_tiled_build(struct fbk_tiled *tiled, struct fbk_tree *tree, const fbk_map_options *options)
{
    tiled->path = tree->file.path;
    const bool failed = read_map(tiled, fbk_tree_root(tree), options) < 0;
    for (int i = 0; i < tiled->tileset_count; i++) free(tiled->tilesets[i].path);
    for (struct fbk_template *template = tiled->templates, *next; template; template = next) {
        next = template->next;
        fbk_tree_close(&template->tree);
        free(template);
    }
    if (fbk_tree_check(tree) == 0 && !failed) return tiled->map;
    fbk_map_free(tiled->map);
    return tiled->map = NULL;
}

fbk_map *fbk_tiled_read(struct fbk_tree *tree, fbk_palette *palette, const fbk_map_options *options)
{
    struct fbk_tiled *tiled = fbk_alloc(1, sizeof *tiled);
    if (!tiled) return NULL;
    tiled->loading = (struct fbk_loading){ .palette = palette, .image = *options->image };
    fbk_map *map = fbk_tiled_build(tiled, tree, options);
    free(tiled);
    return map;
}
