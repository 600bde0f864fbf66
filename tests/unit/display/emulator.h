/* Enough of a terminal to judge the terminal display: ECMA-48's sequences, sixel and kitty's graphics. */
#ifndef TESTS_UNIT_DISPLAY_EMULATOR_H
#define TESTS_UNIT_DISPLAY_EMULATOR_H

#include <fbkit.h>

enum { CELL_WIDTH = 5, CELL_HEIGHT = 10, GLASS_SIDE = 400, SEQUENCE_BYTES = 65536 };

struct emulator {
    int fd; /* for answers */
    bool has_kitty, has_sixel;

    uint32_t glass[GLASS_SIDE][GLASS_SIDE];
    char text[4096]; /* every ASCII character printed, but the spaces of the picture */
    int column, row;
    uint32_t foreground, background;
    int modes_on; /* private modes and keyboard protocols, less those turned off again */
    bool in_other_screen;

    char sequence[SEQUENCE_BYTES];
    size_t length, image_size;
    int image_width, image_height;
    uint8_t image[SEQUENCE_BYTES];
};

void emulator_feed(struct emulator *emulator, char byte);

#endif
