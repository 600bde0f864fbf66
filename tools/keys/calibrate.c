/* Asking for five touches, to calibrate a screen. */
#include "core/error.h"
#include "core/memory.h"
#include "tools/keys/keys.h"

#include <math.h>

#define MOST_ERROR 0.05 /* of the screen */

/* In hundredths of the picture. Three would do; the others show a slip. */
static const fbk_point targets[] = { { 10, 15 }, { 90, 15 }, { 90, 85 }, { 10, 85 }, { 50, 60 } };

int fit_calibration(const struct touch_pair *pairs, int count, struct fbk_calibration *calibration)
{
    double mean[2] = { 0 }, xx = 0, xy = 0, yy = 0;
    for (int i = 0; i < count * 2; i++) mean[i % 2] += (double)pairs[i / 2].touched[i % 2] / count;
    for (int i = 0; i < count; i++) {
        const double x = pairs[i].touched[0] - mean[0], y = pairs[i].touched[1] - mean[1];
        xx += x * x;
        xy += x * y;
        yy += y * y;
    }
    const double determinant = xx * yy - xy * xy;
    bool fits = determinant > 1e-8;
    for (int row = 0; row < 2 && fits; row++) {
        double with_x = 0, with_y = 0, mean_target = 0;
        for (int i = 0; i < count; i++) {
            with_x += (pairs[i].touched[0] - mean[0]) * pairs[i].target[row];
            with_y += (pairs[i].touched[1] - mean[1]) * pairs[i].target[row];
            mean_target += (double)pairs[i].target[row] / count;
        }
        float *m = calibration->m + 3 * row;
        m[0] = (float)((with_x * yy - with_y * xy) / determinant);
        m[1] = (float)((with_y * xx - with_x * xy) / determinant);
        m[2] = (float)(mean_target - m[0] * mean[0] - m[1] * mean[1]);
        for (int i = 0; i < count; i++)
            fits &= fabsf(m[0] * pairs[i].touched[0] + m[1] * pairs[i].touched[1] + m[2] - pairs[i].target[row]) <
                    MOST_ERROR;
    }
    return fits ? 0
                : FBK_FAIL(EINVAL,
                           "the touches do not agree, so nothing was saved: try again, with a stylus if you have one");
}

/* Notes where the finger is before any calibration, and where on the unrotated screen it should be. */
static void read_pair(const struct lab *lab, const fbk_event *event, fbk_point target, struct touch_pair *pair)
{
    fbk_input_lock(lab->input);
    const struct fbk_evdev_node *node = lab->input->evdev.nodes[event->device];
    if (node) {
        const struct fbk_touch_slot *contact = &node->decoder.contacts[event->code];
        pair->touched[0] = contact->place[0];
        pair->touched[1] = contact->place[1];
    }
    fbk_view_to_screen(&lab->input->collector.view, target, &pair->target[0], &pair->target[1]);
    fbk_input_unlock(lab->input);
}

static void draw_target(const struct lab *lab, fbk_point at)
{
    const int color = fbk_touch_get(lab->input, 0) ? FBK_GREEN : FBK_WHITE;
    ask(lab, "Calibrate", "Touch the middle of the cross.", "");
    fbk_line(lab->screen, at.x - 8, at.y, at.x + 8, at.y, color);
    fbk_line(lab->screen, at.x, at.y - 8, at.x, at.y + 8, color);
    fbk_draw_circle(lab->screen, at.x, at.y, 5, color);
}

int calibrate_touch(struct lab *lab, const char *path)
{
    enum { BOUNCE_FRAMES = 12 };
    struct touch_pair pairs[FBK_COUNT(targets)] = { 0 };
    const struct lab_device *screen = NULL;
    bool has_screen = false;
    for (int i = 0; i < lab->device_count; i++)
        has_screen |= lab->devices[i]->chosen && lab->devices[i]->roles & FBK_ROLE_TOUCHSCREEN;
    if (!has_screen) return FBK_FAIL(ENODEV, "there is no touch screen: `fbkit keys --list` shows the devices");
    if (!lab->display)
        return FBK_FAIL(ENODEV, "calibrating needs the screen itself: leave the desktop, with Ctrl+Alt+F3 say");

    for (int64_t step = 0, ready_at = 0; step < FBK_COUNT(targets);) {
        const fbk_point at = { targets[step].x * lab->screen->width / 100,
                               targets[step].y * lab->screen->height / 100 };
        draw_target(lab, at);
        if (!lab_frame(lab)) return FBK_FAIL(ECANCELED, "ended before the last touch, so nothing was saved");
        const fbk_event *event;
        for (int i = 0; lab->frames >= ready_at && (event = fbk_event_get(lab->input, i)); i++) {
            const struct lab_device *device = lab->by_id[event->device];
            if (event->type != FBK_EVENT_TOUCH || event->value != FBK_UP || !device || !device->chosen ||
                (screen && device != screen))
                continue;
            screen = device;
            read_pair(lab, event, at, &pairs[step++]);
            ready_at = lab->frames + BOUNCE_FRAMES;
        }
    }
    struct fbk_calibration calibration;
    if (!screen || fit_calibration(pairs, FBK_COUNT(pairs), &calibration) < 0) return fbk_failure();
    return fbk_calibration_store(path, screen->label.name, &calibration);
}
