/* For programs that run unattended. config.dim_seconds and config.blank_seconds set when the screen dims and turns off.
 */
#ifndef FBKIT_KIOSK_H
#define FBKIT_KIOSK_H

#include "kit.h"

FBK_BEGIN_API

/* Game time since the last input or fbk_wake. */
double fbk_idle_seconds(const fbk_kit *kit);

/* Lights a screen that has dimmed or gone blank, as input would, and starts the idle time again. */
void fbk_wake(fbk_kit *kit);

/* From 0 to 1. It uses the backlight if there is one, or else darkens the colours. Idle dimming darkens it further. */
void fbk_set_brightness(fbk_kit *kit, float level);

/* Whether the program should offer no way out: FBKIT_LOCKED is set, and there is no launcher to go back to. */
bool fbk_locked(const fbk_kit *kit);

FBK_END_API

#endif
