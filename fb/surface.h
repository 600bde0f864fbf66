/* Surfaces that carry their image's alpha, for the sprites and fonts that are made from them. */
#ifndef FB_SURFACE_H
#define FB_SURFACE_H

#include "fb/clip.h"
#include "fb/sharing/soft.h"

/* The pixels of a soft surface are followed by two more planes: the indices of all that shows, and the alpha. */
fbk_surface *fbk_surface_allocate(int width, int height, bool soft);

static inline bool fbk_surface_is_soft(const fbk_surface *surface)
{
    return surface->art && surface->art->soft;
}

/*
 * Reads `count` pixels of a row, with their opacities. Where the game has changed a pixel since the
 * load, its change counts, and is opaque or transparent.
 */
void fbk_surface_read_soft(const fbk_surface *surface, int x, int y, int count, uint8_t *colors, uint8_t *opacities);

#endif
