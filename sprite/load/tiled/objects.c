/* Objects, and the templates that fill in what they leave out. */
#include "sprite/load/tiled/tiled.h"

#include <fbkit/math.h>

static struct fbk_template *find_template(struct fbk_tiled *tiled, const char *name)
{
    for (struct fbk_template *known = tiled->templates; known; known = known->next)
        if (strcmp(known->name, name) == 0) return known;
    if (tiled->template_count++ == FBK_TILED_MAX_FILES)
        return FBK_FAIL_NULL(EFBIG, "%s is past the limit of %d templates", tiled->path, FBK_TILED_MAX_FILES);
    struct fbk_template *template = fbk_alloc(1, sizeof *template);
    if (!template) return NULL;
    *template = (struct fbk_template){ .next = tiled->templates, .name = name };
    tiled->templates = template;
    struct fbk_asset file;
    if (fbk_open_named(tiled->path, name, &file) < 0 || fbk_tree_open(&template->tree, &file) < 0) return NULL;
    const fbk_node root = fbk_tree_root(&template->tree), tileset = fbk_node_child(root, "tileset");
    if (!fbk_node_child(root, "object").at)
        return FBK_FAIL_NULL(EINVAL, "%s is no template: it has no object", template->tree.file.path);
    const int first = tileset.at ? fbk_tiled_tileset(tiled, tileset, 0) : 1;
    template->shift = first - fbk_node_int(tileset, "firstgid", 1);
    return first < 0 ? NULL : template;
}

/* An object, and its template's. */
struct sources {
    fbk_node own, base;
};

static fbk_node source_of(struct sources sources, const char *names)
{
    return fbk_node_child(sources.own, names).at ? sources.own : sources.base;
}

static float number(struct sources sources, const char *name, int otherwise)
{
    return (float)fbk_node_number(source_of(sources, name), name, otherwise);
}

/* Tiled places and turns a tile by its tileset's alignment point, and fbkit by its top left corner. */
static int set_tile(struct fbk_tiled *tiled, fbk_object *object)
{
    if (fbk_tiled_check_cell(tiled, object->layer, object->cell) < 0) return fbk_failure();
    const fbk_tile *tile = fbk_tile_of(tiled->map, object->cell);
    const int id = (int)(object->cell & FBK_CELL_TILE);
    const struct fbk_tileset *tileset = &tiled->tilesets[tiled->tileset_count - 1];
    while (tileset > tiled->tilesets && (id < tileset->first || id >= tileset->end)) tileset--;
    const float width = (float)tile->sprite->width, height = (float)tile->sprite->height;
    if (object->w == 0) object->w = width;
    if (object->h == 0) object->h = height;
    const float dx = object->w * ((float)tile->offset.x / width - (float)tileset->alignment.x / 2);
    const float dy = object->h * ((float)tile->offset.y / height - (float)tileset->alignment.y / 2);
    const float sine = fbk_sin(object->angle), cosine = fbk_cos(object->angle);
    object->x += dx * cosine - dy * sine;
    object->y += dx * sine + dy * cosine;
    object->shape = FBK_OBJECT_TILE;
    object->properties = tile->properties;
    if (!*object->type && tile->type) object->type = tile->type;
    return 0;
}

static int set_shape(struct fbk_tiled *tiled, struct sources sources, fbk_object *object)
{
    if (fbk_tiled_shape(tiled, source_of(sources, FBK_TILED_SHAPES), object) < 0) return fbk_failure();
    return tiled->map->orientation == FBK_ISOMETRIC ? fbk_tiled_project_shape(tiled->map, object) : 0;
}

static int add_object(struct fbk_tiled *tiled, fbk_node node, fbk_layer *layer)
{
    const char *template_name = fbk_node_text(node, "template");
    struct fbk_template *template = *template_name ? find_template(tiled, template_name) : NULL;
    if (*template_name && !template) return fbk_failure();
    const struct sources sources = { node, template ? fbk_node_child(fbk_tree_root(&template->tree), "object")
                                                    : (fbk_node){ 0 } };
    fbk_object *object = fbk_map_add_object(tiled->map, layer, fbk_node_text(source_of(sources, "name"), "name"));
    if (!object) return fbk_failure();
    object->id = fbk_node_int(node, "id", 0);
    object->type = fbk_map_string(tiled->map, fbk_node_text(source_of(sources, "type|class"), "type|class"));
    if (!object->type) return fbk_failure();
    object->x = number(sources, "x", 0);
    object->y = number(sources, "y", 0);
    if (tiled->map->orientation == FBK_ISOMETRIC) fbk_tiled_project_position(tiled->map, object);
    object->x += layer->x;
    object->y += layer->y;
    object->w = number(sources, "width", 0);
    object->h = number(sources, "height", 0);
    object->angle = number(sources, "rotation", 0);
    object->hidden = number(sources, "visible", 1) == 0;
    const fbk_node tile_source = source_of(sources, "gid");
    object->cell = (fbk_cell)(int64_t)fbk_node_number(tile_source, "gid", 0);
    if (object->cell && template && tile_source.at != node.at) object->cell += (fbk_cell) template->shift;
    if ((object->cell & FBK_CELL_TILE ? set_tile(tiled, object) : set_shape(tiled, sources, object)) < 0 ||
        fbk_tiled_properties(tiled, sources.base, &object->properties) < 0 ||
        fbk_tiled_properties(tiled, node, &object->properties) < 0)
        return fbk_failure();
    /* Outside a collision layer, a class such as "movable" more likely says what the game should spawn. */
    if (object->shape != FBK_OBJECT_TILE)
        object->flags = fbk_tiled_flags(object->properties, layer->flags ? object->type : "");
    return template ? fbk_tree_check(&template->tree) : 0;
}

int fbk_tiled_objects(struct fbk_tiled *tiled, fbk_node group, fbk_layer *layer)
{
    FBK_EACH_CHILD (object, group, "object|objects")
        if (add_object(tiled, object, layer) < 0) return fbk_failure();
    return 0;
}
