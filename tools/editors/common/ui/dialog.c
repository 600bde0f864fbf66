#include "tools/editors/common/ui/dialog.h"

#include "core/memory.h"
#include "core/text/utf8.h"
#include "fb/color/rgb.h"

#include <ctype.h>
#include <stdio.h>

enum { WIDTH = 372, PAD = 12, INNER = WIDTH - 2 * PAD, TITLE = 22, BUTTON = 22, LIST_ROWS = 9, GOES_ON = -2 };
enum { KEY_COLUMNS = 12, KEY_ROWS = 4, KEY_WIDTH = INNER / KEY_COLUMNS, KEY_HEIGHT = 20 };

/* \b is Backspace, and \t changes case. */
static const char screen_keys[] = "1234567890-\bqwertyuiop_/asdfghjkl.,~\tzxcvbnm+#( ";

struct running {
    struct ui *ui;
    struct dialog *dialog;
    fbk_rect area, field;
    struct ui_list list;
    int buttons, keys_y;
    bool capitals;
    bool selected;  /* typing replaces all of the field */
    bool listening; /* false until the character typed by the key that opened the dialog has been skipped */
};

fbk_surface *backdrop_begin(const struct ui *ui, bool dim)
{
    fbk_surface *kept = fbk_surface_new(UI_WIDTH, UI_HEIGHT);
    if (!kept) return NULL;
    fbk_copy(kept, ui->screen, NULL, 0, 0);
    if (!dim) return kept;
    uint8_t darker[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) {
        const uint32_t rgb = fbk_palette_color(ui->kit->palette, i);
        const int light = (fbk_channel(rgb, 0) + 2 * fbk_channel(rgb, 1) + fbk_channel(rgb, 2)) / 4;
        darker[i] = (uint8_t)(UI_INK + (light > 32) + (light > 60) + (light > 140));
    }
    for (int y = 0; y < UI_HEIGHT; y++) {
        uint8_t *row = ui->screen->pixels + y * ui->screen->pitch;
        for (int x = 0; x < UI_WIDTH; x++) row[x] = darker[row[x]];
    }
    return kept;
}

void backdrop_end(const struct ui *ui, fbk_surface *backdrop)
{
    if (backdrop) fbk_copy(ui->screen, backdrop, NULL, 0, 0);
    fbk_surface_free(backdrop);
}

static const fbk_text_options prose = { .color = UI_TEXT, .wrap = INNER, .line_spacing = 2 };

static void lay_out(struct running *run)
{
    const struct dialog *dialog = run->dialog;
    const int text = dialog->text ? FBK_MIN(fbk_text_measure(&prose, "%s", dialog->text).h, 200) + 8 : 0;
    const int list = dialog->items ? LIST_ROWS * UI_ROW + 8 : 0;
    const int field = dialog->field ? 24 + KEY_ROWS * KEY_HEIGHT + 6 : 0;
    const int height = TITLE + 8 + text + list + field + 2 + BUTTON + 10;
    run->area = (fbk_rect){ (UI_WIDTH - WIDTH) / 2, (UI_HEIGHT - height) / 2, WIDTH, height };
    const int x = run->area.x + PAD, y = run->area.y + TITLE + 8 + text;
    run->list = (struct ui_list){ { x, y, INNER, LIST_ROWS * UI_ROW }, dialog->count, -1, 0, false };
    if (dialog->items && dialog->chosen >= 0) ui_list_choose(&run->list, dialog->chosen);
    run->field = (fbk_rect){ x, y + list, INNER, 18 };
    run->keys_y = y + list + 24;
    while (run->buttons < DIALOG_BUTTONS && dialog->buttons[run->buttons]) run->buttons++;
}

static fbk_rect button_area(const struct running *run, int button)
{
    enum { STEP = (INNER + 6) / DIALOG_BUTTONS };
    return (fbk_rect){ run->area.x + PAD + (DIALOG_BUTTONS - run->buttons + button) * STEP,
                       run->area.y + run->area.h - BUTTON - 10, STEP - 6, BUTTON };
}

static fbk_rect key_area(const struct running *run, int key)
{
    return (fbk_rect){ run->field.x + key % KEY_COLUMNS * KEY_WIDTH + 1, run->keys_y + key / KEY_COLUMNS * KEY_HEIGHT,
                       KEY_WIDTH - 2, KEY_HEIGHT - 2 };
}

static char key_character(const struct running *run, int key)
{
    if (run->capitals && screen_keys[key] == '(') return ')';
    return (char)(run->capitals ? toupper(screen_keys[key]) : screen_keys[key]);
}

static void draw_field(const struct running *run)
{
    const struct ui *ui = run->ui;
    const fbk_rect line = ui_inset(run->field, 4);
    const int width = FBK_MIN(fbk_text_measure(NULL, "%s", run->dialog->field).w, line.w - 4);
    ui_fill(ui, run->field, UI_INK);
    ui_outline(ui, run->field, UI_EDGE);
    if (run->selected && width) ui_fill(ui, (fbk_rect){ line.x - 1, line.y - 1, width + 2, line.h + 2 }, UI_BLUE);
    ui_label(ui, line, FBK_ALIGN_LEFT, UI_TEXT, "%s", run->dialog->field);
    if (ui->kit->ticks % 60 < 40) ui_fill(ui, (fbk_rect){ line.x + width + 2, line.y - 1, 1, line.h + 2 }, UI_ACCENT);
    for (int key = 0; screen_keys[key]; key++) {
        const char face[] = { key_character(run, key), 0 };
        const char *label = *face == '\b' ? "←" : *face == '\t' ? "Aa" : *face == ' ' ? "spc" : face;
        ui_button(ui, key_area(run, key), ICON_NONE, label, *face == '\t' && run->capitals);
    }
}

static void draw(struct running *run)
{
    const struct ui *ui = run->ui;
    const struct dialog *dialog = run->dialog;
    const fbk_rect area = run->area;
    ui_window(ui, area);
    ui_fill(ui, (fbk_rect){ area.x, area.y, area.w, TITLE }, UI_FACE);
    ui_label(ui, (fbk_rect){ area.x + PAD, area.y, INNER, TITLE }, FBK_ALIGN_LEFT, UI_ACCENT, "%s", dialog->title);
    if (dialog->text) fbk_text_with(ui->screen, area.x + PAD, area.y + TITLE + 8, &prose, "%s", dialog->text);
    if (dialog->items) {
        ui_list_draw(ui, &run->list);
        fbk_rect line;
        for (int row = run->list.top; ui_list_row(&run->list, row, &line); row++)
            ui_label(ui, line, FBK_ALIGN_LEFT, dialog->field && strchr(dialog->items[row], '/') ? UI_CYAN : UI_TEXT,
                     "%s", dialog->items[row]);
    }
    if (dialog->field) draw_field(run);
    for (int i = 0; i < run->buttons; i++)
        ui_button(ui, button_area(run, i), ICON_NONE, dialog->buttons[i], i == dialog->focus);
}

static void type(struct running *run, int character)
{
    char *field = run->dialog->field;
    size_t length = run->selected && character != '\b' ? 0 : strlen(field);
    run->selected = false;
    if (character == '\b') {
        while (length && (field[--length] & 0xc0) == 0x80) {
        }
        field[length] = 0;
        return;
    }
    char bytes[FBK_UTF8_MAX_BYTES];
    const size_t size = (size_t)fbk_utf8_encode(character, bytes);
    if (length + size < run->dialog->field_size) *(char *)mempcpy(field + length, bytes, size) = 0;
}

static void handle_field(struct running *run)
{
    const struct ui *ui = run->ui;
    if (ui->event.type == UI_TYPED && run->listening) type(run, ui->event.code);
    if ((ui_key(ui) & ~UI_SHIFT) == KEY_BACKSPACE) type(run, '\b');
    if (ui_key(ui) == KEY_DELETE) *run->dialog->field = 0;
    if (ui_pressed(ui, run->field)) run->selected = !run->selected;
    for (int key = 0; screen_keys[key]; key++) {
        if (!ui_pressed(ui, key_area(run, key))) continue;
        if (screen_keys[key] == '\t')
            run->capitals = !run->capitals;
        else
            type(run, key_character(run, key));
    }
}

/* True if an item was opened. */
static bool handle_list(struct running *run)
{
    struct dialog *dialog = run->dialog;
    const int key = ui_key(run->ui), clicked = ui_list_handle(run->ui, &run->list), before = run->list.chosen;
    const int step = (key == KEY_DOWN) - (key == KEY_UP) + LIST_ROWS * ((key == KEY_PAGEDOWN) - (key == KEY_PAGEUP));
    if (!dialog->count || (clicked < 0 && !step)) return false;
    ui_list_choose(&run->list, step ? before + step : clicked);
    dialog->chosen = run->list.chosen;
    if (dialog->field) snprintf(dialog->field, dialog->field_size, "%s", dialog->items[dialog->chosen]);
    run->selected = true;
    return !step && clicked == before;
}

static int handle(struct running *run)
{
    const struct ui *ui = run->ui;
    struct dialog *dialog = run->dialog;
    const int key = ui_key(ui);
    if (ui->event.type != UI_TYPED && !ui->event.repeat) run->listening = true;
    if (dialog->field) handle_field(run);
    if (dialog->items && handle_list(run)) return 0;
    const int step = (key == KEY_RIGHT || key == KEY_TAB) - (key == KEY_LEFT || key == (KEY_TAB | UI_SHIFT));
    dialog->focus = (dialog->focus + step + run->buttons) % FBK_MAX(run->buttons, 1);
    /* A key that is held must not answer one question after another. */
    if (ui->event.repeat) return GOES_ON;
    if (key == KEY_ESC) return DIALOG_CANCELLED;
    if (key == KEY_ENTER) return dialog->focus;
    for (int i = 0; i < run->buttons; i++)
        if (ui_pressed(ui, button_area(run, i))) return i;
    return GOES_ON;
}

int dialog_run(struct ui *ui, struct dialog *dialog)
{
    struct running run = { .ui = ui, .dialog = dialog, .selected = true };
    lay_out(&run);
    fbk_surface *backdrop = backdrop_begin(ui, true);
    int answer = GOES_ON;
    while (answer == GOES_ON && ui_next(ui)) {
        answer = handle(&run);
        if (ui->event.type == UI_DRAW) draw(&run);
    }
    backdrop_end(ui, backdrop);
    return answer < 0 || (answer > 0 && answer == run.buttons - 1) ? DIALOG_CANCELLED : answer;
}
