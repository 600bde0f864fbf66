#include "input/pad/slots.h"

#include "core/memory.h"
#include "input/decode/classify.h"

#include <stdio.h>

enum { MODEL_LENGTH = 8 };

static const char built_in[] = "built in";

static int find_free(const struct fbk_pad_slot *slots, const char *unit, size_t matching_bytes)
{
    for (int player = 0; player < FBK_PLAYERS; player++)
        if (!slots[player].devices && strncmp(slots[player].unit, unit, matching_bytes) == 0) return player;
    return -1;
}

/* `player` is the slot to share, or -1. */
static int claim(struct fbk_pad_slot *slots, const char *unit, int player)
{
    /* The same pad; else the same model, moved to another port; else it stands in for whoever is missing. */
    if (player < 0) player = find_free(slots, unit, sizeof slots->unit);
    if (player < 0) player = find_free(slots, unit, MODEL_LENGTH);
    if (player < 0) player = find_free(slots, unit, 0);
    if (player < 0) return -1;
    if (!slots[player].devices++) memset(slots[player].controls, 0, sizeof slots->controls);
    snprintf(slots[player].unit, sizeof slots->unit, "%s", unit);
    return player;
}

static bool has_control(const struct libevdev *device, int control)
{
    return control < KEY_CNT ? fbk_has_key(device, control)
           : control < KEY_CNT + ABS_CNT
               ? fbk_has_axis(device, control - KEY_CNT)
               : libevdev_has_event_code(device, EV_REL, (unsigned)(control - KEY_CNT - ABS_CNT));
}

/* Devices on the board join into one pad. One that repeats a control of that pad must be the next player's. */
static int claim_for_board(struct fbk_pad_slot *slots, const struct libevdev *device)
{
    int player = -1;
    for (int i = FBK_PLAYERS - 1; i >= 0; i--) {
        bool fits = slots[i].devices && strcmp(slots[i].unit, built_in) == 0;
        for (int control = 0; control < FBK_SLOT_CONTROLS && fits; control++)
            fits = !slots[i].controls[control] || !has_control(device, control);
        if (fits) player = i;
    }
    player = claim(slots, built_in, player);
    for (int control = 0; control < FBK_SLOT_CONTROLS && player >= 0; control++)
        slots[player].controls[control] |= has_control(device, control);
    return player;
}

static const char *identity_of(const struct libevdev *device)
{
    const char *serial = libevdev_get_uniq(device), *port = libevdev_get_phys(device);
    return serial && *serial ? serial : port ? port : "";
}

int fbk_pad_slot_claim(struct fbk_pad_slot slots[FBK_PLAYERS], const struct libevdev *device, unsigned roles)
{
    if (fbk_is_built_in(device) || !(roles & FBK_ROLE_PAD)) return claim_for_board(slots, device);
    char unit[sizeof slots->unit];
    snprintf(unit, sizeof unit, "%04x%04x %s", libevdev_get_id_vendor(device), libevdev_get_id_product(device),
             identity_of(device));
    return claim(slots, unit, -1);
}

int fbk_panel_slot_claim(struct fbk_pad_slot slots[FBK_PLAYERS], const struct libevdev *device, int pad)
{
    /* An encoder may have several nodes, whose ports differ only after the slash. */
    char unit[sizeof slots->unit];
    const char *identity = device ? identity_of(device) : "";
    snprintf(unit, sizeof unit, "panel %d %.*s", pad, (int)strcspn(identity, "/"), identity);
    int player = -1;
    for (int i = 0; i < FBK_PLAYERS; i++)
        if (strcmp(slots[i].unit, unit) == 0) player = i;
    return claim(slots, unit, player);
}
