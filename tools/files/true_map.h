#ifndef TOOLS_FILES_TRUE_MAP_H
#define TOOLS_FILES_TRUE_MAP_H

#include <fbkit/base.h>

/* Draws `bounds` of a Tiled map in its images' own colours and alpha, over zeroed rows of 0xAARRGGBB. */
int draw_true_map(const char *path, fbk_rect bounds, uint32_t *argb);

#endif
