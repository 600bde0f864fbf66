#include "tools/lab/lab.h"

#include "core/clock.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "core/settings.h"
#include "fb/display/display.h"
#include "kit/overlay.h"
#include "kit/view.h"

#include <glob.h>
#include <stdio.h>

#define ESCAPE_HOLD (1500 * FBK_MILLISECOND)
enum { FPS = 60, LONGEST_RUN_SECONDS = 1000000000 };

const char *lab_take_option(struct lab_options *options, int option, const char *argument)
{
    char *end;
    switch (option) {
    case 'd':
        if (options->device_count == LAB_CHOICES) return "too many devices";
        options->devices[options->device_count++] = argument;
        return NULL;
    case 's':
        options->seconds = strtod(argument, &end);
        return !*end && options->seconds > 0 && options->seconds < LONGEST_RUN_SECONDS
                   ? NULL
                   : "--seconds takes a number above 0";
    case 'k': options->show_keys = true; return NULL;
    case 'n': options->no_display = true; return NULL;
    default: return "";
    }
}

static void on_event(struct fbk_input_tap *tap, const struct fbk_evdev_node *node, const struct input_event *event,
                     bool is_resync)
{
    struct lab *lab = (struct lab *)tap;
    if (node->decoder.muted) return;
    if (lab->filled == LAB_SAMPLES) {
        lab->overruns++;
        return;
    }
    /* Scan codes and lock lights give a key away too. */
    const bool names_key =
        event->type == EV_KEY ? fbk_is_typing_key(event->code) : event->type == EV_MSC || event->type == EV_LED;
    lab->filling[lab->filled++] = (struct sample){
        .stamp = fbk_event_time(event),
        .read = fbk_now(),
        .value = event->value,
        .type = event->type,
        .code = event->code,
        .device = (uint8_t)node->decoder.source.device,
        .is_resync = is_resync,
        .is_secret = names_key && node->grab != FBK_GRAB_HELD && !lab->options.show_keys,
    };
}

bool lab_may_show(const struct lab *lab, const fbk_event *event)
{
    const struct lab_device *device = lab->by_id[event->device];
    return !device || device->grabbed || lab->options.show_keys || !fbk_is_typing_key(event->code);
}

const char *sample_code_name(const struct sample *sample)
{
    const char *name = sample->is_secret ? "hidden" : libevdev_event_code_get_name(sample->type, sample->code);
    return name ? name : "unknown";
}

/* The interface is the input's parent, or with a HID driver its grandparent. */
static double usb_interval_ms(const char *path)
{
    char pattern[160], text[32], *unit;
    glob_t found = { 0 };
    for (int dots = 1; dots <= 2; dots++) {
        snprintf(pattern, sizeof pattern, "/sys/class/input/%s/device/device/%.*s/ep_8?/interval",
                 strrchr(path, '/') + 1, dots, "..");
        glob(pattern, GLOB_APPEND, NULL, &found);
    }
    const bool has_one = found.gl_pathc && fbk_file_read_line(found.gl_pathv[0], text, sizeof text);
    globfree(&found);
    if (!has_one) return 0;
    const double interval = strtod(text, &unit);
    return *unit == 'u' ? interval / 1000 : interval;
}

static struct lab_device *add_device(struct lab *lab, const struct fbk_evdev_node *node, int id)
{
    const struct lab_options *options = &lab->options;
    struct lab_device *device = lab->device_count < LAB_METERS ? fbk_alloc(1, sizeof *device) : NULL;
    if (!device) return NULL;
    device->index = lab->device_count++;
    lab->devices[device->index] = device;
    device->label = lab->input->labels[id];
    device->roles = node->decoder.roles;
    device->inode = node->inode;
    device->vendor = libevdev_get_id_vendor(node->device);
    device->product = libevdev_get_id_product(node->device);
    const char *serial = libevdev_get_uniq(node->device), *place = libevdev_get_phys(node->device);
    snprintf(device->unit, sizeof device->unit, "%x:%x:%s", (unsigned)device->vendor, (unsigned)device->product,
             serial && *serial ? serial
             : place           ? place
                               : "");
    device->is_sensor = libevdev_has_property(node->device, INPUT_PROP_ACCELEROMETER);
    device->usb_interval_ms =
        libevdev_get_id_bustype(node->device) == BUS_USB ? usb_interval_ms(device->label.path) : 0;
    device->is_reference =
        options->reference && fbk_device_matches(options->reference, device->label.path, device->label.name);
    for (int i = 0; i < options->device_count; i++)
        device->is_named |= fbk_device_matches(options->devices[i], device->label.path, device->label.name);
    device->chosen = !options->device_count || device->is_named || device->is_reference ||
                     (device->is_sensor && options->with_sensors);
    return device;
}

static void take_samples(struct lab *lab)
{
    fbk_input_lock(lab->input);
    for (int id = 1; id < FBK_DEVICES; id++) {
        const struct fbk_evdev_node *node = lab->input->evdev.nodes[id];
        struct lab_device *device = lab->by_id[id];
        if (device) device->present = false;
        if (!node || node->gone) continue;
        if (!device || device->inode != node->inode) device = lab->by_id[id] = add_device(lab, node, id);
        if (!device) continue;
        device->present = true;
        device->grabbed = node->grab == FBK_GRAB_HELD;
    }
    struct sample *taken = lab->filling;
    const int count = lab->filled;
    lab->filling = lab->samples;
    lab->filled = 0;
    fbk_input_unlock(lab->input);

    lab->samples = taken;
    lab->sample_count = 0;
    for (int i = 0; i < count; i++)
        if (lab->by_id[taken[i].device] && lab->by_id[taken[i].device]->chosen) taken[lab->sample_count++] = taken[i];
}

/* Text serves better than a picture that a terminal would have to shrink. A display that was asked for must open. */
static int prepare_display(struct lab *lab)
{
    const struct lab_options *options = &lab->options;
    const char *asked = fbk_setting("FBKIT_DISPLAY");
    const bool is_forced = asked && strcasecmp(asked, "auto") != 0;
    if (options->no_display) return 0;
    if (fbk_setting_locked() < 0) return fbk_failure();
    lab->display =
        fbk_display_prepare(&(fbk_display_options){ .width = LAB_WIDTH,
                                                    .height = options->fills_screen ? 0 : LAB_HEIGHT,
                                                    .scale = options->fills_screen ? FBK_SCALE_FIT : FBK_SCALE_WHOLE });
    if (!lab->display) return is_forced || fbk_failure() == -EINVAL ? fbk_failure() : 0;
    const fbk_display_info display = fbk_display_query(lab->display);
    if (display.kind == FBK_DISPLAY_TERMINAL && !is_forced &&
        (options->no_terminal || display.area.w < display.width)) {
        fbk_display_close(lab->display);
        lab->display = NULL;
        return 0;
    }
    lab->screen = fbk_surface_new(display.width, display.height);
    lab->palette = fbk_palette_new();
    return lab->screen && lab->palette ? 0 : fbk_failure();
}

int lab_open(struct lab *lab, const struct lab_options *options)
{
    *lab = (struct lab){ .tap.on_event = on_event, .options = *options, .pacer.fps = FPS, .frame_limit = INT64_MAX };
    lab->options.devices[options->device_count] = options->reference;
    lab->filling = fbk_alloc(LAB_SAMPLES, sizeof *lab->filling);
    lab->samples = fbk_alloc(LAB_SAMPLES, sizeof *lab->samples);
    fbk_quit_watch_start(&lab->quit);
    if (!lab->filling || !lab->samples || fbk_setting_number("FBKIT_FRAMES", 1, INT64_MAX, &lab->frame_limit) < 0 ||
        prepare_display(lab) < 0)
        return fbk_failure();

    const fbk_display_kind kind = lab->display ? fbk_display_query(lab->display).kind : FBK_DISPLAY_MEMORY;
    lab->input = fbk_input_start(&(struct fbk_input_setup){
        .mode = kind == FBK_DISPLAY_FBDEV || kind == FBK_DISPLAY_KMS ? FBK_INPUT_GRABBING : FBK_INPUT_SHARED,
        .devices = lab->options.devices,
        .and_the_rest = true,
        .with_sensors = options->with_sensors,
        .tap = &lab->tap,
        .quit = &lab->quit.listener,
    });
    if (!lab->input || (lab->display && fbk_display_start(lab->display) < 0)) return fbk_failure();
    fbk_input_keep(lab->input, FBK_SHORTCUT_ESCAPE | FBK_SHORTCUT_SUSPEND | FBK_SHORTCUT_PANEL_KEYS, true);
    fbk_input_keep(lab->input, FBK_SHORTCUT_INTERRUPT,
                   options->keeps_ctrl_c && lab->input->setup.mode == FBK_INPUT_GRABBING);
    fbk_input_follow_console(lab->input);
    lab->started = lab->frame_time = fbk_now();
    take_samples(lab);
    return 0;
}

static bool is_ctrl_c_alone(const struct lab *lab)
{
    int held = 0;
    for (int key = 1; key < BTN_MISC; key++) held += fbk_key_get(lab->input, key).held;
    return held == 2 && fbk_key_get(lab->input, KEY_C).held && fbk_key_modifiers(lab->input) & FBK_MOD_CTRL;
}

static void serve_keys(struct lab *lab)
{
    const fbk_press escape = fbk_key_get(lab->input, KEY_ESC);
    const bool is_grabbing = lab->input->setup.mode == FBK_INPUT_GRABBING;
    if (!escape.held && !(is_grabbing && lab->options.keeps_ctrl_c && is_ctrl_c_alone(lab)))
        lab->escape_since = 0;
    else if (!lab->escape_since || escape.pressed)
        lab->escape_since = lab->frame_time;
    if (lab->escape_since && lab->frame_time - lab->escape_since >= ESCAPE_HOLD) lab->quit.requested = true;

    /* In `fbkit keys`, these too are keys to test. */
    if (lab->display && !lab->options.keeps_ctrl_c && fbk_key_get(lab->input, KEY_F12).pressed &&
        fbk_key_modifiers(lab->input) & FBK_MOD_CTRL)
        fbk_save_numbered_shot(lab->display, lab->message, sizeof lab->message);
}

bool lab_frame(struct lab *lab)
{
    const bool is_time_up =
        lab->options.seconds > 0 && (double)(lab->frame_time - lab->started) >= lab->options.seconds * FBK_SECOND;
    if (lab->display) {
        fbk_display_present(lab->display, lab->screen, lab->palette, NULL);
        const fbk_display_info display = fbk_display_query(lab->display);
        fbk_input_follow_display(lab->input, &display);
    }
    if (is_time_up || lab->frames++ == lab->frame_limit || fbk_quit_requested(&lab->quit)) return false;
    fbk_pacer_wait(&lab->pacer, lab->display);
    fbk_input_take(lab->input);
    take_samples(lab);
    lab->frame_time = fbk_now();
    serve_keys(lab);
    return true;
}

int lab_close(struct lab *lab)
{
    const char *shot = fbk_setting("FBKIT_SHOT");
    fbk_input_close(lab->input);
    const int result = shot && lab->display && lab->frames ? fbk_display_save(lab->display, shot) : 0;
    fbk_display_close(lab->display);
    fbk_quit_watch_stop(&lab->quit);
    lab->input = NULL;
    lab->display = NULL;
    return result;
}

void lab_free(struct lab *lab)
{
    for (int i = 0; i < lab->device_count; i++) free(lab->devices[i]);
    fbk_palette_free(lab->palette);
    fbk_surface_free(lab->screen);
    free(lab->filling);
    free(lab->samples);
}

void lab_draw_frame(const struct lab *lab, const char *title)
{
    enum { BAR_HEIGHT = 12, HINT_WIDTH = 104 };
    fbk_surface *screen = lab->screen;
    const int64_t held = lab->escape_since ? lab->frame_time - lab->escape_since : 0;
    fbk_clear(screen, FBK_BLACK);
    fbk_fill_rect(screen, 0, 0, screen->width, BAR_HEIGHT, FBK_NAVY);
    fbk_fill_rect(screen, screen->width - HINT_WIDTH, 0, (int)(HINT_WIDTH * held / ESCAPE_HOLD), BAR_HEIGHT, FBK_RED);
    fbk_text(screen, 3, 1, FBK_WHITE, "%s", title);
    fbk_text(screen, screen->width - HINT_WIDTH + 4, 1, FBK_LIGHT_GRAY, "Hold Esc to quit");
}
