/* touch.conf: "version 1", then for each screen six numbers and its name. */
#include "input/decode/calibration.h"

#include "core/error.h"
#include "core/memory.h"
#include "input/stored.h"

#include <locale.h>
#include <stdio.h>
#include <strings.h>

enum { LINE_SIZE = 512, VERSION = 1 };
#define LARGEST_FACTOR 1000

/* Returns the name that follows the numbers, or NULL. Numbers have a point, whatever the game's locale. */
static const char *parse_line(const char *text, size_t length, char copy[LINE_SIZE],
                              struct fbk_calibration *calibration)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) return NULL;
    char *rest = copy;
    snprintf(copy, LINE_SIZE, "%.*s", (int)FBK_MIN(length, LINE_SIZE), text);
    for (int i = 0; i < FBK_COUNT(calibration->m) && rest; i++) {
        char *end;
        const float value = calibration->m[i] = strtof_l(rest, &end, plain);
        const size_t gap = strspn(end, " \t") + (end[0] == ',' && end[1] == ' ' ? 2 : 0);
        rest = end > rest && gap && value >= -LARGEST_FACTOR && value <= LARGEST_FACTOR ? end + gap : NULL;
    }
    freelocale(plain);
    return rest;
}

static bool same_name(const char *stored, const char *name)
{
    name += strspn(name, " ");
    const size_t length = strlen(stored);
    return strncasecmp(stored, name, length) == 0 && !name[length + strspn(name + length, " ")];
}

int fbk_calibration_search(const char *text, const char *origin, const char *name, struct fbk_calibration *calibration)
{
    struct fbk_calibration found;
    int result = 0;
    for (struct fbk_lines lines = fbk_lines_of(text); fbk_lines_next_uncommented(&lines);) {
        if (strncasecmp(lines.text, "version", 7) == 0) {
            if (strtol(lines.text + 7, NULL, 10) == VERSION) continue;
            return FBK_FAIL(ENOTSUP, "%s is not of version %d: upgrade fbkit, or remove the file", origin, VERSION);
        }
        char copy[LINE_SIZE];
        struct fbk_calibration parsed;
        const char *stored = parse_line(lines.text, lines.length, copy, &parsed);
        if (!stored)
            return FBK_FAIL(EINVAL, "%s, line %d: expected six numbers and a device's name", origin, lines.number);
        if (!same_name(stored, name)) continue;
        found = parsed;
        result = 1;
    }
    if (result) *calibration = found;
    return result;
}

struct wanted {
    const char *name;
    struct fbk_calibration *calibration;
};

static int search(const char *text, const char *origin, void *context)
{
    const struct wanted *wanted = context;
    return fbk_calibration_search(text, origin, wanted->name, wanted->calibration);
}

int fbk_calibration_load(const char *name, struct fbk_calibration *calibration)
{
    return fbk_stored_search_settings(FBK_TOUCH_FILE, search, &(struct wanted){ name, calibration });
}

static bool same_device(const char *line, size_t length, const char *new_line)
{
    char old_copy[LINE_SIZE], new_copy[LINE_SIZE];
    struct fbk_calibration unused;
    const char *old_name = parse_line(line, length, old_copy, &unused);
    const char *new_name = parse_line(new_line, strlen(new_line) - 1, new_copy, &unused);
    return old_name && new_name && same_name(old_name, new_name);
}

/* Only `fbkit keys` stores, and it sets no locale. */
int fbk_calibration_store(const char *path, const char *name, const struct fbk_calibration *calibration)
{
    const float *m = calibration->m;
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "%.6f %.6f %.6f %.6f %.6f %.6f %.200s\n", m[0], m[1], m[2], m[3], m[4], m[5], name);
    return fbk_stored_update(path, "# Touch calibrations, from `fbkit keys --calibrate`.\nversion 1\n", line,
                             same_device);
}
