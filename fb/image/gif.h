/* Writing an animated GIF, a frame at a time. It needs CONFIG_GIF. */
#ifndef FB_IMAGE_GIF_H
#define FB_IMAGE_GIF_H

#include <fbkit/base.h>

struct fbk_gif_writer;

/* `path` is for messages. The descriptor stays the caller's. */
struct fbk_gif_writer *fbk_gif_start(int fd, const char *path, int width, int height);

/* Rows of 0xRRGGBB, shown for so many hundredths of a second. Up to 256 colours are kept exactly. */
int fbk_gif_add(struct fbk_gif_writer *writer, const uint32_t *rgb, int hundredths);

/* Frees the writer, and fails if any part did. */
int fbk_gif_finish(struct fbk_gif_writer *writer);

#endif
