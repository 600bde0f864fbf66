/* A menu's items that show an action's controls, and let the player change them. */
#include "kit/menu/menu.h"

#include <stdio.h>

enum { WAIT_SECONDS = 5 };

/* The action's first key, or its first control on a pad. */
static fbk_control first_control(const fbk_input *input, const fbk_menu_item *item, bool is_key)
{
    for (int i = 0;; i++) {
        const fbk_control control = fbk_action_control(input, item->player, item->action, i);
        if (!control.type || (control.type == FBK_CONTROL_KEY) == is_key) return control;
    }
}

static bool has_control(const fbk_input *input, const fbk_menu_item *item, fbk_control wanted)
{
    fbk_control control;
    for (int i = 0; (control = fbk_action_control(input, item->player, item->action, i)).type; i++)
        if (fbk_same_control(control, wanted)) return true;
    return false;
}

static fbk_control of_player(fbk_control control, int player)
{
    control.player = player;
    return control;
}

/* Another item gives the control up. If that was its only one, it gets this item's old control in exchange. */
static bool rebind(const struct fbk_menu_state *state, const fbk_menu_item *item, fbk_control chosen)
{
    fbk_input *input = state->kit->input;
    if (has_control(input, item, chosen)) return false;
    const bool is_key = chosen.type == FBK_CONTROL_KEY;
    const fbk_control old = first_control(input, item, is_key);
    for (const fbk_menu_item *other = state->items; other < state->items + state->count; other++) {
        const bool shares_device = is_key || fbk_players_meet(other->player, item->player);
        if (!other->action || !shares_device || !has_control(input, other, chosen)) continue;
        fbk_action_remove(input, other->action, of_player(chosen, other->player));
        if (old.type && !first_control(input, other, is_key).type)
            fbk_action_add(input, other->action, of_player(old, other->player));
    }
    for (fbk_control gone; (gone = first_control(input, item, is_key)).type;)
        if (fbk_action_remove(input, item->action, of_player(gone, item->player)) < 0) return false;
    return fbk_action_add(input, item->action, of_player(chosen, item->player)) == 0;
}

void fbk_menu_controls_open(struct fbk_menu_state *state)
{
    state->waiting = WAIT_SECONDS * FBK_MAX(state->kit->fps, 1);
}

bool fbk_menu_controls_step(struct fbk_menu_state *state)
{
    const fbk_kit *kit = state->kit;
    const fbk_menu_item *item = &state->items[state->menu.chosen];
    const fbk_control chosen = fbk_control_pressed(kit->input);
    const bool cancelled = kit->pressed[KEY_ESC] || kit->pressed[BTN_LEFT];
    state->waiting--;
    if (!cancelled && (!chosen.type || !fbk_players_meet(chosen.player, item->player))) return false;
    state->waiting = 0;
    state->settling = true;
    fbk_play(kit->mixer, cancelled ? state->menu.move_sound : state->menu.choose_sound, NULL);
    return !cancelled && rebind(state, item, chosen);
}

void fbk_menu_controls_draw(const struct fbk_menu_state *state, int number)
{
    const fbk_menu_item *item = &state->items[number];
    const bool chosen = number == state->menu.chosen;
    const fbk_control key = first_control(state->kit->input, item, true),
                      pad = first_control(state->kit->input, item, false);
    char names[80];
    snprintf(names, sizeof names, "%s / %s", key.type ? fbk_control_name(key) : "-",
             pad.type ? fbk_control_name(pad) : "-");
    const char *prompt = item->value ? item->value : "Press a control";
    fbk_menu_text(state, fbk_menu_row(state, number), chosen, FBK_ALIGN_RIGHT,
                  chosen && state->waiting ? prompt : names);
}
