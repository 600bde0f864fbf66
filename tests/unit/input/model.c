#include "tests/unit/input/model.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int known(int number, const char *word)
{
    if (number >= 0) return number;
    fprintf(stderr, "unknown in a device's description: %s\n", word);
    exit(1);
}

static int take(char **text, int base)
{
    *text += **text == ':';
    return (int)strtol(*text, text, base);
}

static void set_ids(struct libevdev *model, char *text)
{
    libevdev_set_id_bustype(model, take(&text, 16));
    libevdev_set_id_vendor(model, take(&text, 16));
    libevdev_set_id_product(model, take(&text, 16));
    libevdev_set_id_version(model, take(&text, 16));
}

static void add_codes(struct libevdev *model, char *word)
{
    char *names = strsep(&word, ":"), *first = strsep(&names, "-");
    struct input_absinfo range = { 0 };
    if (word) {
        range.minimum = take(&word, 10);
        range.maximum = take(&word, 10);
    }
    const int type = known(libevdev_event_type_from_code_name(first), first);
    const int last = known(libevdev_event_code_from_code_name(names ? names : first), first);
    for (int code = libevdev_event_code_from_code_name(first); code <= last; code++)
        libevdev_enable_event_code(model, (unsigned)type, (unsigned)code, type == EV_ABS ? &range : NULL);
}

struct libevdev *model_new(const char *name, const char *words)
{
    struct libevdev *model = libevdev_new();
    char copy[1024], *rest;
    snprintf(copy, sizeof copy, "id=3:1234:5678:1 %s", words);
    libevdev_set_name(model, name);
    for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        if (strncmp(word, "id=", 3) == 0)
            set_ids(model, word + 3);
        else if (strncmp(word, "phys=", 5) == 0)
            libevdev_set_phys(model, word + 5);
        else if (strncmp(word, "uniq=", 5) == 0)
            libevdev_set_uniq(model, word + 5);
        else if (strncmp(word, "INPUT_PROP_", 11) == 0)
            libevdev_enable_property(model, (unsigned)known(libevdev_property_from_name(word), word));
        else
            add_codes(model, word);
    }
    return model;
}

/* One line of eight bytes of a mask. Properties go as type EV_MAX. */
static void add_mask(struct libevdev *model, int type, char *bytes, int *position)
{
    for (int i = 0; i < 8; i++, *position += 8) {
        const int byte = take(&bytes, 16);
        for (int bit = 0; bit < 8; bit++) {
            if (!(byte >> bit & 1) || type == EV_SYN || type == EV_ABS || type == EV_REP) continue;
            if (type == EV_MAX)
                libevdev_enable_property(model, (unsigned)(*position + bit));
            else
                libevdev_enable_event_code(model, (unsigned)type, (unsigned)(*position + bit), NULL);
        }
    }
}

struct libevdev *model_from_evemu(const char *text)
{
    struct libevdev *model = libevdev_new();
    char *copy = strdup(text), *rest;
    int positions[EV_CNT] = { 0 };
    for (char *line = strtok_r(copy, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (line[1] != ':') continue;
        char *fields = line + 3;
        if (*line == 'N') libevdev_set_name(model, fields);
        if (*line == 'I') set_ids(model, fields);
        if (*line == 'P' || *line == 'B') {
            const int type = *line == 'P' ? EV_MAX : take(&fields, 16) & EV_MAX;
            add_mask(model, type, fields, &positions[type]);
        }
        if (*line == 'A') {
            const int code = take(&fields, 16), minimum = take(&fields, 10), maximum = take(&fields, 10);
            libevdev_enable_event_code(model, EV_ABS, (unsigned)code,
                                       &(struct input_absinfo){ .minimum = minimum, .maximum = maximum });
        }
    }
    free(copy);
    return model;
}

const char *model_next_evemu_event(const char *text, struct input_event *event)
{
    const char *line = strncmp(text, "E: ", 3) == 0 ? text : strstr(text, "\nE: ");
    if (!line) return NULL;
    char *at;
    event->input_event_sec = strtol(line + 3, &at, 10);
    event->input_event_usec = strtol(at + 1, &at, 10);
    event->type = (uint16_t)take(&at, 16);
    event->code = (uint16_t)take(&at, 16);
    event->value = take(&at, 10);
    return at;
}

size_t model_report(const char *words, struct input_event *events, size_t room)
{
    size_t count = 0;
    for (const char *at = words + strspn(words, " "); *at && count + 2 < room; at += strspn(at, " ")) {
        const size_t length = strcspn(at, "=");
        char *end;
        events[count].type = (uint16_t)known(libevdev_event_type_from_code_name_n(at, length), at);
        events[count].code = (uint16_t)libevdev_event_code_from_code_name_n(at, length);
        events[count++].value = (int)strtol(at + length + 1, &end, 10);
        if (*end == ',' || !*end) events[count++] = (struct input_event){ .type = EV_SYN };
        at = end + (*end == ',');
    }
    return count;
}
