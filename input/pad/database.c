/* Finding a pad's line among the user's mappings. */
#include "core/error.h"
#include "core/files/program.h"
#include "core/memory.h"
#include "input/pad/mapping.h"
#include "input/stored.h"

#include <strings.h>

/*
 * A file of this many lines is the community's database, not one that its user wrote. Its lines also serve clones with
 * fewer controls, and may use names that a later SDL brought. So only a syntax error in the pad's own line is a fault.
 */
enum { DATABASE_LINES = 100 };

enum { CRC = 2, VENDOR = 4, VERSION = 12, DRIVER = 14 };
enum { SAME_MODEL = 1, SAME_VERSION = 3 };

/* 0 if the line is for another device; otherwise more for a closer match. */
static int closeness(const uint8_t *line, const uint8_t *device)
{
    const bool has_crc = line[CRC] || line[CRC + 1], has_ids = !device[VENDOR + 2] && !device[VENDOR + 3];
    if (memcmp(line, device, CRC) != 0 || (has_crc && memcmp(line + CRC, device + CRC, 2) != 0)) return 0;
    if (memcmp(line + VENDOR, device + VENDOR, FBK_GUID_BYTES - VENDOR) == 0) return SAME_VERSION + has_crc;
    /* Another version will do, but for its top bit, by which Sony's and Nintendo's drivers mark their own layout. */
    const bool same_model = has_ids && memcmp(line + VENDOR, device + VENDOR, VERSION - VENDOR) == 0 && !line[DRIVER];
    return same_model && !((line[VERSION + 1] ^ device[VERSION + 1]) & 0x80) ? SAME_MODEL + has_crc : 0;
}

static bool is_database(const char *text)
{
    int count = 0;
    for (struct fbk_lines lines = fbk_lines_of(text); count < DATABASE_LINES && fbk_lines_next_uncommented(&lines);)
        count++;
    return count == DATABASE_LINES;
}

static int fail_at(const char *origin, const struct fbk_lines *line)
{
    return FBK_FAIL(-fbk_failure(), "%s, line %d: %s", origin, line->number, fbk_error());
}

static int check_lines(const char *text, const char *origin)
{
    struct fbk_mapping_line line;
    for (struct fbk_lines lines = fbk_lines_of(is_database(text) ? "" : text); fbk_lines_next_uncommented(&lines);)
        if (fbk_mapping_parse(lines.text, lines.length, &line) < 0) return fail_at(origin, &lines);
    return 0;
}

int fbk_mapping_search(const char *text, const char *origin, const struct libevdev *device, struct fbk_mapping *mapping)
{
    if (!device) return check_lines(text, origin);
    uint8_t guid[FBK_GUID_BYTES];
    struct fbk_mapping_line line;
    struct fbk_lines best = { 0 };
    fbk_mapping_guid(device, guid);
    int best_closeness = SAME_MODEL;
    for (struct fbk_lines lines = fbk_lines_of(text); fbk_lines_next_uncommented(&lines);) {
        fbk_mapping_parse(lines.text, lines.length, &line);
        if (!line.applies || closeness(line.guid, guid) < best_closeness) continue;
        best_closeness = closeness(line.guid, guid);
        best = lines;
    }
    if (!best.text) return 0;
    if (fbk_mapping_parse(best.text, best.length, &line) < 0) return fail_at(origin, &best);
    *mapping = line.mapping;
    const bool lacks_control = fbk_mapping_resolve(mapping, device) < 0;
    return lacks_control && best_closeness >= SAME_VERSION && !is_database(text) ? fail_at(origin, &best) : 1;
}

struct wanted {
    const struct libevdev *device;
    struct fbk_mapping *mapping;
};

static int search(const char *text, const char *origin, void *context)
{
    const struct wanted *wanted = context;
    return fbk_mapping_search(text, origin, wanted->device, wanted->mapping);
}

static int search_everywhere(const struct libevdev *device, struct fbk_mapping *mapping)
{
    static const char variable[] = "SDL_GAMECONTROLLERCONFIG";
    struct wanted wanted = { device, mapping };
    const char *text = secure_getenv(variable);
    int result = text ? search(text, variable, &wanted) : 0;
    if (!result) result = fbk_stored_search_file(secure_getenv("SDL_GAMECONTROLLERCONFIG_FILE"), search, &wanted);
    if (!result) result = fbk_stored_search_settings(FBK_PAD_FILE, search, &wanted);
    if (!result) {
        char *beside_game = fbk_format("%s/" FBK_PAD_FILE, fbk_program_folder());
        result = fbk_stored_search_file(beside_game, search, &wanted);
        free(beside_game);
    }
    return result;
}

int fbk_mapping_choose(const struct libevdev *device, struct fbk_mapping *mapping)
{
    const int result = search_everywhere(device, mapping);
    if (result <= 0 && result != -ERANGE) fbk_mapping_guess(device, mapping);
    return result;
}

int fbk_mappings_check(void)
{
    return search_everywhere(NULL, NULL);
}

static bool same_device(const char *line, size_t length, const char *new_line)
{
    struct fbk_mapping_line parsed;
    fbk_mapping_parse(line, length, &parsed);
    return parsed.applies && strncasecmp(line + strspn(line, "\"' "), new_line, 2 * (size_t)FBK_GUID_BYTES) == 0;
}

int fbk_mapping_store(const char *path, const char *line)
{
    return fbk_stored_update(path, "# Pad mappings, in SDL's format.\n", line, same_device);
}
