/*
 * Finding entries when a palette runs short. First those that no art uses any more are freed. Then smooth art gives
 * way: its closest colours are merged, and its pixels renumbered.
 */
#ifndef FB_SHARING_RECLAIM_H
#define FB_SHARING_RECLAIM_H

#include "fb/color/quantize.h"
#include "fb/sharing/art.h"

/* How far a colour may move when it gives way, as a distance between colours. */
enum {
    FBK_SLIGHT_CHANGE = 24, /* for other smooth art, soft edges, and the entries that a game asks for */
    FBK_LARGE_CHANGE = 96   /* for art of few colours, which would otherwise be wrong */
};

struct fbk_room_request {
    int count;              /* free entries wanted */
    enum fbk_art_kind kind; /* of the art that wants them, or FBK_ART_UNKNOWN for soft edges */
    int change;             /* FBK_SLIGHT_CHANGE or FBK_LARGE_CHANGE */
    const bool *keep;       /* for each entry, whether it must stay as it is. May be NULL */
};

/* Returns whether so many entries are free now. */
bool fbk_palette_make_room(fbk_palette *palette, struct fbk_room_request request);

/*
 * Adds up to `limit` colours for an image that does not fit exactly. If the smooth art that is there has most of the
 * entries, both share them out again. `matcher` is scratch space.
 */
int fbk_palette_add_smooth(fbk_palette *palette, const struct fbk_histogram *histogram, int limit, bool hud,
                           struct fbk_matcher *matcher);

/* Frees the mixed entries that nothing shows any more, and returns how many. */
int fbk_palette_recycle_mixes(fbk_palette *palette);

/* Moves smooth art's entries so that the free ones form a run of `count`. Returns its first index, or 0. */
int fbk_palette_clear_run(fbk_palette *palette, int count);

/* Resets the matcher to the entries that an image may use. */
void fbk_matcher_use_shared(struct fbk_matcher *matcher, const fbk_palette *palette, bool hud);

#endif
