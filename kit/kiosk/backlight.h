/* A panel's backlight. The watcher puts its brightness back whenever the game lets go of the screen. */
#ifndef KIT_KIOSK_BACKLIGHT_H
#define KIT_KIOSK_BACKLIGHT_H

#include <fbkit/display.h>

#define FBK_BACKLIGHT_FOLDER "/sys/class/backlight"

struct fbk_backlight {
    int fd;
    long full; /* the brightness that its owner had set; 0 if there is no backlight */
};

/* False for a screen on a cable: a backlight then belongs to some other screen, such as a laptop's own. */
bool fbk_backlight_may_light(const fbk_display_info *display);

/* Takes the first that may be written and has more steps than on and off. */
void fbk_backlight_open(struct fbk_backlight *backlight, const char *folder);
void fbk_backlight_close(struct fbk_backlight *backlight);

/* From 0 to 1. False if there is no backlight, or it refuses. */
bool fbk_backlight_set(const struct fbk_backlight *backlight, float level);

#endif
