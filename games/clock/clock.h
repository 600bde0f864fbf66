/* Shared by the files of fbkit-clock. */
#ifndef GAMES_CLOCK_CLOCK_H
#define GAMES_CLOCK_CLOCK_H

#include <fbkit.h>
#include <stdlib.h>

/* Twenty ticks a second feel instant under a finger, and most of them only look at the time. */
enum { WIDTH = 320, HEIGHT = 200, SECOND = 20, ALARMS = 10, DAY_MINUTES = 24 * 60, NONE = -1 };

extern fbk_kit *kit;

/* Ends the program with the kit's message if a call has failed. */
static inline void require(bool succeeded)
{
    if (!succeeded) exit(fbk_perror("clock"));
}

/* settings.c: what is kept between runs. Bytes only, so that it reads the same on every machine. */
struct alarm {
    uint8_t hour, minute, on;
};

struct settings {
    struct alarm alarms[ALARMS];
    uint8_t quiet, twelve_hours;
};

extern struct settings settings;
extern const char *settings_trouble; /* for the user to see, or NULL */
void settings_load(void);
void settings_save(void);

/* schedule.c: what is due when */
struct due {
    int alarm; /* or NONE */
    int gongs;
    bool chime;
};

struct due schedule_step(fbk_date now);
void schedule_rearm(int alarm);
int schedule_next_alarm(fbk_date now); /* or NONE */

/* bells.c */
extern int ringing; /* the alarm, or NONE */
void bells_load(void);
void bells_step(struct due due);
void bells_stop_alarm(void);
void bells_free(void);

/* menu.c: the pages are lists of buttons, which touch, keys and pads all work */
enum page { PAGE_FACE, PAGE_LIST, PAGE_EDIT };
enum action { SHOW_FACE, SHOW_LIST, EDIT, SWITCH, SWITCH_CHIMES, SWITCH_HOURS, TURN_HOUR, TURN_MINUTE, SAVE };

struct button {
    fbk_rect area;
    enum action action;
    int alarm;
};

struct menu {
    enum page page;
    struct button buttons[2 * ALARMS + 3];
    int count, focus;
    int touched; /* the button under the finger, or NONE */
    int edited;  /* the alarm that `draft` will replace */
    struct alarm draft;
};

extern struct menu menu;
void menu_load(void);
bool menu_step(void); /* true if the picture may have changed */

/* The picture: draw.c, which uses dial.c and lake.c */
void draw_load(void);
void draw(fbk_date now);
void draw_free(void);
void dial_load(void);
void dial_draw(fbk_date now);
void dial_free(void);
void lake_load(void);
void lake_draw(fbk_date now);
void lake_free(void);

/* rehearsal.c: the options, and simulated input for tests */
int rehearsal_read_options(int argc, char **argv); /* the exit status, or NONE to go on */
bool rehearsal_skips_drawing(void);
void rehearsal_step(fbk_date now, struct due due);
void rehearsal_report(void);

#endif
