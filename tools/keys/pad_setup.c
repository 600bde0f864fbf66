/* Asking for each control of a pad, to make its mapping. */
#include "core/error.h"
#include "core/memory.h"
#include "tools/keys/keys.h"

#include <math.h>

#define MOVED 0.6f
#define AT_REST 0.3f

enum { AXIS = FBK_FIRST_AXIS_TARGET };

static const struct step {
    int target;
    const char *question;
} steps[] = {
    { FBK_PAD_SOUTH, "Press the bottom face button." },
    { FBK_PAD_EAST, "Press the right face button." },
    { FBK_PAD_WEST, "Press the left face button." },
    { FBK_PAD_NORTH, "Press the top face button." },
    { FBK_PAD_UP, "Press up on the D-pad." },
    { FBK_PAD_DOWN, "Press down on the D-pad." },
    { FBK_PAD_LEFT, "Press left on the D-pad." },
    { FBK_PAD_RIGHT, "Press right on the D-pad." },
    { FBK_PAD_SELECT, "Press Select." },
    { FBK_PAD_START, "Press Start." },
    { FBK_PAD_HOME, "Press Home." },
    { FBK_PAD_L1, "Press the left shoulder button." },
    { FBK_PAD_R1, "Press the right shoulder button." },
    { AXIS + FBK_AXIS_L2, "Pull the left trigger." },
    { AXIS + FBK_AXIS_R2, "Pull the right trigger." },
    { AXIS + FBK_AXIS_LEFT_X, "Push the left stick right." },
    { AXIS + FBK_AXIS_LEFT_Y, "Push the left stick down." },
    { FBK_PAD_L3, "Press the left stick in." },
    { AXIS + FBK_AXIS_RIGHT_X, "Push the right stick right." },
    { AXIS + FBK_AXIS_RIGHT_Y, "Push the right stick down." },
    { FBK_PAD_R3, "Press the right stick in." },
};

struct setup {
    struct lab *lab;
    int device, step;
    float rest[ABS_MISC];
    int busy_axis; /* that answered the last question and has not come back to rest; or -1 */
    struct fbk_mapping mapping;
};

static bool is_used(const struct setup *setup, struct fbk_link link)
{
    for (int i = 0; i < setup->mapping.count; i++) {
        const struct fbk_link *old = &setup->mapping.links[i];
        if (old->source == link.source && old->code == link.code && old->source_half == link.source_half) return true;
    }
    return false;
}

static bool asks_for_stick(const struct setup *setup)
{
    return steps[setup->step].target >= AXIS && steps[setup->step].target < AXIS + FBK_AXIS_L2;
}

static void answer(struct setup *setup, struct fbk_link link)
{
    if (is_used(setup, link)) return;
    link.target = (uint8_t)steps[setup->step++].target;
    setup->mapping.links[setup->mapping.count++] = link;
    if (link.source != FBK_FROM_KEY) setup->busy_axis = link.code;
}

static void follow_press(struct setup *setup, const fbk_event *event)
{
    const struct lab_device *device = setup->lab->by_id[event->device];
    if (!setup->device && device && device->chosen && device->roles & FBK_ROLE_PAD) {
        setup->device = event->device;
        for (int axis = 0; axis < ABS_MISC; axis++)
            setup->rest[axis] = fbk_device_axis(setup->lab->input, event->device, axis);
    }
    if (!setup->device || event->device != setup->device) return;
    if (setup->step && event->code == setup->mapping.links[0].code)
        setup->step++;
    else if (!asks_for_stick(setup) && setup->busy_axis < 0)
        answer(setup, (struct fbk_link){ .source = FBK_FROM_KEY, .code = (uint16_t)event->code });
}

static void follow_axis(struct setup *setup, const fbk_event *event)
{
    const float rest = setup->rest[event->code], moved = (float)event->value / FBK_AXIS_FULL - rest;
    if (event->code == setup->busy_axis && fabsf(moved) < AT_REST) setup->busy_axis = -1;
    if (setup->busy_axis >= 0 || fabsf(moved) < MOVED) return;
    const bool is_hat = event->code >= ABS_HAT0X && event->code <= ABS_HAT3Y, rests_at_end = fabsf(rest) > MOVED;
    struct fbk_link link = { .source = is_hat ? FBK_FROM_HAT : FBK_FROM_AXIS, .code = (uint16_t)event->code };
    if (!is_hat && (asks_for_stick(setup) || rests_at_end))
        link.inverted = moved < 0;
    else
        link.source_half = moved < 0 ? -1 : 1;

    /* A trigger may close a button before its axis has gone far. The axis says more, and takes the button's place. */
    struct fbk_link *last = &setup->mapping.links[setup->mapping.count - 1];
    if (rests_at_end && last->source == FBK_FROM_KEY && fbk_device_key(setup->lab->input, setup->device, last->code)) {
        link.target = last->target;
        if (link.target >= AXIS) *last = link;
        setup->busy_axis = event->code;
    } else if (!asks_for_stick(setup) || (!is_hat && !rests_at_end)) {
        answer(setup, link);
    }
}

static int store(const struct setup *setup, const char *path)
{
    char line[FBK_MAPPING_LINE_SIZE] = "";
    fbk_input_lock(setup->lab->input);
    const struct fbk_evdev_node *node = setup->lab->input->evdev.nodes[setup->device];
    if (node) fbk_mapping_format(&setup->mapping, node->device, line);
    fbk_input_unlock(setup->lab->input);
    return *line ? fbk_mapping_store(path, line) : FBK_FAIL(ENODEV, "the pad was unplugged, so nothing was saved");
}

int set_up_pad(struct lab *lab, const char *path)
{
    struct setup setup = { .lab = lab, .busy_axis = -1 };
    fbk_input_keep(lab->input, FBK_SHORTCUT_START_SELECT, true);
    while (setup.step < FBK_COUNT(steps) && (!setup.device || fbk_device_get(lab->input, setup.device))) {
        ask(lab, "Set up a pad", steps[setup.step].question,
            setup.step ? "If there is none, press the bottom face button." : "Leave the sticks at rest.");
        if (!lab_frame(lab)) return FBK_FAIL(ECANCELED, "ended before the last question, so nothing was saved");
        const fbk_event *event;
        for (int i = 0; setup.step < FBK_COUNT(steps) && (event = fbk_event_get(lab->input, i)); i++) {
            if (event->type == FBK_EVENT_KEY && event->value == FBK_DOWN) follow_press(&setup, event);
            if (event->type == FBK_EVENT_RAW && setup.step && event->device == setup.device) follow_axis(&setup, event);
        }
    }
    return setup.step < FBK_COUNT(steps) ? FBK_FAIL(ENODEV, "the pad was unplugged, so nothing was saved")
                                         : store(&setup, path);
}
