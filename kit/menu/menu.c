/* Making a menu, and working its items. */
#include "kit/menu/menu.h"

#include "core/sized.h"
#include "kit/pointer.h"

enum { MOST_ITEMS = 10000 };

static struct fbk_menu_state *state_of(const fbk_menu *menu)
{
    return FBK_MADE_BY(menu, "fbk_menu_new") ? menu->self : NULL;
}

fbk_menu *fbk_menu_new_sized(fbk_kit *kit, const fbk_menu *model, size_t size)
{
    if (!kit) return FBK_FAIL_GIVEN_NULL(), NULL;
    if (size > sizeof *model) return fbk_fail_newer_program(), NULL;
    struct fbk_menu_state *state = fbk_alloc(1, sizeof *state);
    if (!state) return NULL;
    fbk_copy_sized(&state->menu, sizeof state->menu, model, size);
    state->kit = kit;
    state->next_tick = UINT64_MAX;
    return state->menu.self = state;
}

void fbk_menu_free(fbk_menu *menu)
{
    struct fbk_menu_state *state = state_of(menu);
    if (state) free(state->items);
    free(state);
}

int fbk_menu_add_sized(fbk_menu *menu, const fbk_menu_item *item, size_t size)
{
    struct fbk_menu_state *state = state_of(menu);
    fbk_menu_item own;
    if (!state || fbk_take_sized(&own, sizeof own, item, size) < 0) return fbk_failure();
    if (!own.low && !own.high) own.high = 100;
    if (own.step <= 0) own.step = (int)FBK_MAX(((int64_t)own.high - own.low) / 10, 1);
    if (own.slider && own.high <= own.low) return FBK_FAIL(EINVAL, "a slider's `high` must be above its `low`");
    if (own.text && (own.text_size < 2 || !memchr(own.text, 0, (size_t)own.text_size)))
        return FBK_FAIL(EINVAL, "a name field needs its `text_size`, and a text that ends within it");
    if (own.action &&
        (strlen(own.action) >= FBK_ACTION_NAME_SIZE || own.player < FBK_ANY_PLAYER || own.player >= FBK_PLAYERS))
        return FBK_FAIL(EINVAL, "an item's `action` has up to %d bytes, and its `player` is 0 to %d or FBK_ANY_PLAYER",
                        FBK_ACTION_NAME_SIZE - 1, FBK_PLAYERS - 1);
    if (state->count == MOST_ITEMS) return FBK_FAIL(E2BIG, "a menu has at most %d items", MOST_ITEMS);
    fbk_menu_item *items = fbk_grow(state->items, &state->capacity, (size_t)state->count + 1, sizeof *items);
    if (!items) return fbk_failure();
    state->items = items;
    items[state->count++] = own;
    const int chosen = menu->chosen; /* it may be an item that is still to come */
    fbk_menu_lay_out(state);
    menu->chosen = chosen;
    return state->count - 1;
}

static bool set_slider(const fbk_menu_item *item, int64_t value)
{
    const int old = *item->slider;
    *item->slider = (int)FBK_CLAMP(value, item->low, item->high);
    return *item->slider != old;
}

/* A finger that is dragged up or down scrolls a long menu, and then chooses nothing. */
static void scroll(struct fbk_menu_state *state, const fbk_pointer *pointer)
{
    if (pointer->pressed) state->grip = pointer->y;
    const int height = fbk_menu_row(state, state->first).h, rows = (state->grip - pointer->y) / height;
    if (!pointer->held || !rows || state->rows == state->count) return;
    state->grip -= rows * height;
    state->armed = -1;
    state->first = FBK_CLAMP(state->first + rows, 0, state->count - state->rows);
    state->menu.chosen = FBK_CLAMP(state->menu.chosen, state->first, state->first + state->rows - 1);
}

/* True if it changed a slider. A click becomes input->choose. */
static bool follow_pointer(struct fbk_menu_state *state, struct fbk_menu_input *input)
{
    const fbk_pointer *pointer = fbk_pointer_get(state->kit->input);
    const fbk_rect area = state->menu.area, top = fbk_menu_row(state, state->first);
    const bool over = fbk_within((fbk_rect){ area.x, top.y, area.w, top.h * state->rows }, pointer->x, pointer->y);
    const int under = over ? state->first + (pointer->y - top.y) / top.h : -1;
    if (over && (pointer->pressed || (!pointer->held && (pointer->dx || pointer->dy)))) state->menu.chosen = under;
    const fbk_rect bar = fbk_menu_control(state, state->menu.chosen);
    const fbk_menu_item *item = &state->items[state->menu.chosen];
    if (pointer->pressed) state->sliding = over && item->slider && pointer->x >= bar.x - top.h;
    const bool clicked = fbk_menu_clicked(state, under);
    if (!state->sliding || !item->slider) {
        input->choose |= clicked;
        scroll(state, pointer);
        return false;
    }
    state->sliding = pointer->held && !pointer->released;
    const int64_t range = (int64_t)item->high - item->low, across = FBK_CLAMP(pointer->x - bar.x, 0, bar.w - 1);
    return set_slider(item, item->low + (across * range + (bar.w - 1) / 2) / (bar.w - 1));
}

/* True if the item was chosen or changed. */
static bool work_item(struct fbk_menu_state *state, struct fbk_menu_input input)
{
    const fbk_menu_item *item = &state->items[state->menu.chosen];
    if (item->slider) return input.move.x && set_slider(item, *item->slider + (int64_t)input.move.x * item->step);
    if (item->toggle) {
        const bool old = *item->toggle;
        *item->toggle = input.choose ? !old : input.move.x ? input.move.x > 0 : old;
        return *item->toggle != old;
    }
    if (item->text && input.choose) fbk_menu_keyboard_open(state);
    if (item->action && input.choose) fbk_menu_controls_open(state);
    return input.choose && !item->text && !item->action;
}

int fbk_menu_step(fbk_menu *menu)
{
    struct fbk_menu_state *state = state_of(menu);
    if (!state || !state->count) return FBK_MENU_NOTHING;
    fbk_menu_lay_out(state);
    if (!state->items[menu->chosen].text) state->typing = false;
    if (!state->items[menu->chosen].action) state->waiting = 0;
    struct fbk_menu_input input = fbk_menu_read_input(state);
    if (state->waiting) return fbk_menu_controls_step(state) ? menu->chosen : FBK_MENU_NOTHING;
    if (state->typing) return fbk_menu_keyboard_step(state, input) ? menu->chosen : FBK_MENU_NOTHING;
    const int before = menu->chosen;
    menu->chosen = (menu->chosen + state->count + input.move.y) % state->count;
    fbk_menu_lay_out(state);
    const bool slid = follow_pointer(state, &input), changed = work_item(state, input) || slid;
    const bool is_slider = state->items[menu->chosen].slider;
    if (menu->chosen != before || (changed && is_slider)) fbk_play(state->kit->mixer, menu->move_sound, NULL);
    if ((changed && !is_slider) || state->typing || state->waiting)
        fbk_play(state->kit->mixer, menu->choose_sound, NULL);
    return changed ? menu->chosen : input.back && !state->typing ? FBK_MENU_BACK : FBK_MENU_NOTHING;
}

static void draw_item(const struct fbk_menu_state *state, int number)
{
    const fbk_menu_item *item = &state->items[number];
    fbk_surface *screen = state->kit->screen;
    const bool chosen = number == state->menu.chosen,
               plain = !item->toggle && !item->slider && !item->text && !item->value && !item->action;
    const int color = fbk_menu_line_color(&state->menu, chosen), scale = fbk_menu_scale(&state->menu), side = 8 * scale;
    const fbk_rect row = fbk_menu_row(state, number), control = fbk_menu_control(state, number);
    const int top = row.y + (row.h - side) / 2;
    if (chosen && !state->menu.bare) fbk_draw_rect(screen, row.x - 4 * scale, row.y, row.w + 8 * scale, row.h, color);
    fbk_menu_text(state, plain ? (fbk_rect){ state->menu.area.x, row.y, state->menu.area.w, row.h } : row, chosen,
                  plain ? FBK_ALIGN_CENTER : FBK_ALIGN_LEFT, item->label);
    if (item->slider) {
        const int64_t value = (int64_t)FBK_CLAMP(*item->slider, item->low, item->high) - item->low;
        fbk_draw_rect(screen, control.x, top, control.w, side, color);
        fbk_fill_rect(screen, control.x + 2, top + 2,
                      (int)((control.w - 4) * value / ((int64_t)item->high - item->low)), side - 4, color);
    } else if (item->toggle) {
        fbk_draw_rect(screen, row.x + row.w - side, top, side, side, color);
        if (*item->toggle) fbk_fill_rect(screen, row.x + row.w - side + 2, top + 2, side - 4, side - 4, color);
    } else if (item->text) {
        fbk_menu_text(state, control, chosen, FBK_ALIGN_LEFT, item->text);
        fbk_fill_rect(screen, control.x, row.y + row.h - 3 * scale, control.w, 1, color);
    } else if (item->action) {
        fbk_menu_controls_draw(state, number);
    } else {
        fbk_menu_text(state, row, chosen, FBK_ALIGN_RIGHT, item->value);
    }
}

void fbk_menu_draw(fbk_menu *menu)
{
    struct fbk_menu_state *state = state_of(menu);
    if (!state || !state->count) return;
    fbk_menu_lay_out(state);
    const fbk_rect area = menu->area;
    if (state->typing && state->items[menu->chosen].text) {
        fbk_menu_keyboard_draw(state);
    } else {
        if (!menu->bare) fbk_menu_paper(state, area);
        for (int i = 0; i < state->rows; i++) draw_item(state, state->first + i);
        if (state->rows < state->count)
            fbk_fill_rect(state->kit->screen, area.x + area.w - 3, area.y + area.h * state->first / state->count, 3,
                          area.h * state->rows / state->count + 1, fbk_menu_line_color(menu, true));
    }
    fbk_draw_pointer(state->kit);
}
