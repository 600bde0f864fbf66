/* The overlay shows frame times, lag, missed blanks and underruns. Its key and those for a screenshot and a GIF are
 * handled here. */
#ifndef KIT_OVERLAY_H
#define KIT_OVERLAY_H

#include "kit/clip/clip.h"

#include <fbkit/kit.h>
#include <fbkit/pixels.h>

enum { FBK_OVERLAY_FRAMES = 120 };

struct fbk_overlay {
    bool shown;
    fbk_surface *layer; /* what the overlay draws; 0 is transparent */
    uint8_t *copy;      /* the game's pixels stay as they are, so the layer goes on a copy */
    int64_t frame_start;
    int64_t work[FBK_OVERLAY_FRAMES], starts[FBK_OVERLAY_FRAMES]; /* by tick */
    uint64_t late;                                                /* frames that took longer than a tick */
    int64_t lag, spare;
    uint64_t measured_frame;         /* the last one that went into those two */
    int free_entries, recount_ticks; /* counting them reads all the art, so it is done once a second */
    char message[FBK_MESSAGE_SIZE];
    int message_ticks;
    bool watched;         /* by `fbkit watch`, whose messages it shows */
    int64_t next_glimpse; /* a game that is resuming is shown only now and then */
    struct fbk_clip clip;
};

/* Call it after input is taken. */
void fbk_overlay_begin_frame(struct fbk_overlay *overlay, fbk_kit *kit, bool keys_work);

/* Presents the game's pixels, with the overlay if it is shown. They are of the screen's size, and their pitch is set.
 */
int fbk_overlay_present(struct fbk_overlay *overlay, fbk_kit *kit, fbk_pixels pixels, int pixel_bytes);

/* Frees what depends on the screen's size. */
void fbk_overlay_release(struct fbk_overlay *overlay);

/* Saves the last frame as PROGRAM-N.png, with the first free number. The message says so, or why it failed. */
void fbk_save_numbered_shot(fbk_display *display, char *message, size_t size);

#endif
