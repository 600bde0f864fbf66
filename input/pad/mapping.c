/* SDL's mapping lines: "ID,NAME,a:b0,leftx:a0,dpup:h0.1,..." */
#include "input/pad/mapping.h"

#include "core/error.h"
#include "core/memory.h"
#include "input/decode/classify.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <strings.h>

enum { HAT_UP = 1, HAT_RIGHT = 2, HAT_DOWN = 4, HAT_LEFT = 8, HATS = 4 };

/* By target. The trigger buttons have no name: they follow the trigger axes. */
static const char target_names[FBK_TARGETS][14] = {
    "a",
    "b",
    "x",
    "y",
    "dpup",
    "dpdown",
    "dpleft",
    "dpright",
    "leftshoulder",
    "rightshoulder",
    "",
    "",
    "leftstick",
    "rightstick",
    "back",
    "start",
    "guide",
    "coin", /* these two are fbkit's own, and SDL ignores them */
    "service",
    "leftx",
    "lefty",
    "rightx",
    "righty",
    "lefttrigger",
    "righttrigger",
};

/* Fields whose value may look like a control's. Paddles and the like are left to raw buttons. */
static const char *const other_fields[] = { "crc", "misc[1-9]", "paddle[1-4]", "touchpad", NULL };

static const char *const other_platforms[] = { "Windows", "WinRT",      "WinGDK", "*OS*", "Android",
                                               "*BSD",    "Emscripten", "Web",    NULL };

/* SDL's ids for pads of other systems. */
static const char *const other_ids[] = { "xinput", "default", "hidapi", NULL };

/* Quotes come with a line that was copied from a shell command or saved by a spreadsheet. */
static char *next_field(char **rest, const char *separator)
{
    static const char padding[] = " \t\"'";
    char *field = strsep(rest, separator);
    field += strspn(field, padding);
    for (char *end = field + strlen(field); end > field && strchr(padding, end[-1]);) *--end = 0;
    return field;
}

static bool is_one_of(const char *name, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, name, FNM_CASEFOLD) != 0) patterns++;
    return *patterns;
}

static bool parse_hex(const char *text, uint8_t *bytes, size_t count)
{
    if (strlen(text) != 2 * count || strspn(text, "0123456789abcdefABCDEF") != 2 * count) return false;
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)strtoul((char[]){ text[2 * i], text[2 * i + 1], 0 }, NULL, 16);
    return true;
}

static int8_t take_sign(char **text)
{
    const int8_t sign = (int8_t)((**text == '+') - (**text == '-'));
    *text += sign != 0;
    return sign;
}

static int take_number(char **text)
{
    if (!isdigit((unsigned char)**text)) return -1;
    const unsigned long number = strtoul(*text, text, 10);
    return number < KEY_CNT ? (int)number : -1;
}

static bool parse_source(char *text, struct fbk_link *link)
{
    link->source_half = take_sign(&text);
    const int kind = *text ? tolower((unsigned char)*text++) : 0, index = take_number(&text);
    link->code = (uint16_t)index;
    if (kind == 'h' && *text++ == '.') {
        const int direction = take_number(&text);
        if (direction != HAT_UP && direction != HAT_RIGHT && direction != HAT_DOWN && direction != HAT_LEFT)
            return false;
        link->source = FBK_FROM_HAT;
        link->code = (uint16_t)(2 * index + (direction == HAT_UP || direction == HAT_DOWN));
        link->source_half = direction == HAT_UP || direction == HAT_LEFT ? -1 : 1;
    } else if (kind == 'a' || kind == 'b') {
        link->source = kind == 'a' ? FBK_FROM_AXIS : FBK_FROM_KEY;
        link->inverted = *text == '~';
        text += link->inverted;
    } else {
        return false;
    }
    return index >= 0 && !*text;
}

static int parse_field(char *field, struct fbk_mapping_line *line)
{
    char *name = next_field(&field, ":"), *value = field ? next_field(&field, "") : NULL;
    if (!value) return *name ? FBK_FAIL(EINVAL, "'%s' is not of the form a:b0", name) : 0;
    if (strcasecmp(name, "platform") == 0 && strcasecmp(value, "Linux") != 0) {
        line->applies = false;
        line->is_foreign = is_one_of(value, other_platforms);
        if (!line->is_foreign) return FBK_FAIL(EINVAL, "there is no platform '%s': use Linux", value);
    }
    /* Such a line goes by the letters on Nintendo's buttons, and has a twin that goes by place. */
    if (strcasecmp(name, "hint") == 0 && *value != '!' && strstr(value, "USE_BUTTON_LABELS")) line->applies = false;
    uint8_t crc[2];
    if (strcasecmp(name, "crc") == 0 && parse_hex(value, crc, 2)) {
        line->guid[2] = crc[1];
        line->guid[3] = crc[0];
    }
    struct fbk_link link = { .target_half = take_sign(&name) };
    while (link.target < FBK_TARGETS && strcasecmp(name, target_names[link.target]) != 0) link.target++;
    if (is_one_of(name, other_fields)) return 0;
    const bool is_unknown = link.target == FBK_TARGETS || !*name;
    if (is_unknown && !parse_source(value, &link)) return 0; /* another program's note, such as steam:2 */
    if (is_unknown)
        return FBK_FAIL(EINVAL, "there is no control '%s': use SDL's names, such as a, start, dpup and leftx", name);
    if (!*value) return 0;
    if (!parse_source(value, &link))
        return FBK_FAIL(EINVAL, "'%s:%s' names no button (b0), axis (a0) or hat (h0.1)", name, value);
    if (line->mapping.count == FBK_MOST_LINKS) return FBK_FAIL(EINVAL, "it has over %d controls", FBK_MOST_LINKS);
    line->mapping.links[line->mapping.count++] = link;
    return 0;
}

int fbk_mapping_parse(const char *text, size_t length, struct fbk_mapping_line *line)
{
    char copy[2 * FBK_MAPPING_LINE_SIZE], *rest = copy;
    *line = (struct fbk_mapping_line){ 0 };
    snprintf(copy, sizeof copy, "%.*s", (int)FBK_MIN(length, sizeof copy), text);
    const char *id = next_field(&rest, ",");
    const bool has_id = line->applies = parse_hex(id, line->guid, FBK_GUID_BYTES);
    line->is_foreign = is_one_of(id, other_ids);
    if (length >= sizeof copy) return FBK_FAIL(EINVAL, "it is over %zu bytes long", sizeof copy - 1);
    struct fbk_mapping_line in_name = { 0 };
    if (rest && parse_field(next_field(&rest, ","), &in_name) == 0 && in_name.mapping.count)
        return FBK_FAIL(EINVAL, "the pad's name is missing: expected ID,NAME,a:b0,...");
    if (!rest) return FBK_FAIL(EINVAL, "expected ID,NAME,a:b0,...");
    int result = 0;
    while (rest)
        if (parse_field(next_field(&rest, ","), line) < 0) result = fbk_failure();
    if (line->is_foreign) return 0;
    return has_id ? result : FBK_FAIL(EINVAL, "'%.40s' is not a pad's id, which has 32 hexadecimal digits", id);
}

/* SDL numbers the controls that a device has. Returns the code of one, or -1. */
static int code_at(const struct libevdev *device, int source, int index)
{
    if (source == FBK_FROM_HAT) {
        for (int hat = 0, left = index / 2; hat < HATS; hat++) {
            const int x = ABS_HAT0X + 2 * hat;
            if (fbk_is_digital_hat(device, x) && left-- == 0) return x + index % 2;
        }
    } else if (source == FBK_FROM_AXIS) {
        for (int code = 0; code < ABS_CNT; code++)
            if (fbk_has_axis(device, code) && !fbk_is_digital_hat(device, code) && index-- == 0) return code;
    } else {
        for (int i = 0; i < KEY_CNT; i++)
            if (fbk_has_key(device, (BTN_JOYSTICK + i) % KEY_CNT) && index-- == 0) return (BTN_JOYSTICK + i) % KEY_CNT;
    }
    return -1;
}

int fbk_mapping_resolve(struct fbk_mapping *mapping, const struct libevdev *device)
{
    static const char *const kinds[] = { "button b", "axis a", "hat h" };
    int kept = 0, result = 0;
    for (int i = 0; i < mapping->count; i++) {
        struct fbk_link link = mapping->links[i];
        const int code = code_at(device, link.source, link.code);
        if (code < 0)
            result = FBK_FAIL(ERANGE, "the pad has no %s%d for '%s': run `fbkit keys --setup-pad`", kinds[link.source],
                              link.source == FBK_FROM_HAT ? link.code / 2 : link.code, target_names[link.target]);
        link.code = (uint16_t)code;
        if (code >= 0) mapping->links[kept++] = link;
    }
    mapping->count = kept;
    return result;
}

static uint16_t crc16(const char *text)
{
    unsigned crc = 0;
    for (; *text; text++) {
        crc ^= (uint8_t)*text;
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xa001 : 0);
    }
    return (uint16_t)crc;
}

void fbk_mapping_guid(const struct libevdev *device, uint8_t guid[FBK_GUID_BYTES])
{
    const char *name = libevdev_get_name(device);
    const int words[FBK_GUID_BYTES / 2] = { libevdev_get_id_bustype(device), crc16(name),
                                            libevdev_get_id_vendor(device),  0,
                                            libevdev_get_id_product(device), 0,
                                            libevdev_get_id_version(device), 0 };
    for (int i = 0; i < FBK_GUID_BYTES; i++) guid[i] = (uint8_t)(words[i / 2] >> i % 2 * 8);
    if (!words[2]) strncpy((char *)guid + 4, name, FBK_GUID_BYTES - 5);
}

static int format_link(const struct fbk_link *link, const struct libevdev *device, char *text, size_t size)
{
    static const char *const signs[] = { "-", "", "+" };
    int index = 0;
    while (index < KEY_CNT && code_at(device, link->source, index) != link->code) index++;
    const char *half = signs[link->target_half + 1], *name = target_names[link->target];
    if (link->source != FBK_FROM_HAT)
        return snprintf(text, size, "%s%s:%s%c%d%s,", half, name, signs[link->source_half + 1],
                        link->source == FBK_FROM_KEY ? 'b' : 'a', index, link->inverted ? "~" : "");
    static const uint8_t directions[2][2] = { { HAT_LEFT, HAT_RIGHT }, { HAT_UP, HAT_DOWN } };
    return snprintf(text, size, "%s%s:h%d.%d,", half, name, index / 2, directions[index % 2][link->source_half > 0]);
}

void fbk_mapping_format(const struct fbk_mapping *mapping, const struct libevdev *device,
                        char line[FBK_MAPPING_LINE_SIZE])
{
    enum { LONGEST_ENDING = 48 };
    uint8_t guid[FBK_GUID_BYTES];
    char name[80];
    fbk_mapping_guid(device, guid);
    snprintf(name, sizeof name, "%s", libevdev_get_name(device));
    fbk_make_printable(name);
    for (char *comma; (comma = strchr(name, ','));) *comma = ' ';

    size_t length = 0;
    for (int i = 0; i < FBK_GUID_BYTES; i++) length += (size_t)snprintf(line + length, 3, "%02x", guid[i]);
    length += (size_t)snprintf(line + length, FBK_MAPPING_LINE_SIZE - length, ",%s,", name);
    for (int i = 0; i < mapping->count && length < FBK_MAPPING_LINE_SIZE - LONGEST_ENDING; i++)
        length += (size_t)format_link(&mapping->links[i], device, line + length, FBK_MAPPING_LINE_SIZE - length);
    snprintf(line + length, FBK_MAPPING_LINE_SIZE - length, "platform:Linux,\n");
}
