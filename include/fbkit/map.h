/* Tile maps: layers of cells, the tiles that they show, and boxes that move among them. */
#ifndef FBKIT_MAP_H
#define FBKIT_MAP_H

#include "path.h"
#include "sheet.h"

FBK_BEGIN_API

/* A cell holds a tile's number, or 0 for none, and three flip bits. The bits are the same as Tiled's. */
typedef uint32_t fbk_cell;
#define FBK_CELL_TILE 0x0fffffffU
#define FBK_CELL_TURN_120 0x10000000U      /* only in a hexagonal map */
#define FBK_CELL_FLIP_DIAGONAL 0x20000000U /* in a hexagonal map, it turns the tile by 60 degrees instead */
#define FBK_CELL_FLIP_Y 0x40000000U
#define FBK_CELL_FLIP_X 0x80000000U

enum { FBK_MAP_MAX_TILES = 1 << 20, FBK_LAYER_MAX_CELLS = 1 << 26, FBK_MAP_MAX_REACH = 1 << 28 /* pixels from 0 */ };

enum fbk_tile_flag {
    FBK_SOLID = 1,
    FBK_ONE_WAY = 2,   /* a platform: it stops only what falls on it */
    FBK_RAMP = 4,      /* solid below a slope. With FBK_ONE_WAY, a sloping platform */
    FBK_BREAKABLE = 8, /* solid until fbk_map_break */
    FBK_MOVABLE = 16,  /* solid, and fbk_map_push moves it */
    FBK_OWN_FLAG = 256 /* this bit and those above are for your own use, such as water or ladders */
};

/* FBK_BOTTOM has the value of input's FBK_DOWN, so that mixing up the two is harmless. */
enum fbk_side { FBK_BOTTOM = 1, FBK_TOP = 2, FBK_LEFT = 4, FBK_RIGHT = 8, FBK_EVERY_SIDE = 15 };

typedef enum fbk_orientation {
    FBK_ORTHOGONAL,
    FBK_ISOMETRIC, /* Diamonds. Columns run down to the right, and rows down to the left. */
    FBK_STAGGERED, /* Diamonds, with every second row or column shifted by half a cell. */
    FBK_HEXAGONAL  /* Hexagons, shifted in the same way. */
} fbk_orientation;

/* Default: the odd rows are shifted. */
enum fbk_stagger { FBK_STAGGER_COLUMNS = 1, FBK_STAGGER_EVEN = 2 };

/* A custom property that a level editor gave to a map, layer, tile or object. */
typedef struct fbk_property {
    const char *name, *text;
    double number; /* The text as a number, or 0 if it is none. "true" is 1. */
} fbk_property;

typedef struct fbk_properties {
    const fbk_property *items;
    int count;
} fbk_properties;

typedef struct fbk_tile {
    const fbk_sprite *sprite;       /* It may have any size. Its bottom left corner is the cell's. */
    const fbk_animation *animation; /* Shown instead of the sprite. */
    fbk_point offset;               /* Moves the picture. */
    int width, height;              /* Stretches the picture. Default: the sprite's own size. */
    int color;                      /* Fills the cell if there is no picture. */
    unsigned flags;
    int ramp_left, ramp_right; /* A ramp's height at each side. Default: 0, and the cell's height. */
    const char *type;          /* Its class in the level editor, or NULL. */
    fbk_properties properties;
} fbk_tile;

/* Only the library allocates one. You may set any member except the first three. */
typedef struct fbk_layer {
    const char *name;
    fbk_rect area;   /* In cells, and it may start below 0. It is empty in a layer of objects or an image. */
    fbk_cell *cells; /* The area's cells, row by row. You may write to them. */

    const fbk_sprite *image;      /* Drawn instead of cells. */
    float x, y;                   /* The layer's offset in pixels. */
    float parallax_x, parallax_y; /* How fast it scrolls with the camera. It starts as 1, and 0 stands still. */
    bool wrap_x, wrap_y;          /* It repeats without end. */
    bool hidden;                  /* It is not drawn, but its cells still stop things. */
    bool scenery;                 /* Its cells stop nothing. A parallax other than 1 has the same effect. */
    bool sort_by_y; /* Its tiles and tile objects are sorted by depth with the actors whose `layer` is `actor_layer`. */
    int actor_layer; /* It covers actors whose `layer` is lower, as do all later layers. */
    unsigned flags;  /* Added to the flags of every tile and object in it. */
    const fbk_remap *remap;
    const fbk_blend *blend;
    fbk_properties properties;
} fbk_layer;

typedef enum fbk_object_shape {
    FBK_OBJECT_RECT,
    FBK_OBJECT_ELLIPSE,
    FBK_OBJECT_POINT,
    FBK_OBJECT_POLYGON,
    FBK_OBJECT_POLYLINE,
    FBK_OBJECT_TILE,
    FBK_OBJECT_TEXT,
    FBK_OBJECT_CAPSULE /* a rectangle whose two shorter sides are half circles */
} fbk_object_shape;

/* Something placed in a level editor, for the game to spawn from. The map draws only tile objects, in layers with
 * `sort_by_y`. Moving one does not move its collision shape or its place in the order of drawing. */
typedef struct fbk_object {
    int id;
    const char *name, *type, *text; /* Read-only. Each is "" if there is none. */
    fbk_object_shape shape;
    float x, y, w, h; /* In the world. (x, y) is the top left corner, even of a tile object. */
    float angle;      /* Degrees clockwise, about (x, y). */
    fbk_cell cell;
    const fbk_point *points; /* Relative to (x, y). */
    int point_count;
    bool hidden;
    bool removed;   /* The map no longer draws it, and it stops nothing. */
    unsigned flags; /* Read-only. As a tile's, from its own properties. */
    const fbk_layer *layer;
    fbk_properties properties;
} fbk_object;

/* Only the library allocates one. It owns its layers and objects. */
typedef struct fbk_map {
    int cell_width, cell_height; /* Read-only, as are the lists and their counts. */
    fbk_layer **layers;          /* From back to front. */
    int layer_count;
    fbk_object **objects;
    int object_count;
    int tile_count; /* Tiles are numbered from 1 to this. */

    /* How the cells are laid out. In a map that you make yourself, set these before you add layers. */
    fbk_orientation orientation;
    unsigned stagger; /* FBK_STAGGER_ bits. */
    int hex_side;     /* The length of a hexagon's two sides that lie along an axis. */
    fbk_point origin; /* Shifts all the cells, unless the map is orthogonal. */

    fbk_rect bounds;           /* The world in pixels. It grows to hold each new layer's cells. */
    unsigned walls;            /* The sides of `bounds` that stop things, as FBK_LEFT and so on. */
    int color;                 /* A scene shows this behind the layers, unless it has a colour of its own. */
    fbk_point parallax_origin; /* The camera position at which all layers line up. */
    unsigned draw_from;        /* FBK_RIGHT, FBK_BOTTOM or both reverse the order in which cells are drawn. */
    fbk_properties properties;
    void *self; /* Private. */
} fbk_map;

typedef struct fbk_map_options {
    /* For a plain map of integers, where 0 is empty and 1 is the first tile: */
    const fbk_sheet *tiles;      /* They must outlast the map. Default: none, until you define them. */
    int cell_width, cell_height; /* Default: the first tile's size, or 16 with no tiles. */
    bool from_zero;              /* -1 is empty and 0 is the first tile, as in the CSV that Tiled exports */

    /* For Tiled: give the screen's size to line parallax up at the middle of the view, as the editor does. */
    int view_width, view_height;

    const fbk_image_options *image; /* How Tiled's images are loaded. */
} fbk_map_options;

fbk_map *fbk_map_load_sized(const char *name, fbk_palette *palette, const fbk_map_options *options, size_t size,
                            size_t image_size);

/* Loads Tiled's TMX or JSON, with its tilesets and images, or a text of integers. docs/tiled.md has the details. */
static inline fbk_map *fbk_map_load(const char *name, fbk_palette *palette, const fbk_map_options *options)
{
    return fbk_map_load_sized(name, palette, options, sizeof *options, sizeof(fbk_image_options));
}

/* An empty map, whose cells are of that size in pixels. */
fbk_map *fbk_map_new(int cell_width, int cell_height);
void fbk_map_free(fbk_map *map);

/* Adds a layer of empty cells, in front of the others. The name may be NULL. */
fbk_layer *fbk_map_add_layer(fbk_map *map, const char *name, fbk_rect area);

/* Gives a sheet's sprites the next tile numbers, and returns the first. The sheet must outlast the map. */
int fbk_map_add_tiles(fbk_map *map, const fbk_sheet *sheet);

int fbk_map_set_tile_sized(fbk_map *map, int number, const fbk_tile *tile, size_t size);

/* Defines a tile, or replaces it. What it points to must outlast the map. */
static inline int fbk_map_set_tile(fbk_map *map, int number, const fbk_tile *tile)
{
    return fbk_map_set_tile_sized(map, number, tile, sizeof *tile);
}

/* Sets the flags of a run of tiles. */
int fbk_map_set_flags(fbk_map *map, int first, int count, unsigned flags);

/* A cell's tile, or one that is all zero. The pointer is valid until you define another tile. */
const fbk_tile *fbk_map_tile(const fbk_map *map, fbk_cell cell);

/* The first layer or object of that name, or NULL. */
fbk_layer *fbk_map_layer(const fbk_map *map, const char *name);
fbk_object *fbk_map_object(const fbk_map *map, const char *name);

/* An object that is a polyline, or a polygon, as a path in the world. The map owns it. */
const fbk_path *fbk_map_path(fbk_map *map, const char *name);

/* The box round a cell, and the column and row of the cell at a pixel. Neither adds a layer's offset. */
fbk_rect fbk_map_cell_rect(const fbk_map *map, int column, int row);
fbk_point fbk_map_cell_at(const fbk_map *map, int x, int y);

/* Cells outside the area read as 0 and cannot be set, unless the layer wraps. */
fbk_cell fbk_layer_cell(const fbk_layer *layer, int column, int row);
void fbk_layer_set(fbk_layer *layer, int column, int row, fbk_cell cell);

/* A property's value, or `otherwise` if there is none of that name. */
const char *fbk_property_text(fbk_properties properties, const char *name, const char *otherwise);
double fbk_property_number(fbk_properties properties, const char *name, double otherwise);

/* Draws all the layers, or one, with the world's point `camera` at the target's top left. A scene does this itself. */
void fbk_map_draw(fbk_surface *target, const fbk_map *map, fbk_point camera, uint64_t ticks);
void fbk_map_draw_layer(fbk_surface *target, const fbk_map *map, const fbk_layer *layer, fbk_point camera,
                        uint64_t ticks);

/*
 * Where a view's corner goes to keep `subject` within `slack` of its middle, and itself within the world. An empty
 * world has no edges, and one smaller than the view is centred.
 */
fbk_point fbk_camera_follow(fbk_rect view, fbk_point subject, fbk_point slack, fbk_rect world);

/* One cell or object of a layer. If `layer` is NULL, there was nothing, or it was one of the map's `walls`. */
typedef struct fbk_spot {
    fbk_layer *layer;
    int column, row; /* Of a cell. For an object, use fbk_map_spot_object. */
    unsigned flags;
} fbk_spot;

/* What stopped a moving box. */
typedef struct fbk_contact {
    unsigned sides; /* The same as the last four members, in the bits FBK_BOTTOM, FBK_TOP, FBK_LEFT and FBK_RIGHT. */
    fbk_spot beside, upright; /* What stopped it to the left or right, and above or below: the nearest to its middle. */
    bool floor, ceiling, left, right; /* It is stopped on that side. `floor` is true while it stands. */
    int reserved[3];                  /* For future members. */
} fbk_contact;

/* A moving box. It covers whole pixels, starting at fbk_floor(x) and fbk_floor(y). */
typedef struct fbk_body {
    float x, y;
    int w, h;
    float dx, dy; /* Pixels a tick, up to 65,536. */
    float bounce; /* The fraction of its speed that it keeps when it bounces. */
    bool drop;    /* It falls through one-way cells. */
    int slip;     /* For a view from above: it slips round corners that it meets by up to this many pixels. */
} fbk_body;

fbk_contact fbk_map_move_sized(const fbk_map *map, fbk_body *body, size_t size);

/* Moves a body by its speed. It slides along walls, follows slopes of up to 2 in 1, and never passes through anything.
 */
static inline fbk_contact fbk_map_move(const fbk_map *map, fbk_body *body)
{
    return fbk_map_move_sized(map, body, sizeof *body);
}

/* Finds a cell or object under a rectangle of the world that has one of these flags: the nearest to its middle. */
fbk_spot fbk_map_find(const fbk_map *map, fbk_rect rect, unsigned flags);

/* The box round a spot's cell or object, in the world. */
fbk_rect fbk_map_spot_rect(const fbk_map *map, fbk_spot spot);

/* NULL if the spot is not an object. */
fbk_object *fbk_map_spot_object(const fbk_map *map, fbk_spot spot);

/* Removes a breakable cell or object, or moves a movable cell to a free neighbour. False if they could not. */
bool fbk_map_break(fbk_map *map, fbk_spot spot);
bool fbk_map_push(fbk_map *map, fbk_spot spot, enum fbk_side towards);

/*
 * Finds a short way round the map's walls, and puts it in `path`. `box` is the part of the walker that meets walls,
 * relative to its position. Returns 1 if the path reaches `to`, or 0 if it only ends as near as it can.
 */
int fbk_map_route(fbk_map *map, fbk_path *path, fbk_point from, fbk_point to, fbk_rect box);

FBK_END_API

#endif
