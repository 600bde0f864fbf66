#include "input/pad/slots.h"

#include "core/memory.h"
#include "input/decode/classify.h"

#include <stdio.h>

enum { MODEL_LENGTH = 8 };

static int find_free(const struct fbk_pad_slot *slots, const char *unit, size_t matching_bytes)
{
    for (int player = 0; player < FBK_PLAYERS; player++)
        if (!slots[player].devices && strncmp(slots[player].unit, unit, matching_bytes) == 0) return player;
    return -1;
}

int fbk_pad_slot_claim(struct fbk_pad_slot slots[FBK_PLAYERS], const struct libevdev *device, unsigned roles)
{
    char unit[sizeof slots->unit] = "built in";
    int player = -1;
    if (fbk_is_built_in(device) || !(roles & FBK_ROLE_PAD)) {
        for (int i = 0; i < FBK_PLAYERS; i++)
            if (strcmp(slots[i].unit, unit) == 0) player = i;
    } else {
        const char *serial = libevdev_get_uniq(device), *port = libevdev_get_phys(device);
        snprintf(unit, sizeof unit, "%04x%04x %s", libevdev_get_id_vendor(device), libevdev_get_id_product(device),
                 serial && *serial ? serial
                 : port            ? port
                                   : "");
    }
    /* The same pad; else the same model, moved to another port; else it stands in for whoever is missing. */
    if (player < 0) player = find_free(slots, unit, sizeof unit);
    if (player < 0) player = find_free(slots, unit, MODEL_LENGTH);
    if (player < 0) player = find_free(slots, unit, 0);
    if (player < 0) return -1;
    memcpy(slots[player].unit, unit, sizeof unit);
    slots[player].devices++;
    return player;
}
