/* The launcher: catalogue.c finds what there is, menu.c lets the user choose, and launcher.c runs it. */
#ifndef TOOLS_LAUNCHER_LAUNCHER_H
#define TOOLS_LAUNCHER_LAUNCHER_H

#include <fbkit.h>

enum { MAX_ENTRIES = 200, TITLE_SIZE = 64, NOTICE_SIZE = 400 };

struct entry {
    char title[TITLE_SIZE];
    const char *blurb;
    char *program, *picture; /* paths; there may be no picture */
    const char *command;     /* of `fbkit`, for a tool */
};

struct catalogue {
    struct entry entries[MAX_ENTRIES];
    int count, chosen;
    char notice[NOTICE_SIZE]; /* why the last program ended, if that was not by choice */
};

/* The kit's games, then the user's, then the tools. */
void catalogue_fill(struct catalogue *catalogue, bool with_tools);
void catalogue_clear(struct catalogue *catalogue);

/* True when an entry has been chosen, and the key that did it is up again; false when it is time to quit. */
bool menu_choose(fbk_kit *kit, struct catalogue *catalogue);

int run_launcher(void);

#endif
