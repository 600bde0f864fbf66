/* How fbk_open, fbk_frame and fbk_close drive input. Its close is safe after a failed open, or none. */
#ifndef KIT_PARTS_H
#define KIT_PARTS_H

#include <fbkit/kit.h>

/* kit.c. Fails on a wrong setting as fbk_open would, but opens no device and writes no file. Not while a kit is open.
 */
int fbk_kit_check_settings(void);

/* The length of the current tick, in units of which `per_second` make a second. Rounding errors do not add up. */
static inline int64_t fbk_kit_tick_length(const fbk_kit *kit, int64_t per_second)
{
    const double start = (double)kit->ticks * (double)per_second;
    return (int64_t)((start + (double)per_second) / kit->exact_fps) - (int64_t)(start / kit->exact_fps);
}

/* input.c */

/*
 * Sets kit->input, which reads and grabs nothing until it is shown. The display is chosen by now, but has not taken the
 * console, so a missing permission costs nothing. `config` has its defaults filled in. A replay sets kit->random.
 */
int fbk_kit_input_open(fbk_kit *kit, const fbk_config *config);

/* The game's screen was shown or hidden. This does not run on the game's thread. */
void fbk_kit_input_show(fbk_kit *kit, bool shown);

/* The last step of fbk_frame: fills kit->key, pressed and released. False when a replay has ended. */
bool fbk_kit_input_take(fbk_kit *kit);

int fbk_kit_input_close(fbk_kit *kit);

#endif
