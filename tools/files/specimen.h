/* A table of a font's characters, for `fbkit convert` and `fbkit view`. */
#ifndef TOOLS_FILES_SPECIMEN_H
#define TOOLS_FILES_SPECIMEN_H

#include <fbkit.h>

/* The size of a square that holds one character. */
int specimen_cell(const fbk_font *font);

/* Draws `count` of the font's characters from number `first`, by rows of `columns`. */
void draw_specimen(fbk_surface *target, const fbk_font *font, int first, int count, int columns);

#endif
