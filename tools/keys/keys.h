/* The parts of `fbkit keys`. */
#ifndef TOOLS_KEYS_KEYS_H
#define TOOLS_KEYS_KEYS_H

#include "tools/lab/lab.h"

/* Each runs until it is done, or is ended. The last two then store their result at `path`. */
int view_devices(struct lab *lab);
int set_up_pad(struct lab *lab, const char *path);
int calibrate_touch(struct lab *lab, const char *path);

/* Shows a question, or with no display prints it if it is new. */
void ask(const struct lab *lab, const char *title, const char *question, const char *hint);

/* keyboard.c */

enum key_look { KEY_UNTRIED, KEY_TRIED, KEY_HELD, KEY_SUSPECT };
enum { KEYBOARD_HEIGHT = 74 };

void draw_keyboard(fbk_surface *screen, int x, int y, const uint8_t looks[KEY_CNT]);

/* calibrate.c */

struct touch_pair {
    float touched[2], target[2]; /* both from 0 to 1 */
};

/* The least-squares calibration. Fails if the touches do not fit one. */
int fit_calibration(const struct touch_pair *pairs, int count, struct fbk_calibration *calibration);

#endif
