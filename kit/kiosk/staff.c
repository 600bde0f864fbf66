#include "kit/kiosk/staff.h"

#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "core/settings.h"
#include "input/input.h"

#include <fbkit.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

/* A step is a key's code, or one of these. */
enum { FIRST_BUTTON = FBK_KEYS, FIRST_CORNER = FIRST_BUTTON + FBK_PAD_ALL_BUTTONS, ELSEWHERE = FIRST_CORNER + 4 };
enum { HELD = 1 << 16 }; /* added to a step that is a long hold */
enum { PAUSE_SECONDS = 3, HOLD_SECONDS = 5 };

static int step_named(const char *name)
{
    static const char *const corners[] = { "top-left", "top-right", "bottom-left", "bottom-right" };
    if (strncasecmp(name, "hold-", 5) == 0) {
        const int step = step_named(name + 5);
        return step < 0 ? step : step | HELD;
    }
    for (int i = 0; i < FBK_COUNT(corners); i++)
        if (strcasecmp(name, corners[i]) == 0) return FIRST_CORNER + i;
    for (int i = 0; i < FBK_PAD_ALL_BUTTONS && strncasecmp(name, "pad-", 4) == 0; i++)
        if (strcasecmp(name + 4, fbk_button_name((fbk_button)i)) == 0) return FIRST_BUTTON + i;
    const int key = fbk_key_from_name(name);
    return key > 0
               ? key
               : FBK_FAIL(
                     EINVAL,
                     "FBKIT_STAFF_EXIT has '%s': use keys (F10, A), pad buttons (pad-start, pad-south) and "
                     "corners (top-left, top-right, bottom-left, bottom-right). hold- before one makes it a long hold",
                     name);
}

int fbk_staff_exit_read_setting(struct fbk_staff_exit *staff)
{
    static const char separators[] = " \t,;";
    const char *rest = fbk_setting("FBKIT_STAFF_EXIT"), *pin = fbk_setting("FBKIT_STAFF_PIN");
    if (pin && (pin[strspn(pin, "0123456789")] || strlen(pin) > FBK_LONGEST_PIN))
        return FBK_FAIL(EINVAL, "FBKIT_STAFF_PIN must be from 1 to %d digits", FBK_LONGEST_PIN);
    while (rest && *(rest += strspn(rest, separators))) {
        char name[32];
        const size_t length = strcspn(rest, separators);
        snprintf(name, sizeof name, "%.*s", (int)length, rest);
        rest += length;
        if (staff->count == FBK_STAFF_STEPS)
            return FBK_FAIL(EINVAL, "FBKIT_STAFF_EXIT has more than %d steps", FBK_STAFF_STEPS);
        if ((staff->steps[staff->count++] = step_named(name)) < 0) return fbk_failure();
    }
    return 0;
}

/* A corner is a quarter of the picture's width and height. */
static int corner_at(const fbk_surface *screen, const fbk_pointer *pointer)
{
    const int column = pointer->x * 4 / screen->width, row = pointer->y * 4 / screen->height;
    return column % 3 || row % 3 ? ELSEWHERE : FIRST_CORNER + column / 3 + row / 3 * 2;
}

static bool is_complete(const struct fbk_staff_exit *staff)
{
    return memcmp(staff->recent, staff->steps, (size_t)staff->count * sizeof *staff->steps) == 0;
}

static bool is_down(const fbk_kit *kit, int step)
{
    const fbk_pointer *pointer = fbk_pointer_get(kit->input);
    if (step >= FIRST_CORNER) return pointer->held && corner_at(kit->screen, pointer) == step;
    return step >= FIRST_BUTTON ? fbk_input_any_pad(kit->input)->held[step - FIRST_BUTTON]
                                : fbk_key_get(kit->input, step).held;
}

/* The newest press becomes a long hold once it has lasted. The pause before the next step starts at its release. */
static bool completes_by_holding(struct fbk_staff_exit *staff, const fbk_kit *kit)
{
    int *newest = &staff->recent[staff->count - 1];
    staff->is_holding = staff->is_holding && is_down(kit, *newest & ~HELD);
    if (staff->is_holding && *newest & HELD) staff->last_tick = kit->ticks;
    if (!staff->is_holding || kit->ticks - staff->last_tick < (uint64_t)HOLD_SECONDS * kit->fps) return false;
    *newest |= HELD;
    staff->last_tick = kit->ticks;
    return is_complete(staff);
}

static bool completes(struct fbk_staff_exit *staff, const fbk_kit *kit, int step)
{
    if (kit->ticks - staff->last_tick > (uint64_t)PAUSE_SECONDS * kit->fps)
        memset(staff->recent, 0, sizeof staff->recent);
    staff->last_tick = kit->ticks;
    memmove(staff->recent, staff->recent + 1, (size_t)(staff->count - 1) * sizeof *staff->recent);
    staff->recent[staff->count - 1] = step;
    staff->is_holding = true;
    return is_complete(staff);
}

/* The kiosk's unit shows the service menu when it finds this file. */
static char *exit_file_path(void)
{
    const char *folder = secure_getenv("RUNTIME_DIRECTORY");
    return folder && *folder ? fbk_format("%s/staff-exit", folder) : NULL;
}

bool fbk_staff_exit_watch(struct fbk_staff_exit *staff, const fbk_kit *kit)
{
    if (!staff->count) return false;
    const fbk_pointer *pointer = fbk_pointer_get(kit->input);
    bool complete = completes_by_holding(staff, kit);
    complete |= pointer->pressed && completes(staff, kit, corner_at(kit->screen, pointer));
    const fbk_event *event;
    for (int i = 0; (event = fbk_event_get(kit->input, i)); i++) {
        if (event->value != FBK_DOWN) continue;
        if (event->type == FBK_EVENT_BUTTON) complete |= completes(staff, kit, FIRST_BUTTON + event->code);
        if (event->type == FBK_EVENT_KEY && event->code < BTN_MISC) complete |= completes(staff, kit, event->code);
    }
    char *path = complete ? exit_file_path() : NULL;
    if (path) fbk_file_replace(path, "\n", 1, 0600);
    free(path);
    return complete;
}

bool fbk_staff_have_left(void)
{
    char *path = exit_file_path();
    const bool exists = path && access(path, F_OK) == 0;
    free(path);
    return exists;
}
