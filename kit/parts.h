/* How fbk_open, fbk_frame and fbk_close drive input. Its close is safe after a failed open, or none. */
#ifndef KIT_PARTS_H
#define KIT_PARTS_H

#include <fbkit/kit.h>

/* kit.c. Fails on a wrong setting as fbk_open would, but opens no device and writes no file. Not while a kit is open.
 */
int fbk_kit_check_settings(void);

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
