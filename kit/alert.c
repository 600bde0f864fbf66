/* The alert box. */
#include "core/error.h"
#include "core/sized.h"
#include "fb/clip.h"
#include "input/input.h"
#include "kit/pointer.h"

#include <fbkit.h>

enum { MOST_BUTTONS = 4, PADDING = 8, LARGEST_SCALE = 64, WAITING = -1 };

struct button {
    const char *label;
    int length;
    fbk_rect area;
};

struct alert {
    const char *text;
    fbk_text_options font;
    int paper;
    fbk_rect frame, message;
    struct button buttons[MOST_BUTTONS];
    int count, chosen;
    int armed; /* the button on which the pointer went down, or -1 */
    int stick; /* which way it leant in the last frame */
};

static int split_buttons(struct alert *alert, const char *labels)
{
    for (const char *label = labels;; label++) {
        if (alert->count == MOST_BUTTONS)
            return FBK_FAIL(EINVAL, "an alert has at most %d buttons, and \"%s\" names more", MOST_BUTTONS, labels);
        const size_t length = strcspn(label, "|");
        alert->buttons[alert->count++] = (struct button){ .label = label, .length = (int)length };
        label += length;
        if (!*label) return 0;
    }
}

/* False if it does not fit the screen at this scale. Then the buttons still show, and the message is cut short. */
static bool lay_out(struct alert *alert, const fbk_surface *screen)
{
    const int scale = alert->font.scale, button_height = (FBK_FONT_HEIGHT + 6) * scale;
    int row_width = -PADDING;
    for (struct button *button = alert->buttons; button < alert->buttons + alert->count; button++) {
        const fbk_rect label =
            fbk_text_measure(&(fbk_text_options){ .scale = scale }, "%.*s", button->length, button->label);
        button->area = (fbk_rect){ row_width + PADDING, 0, FBK_MIN(label.w + 12 * scale, FBK_MAX_SIZE), button_height };
        row_width += PADDING + button->area.w;
    }
    alert->font.wrap = FBK_MAX(screen->width - 4 * PADDING, 1);
    const fbk_rect text = fbk_text_measure(&alert->font, "%s", alert->text);
    const int text_height = FBK_MIN(text.h, screen->height - 3 * PADDING - button_height);
    const int width = FBK_MAX(text.w, row_width) + 2 * PADDING, height = text_height + button_height + 3 * PADDING;
    alert->frame = (fbk_rect){ (screen->width - width) / 2, (screen->height - height) / 2, width, height };
    alert->message = (fbk_rect){ alert->frame.x, alert->frame.y + PADDING, width, text_height };
    for (int i = 0; i < alert->count; i++) {
        alert->buttons[i].area.x += (screen->width - row_width) / 2;
        alert->buttons[i].area.y = alert->message.y + text_height + PADDING;
    }
    return text_height == text.h && width <= screen->width;
}

static void draw(const fbk_kit *kit, const struct alert *alert)
{
    fbk_surface *screen = kit->screen;
    const fbk_rect frame = alert->frame;
    const int color = alert->font.color;
    fbk_fill_rect(screen, frame.x + 3, frame.y + 3, frame.w, frame.h, FBK_BLACK);
    fbk_fill_rect(screen, frame.x, frame.y, frame.w, frame.h, alert->paper);
    fbk_draw_rect(screen, frame.x + 1, frame.y + 1, frame.w - 2, frame.h - 2, color);
    fbk_clip(screen, &alert->message);
    fbk_text_with(screen, screen->width / 2, alert->message.y, &alert->font, "%s", alert->text);
    fbk_clip(screen, NULL);
    for (int i = 0; i < alert->count; i++) {
        const fbk_rect area = alert->buttons[i].area;
        const fbk_text_options label = { .color = i == alert->chosen ? alert->paper : color,
                                         .scale = alert->font.scale,
                                         .align = FBK_ALIGN_CENTER,
                                         .valign = FBK_ALIGN_MIDDLE };
        (i == alert->chosen ? fbk_fill_rect : fbk_draw_rect)(screen, area.x, area.y, area.w, area.h, color);
        fbk_text_with(screen, area.x + area.w / 2, area.y + area.h / 2, &label, "%.*s", alert->buttons[i].length,
                      alert->buttons[i].label);
    }
    fbk_draw_pointer(kit);
}

static bool clicked(const fbk_pointer *pointer, struct alert *alert)
{
    int under = -1;
    for (int i = 0; i < alert->count; i++)
        if (fbk_within(alert->buttons[i].area, pointer->x, pointer->y)) under = i;
    if (pointer->pressed) alert->armed = under;
    if (under < 0) return false;
    if (pointer->pressed || pointer->released || pointer->dx || pointer->dy) alert->chosen = under;
    return pointer->released && under == alert->armed;
}

static int take_answer(const fbk_kit *kit, struct alert *alert)
{
    const fbk_pad *pad = fbk_input_any_pad(kit->input);
    const int stick = (pad->axis[FBK_AXIS_LEFT_X] > 0.5F) - (pad->axis[FBK_AXIS_LEFT_X] < -0.5F);
    const int move = kit->pressed[KEY_RIGHT] + kit->pressed[KEY_TAB] + pad->pressed[FBK_PAD_RIGHT] +
                     pad->dial % alert->count - kit->pressed[KEY_LEFT] - pad->pressed[FBK_PAD_LEFT] +
                     (stick != alert->stick ? stick : 0);
    alert->stick = stick;
    alert->chosen = (alert->chosen + move + 4 * alert->count) % alert->count;
    if (kit->pressed[KEY_ESC] || pad->pressed[FBK_PAD_EAST]) return FBK_FAIL(ECANCELED, "the alert was cancelled");
    const bool confirmed = kit->pressed[KEY_ENTER] || kit->pressed[KEY_KPENTER] || kit->pressed[KEY_SPACE] ||
                           pad->pressed[FBK_PAD_SOUTH] || pad->pressed[FBK_PAD_START];
    return confirmed || clicked(fbk_pointer_get(kit->input), alert) ? alert->chosen : WAITING;
}

int fbk_alert_sized(fbk_kit *kit, const char *text, const fbk_alert_options *options, size_t size)
{
    if (!kit) return FBK_FAIL_GIVEN_NULL();
    fbk_alert_options own;
    if (fbk_take_sized(&own, sizeof own, options, size) < 0) return fbk_failure();
    struct alert alert = {
        .text = text,
        .font = { .color = own.color ? own.color : FBK_WHITE,
                  .scale = FBK_CLAMP(own.scale, 1, LARGEST_SCALE),
                  .align = FBK_ALIGN_CENTER },
        .paper = own.paper ? own.paper : FBK_NAVY,
        .armed = -1,
    };
    if (split_buttons(&alert, own.buttons ? own.buttons : "OK") < 0) return fbk_failure();
    alert.chosen = FBK_CLAMP(own.chosen, 0, alert.count - 1);
    while (!lay_out(&alert, kit->screen) && alert.font.scale > 1) alert.font.scale--;

    fbk_surface *behind = fbk_surface_new(kit->screen->width, kit->screen->height);
    if (!behind) return fbk_failure();
    fbk_copy(behind, kit->screen, NULL, 0, 0);
    const fbk_rect clip = fbk_clip(kit->screen, NULL);
    int answer = WAITING;
    for (int64_t tick = 1; answer == WAITING; tick++) {
        draw(kit, &alert);
        answer = fbk_frame(kit) ? take_answer(kit, &alert) : FBK_FAIL(ECANCELED, "the game is quitting");
        if (answer == WAITING && tick == own.ticks) answer = alert.chosen;
        fbk_copy(kit->screen, behind, NULL, 0, 0);
    }
    fbk_clip(kit->screen, &clip);
    fbk_surface_free(behind);
    fbk_key_flush(kit); /* the answer is not a move in the game */
    return answer;
}
