#include "tools/editors/common/ui/ui.h"

#include "core/error.h"
#include "core/memory.h"

void ui_reset_colors(struct ui *ui)
{
    static const uint32_t colors[UI_COLORS] = { 0x000000, 0x0b0d14, 0x151824, 0x222739, 0x343c57, 0x48547e,
                                                0x5f6c9c, 0x939ec2, 0xeef1fa, 0xffb83d, 0x3567d6, 0x5fe0f0,
                                                0x6be38a, 0xff6078, 0x3a3d48, 0x484c59 };
    fbk_palette_reset(ui->kit->palette);
    for (int i = 0; i < UI_COLORS; i++) fbk_palette_set(ui->kit->palette, i, colors[i]);
}

int ui_open(struct ui *ui)
{
    *ui = (struct ui){ .under_cursor = fbk_surface_new(UI_CURSOR_SIZE, UI_CURSOR_SIZE) };
    if (ui->under_cursor)
        ui->kit =
            fbk_open(&(fbk_config){ .width = UI_WIDTH, .height = UI_HEIGHT, .keep_escape = true, .audio = "none" });
    if (!ui->kit) {
        fbk_surface_free(ui->under_cursor);
        return fbk_failure();
    }
    ui->screen = ui->kit->screen;
    ui->event.type = UI_MOVE;
    fbk_input_keep(ui->kit->input, FBK_SHORTCUT_SUSPEND, true);
    ui_reset_colors(ui);
    return 0;
}

int ui_close(struct ui *ui)
{
    fbk_surface_free(ui->under_cursor);
    return fbk_close(ui->kit);
}

static void draw_cursor(const struct ui *ui)
{
    static const char *const arrow[UI_CURSOR_SIZE] = { "oo",        "o#o",     "o##o",     "o###o",
                                                       "o####o",    "o#####o", "o######o", "o#######o",
                                                       "o####oooo", "o##o#o",  "o#o o#o",  "oo   oo" };
    for (int y = 0; y < UI_CURSOR_SIZE; y++)
        for (int x = 0; arrow[y][x]; x++)
            if (arrow[y][x] != ' ')
                fbk_put_pixel(ui->screen, ui->pointer.x + x, ui->pointer.y + y, arrow[y][x] == '#' ? UI_TEXT : UI_INK);
}

/* The cursor is drawn just for the frame and then erased, so that dialogs can save what lies behind them. */
static bool show(struct ui *ui)
{
    const fbk_rect under = { ui->pointer.x, ui->pointer.y, UI_CURSOR_SIZE, UI_CURSOR_SIZE };
    fbk_copy(ui->under_cursor, ui->screen, &under, 0, 0);
    if (ui->pointing && fbk_pointer_get(ui->kit->input)->visible) draw_cursor(ui);
    const bool goes_on = fbk_frame(ui->kit);
    fbk_copy(ui->screen, ui->under_cursor, NULL, under.x, under.y);
    ui->next_event = 0;
    return goes_on;
}

/* Modifiers are followed event by event, as a slow frame may hold all of a Ctrl+S. */
static bool take_key(struct ui *ui, const fbk_event *event)
{
    static const int modifiers[] = { KEY_LEFTSHIFT, KEY_RIGHTSHIFT, KEY_LEFTCTRL, KEY_RIGHTCTRL };
    const bool down = event->value != FBK_UP;
    for (int i = 0; i < FBK_COUNT(modifiers); i++) {
        if (event->code != modifiers[i]) continue;
        ui->modifiers = down ? ui->modifiers | 1U << i : ui->modifiers & ~(1U << i);
        return false;
    }
    if (event->code >= BTN_LEFT && event->code <= BTN_MIDDLE) {
        if (event->code == BTN_LEFT) ui->held = down;
        ui->pointing = true;
        ui->event = (struct ui_event){ down ? UI_PRESS : UI_RELEASE, event->code, false };
        return true;
    }
    if (event->code >= BTN_MISC) return false;
    const int key = event->code == KEY_KPENTER ? KEY_ENTER : event->code;
    const int with = (ui->modifiers & 3 ? UI_SHIFT : 0) | (ui->modifiers & 12 ? UI_CTRL : 0);
    if (down) ui->pointing = false;
    ui->event = (struct ui_event){ down ? UI_KEY : UI_KEY_UP, down ? key | with : key, event->value == FBK_AGAIN };
    return true;
}

static bool take(struct ui *ui, const fbk_event *event)
{
    switch (event->type) {
    case FBK_EVENT_KEY: return take_key(ui, event);
    case FBK_EVENT_TEXT: ui->event = (struct ui_event){ UI_TYPED, event->value, false }; return true;
    case FBK_EVENT_WHEEL: ui->event = (struct ui_event){ UI_WHEEL, event->dy, false }; return event->dy != 0;
    case FBK_EVENT_POINTER:
        ui->pointer = (fbk_point){ event->x, event->y };
        ui->pointing = true;
        ui->event = (struct ui_event){ .type = UI_MOVE };
        return true;
    default: return false;
    }
}

bool ui_next(struct ui *ui)
{
    if (ui->event.type == UI_DRAW && !show(ui)) return false;
    for (const fbk_event *event; (event = fbk_event_get(ui->kit->input, ui->next_event));) {
        ui->next_event++;
        if (take(ui, event)) return true;
    }
    ui->event = (struct ui_event){ .type = UI_DRAW };
    return true;
}
