/* Descriptions, recordings and mappings of real devices. */
#include "core/memory.h"
#include "input/stored.h"
#include "tests/unit/input/fake_ioctl.h"
#include "tests/unit/input/rig.h"

#include <glob.h>

#define XBOX "evemu/joysticks/Mad_Catz_Wired_Xbox_360_Controller.events"
#define DUALSHOCK "evemu/joysticks/Sony_PLAYSTATION_R_3_Controller.desc"
#define DATABASE "gamepad-db/sdl/gamecontrollerdb-linux.txt"

/* Model-labelled, from each device's name and what it can send. */
static const struct kind {
    const char *part_of_path;
    unsigned roles;
} kinds[] = {
    { "Xbox_360", FBK_ROLE_PAD },
    { "PLAYSTATION", FBK_ROLE_PAD },
    { "CHICONY", FBK_ROLE_MOUSE }, /* a keyboard's trackball */
    { "ThinkPad", FBK_ROLE_KEYBOARD },
    { "BlackWidow", FBK_ROLE_KEYBOARD },
    { "mice/", FBK_ROLE_MOUSE },
    { "HP_WMI", 0 },
    { "Nano_Transceiver", FBK_ROLE_KEYBOARD },
    { "Wiimote", FBK_ROLE_BUTTONS },
    { "Yubikey", FBK_ROLE_KEYBOARD },
    { "QEMU", FBK_ROLE_TABLET },
    { "Intuos4_6x9_Pad", 0 },
    { "eGalax", FBK_ROLE_TOUCHSCREEN },
    { "TouchPad", FBK_ROLE_TOUCHPAD },
    { "touchscreens/", FBK_ROLE_TOUCHSCREEN },
};

static bool has_description(const char *text)
{
    return strncmp(text, "N:", 2) == 0 || strstr(text, "\nN:");
}

static int for_each_file(int (*check)(const char *name, const char *text))
{
    glob_t found;
    int count = 0;
    require(glob(sample_path("evemu/*/*"), 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *name = found.gl_pathv[i] + strlen(sample_path(""));
        char *text = read_sample(name);
        count += check(name, text);
        free(text);
    }
    globfree(&found);
    return count;
}

static int check_roles(const char *name, const char *text)
{
    if (!has_description(text)) return 0;
    const struct kind *kind = kinds;
    while (!strstr(name, kind->part_of_path)) require(++kind < kinds + FBK_COUNT(kinds));
    struct libevdev *model = model_from_evemu(text);
    if (fbk_classify(model) != kind->roles) fail_msg("%s has roles %u", name, fbk_classify(model));
    libevdev_free(model);
    return 1;
}

static void every_description_is_classified(void **state)
{
    (void)state;
    assert_int_equal(for_each_file(check_roles), 21);
}

/* The same sums, once straight from the recording and once from what a game sees. */
struct totals {
    int presses[KEY_CNT], dx, dy, wheel, fingers;
    int axes[ABS_CNT];
    bool down[KEY_CNT];
};

static void add_recorded(struct totals *totals, const struct input_event *event, bool has_slots)
{
    if (event->type == EV_KEY && event->value != 2) {
        totals->presses[event->code] += event->value;
        totals->down[event->code] = event->value;
    }
    if (event->type == EV_REL) {
        totals->dx += event->code == REL_X ? event->value : 0;
        totals->dy += event->code == REL_Y ? event->value : 0;
        totals->wheel += event->code == REL_WHEEL ? event->value : 0;
    }
    if (event->type == EV_ABS) totals->axes[event->code] = event->value;
    totals->fingers += has_slots ? event->type == EV_ABS && event->code == ABS_MT_TRACKING_ID && event->value >= 0
                                 : event->type == EV_KEY && event->code == BTN_TOUCH && event->value;
}

static void add_seen(struct totals *totals)
{
    for (int key = 0; key < KEY_CNT; key++) totals->presses[key] += fbk_key_get(input, key).pressed;
    totals->dx += fbk_pointer_get(input)->dx;
    totals->dy += fbk_pointer_get(input)->dy;
    totals->wheel += fbk_pointer_get(input)->wheel;
    for (int i = 0; fbk_touch_get(input, i); i++) totals->fingers += fbk_touch_get(input, i)->pressed;
}

static void assert_near(int got, const struct libevdev *model, int axis, int value, int size)
{
    const int low = libevdev_get_abs_minimum(model, (unsigned)axis),
              high = libevdev_get_abs_maximum(model, (unsigned)axis);
    assert_true(abs(got - (int)((int64_t)(value - low) * size / (high - low))) <= 1);
}

static void check_report(const struct libevdev *model, unsigned roles, const struct totals *recorded)
{
    static const int xbox_buttons[][2] = { { BTN_A, FBK_PAD_SOUTH },    { BTN_B, FBK_PAD_EAST },
                                           { BTN_X, FBK_PAD_WEST },     { BTN_Y, FBK_PAD_NORTH },
                                           { BTN_TL, FBK_PAD_L1 },      { BTN_TR, FBK_PAD_R1 },
                                           { BTN_START, FBK_PAD_START } };
    const int x = strstr(libevdev_get_name(model), "eGalax") ? ABS_Z : ABS_X;
    if ((roles == FBK_ROLE_TABLET && recorded->axes[ABS_X]) ||
        (roles == FBK_ROLE_TOUCHSCREEN && recorded->down[BTN_TOUCH] && recorded->fingers == 1)) {
        assert_near(fbk_pointer_get(input)->x, model, x, recorded->axes[x], 320);
        assert_near(fbk_pointer_get(input)->y, model, x + 1, recorded->axes[x + 1], 200);
    }
    if (roles != FBK_ROLE_PAD) return;
    const fbk_pad *pad = fbk_pad_get(input, 0);
    for (int i = 0; i < FBK_COUNT(xbox_buttons); i++)
        assert_int_equal(pad->held[xbox_buttons[i][1]], recorded->down[xbox_buttons[i][0]]);
    assert_int_equal(pad->held[FBK_PAD_DOWN] - pad->held[FBK_PAD_UP], recorded->axes[ABS_HAT0Y]);
    assert_int_equal(pad->held[FBK_PAD_RIGHT] - pad->held[FBK_PAD_LEFT], recorded->axes[ABS_HAT0X]);
    assert_float_equal(fbk_device_axis(input, pad->device, ABS_RX), (float)recorded->axes[ABS_RX] / 32767, 0.001f);
    assert_float_equal(pad->axis[FBK_AXIS_R2], (float)recorded->axes[ABS_RZ] / 255, 0.04f);
    assert_true(pad->axis[FBK_AXIS_LEFT_Y] * (float)recorded->axes[ABS_Y] >=
                (abs(recorded->axes[ABS_Y]) > 9000 ? 1.f : 0.f));
}

static struct fake *plug_recorded(const char *name, const char *text)
{
    if (has_description(text)) return plug(text, NULL);
    char stem[256], path[300];
    snprintf(stem, sizeof stem, "%s", name);
    for (char *dot; (dot = strrchr(stem, '.'));) {
        *dot = 0;
        snprintf(path, sizeof path, "%s.desc", stem);
        if (stat(sample_path(path), &(struct stat){ 0 }) == 0) break;
    }
    char *description = read_sample(path);
    struct fake *fake = plug(description, NULL);
    free(description);
    return fake;
}

static int check_recording(const char *name, const char *text)
{
    if (!strstr(name, ".events")) return 0;
    struct fake *fake = plug_recorded(name, text);
    const unsigned roles = fbk_classify(fake->model);
    struct totals recorded = { 0 }, seen = { 0 };
    struct input_event report[64];
    size_t count = 0;
    rig_open(FBK_INPUT_GRABBING, true);
    while ((text = model_next_evemu_event(text, &report[count]))) {
        add_recorded(&recorded, &report[count], libevdev_get_num_slots(fake->model) > 0);
        require(++count < 64);
        if (report[count - 1].type != EV_SYN || report[count - 1].code != SYN_REPORT) continue;
        fake_send_events(fake, report, count);
        count = 0;
        fbk_input_take(input);
        add_seen(&seen);
        check_report(fake->model, roles, &recorded);
    }
    if (roles == FBK_ROLE_TOUCHPAD) {
        assert_true(seen.wheel != 0 && abs(seen.dy) < 20); /* two fingers scroll, and do not point */
    } else if (roles == FBK_ROLE_TOUCHSCREEN) {
        assert_true(seen.fingers > 0 && seen.fingers == recorded.fingers);
        assert_int_equal(seen.presses[BTN_LEFT], recorded.presses[BTN_TOUCH]);
        assert_int_equal(fbk_pointer_get(input)->held, recorded.down[BTN_TOUCH]);
    } else {
        assert_memory_equal(seen.presses, recorded.presses, sizeof seen.presses);
        for (int key = 0; key < KEY_CNT; key++) assert_int_equal(fbk_key_get(input, key).held, recorded.down[key]);
        assert_int_equal(seen.wheel, recorded.wheel);
        assert_true(roles != FBK_ROLE_MOUSE || (seen.dx == recorded.dx && seen.dy == recorded.dy));
    }
    rig_close(NULL);
    return 1;
}

static void every_recording_replays(void **state)
{
    (void)state;
    assert_int_equal(for_each_file(check_recording), 11);
}

static void every_mapping_line_parses(void **state)
{
    (void)state;
    char *text = read_sample(DATABASE);
    int count = 0;
    for (struct fbk_lines lines = fbk_lines_of(text); fbk_lines_next_uncommented(&lines); count++) {
        struct fbk_mapping_line line;
        if (fbk_mapping_parse(lines.text, lines.length, &line) < 0) fail_msg("line %d: %s", lines.number, fbk_error());
        assert_true(line.mapping.count > 0 && line.applies == (*lines.text != 'x'));
    }
    assert_int_equal(count, 490);
    free(text);
}

static void guesses_agree_with_the_database(void **state)
{
    (void)state;
    char *database = read_sample(DATABASE);
    for (int i = 0; i < 2; i++) {
        char *text = read_sample(i ? DUALSHOCK : XBOX);
        struct libevdev *model = model_from_evemu(text);
        if (!i)
            libevdev_set_id_vendor(model, 0x045e), libevdev_set_id_product(model, 0x028e); /* the pad that it copies */
        struct fbk_mapping listed, guessed;
        assert_int_equal(fbk_mapping_search(database, "db", model, &listed), 1);
        fbk_mapping_guess(model, &guessed);
        assert_int_equal(listed.count, 21);
        for (const struct fbk_link *link = listed.links; link < listed.links + listed.count; link++) {
            bool found = false;
            for (const struct fbk_link *other = guessed.links; other < guessed.links + guessed.count; other++)
                found |= other->target == link->target && other->code == link->code &&
                         other->source_half == link->source_half;
            if (!found) fail_msg("%s: target %d", libevdev_get_name(model), link->target);
        }
        libevdev_free(model);
        free(text);
    }
    free(database);
}

static int code_of(const struct fbk_mapping *mapping, int target)
{
    for (int i = 0; i < mapping->count; i++)
        if (mapping->links[i].target == target) return mapping->links[i].code;
    return -1;
}

/* In D-input mode, which has Start as button 11, they all have the same fifteen buttons. */
static void guesses_for_8bitdo_agree_with_the_database(void **state)
{
    (void)state;
    char *text = read_sample(DATABASE);
    int count = 0;
    for (struct fbk_lines lines = fbk_lines_of(text); fbk_lines_next_uncommented(&lines);) {
        const size_t length = (size_t)lines.length;
        if (!memmem(lines.text, length, "8BitDo", 6) || !memmem(lines.text, length, "start:b11", 9)) continue;
        struct fbk_mapping_line line;
        struct fbk_mapping guessed;
        struct libevdev *model = model_new("pad", "id=3:0:0:0 BTN_SOUTH-BTN_THUMBR ABS_X-ABS_Y:0:255" MODEL_HAT);
        fbk_mapping_parse(lines.text, length, &line);
        libevdev_set_id_vendor(model, line.guid[4] | line.guid[5] << 8);
        libevdev_set_id_product(model, line.guid[8] | line.guid[9] << 8);
        fbk_mapping_resolve(&line.mapping, model);
        fbk_mapping_guess(model, &guessed);
        for (int button = FBK_PAD_SOUTH; button <= FBK_PAD_NORTH; button++)
            if (code_of(&line.mapping, button) >= 0 && code_of(&line.mapping, button) != code_of(&guessed, button))
                fail_msg("%.60s: %s", lines.text, fbk_button_name((fbk_button)button));
        libevdev_free(model);
        count++;
    }
    assert_true(count > 40);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_description_is_classified),
        RIG_TEST(every_recording_replays),
        RIG_TEST(every_mapping_line_parses),
        RIG_TEST(guesses_agree_with_the_database),
        RIG_TEST(guesses_for_8bitdo_agree_with_the_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
