/* A modal box with a message. */
#ifndef FBKIT_ALERT_H
#define FBKIT_ALERT_H

#include "kit.h"

FBK_BEGIN_API

typedef struct fbk_alert_options {
    const char *buttons; /* Up to four labels, separated by |, as in "Yes|No". Default: "OK" */
    int chosen;          /* The button that is selected at first. Default: 0, the first */
    int scale;           /* The text's size, which is reduced if the message would not fit. Default: 1 */
    int color, paper;    /* The text's colour and the box's. Default: FBK_WHITE on FBK_NAVY */
    int ticks;           /* After this many ticks, the selected button is the answer. Default: never */
    uint64_t padding;
} fbk_alert_options;

int fbk_alert_sized(fbk_kit *kit, const char *text, const fbk_alert_options *options, size_t size);

/*
 * Runs frames until a button is chosen by keys, pad, mouse or touch, and then puts the picture back. Returns the
 * button's number, from 0, or -ECANCELED after Esc or when the game is to quit.
 */
static inline int fbk_alert(fbk_kit *kit, const char *text, const fbk_alert_options *options)
{
    return fbk_alert_sized(kit, text, options, sizeof *options);
}

FBK_END_API

#endif
