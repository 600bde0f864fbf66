/* The keyboard on the screen, for a menu's name fields. A real keyboard types too. */
#include "core/text/utf8.h"
#include "kit/menu/menu.h"

enum { COLUMNS = 10, ROWS = 5, CASE = 'a', ERASE = '\b', DONE = '\n' };

/* A key that is wider than one column is repeated. */
static const char keys[ROWS][COLUMNS + 1] = { "ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ.-'!", "1234567890",
                                              "aa    \b\b\n\n" };

static int key_width(const struct fbk_menu_state *state)
{
    return FBK_MAX(FBK_MIN(24 * fbk_menu_scale(&state->menu), (state->kit->screen->width - 8) / COLUMNS), 1);
}

static int key_height(const struct fbk_menu_state *state)
{
    const int wanted = (fbk_font_height(state->menu.font) + 10) * fbk_menu_scale(&state->menu);
    return FBK_MAX(FBK_MIN(wanted, (state->kit->screen->height - 8) / (ROWS + 1)), 1);
}

/* The keys, in the middle of the screen, and above them a row for the text. */
static fbk_rect board_area(const struct fbk_menu_state *state)
{
    const int width = COLUMNS * key_width(state), height = (ROWS + 1) * key_height(state);
    return (fbk_rect){ (state->kit->screen->width - width) / 2, (state->kit->screen->height - height) / 2, width,
                       height };
}

static int first_column(fbk_point key)
{
    return (int)(strchr(keys[key.y], keys[key.y][key.x]) - keys[key.y]);
}

static int columns_of(fbk_point key)
{
    return (int)(strrchr(keys[key.y], keys[key.y][key.x]) - keys[key.y]) + 1 - first_column(key);
}

static uint32_t character_of(const struct fbk_menu_state *state, char key)
{
    return (uint32_t)(state->small_letters && key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key);
}

void fbk_menu_keyboard_open(struct fbk_menu_state *state)
{
    state->typing = true;
    state->small_letters = false;
    state->key = (fbk_point){ 0, 0 };
}

static bool append(const fbk_menu_item *field, uint32_t character)
{
    char bytes[FBK_UTF8_MAX_BYTES];
    const size_t length = strlen(field->text), more = (size_t)fbk_utf8_encode(character, bytes);
    if (character < ' ' || character == 0x7f || length + more >= (size_t)field->text_size) return false;
    memcpy(field->text + length, bytes, more);
    field->text[length + more] = 0;
    return true;
}

static bool erase(char *text)
{
    const char *end = text + strlen(text), *last = text;
    for (const char *at = text; at < end; fbk_utf8_next(&at, end)) last = at;
    text[last - text] = 0;
    return end > text;
}

/* Typing moves the cursor to OK, so that Enter then finishes. */
static bool take_typing(struct fbk_menu_state *state, const fbk_menu_item *field)
{
    bool changed = false;
    const fbk_event *event;
    for (int i = 0; (event = fbk_event_get(state->kit->input, i)); i++) {
        const bool erases = event->type == FBK_EVENT_KEY && event->code == KEY_BACKSPACE && event->value != FBK_UP;
        if (!erases && (event->type != FBK_EVENT_TEXT || event->value < ' ')) continue;
        changed |= erases ? erase(field->text) : append(field, (uint32_t)event->value);
        state->key = (fbk_point){ COLUMNS - 1, ROWS - 1 };
    }
    return changed;
}

static bool follow_pointer(struct fbk_menu_state *state)
{
    const fbk_pointer *pointer = fbk_pointer_get(state->kit->input);
    const fbk_rect board = board_area(state);
    const fbk_point key = { (pointer->x - board.x) / key_width(state), (pointer->y - board.y) / key_height(state) - 1 };
    const bool over = fbk_within(board, pointer->x, pointer->y) && key.y >= 0;
    if (over && (pointer->pressed || pointer->released || pointer->dx || pointer->dy)) state->key = key;
    return fbk_menu_clicked(state, over ? key.y * COLUMNS + first_column(key) : -1);
}

bool fbk_menu_keyboard_step(struct fbk_menu_state *state, struct fbk_menu_input input)
{
    const fbk_menu_item *field = &state->items[state->menu.chosen];
    const fbk_kit *kit = state->kit;
    bool changed = take_typing(state, field);
    fbk_point *key = &state->key;
    if (input.move.x) key->x = (first_column(*key) + (input.move.x < 0 ? COLUMNS - 1 : columns_of(*key))) % COLUMNS;
    key->y = (key->y + input.move.y + ROWS) % ROWS;
    if (input.move.x || input.move.y) fbk_play(kit->mixer, state->menu.move_sound, NULL);
    const bool pressed = follow_pointer(state) || input.choose;
    const bool leaves = kit->pressed[KEY_ESC] || fbk_input_any_pad(kit->input)->pressed[FBK_PAD_START];
    const int order = leaves ? DONE : input.back ? ERASE : pressed ? keys[key->y][key->x] : 0;
    if (order == DONE)
        state->typing = false;
    else if (order == CASE)
        state->small_letters = !state->small_letters;
    else if (order)
        changed |= order == ERASE ? erase(field->text) : append(field, character_of(state, (char)order));
    if (order) fbk_play(kit->mixer, order == DONE ? state->menu.choose_sound : state->menu.move_sound, NULL);
    return changed || !state->typing;
}

static void draw_field(const struct fbk_menu_state *state, fbk_rect line)
{
    const fbk_menu_item *field = &state->items[state->menu.chosen];
    const fbk_text_options options = fbk_menu_lettering(&state->menu, true, FBK_ALIGN_LEFT);
    const int width = fbk_text_measure(&options, "%s", field->text).w, scale = options.scale;
    const bool fits = width < line.w - 8 * scale;
    const int end = line.x + (fits ? (line.w + width) / 2 : line.w - 4 * scale);
    fbk_menu_text(state, (fbk_rect){ line.x, line.y, end - line.x, line.h }, true, FBK_ALIGN_RIGHT, field->text);
    if (state->kit->ticks * 2 / (uint64_t)FBK_MAX(state->kit->fps, 1) % 2 == 0)
        fbk_fill_rect(state->kit->screen, end + scale, line.y + line.h / 4, scale, line.h / 2,
                      fbk_menu_line_color(&state->menu, true));
}

void fbk_menu_keyboard_draw(const struct fbk_menu_state *state)
{
    const fbk_rect board = board_area(state);
    const int width = key_width(state), height = key_height(state);
    fbk_menu_paper(state, (fbk_rect){ board.x - 4, board.y - 4, board.w + 8, board.h + 8 });
    draw_field(state, (fbk_rect){ board.x, board.y, board.w, height });
    for (fbk_point key = { 0, 0 }; key.y < ROWS; key.y++) {
        for (key.x = 0; key.x < COLUMNS; key.x += columns_of(key)) {
            const char code = keys[key.y][key.x], letter[] = { (char)character_of(state, code), 0 };
            const bool chosen = key.y == state->key.y && key.x == first_column(state->key);
            const fbk_rect area = { board.x + key.x * width, board.y + (key.y + 1) * height, columns_of(key) * width,
                                    height };
            if (chosen || key.y == ROWS - 1)
                fbk_draw_rect(state->kit->screen, area.x + 1, area.y + 1, area.w - 2, area.h - 2,
                              fbk_menu_line_color(&state->menu, chosen));
            fbk_menu_text(state, area, chosen, FBK_ALIGN_CENTER,
                          code == CASE    ? "Aa"
                          : code == ERASE ? "<"
                          : code == DONE  ? "OK"
                                          : letter);
        }
    }
}
