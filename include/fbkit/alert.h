/* A modal box with a message. */
#ifndef FBKIT_ALERT_H
#define FBKIT_ALERT_H

#include "kit.h"

FBK_BEGIN_API

typedef struct fbk_alert_options {
    const char *buttons; /* up to four, split by |, as in "Yes|No": "OK" */
    int chosen;          /* the one selected at first */
    int scale;           /* of the text: 1. It drops if the message would not fit */
    int color, paper;    /* FBK_WHITE on FBK_NAVY */
    int ticks;           /* answers with the selected button after this long: never */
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
