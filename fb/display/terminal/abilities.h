/* Finding out what a terminal can do. */
#ifndef FB_DISPLAY_TERMINAL_ABILITIES_H
#define FB_DISPLAY_TERMINAL_ABILITIES_H

#include <fbkit/base.h>

/* In the order of FBKIT_TERMINAL's values. */
enum fbk_terminal_style { FBK_STYLE_AUTO, FBK_STYLE_KITTY, FBK_STYLE_SIXEL, FBK_STYLE_BLOCKS, FBK_STYLE_256 };

extern const char *const fbk_terminal_style_names[];

struct fbk_terminal_abilities {
    enum fbk_terminal_style style; /* never FBK_STYLE_AUTO */
    int cell_width, cell_height;   /* 0 if it did not say */
    bool key_releases;
};

/* It reads the terminal's answers, so input must not be reading yet. */
int fbk_terminal_find_abilities(int fd, struct fbk_terminal_abilities *abilities);

void fbk_terminal_read_answers(const char *answers, struct fbk_terminal_abilities *abilities, bool *has_sixel);

#endif
