/* A touch screen's calibration. It ends on the unrotated screen, so it holds under any scale and rotation. */
#ifndef INPUT_DECODE_CALIBRATION_H
#define INPUT_DECODE_CALIBRATION_H

#include <fbkit/base.h>

#define FBK_TOUCH_FILE "touch.conf"

/* x' = m[0] x + m[1] y + m[2], and y' = m[3] x + m[4] y + m[5], with all four from 0 to 1. */
struct fbk_calibration {
    float m[6];
};

#define FBK_UNCALIBRATED ((struct fbk_calibration){ { 1, 0, 0, 0, 1, 0 } })

/* Both return 1, 0 if the device has no line, or an error; and change *calibration only with 1. */
int fbk_calibration_search(const char *text, const char *origin, const char *name, struct fbk_calibration *calibration);
int fbk_calibration_load(const char *name, struct fbk_calibration *calibration);

int fbk_calibration_store(const char *path, const char *name, const struct fbk_calibration *calibration);

#endif
