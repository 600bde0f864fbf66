/*
 * The layout that the scene's two spatial hashes share. Boxes are sorted into size classes, each class has a grid whose
 * cells suit it, and a box is filed in the cell of its top left corner. Boxes are within FBK_FAR of 0.
 */
#ifndef SPRITE_INDEX_CELLS_H
#define SPRITE_INDEX_CELLS_H

#include "core/memory.h"

enum { FBK_CELL_SHIFTS = 32, FBK_SIZE_CLASSES = FBK_CELL_SHIFTS * FBK_CELL_SHIFTS };

/* Cells are 16 pixels or more, and at least twice as long as their boxes. */
static inline int fbk_cell_shift(int length)
{
    return 33 - __builtin_clz((unsigned)(length - 1) | 7);
}

/* Cells are square unless the box is long and thin, since each class that is in use costs every search some time. */
static inline int fbk_size_class(fbk_rect box)
{
    int across = fbk_cell_shift(box.w), down = fbk_cell_shift(box.h);
    if (abs(across - down) < 3) across = down = FBK_MAX(across, down);
    return down * FBK_CELL_SHIFTS + across;
}

/* The column and row of a point in a class's grid. */
static inline fbk_point fbk_cell_at(int size_class, int x, int y)
{
    return (fbk_point){ x >> (unsigned)size_class % FBK_CELL_SHIFTS, y >> (unsigned)size_class / FBK_CELL_SHIFTS };
}

/* The cells that may hold a box which overlaps `box`, if the class has none larger than `largest`. */
static inline fbk_rect fbk_cells_near(int size_class, fbk_point largest, fbk_rect box)
{
    const fbk_point first = fbk_cell_at(size_class, box.x - largest.x + 1, box.y - largest.y + 1);
    const fbk_point last = fbk_cell_at(size_class, box.x + box.w - 1, box.y + box.h - 1);
    return (fbk_rect){ first.x, first.y, last.x - first.x + 1, last.y - first.y + 1 };
}

/* A row's cells are next to each other. Fibonacci hashing spreads the rows evenly. `salt` keeps grids apart. */
static inline uint32_t fbk_cell_bucket(fbk_point cell, int salt, uint32_t bucket_mask)
{
    const uint32_t spread = ((uint32_t)cell.y + (uint32_t)salt * 1021) * 0x9e3779b9U;
    return ((spread >> __builtin_clz(bucket_mask)) + (uint32_t)cell.x) & bucket_mask;
}

/* It has no branches, as their outcome would be random. */
static inline bool fbk_boxes_overlap(fbk_rect a, fbk_rect b)
{
    return (a.x < b.x + b.w) & (b.x < a.x + a.w) & (a.y < b.y + b.h) & (b.y < a.y + a.h);
}

/* The bounds of some boxes, which may be too far apart for a width to fit an int. */
struct fbk_edges {
    int left, top, right, bottom;
};

static inline struct fbk_edges fbk_edges_of(fbk_rect box)
{
    return (struct fbk_edges){ box.x, box.y, box.x + box.w, box.y + box.h };
}

static inline struct fbk_edges fbk_edges_joined(struct fbk_edges a, struct fbk_edges b)
{
    return (struct fbk_edges){ FBK_MIN(a.left, b.left), FBK_MIN(a.top, b.top), FBK_MAX(a.right, b.right),
                               FBK_MAX(a.bottom, b.bottom) };
}

static inline bool fbk_edges_overlap(struct fbk_edges edges, fbk_rect box)
{
    return edges.left < box.x + box.w && box.x < edges.right && edges.top < box.y + box.h && box.y < edges.bottom;
}

#endif
