/* How one model of pad's own buttons and axes give the standard layout. */
#ifndef INPUT_PAD_MAPPING_H
#define INPUT_PAD_MAPPING_H

#include <fbkit/pad.h>
#include <libevdev/libevdev.h>

enum { FBK_MOST_LINKS = 64, FBK_GUID_BYTES = 16, FBK_MAPPING_LINE_SIZE = 1024 };

#define FBK_PAD_FILE "gamecontrollerdb.txt"

/* Targets are the buttons, then the axes. */
enum { FBK_FIRST_AXIS_TARGET = FBK_PAD_ALL_BUTTONS, FBK_TARGETS = FBK_PAD_ALL_BUTTONS + FBK_PAD_AXES };

enum fbk_pad_source { FBK_FROM_KEY, FBK_FROM_AXIS, FBK_FROM_HAT };

struct fbk_link {
    uint8_t source, target;
    int8_t source_half, target_half; /* -1 or 1 for half an axis, 0 for all of it */
    bool inverted;
    uint16_t code; /* Linux's; but in a line that is only parsed, SDL's index, with two axes to a hat */
};

struct fbk_mapping {
    struct fbk_link links[FBK_MOST_LINKS];
    int count;
};

/* One line of a gamecontrollerdb.txt. */
struct fbk_mapping_line {
    uint8_t guid[FBK_GUID_BYTES];
    bool applies;    /* false for another platform, and for names such as "xinput" in place of an id */
    bool is_foreign; /* it is for another system, so its faults do not matter */
    struct fbk_mapping mapping;
};

/* mapping.c: SDL's format. */

int fbk_mapping_parse(const char *text, size_t length, struct fbk_mapping_line *line);

/* Turns SDL's indices into the device's codes, and drops the links to what it lacks, which gives -ERANGE. */
int fbk_mapping_resolve(struct fbk_mapping *mapping, const struct libevdev *device);

/* The line for a mapping in the device's codes, with its line end. */
void fbk_mapping_format(const struct fbk_mapping *mapping, const struct libevdev *device,
                        char line[FBK_MAPPING_LINE_SIZE]);

void fbk_mapping_guid(const struct libevdev *device, uint8_t guid[FBK_GUID_BYTES]);

/* guess.c: the layout that the device's driver or kind implies. */
void fbk_mapping_guess(const struct libevdev *device, struct fbk_mapping *mapping);

/* database.c */

/* Finds the device's line in a file's text. Returns 1, 0 if there is none, or an error if that line is bad.
 * With -ERANGE, the mapping is the rest of the line. A NULL device checks every line instead. */
int fbk_mapping_search(const char *text, const char *origin, const struct libevdev *device,
                       struct fbk_mapping *mapping);

/* From the environment or a file (1), or else guessed (0). After an error, the mapping is still usable. */
int fbk_mapping_choose(const struct libevdev *device, struct fbk_mapping *mapping);

/* Fails on a bad line in any of the places that are searched, whichever pad it is for. */
int fbk_mappings_check(void);

/* Puts a line in a file, in place of that device's old one. */
int fbk_mapping_store(const char *path, const char *line);

#endif
