/* The private calls of paths, and their file formats. */
#ifndef SPRITE_PATH_PATH_H
#define SPRITE_PATH_PATH_H

#include "core/files/file.h"

#include <fbkit/path.h>
#include <stdio.h>

/* fbk_path_at without the angle, which costs more than the rest. */
fbk_path_place fbk_path_position(const fbk_path *path, float distance);

/* Either format, told by its content. Messages do not name the file. */
fbk_paths *fbk_paths_decode(const uint8_t *data, size_t size);
int fbk_paths_encode(const fbk_paths *paths, fbk_path_format format, struct fbk_bytes *bytes);

/* The formats. Readers add to an empty set, and writers write to memory. */
bool fbk_definer_recognise(const uint8_t *data, size_t size);
int fbk_definer_read(const uint8_t *data, size_t size, fbk_paths *paths);
int fbk_definer_write(const fbk_paths *paths, FILE *out);
int fbk_path_text_read(const uint8_t *data, size_t size, fbk_paths *paths);
void fbk_path_text_write(const fbk_paths *paths, FILE *out);

#endif
