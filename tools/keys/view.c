/* The live view of every device, as a picture or as lines of text. */
#include "core/clock.h"
#include "core/memory.h"
#include "tools/keys/keys.h"

#include <inttypes.h>
#include <stdio.h>

enum { LINE = FBK_FONT_HEIGHT, LOG_LINES = 7, LOG_SIZE = 96, PAD_WIDTH = 80 };
enum { KEYBOARD_TOP = 15, ROLLOVER_TOP = KEYBOARD_TOP + KEYBOARD_HEIGHT + 1, PADS_TOP = 116, LISTS_TOP = 168 };

struct view {
    struct lab *lab;
    uint8_t looks[KEY_CNT];
    const struct lab_device *keyboard; /* the last to be typed on */
    bool hid_keys;
    char log[LOG_LINES][LOG_SIZE];
    unsigned logged;
};

/* False for what the picture shows well enough, or what would flood the text. */
static bool describe(const struct view *view, const fbk_event *event, char *text)
{
    const struct lab *lab = view->lab;
    const struct lab_device *device = lab->by_id[event->device];
    const char *change = event->value == FBK_UP ? "up" : "down";
    const int player = event->player + 1;
    char roles[FBK_ROLES_TEXT_SIZE];
    switch (event->type) {
    case FBK_EVENT_KEY:
        if (lab_may_show(lab, event))
            snprintf(text, LOG_SIZE, "%s (%d) %s", fbk_key_name(event->code), event->code, change);
        else
            snprintf(text, LOG_SIZE, "hidden key %s", change);
        return event->value != FBK_AGAIN;
    case FBK_EVENT_BUTTON:
        return snprintf(text, LOG_SIZE, "P%d %s %s", player, fbk_button_name((fbk_button)event->code), change);
    case FBK_EVENT_DIAL: return snprintf(text, LOG_SIZE, "P%d dial %+d", player, event->value);
    case FBK_EVENT_WHEEL: return snprintf(text, LOG_SIZE, "wheel %+d %+d", event->dx, event->dy);
    case FBK_EVENT_TOUCH:
        snprintf(text, LOG_SIZE, "touch %d %s %d,%d", event->code, change, event->x, event->y);
        return event->value != FBK_AGAIN;
    case FBK_EVENT_RAW:
        return snprintf(text, LOG_SIZE, "%s %.2f",
                        sample_code_name(&(struct sample){ .type = EV_ABS, .code = (uint16_t)event->code }),
                        (double)event->value / FBK_AXIS_FULL);
    case FBK_EVENT_POINTER: return !lab->display && snprintf(text, LOG_SIZE, "pointer %d,%d", event->x, event->y);
    case FBK_EVENT_ADDED:
        return !lab->display && device &&
               snprintf(text, LOG_SIZE, "%.60s: %.30s", device->label.name, fbk_roles_text(device->roles, roles));
    case FBK_EVENT_REMOVED: return snprintf(text, LOG_SIZE, "unplugged");
    default: return false;
    }
}

static void follow_event(struct view *view, const fbk_event *event)
{
    const struct lab *lab = view->lab;
    const struct lab_device *device = lab->by_id[event->device];
    char text[LOG_SIZE];
    if (device && !device->chosen) return;
    if (event->type == FBK_EVENT_KEY && fbk_is_typing_key(event->code)) {
        if (device) view->keyboard = device;
        view->hid_keys |= !lab_may_show(lab, event);
        if (lab_may_show(lab, event))
            view->looks[event->code] = event->value == FBK_UP                         ? KEY_TRIED
                                       : device && device->meter.suspect[event->code] ? KEY_SUSPECT
                                                                                      : KEY_HELD;
    }
    if (!describe(view, event, text)) return;
    if (lab->display)
        memcpy(view->log[view->logged++ % LOG_LINES], text, sizeof text);
    else
        printf("%10.6f %s %s\n", (double)(event->time - lab->started) / FBK_SECOND, device ? device->label.path : "",
               text);
}

static void draw_rollover(const struct view *view)
{
    fbk_surface *screen = view->lab->screen;
    const struct meter *meter = view->keyboard ? &view->keyboard->meter : NULL;
    if (meter)
        fbk_text(screen, 3, ROLLOVER_TOP, FBK_WHITE,
                 "Held %d  Most %d  Ghosts? %" PRIu64 "  Chatter %" PRIu64 "  Dropped %" PRIu64, meter->held,
                 meter->most_held, meter->ghosts, meter->chatter, meter->dropped);
    fbk_text(screen, 3, ROLLOVER_TOP + LINE + 1, view->hid_keys ? FBK_ORANGE : FBK_GRAY,
             view->hid_keys ? "Not grabbed, so keys are hidden: see --show-keys"
                            : "Hold many keys: unlit is blocked, red may be a ghost");
}

static void draw_pad(fbk_surface *screen, int x, int y, int player, const fbk_pad *pad)
{
    static const fbk_rect buttons[FBK_PAD_BUTTONS] = {
        { 62, 23, 5, 5 }, { 67, 18, 5, 5 }, { 57, 18, 5, 5 }, { 62, 13, 5, 5 }, { 11, 13, 5, 5 }, { 11, 23, 5, 5 },
        { 6, 18, 5, 5 },  { 16, 18, 5, 5 }, { 6, 7, 15, 3 },  { 57, 7, 15, 3 }, { 6, 2, 15, 3 },  { 57, 2, 15, 3 },
        { 8, 39, 5, 5 },  { 65, 39, 5, 5 }, { 26, 18, 7, 4 }, { 45, 18, 7, 4 }, { 37, 17, 4, 6 },
    };
    const int idle = pad->connected ? FBK_GRAY : FBK_DARK_GRAY;
    fbk_draw_rect(screen, x, y, PAD_WIDTH - 2, 49, FBK_DARK_GRAY);
    fbk_text(screen, x + 33, y + 3, pad->connected ? FBK_YELLOW : idle, "P%d", player + 1);
    for (int i = 0; i < FBK_PAD_BUTTONS; i++)
        fbk_fill_rect(screen, x + buttons[i].x, y + buttons[i].y, buttons[i].w, buttons[i].h,
                      pad->held[i] ? FBK_GREEN : idle);
    for (int side = 0; side < 2; side++) {
        const fbk_rect *trigger = &buttons[FBK_PAD_L2 + side];
        const int centre_x = x + 26 + side * 25, centre_y = y + 37;
        fbk_fill_rect(screen, x + trigger->x, y + trigger->y, (int)(pad->axis[FBK_AXIS_L2 + side] * (float)trigger->w),
                      trigger->h, FBK_CYAN);
        fbk_draw_circle(screen, centre_x, centre_y, 9, idle);
        fbk_fill_circle(screen, centre_x + (int)(pad->axis[2 * side] * 8),
                        centre_y + (int)(pad->axis[2 * side + 1] * 8), 2, pad->connected ? FBK_CYAN : idle);
    }
}

/* Four fit, so they take turns when more are plugged in. So do the names of many devices. */
static void draw_lists(const struct view *view)
{
    enum { PADS_SHOWN = LAB_WIDTH / PAD_WIDTH, TURN_FRAMES = 240 };
    const struct lab *lab = view->lab;
    const int turn = (int)(lab->frames / TURN_FRAMES % FBK_DEVICES);
    int first = 0, count = 0;
    for (int player = PADS_SHOWN; player < FBK_PLAYERS; player++)
        if (fbk_pad_get(lab->input, player)->connected) first = turn % 2 * PADS_SHOWN;
    for (int i = 0; i < PADS_SHOWN; i++)
        draw_pad(lab->screen, 1 + i * PAD_WIDTH, PADS_TOP, first + i, fbk_pad_get(lab->input, first + i));

    const struct lab_device *present[FBK_DEVICES];
    for (int id = 1; id < FBK_DEVICES; id++)
        if (lab->by_id[id] && lab->by_id[id]->present && lab->by_id[id]->chosen) present[count++] = lab->by_id[id];
    if (!count) fbk_text(lab->screen, 3, LISTS_TOP, FBK_GRAY, "No devices");
    first = count ? turn % ((count + LOG_LINES - 1) / LOG_LINES) * LOG_LINES : 0;
    for (int i = first; i < FBK_MIN(count, first + LOG_LINES); i++) {
        char roles[FBK_ROLES_TEXT_SIZE];
        const bool is_active = lab->frame_time - present[i]->meter.last_report < FBK_SECOND / 4;
        fbk_text(lab->screen, 3, LISTS_TOP + (i - first) * LINE, is_active ? FBK_GREEN : FBK_LIGHT_GRAY,
                 "%-17.17s %.11s", present[i]->label.name, fbk_roles_text(present[i]->roles, roles));
    }
    for (unsigned i = 0; i < LOG_LINES; i++)
        fbk_text(lab->screen, 184, LISTS_TOP + (int)i * LINE, i == LOG_LINES - 1 ? FBK_WHITE : FBK_GRAY, "%s",
                 view->log[(view->logged + i) % LOG_LINES]);
}

static void draw(const struct view *view)
{
    const struct lab *lab = view->lab;
    const fbk_pointer *pointer = fbk_pointer_get(lab->input);
    const fbk_touch *touch;
    lab_draw_frame(lab, "fbkit keys");
    draw_keyboard(lab->screen, 3, KEYBOARD_TOP, view->looks);
    draw_rollover(view);
    draw_lists(view);
    for (int i = 0; (touch = fbk_touch_get(lab->input, i)); i++) {
        fbk_draw_circle(lab->screen, touch->x, touch->y, 16, FBK_PINK);
        fbk_text(lab->screen, touch->x - 2, touch->y - 28, FBK_PINK, "%d", touch->id);
    }
    if (!pointer->visible) return;
    fbk_line(lab->screen, pointer->x - 4, pointer->y, pointer->x + 4, pointer->y, FBK_YELLOW);
    fbk_line(lab->screen, pointer->x, pointer->y - 4, pointer->x, pointer->y + 4, FBK_YELLOW);
}

int view_devices(struct lab *lab)
{
    struct view view = { .lab = lab };
    if (lab->display)
        draw(&view);
    else
        fprintf(stderr, "%sHold Esc or press Ctrl+C to end.%s\n",
                lab->device_count ? "" : "There are no input devices yet. ",
                lab->options.show_keys ? "" : " Which key is pressed stays hidden without --show-keys.");
    while (lab_frame(lab)) {
        const fbk_event *event;
        for (int i = 0; i < lab->sample_count; i++)
            meter_feed(&lab->by_id[lab->samples[i].device]->meter, &lab->samples[i]);
        for (int i = 0; (event = fbk_event_get(lab->input, i)); i++) follow_event(&view, event);
        if (lab->display) draw(&view);
    }
    return 0;
}
