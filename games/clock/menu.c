/* The pages and their buttons. A finger presses one; keys and pads move a focus among them. */
#include "clock.h"

#include <limits.h>
#include <stdlib.h>

enum { DESERTED_SECONDS = 45, REPEAT_DELAY = SECOND / 2 };

struct menu menu;
static int typed_digits;

static void add(enum action action, int alarm, fbk_rect area)
{
    menu.buttons[menu.count++] = (struct button){ area, action, alarm };
}

static void show(enum page page)
{
    const bool from_edit = menu.page == PAGE_EDIT;
    menu.page = page;
    menu.count = menu.focus = typed_digits = 0;
    menu.touched = NONE;
    if (page == PAGE_FACE) {
        add(SHOW_LIST, NONE, (fbk_rect){ 196, 169, 112, 25 });
    } else if (page == PAGE_LIST) {
        for (int i = 0; i < ALARMS; i++) {
            const int x = 6 + i / 5 * 157, y = 18 + i % 5 * 30;
            add(EDIT, i, (fbk_rect){ x, y, 106, 28 });
            add(SWITCH, i, (fbk_rect){ x + 107, y, 44, 28 });
        }
        add(SWITCH_CHIMES, NONE, (fbk_rect){ 6, 171, 106, 25 });
        add(SWITCH_HOURS, NONE, (fbk_rect){ 116, 171, 106, 25 });
        add(SHOW_FACE, NONE, (fbk_rect){ 226, 171, 88, 25 });
        if (from_edit) menu.focus = 2 * menu.edited;
    } else {
        add(TURN_HOUR, NONE, (fbk_rect){ 26, 34, 76, 132 });
        add(TURN_MINUTE, NONE, (fbk_rect){ 118, 34, 76, 132 });
        add(SAVE, NONE, (fbk_rect){ 210, 66, 84, 48 });
        add(SHOW_LIST, NONE, (fbk_rect){ 210, 122, 84, 44 });
    }
}

void menu_load(void)
{
    fbk_input *input = kit->input;
    require(fbk_action_bind_directions(input, 0, KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN) >= 0 &&
            fbk_action_bind_directions(input, FBK_ANY_PLAYER, 0, 0, 0, 0) >= 0 &&
            fbk_action_bind_key(input, 0, "choose", KEY_ENTER) >= 0 &&
            fbk_action_bind_key(input, 0, "choose", KEY_KPENTER) >= 0 &&
            fbk_action_bind_key(input, 0, "choose", KEY_SPACE) >= 0 &&
            fbk_action_bind_key(input, 0, "back", KEY_ESC) >= 0 &&
            fbk_action_bind_button(input, FBK_ANY_PLAYER, "choose", FBK_PAD_SOUTH) >= 0 &&
            fbk_action_bind_button(input, FBK_ANY_PLAYER, "choose", FBK_PAD_START) >= 0 &&
            fbk_action_bind_button(input, FBK_ANY_PLAYER, "back", FBK_PAD_EAST) >= 0);
    show(PAGE_FACE);
}

static fbk_press action(const char *name)
{
    return fbk_action_get(kit->input, FBK_ANY_PLAYER, name);
}

static bool is_wheel(struct button button)
{
    return button.action == TURN_HOUR || button.action == TURN_MINUTE;
}

static void turn(struct button wheel, int step)
{
    if (wheel.action == TURN_HOUR) menu.draft.hour = (uint8_t)((menu.draft.hour + 24 + step) % 24);
    if (wheel.action == TURN_MINUTE) menu.draft.minute = (uint8_t)((menu.draft.minute + 60 + step) % 60);
    typed_digits = 0;
}

static void press(struct button button)
{
    switch (button.action) {
    case SHOW_FACE: show(PAGE_FACE); return;
    case SHOW_LIST: show(PAGE_LIST); return;
    case EDIT:
        menu.edited = button.alarm;
        menu.draft = settings.alarms[button.alarm];
        show(PAGE_EDIT);
        return;
    case SWITCH: settings.alarms[button.alarm].on ^= 1; break;
    case SWITCH_CHIMES: settings.quiet ^= 1; break;
    case SWITCH_HOURS: settings.twelve_hours ^= 1; break;
    case TURN_HOUR:
    case TURN_MINUTE:
    case SAVE:
        menu.draft.on = 1;
        settings.alarms[menu.edited] = menu.draft;
        schedule_rearm(menu.edited);
        show(PAGE_LIST);
        break;
    }
    settings_save();
}

/* Moves the focus to the nearest button in that direction, preferring those straight ahead. */
static void move_focus(int dx, int dy)
{
    const fbk_rect from = menu.buttons[menu.focus].area;
    int least = INT_MAX;
    for (int i = 0; i < menu.count; i++) {
        const fbk_rect to = menu.buttons[i].area;
        const int x = to.x - from.x + (to.w - from.w) / 2, y = to.y - from.y + (to.h - from.h) / 2;
        const int ahead = x * dx + y * dy, distance = ahead + 3 * abs(x * dy + y * dx);
        if (2 * ahead >= (dx ? to.w + from.w : to.h + from.h) && distance < least) {
            least = distance;
            menu.focus = i;
        }
    }
}

/* True as something is pressed, and then again and again while it is held. */
static bool repeats(bool pressed, bool held, int *ticks)
{
    *ticks = held && !pressed ? *ticks + 1 : 0;
    return pressed || (*ticks >= REPEAT_DELAY && *ticks % 2 == 0);
}

/* Four digits set the time: 0730. */
static void type_digit(int digit)
{
    const bool hour = typed_digits < 2, first = typed_digits % 2 == 0;
    uint8_t *number = hour ? &menu.draft.hour : &menu.draft.minute;
    const int value = first ? digit : *number * 10 + digit, limit = hour ? 24 : 60;
    if (value >= limit) return;
    *number = (uint8_t)value;
    typed_digits = (typed_digits + (first && value * 10 >= limit ? 2 : 1)) % 4;
    menu.focus = typed_digits / 2;
}

static void use_keys(void)
{
    static const struct {
        const char *name;
        int dx, dy;
    } ways[] = { { "left", -1, 0 }, { "right", 1, 0 }, { "up", 0, -1 }, { "down", 0, 1 } };
    static int held_ticks[4];
    for (int i = 0; i < 4; i++) {
        if (!repeats(action(ways[i].name).pressed, action(ways[i].name).held, &held_ticks[i])) continue;
        if (ways[i].dy && is_wheel(menu.buttons[menu.focus]))
            turn(menu.buttons[menu.focus], -ways[i].dy);
        else
            move_focus(ways[i].dx, ways[i].dy);
    }
    if (action("choose").pressed)
        press(menu.buttons[menu.focus]);
    else if (action("back").pressed && menu.page != PAGE_FACE)
        show(menu.page == PAGE_EDIT ? PAGE_LIST : PAGE_FACE);
    else if (kit->pressed[KEY_ESC] && !fbk_locked(kit))
        fbk_quit(kit);
}

/* A button acts as the finger lifts, so sliding off cancels it. A wheel turns while either half is held. */
static void use_pointer(void)
{
    static int held_ticks;
    const fbk_pointer *pointer = fbk_pointer_get(kit->input);
    const fbk_rect tip = { pointer->x, pointer->y, 1, 1 };
    for (int i = 0; i < menu.count && pointer->pressed; i++)
        if (fbk_overlap_rects(tip, menu.buttons[i].area)) menu.touched = menu.focus = i;
    if (menu.touched == NONE) return;
    const struct button button = menu.buttons[menu.touched];
    const bool inside = fbk_overlap_rects(tip, button.area), lifted = pointer->released || !pointer->held;
    if (!inside || lifted) menu.touched = NONE;
    if (inside && is_wheel(button) && repeats(pointer->pressed, pointer->held, &held_ticks))
        turn(button, pointer->y < button.area.y + button.area.h / 2 ? 1 : -1);
    if (inside && !is_wheel(button) && lifted) press(button);
}

bool menu_step(void)
{
    const fbk_event *event;
    bool pressed = false;
    for (int i = 0; (event = fbk_event_get(kit->input, i)); i++) {
        pressed |= event->value == FBK_DOWN &&
                   (event->type == FBK_EVENT_KEY || event->type == FBK_EVENT_BUTTON || event->type == FBK_EVENT_TOUCH);
        const bool digit = event->type == FBK_EVENT_TEXT && event->value >= '0' && event->value <= '9';
        if (digit && menu.page == PAGE_EDIT && ringing == NONE) type_digit(event->value - '0');
    }
    if (ringing != NONE) { /* the press that stops the alarm does nothing else */
        menu.touched = NONE;
        if (pressed) bells_stop_alarm();
        return true;
    }
    if (menu.page != PAGE_FACE && fbk_idle_seconds(kit) > DESERTED_SECONDS) {
        show(PAGE_FACE);
        return true;
    }
    use_keys();
    use_pointer();
    return fbk_event_get(kit->input, 0) || fbk_idle_seconds(kit) == 0;
}
