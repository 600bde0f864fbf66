/* Palette files, as plain lists of colours. */
#ifndef FB_COLOR_FILE_H
#define FB_COLOR_FILE_H

#include "fb/source.h"

enum { FBK_MAX_LISTED_COLORS = 4096 };

struct fbk_color_list {
    int count;
    uint32_t rgb[FBK_MAX_LISTED_COLORS];
};

/* Any format, by its content. The name decides only among the raw ones. */
int fbk_color_list_decode(struct fbk_source source, struct fbk_color_list *list);
int fbk_color_list_load(const char *name, struct fbk_color_list *list);

/* As .gpl or .hex, by the path's extension. */
int fbk_color_list_save(const char *path, const uint32_t *rgb, int count);

/* The text formats: GIMP, JASC and hex. */
int fbk_color_list_parse(struct fbk_source source, struct fbk_color_list *list);

static inline int fbk_fail_too_many_colors(struct fbk_source source)
{
    return FBK_FAIL(EFBIG, "%s is past the limit of %d colours", source.name, FBK_MAX_LISTED_COLORS);
}

#endif
