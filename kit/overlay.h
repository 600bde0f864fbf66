/* Frame times, missed flips and underruns over the picture; and the keys for that and for screenshots. */
#ifndef KIT_OVERLAY_H
#define KIT_OVERLAY_H

#include <fbkit/kit.h>

enum { FBK_OVERLAY_FRAMES = 120 };

struct fbk_overlay {
    bool shown;
    fbk_surface *copy; /* the game's screen keeps its pixels, so the overlay goes on a copy */
    int64_t frame_start;
    int64_t work[FBK_OVERLAY_FRAMES], starts[FBK_OVERLAY_FRAMES]; /* by tick */
    uint64_t late;
    char message[160];
    int message_ticks;
};

/* After input is taken. */
void fbk_overlay_begin_frame(struct fbk_overlay *overlay, fbk_kit *kit, bool keys_work);

/* Presents the game's screen, with the overlay if it is shown. */
void fbk_overlay_present(struct fbk_overlay *overlay, fbk_kit *kit);

#endif
