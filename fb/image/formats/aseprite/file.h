/* An Aseprite file's layers, cels and tilesets, as they are read and drawn frame by frame. */
#ifndef FB_IMAGE_FORMATS_ASEPRITE_FILE_H
#define FB_IMAGE_FORMATS_ASEPRITE_FILE_H

#include "fb/image/formats/aseprite/blend.h"
#include "fb/image/formats/aseprite/chunks.h"
#include "fb/image/picture.h"

enum { FBK_ASE_MAX_LAYERS = 4096, FBK_ASE_MAX_DEPTH = 32, FBK_ASE_MAX_TILESETS = 256, FBK_ASE_NO_GROUP = -1 };

enum fbk_ase_layer_flag { FBK_ASE_VISIBLE = 1, FBK_ASE_BACKGROUND = 8, FBK_ASE_REFERENCE = 64 };
enum fbk_ase_cel_type { FBK_ASE_RAW, FBK_ASE_LINKED, FBK_ASE_COMPRESSED, FBK_ASE_TILES, FBK_ASE_GROUP };

struct fbk_ase_layer {
    bool shown; /* its groups are too */
    bool background, is_group;
    int group; /* the group that it is blended within, or FBK_ASE_NO_GROUP */
    enum fbk_ase_mode mode;
    int opacity;
    uint32_t tileset;
};

/* One layer's picture in one frame. */
struct fbk_ase_cel {
    int frame, layer, z_index, opacity;
    fbk_point at;
    enum fbk_ase_cel_type type;
    struct fbk_ase_bytes content; /* starts with the width and height */
};

struct fbk_ase_tileset {
    uint32_t id, count;
    int width, height;
    uint8_t *pixels; /* the tiles from top to bottom. NULL if they are in another file */
};

struct fbk_ase_file {
    struct fbk_source source;
    int width, height;
    int pixel_size; /* 1 for indices, 2 for grey and alpha, 4 for RGBA */
    int clear_index;
    uint32_t palette[FBK_COLORS];
    int64_t work; /* pixels unpacked and drawn so far */
    int layer_count, tileset_count;
    struct fbk_ase_layer layers[FBK_ASE_MAX_LAYERS];
    struct fbk_ase_tileset tilesets[FBK_ASE_MAX_TILESETS];
};

/* A frame, or a group within it. */
struct fbk_ase_canvas {
    uint32_t *argb;
    uint8_t *indices; /* the topmost of each pixel. NULL unless the file is indexed */
};

/* Counts work against the limit, so that a small file cannot take minutes. */
int fbk_ase_count_work(struct fbk_ase_file *file, int64_t pixels);

/* Decompresses exactly `count` items of `size` bytes. free() the result. */
uint8_t *fbk_ase_inflate(struct fbk_ase_file *file, struct fbk_ase_bytes packed, uint64_t count, size_t size);

/* Draws those of the cels that are in `group`. They are in the order of drawing, and none is linked. */
int fbk_ase_draw(struct fbk_ase_file *file, const struct fbk_ase_cel *cels, int count, int group,
                 struct fbk_ase_canvas canvas);

#endif
