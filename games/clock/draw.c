/* The pages. */
#include "clock.h"

enum { COLUMN = 252 /* the middle of the digital clock */ };
enum size { SMALL, MEDIUM, LARGE, SIZES };
enum icon { BELL, BELL_LEFT, BELL_RIGHT, BELL_OFF, SWITCH_OFF, SWITCH_ON, ARROW, CURSOR };

static fbk_font *fonts[SIZES];
static fbk_sheet *icons;
static struct {
    int ink, panel, button, pressed, rim, focus, faint;
} colors;

static fbk_font *load_font(const char *name, const char *characters, int columns, int rows, bool proportional)
{
    fbk_surface *cells = fbk_image_load(name, kit->palette, NULL);
    require(cells);
    fbk_font *font = fbk_font_new(cells, cells->width / columns, cells->height / rows,
                                  &(fbk_font_options){ .characters = characters, .proportional = proportional });
    require(font);
    fbk_surface_free(cells);
    return font;
}

void draw_load(void)
{
    fonts[SMALL] = load_font("letters.png", NULL, 10, 6, true);
    fonts[MEDIUM] = load_font("digits.png", "0123456789:", 11, 1, false);
    fonts[LARGE] = load_font("large_digits.png", "0123456789:", 11, 1, false);
    icons = fbk_sheet_load("icons.png", kit->palette, &(fbk_sheet_options){ .width = 32 });
    require(icons);
    colors.ink = fbk_palette_claim(kit->palette, 0x06040f);
    colors.panel = fbk_palette_claim(kit->palette, 0x0c1234);
    colors.button = fbk_palette_claim(kit->palette, 0x18265c);
    colors.pressed = fbk_palette_claim(kit->palette, 0x2c4c9c);
    colors.rim = fbk_palette_claim(kit->palette, 0x38508c);
    colors.focus = fbk_palette_claim(kit->palette, 0xf0c050);
    colors.faint = fbk_palette_claim(kit->palette, 0xa3b5cf);
    dial_load();
    lake_load(); /* last, so that the hands never blend into a colour that follows the hour */
}

/* Text and icons are placed by their middles. */
static FBK_PRINTF(4) void label(int x, int y, enum size size, const char *format, ...)
{
    const fbk_text_options style = {
        .font = fonts[size], .align = FBK_ALIGN_CENTER, .valign = FBK_ALIGN_MIDDLE, .spacing = size == SMALL ? -2 : 0
    };
    va_list arguments;
    va_start(arguments, format);
    fbk_text_with_sized(kit->screen, x, y, &style, sizeof style, format, arguments);
    va_end(arguments);
}

static void note(int x, int y, const char *text)
{
    const fbk_text_options style = { .color = colors.faint, .align = FBK_ALIGN_CENTER, .valign = FBK_ALIGN_MIDDLE };
    fbk_text_with(kit->screen, x, y, &style, "%s", text);
}

static void icon(int x, int y, enum icon icon, unsigned flip)
{
    fbk_blit_styled(kit->screen, icons->sprites[icon], x, y, &(fbk_style){ .anchor = FBK_MIDDLE, .flip = flip });
}

static void plaque(fbk_rect r, int color, int rim)
{
    fbk_fill_rect(kit->screen, r.x + 1, r.y, r.w - 2, r.h, rim);
    fbk_fill_rect(kit->screen, r.x, r.y + 1, r.w, r.h - 2, rim);
    fbk_fill_rect(kit->screen, r.x + 2, r.y + 1, r.w - 4, r.h - 2, color);
    fbk_fill_rect(kit->screen, r.x + 1, r.y + 2, r.w - 2, r.h - 4, color);
    fbk_fill_rect(kit->screen, r.x + 2, r.y + r.h - 3, r.w - 4, 2, colors.panel);
}

static int shown_hour(int hour)
{
    return settings.twelve_hours ? (hour + 11) % 12 + 1 : hour;
}

static const char *half_of_day(int hour)
{
    return !settings.twelve_hours ? "" : hour < 12 ? "AM" : "PM";
}

static void draw_time(int x, int y, enum size size, int hour, int minute)
{
    const int reach = size == LARGE ? 26 : 15;
    label(x - reach, y, size, "%02d", shown_hour(hour));
    label(x, y, size, ":");
    label(x + reach, y, size, "%02d", minute);
}

static void draw_next_alarm(int x, int y, fbk_date now)
{
    const int next = schedule_next_alarm(now);
    icon(x - 40, y, next == NONE ? BELL_OFF : BELL, 0);
    if (next == NONE) {
        label(x + 8, y, SMALL, "Set alarm");
    } else {
        const struct alarm alarm = settings.alarms[next];
        draw_time(x + (settings.twelve_hours ? 2 : 8), y, MEDIUM, alarm.hour, alarm.minute);
        label(x + 42, y + 3, SMALL, "%s", half_of_day(alarm.hour));
    }
}

static void draw_button(int index, fbk_date now)
{
    const struct button button = menu.buttons[index];
    const int x = button.area.x + button.area.w / 2, y = button.area.y + button.area.h / 2;
    const struct alarm alarm = button.alarm == NONE ? menu.draft : settings.alarms[button.alarm];
    plaque(button.area, index == menu.touched ? colors.pressed : colors.button,
           index == menu.focus ? colors.focus : colors.rim);
    switch (button.action) {
    case SHOW_FACE: label(x, y, SMALL, "Done"); break;
    case SAVE: label(x, y, SMALL, "Set"); break;
    case SHOW_LIST:
        if (menu.page == PAGE_FACE) draw_next_alarm(x, y - 1, now);
        if (menu.page == PAGE_EDIT) label(x, y, SMALL, "Cancel");
        break;
    case EDIT:
        icon(x - 39, y - 1, alarm.on ? BELL : BELL_OFF, 0);
        draw_time(x + 1, y - 1, MEDIUM, alarm.hour, alarm.minute);
        label(x + 40, y + 2, SMALL, "%s", half_of_day(alarm.hour));
        break;
    case SWITCH: icon(x, y - 1, alarm.on ? SWITCH_ON : SWITCH_OFF, 0); break;
    case SWITCH_CHIMES:
    case SWITCH_HOURS: {
        const bool chimes = button.action == SWITCH_CHIMES;
        label(x - 18, y, SMALL, chimes ? "Chimes" : "24 hours");
        icon(x + 33, y - 1, (chimes ? settings.quiet : settings.twelve_hours) ? SWITCH_OFF : SWITCH_ON, 0);
        break;
    }
    case TURN_HOUR:
    case TURN_MINUTE:
        plaque((fbk_rect){ x - 32, y - 24, 64, 48 }, colors.panel, colors.ink);
        label(x, y, LARGE, "%02d", button.action == TURN_HOUR ? shown_hour(alarm.hour) : alarm.minute);
        icon(x, y - 44, ARROW, 0);
        icon(x, y + 43, ARROW, FBK_FLIP_Y);
        break;
    }
}

static void draw_face(fbk_date now)
{
    static const char *const days[] = { "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday" };
    static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    dial_draw(now);
    draw_time(COLUMN - 15, 31, LARGE, now.hour, now.minute);
    label(COLUMN + 48, 40, MEDIUM, "%02d", now.second);
    label(COLUMN + 48, 21, SMALL, "%s", half_of_day(now.hour));
    label(COLUMN, 60, SMALL, "%s %d %.3s", days[now.weekday], now.day, &months[3 * (now.month - 1)]);
}

static void draw_ringing(void)
{
    const struct alarm alarm = settings.alarms[ringing];
    const bool beat = kit->ticks / (SECOND / 2) % 2;
    plaque((fbk_rect){ 190, 122, 124, 72 }, beat ? colors.pressed : colors.button, colors.focus);
    draw_time(COLUMN, 141, MEDIUM, alarm.hour, alarm.minute);
    icon(COLUMN - 44, 141, kit->ticks / 2 % 2 ? BELL_LEFT : BELL_RIGHT, 0);
    icon(COLUMN + 44, 141, kit->ticks / 2 % 2 ? BELL_RIGHT : BELL_LEFT, 0);
    label(COLUMN, 165, SMALL, "Touch or press");
    label(COLUMN, 178, SMALL, "any key to stop");
}

void draw(fbk_date now)
{
    lake_draw(now);
    if (menu.page == PAGE_FACE || ringing != NONE) {
        draw_face(now);
    } else if (menu.page == PAGE_LIST) {
        label(30, 10, SMALL, "Alarms");
        label(280, 10, SMALL, "%02d:%02d %s", shown_hour(now.hour), now.minute, half_of_day(now.hour));
    } else {
        plaque((fbk_rect){ 14, 12, 292, 176 }, colors.panel, colors.rim);
        label(110, 24, SMALL, "Alarm %d %s", menu.edited + 1, half_of_day(menu.draft.hour));
        label(110, 100, LARGE, ":");
        icon(COLUMN, 46, BELL, 0);
        note(WIDTH / 2, 177, "Touch the arrows, use ↑ ↓, or type the time");
    }
    if (ringing != NONE) draw_ringing();
    for (int i = 0; i < menu.count && ringing == NONE; i++) draw_button(i, now);
    if (settings_trouble) {
        fbk_fill_rect(kit->screen, 0, 0, WIDTH, 13, colors.ink);
        note(WIDTH / 2, 7, settings_trouble);
    }
    const fbk_pointer *pointer = fbk_pointer_get(kit->input);
    if (pointer->visible && fbk_idle_seconds(kit) < 5) icon(pointer->x, pointer->y, CURSOR, 0);
}

void draw_free(void)
{
    for (int i = 0; i < SIZES; i++) fbk_font_free(fonts[i]);
    fbk_sheet_free(icons);
    dial_free();
    lake_free();
}
