#include "tools/kiosk/buttons.h"

#include "core/memory.h"

enum { TOP = 30, MARGIN = 16, GAP = 4, UNUSED_SECONDS = 60 };

void buttons_bind(fbk_kit *kit)
{
    fbk_action_bind_directions(kit->input, FBK_ANY_PLAYER, KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN);
    fbk_action_bind_key(kit->input, FBK_ANY_PLAYER, "choose", KEY_ENTER);
    fbk_action_bind_key(kit->input, FBK_ANY_PLAYER, "choose", KEY_SPACE);
    fbk_action_bind_button(kit->input, FBK_ANY_PLAYER, "choose", FBK_PAD_SOUTH);
    fbk_action_bind_button(kit->input, FBK_ANY_PLAYER, "choose", FBK_PAD_START);
}

static fbk_rect place_of(const fbk_surface *screen, const struct button_page *page, int index)
{
    const int rows = (page->count + page->columns - 1) / page->columns;
    const int width = (screen->width - 2 * MARGIN) / page->columns, height = (screen->height - TOP - MARGIN) / rows;
    return (fbk_rect){ MARGIN + index % page->columns * width, TOP + index / page->columns * height, width - GAP,
                       height - GAP };
}

static void draw(fbk_surface *screen, const struct button_page *page)
{
    fbk_text_options centred = { .color = FBK_YELLOW, .align = FBK_ALIGN_CENTER, .valign = FBK_ALIGN_MIDDLE };
    fbk_clear(screen, FBK_BLACK);
    fbk_text_with(screen, screen->width / 2, TOP / 2, &centred, "%s", page->title);
    centred.color = FBK_WHITE;
    for (int i = 0; i < page->count; i++) {
        const fbk_rect place = place_of(screen, page, i);
        fbk_fill_rect(screen, place.x, place.y, place.w, place.h, i == page->selected ? FBK_BLUE : FBK_NAVY);
        fbk_text_with(screen, place.x + place.w / 2, place.y + place.h / 2, &centred, "%s", page->labels[i]);
    }
}

static int was_pressed(const fbk_kit *kit, const char *action)
{
    return fbk_action_get(kit->input, FBK_ANY_PLAYER, action).pressed;
}

static int follow_input(const fbk_kit *kit, struct button_page *page)
{
    const fbk_pointer *pointer = fbk_pointer_get(kit->input);
    const int step = was_pressed(kit, "right") - was_pressed(kit, "left") +
                     page->columns * (was_pressed(kit, "down") - was_pressed(kit, "up"));
    page->selected = FBK_CLAMP(page->selected + step, 0, page->count - 1);
    for (int i = 0; i < page->count; i++) {
        const fbk_rect place = place_of(kit->screen, page, i);
        const int x = pointer->x - place.x, y = pointer->y - place.y;
        if (pointer->pressed && x >= 0 && x < place.w && y >= 0 && y < place.h) return i;
        if (strcmp(fbk_key_text(kit->input), page->labels[i]) == 0) return i;
    }
    return was_pressed(kit, "choose") ? page->selected : NO_BUTTON;
}

int buttons_choose(fbk_kit *kit, struct button_page *page)
{
    /* Time counts from the last choice, so a key that is stuck does not keep the menu open. */
    const uint64_t end = kit->ticks + UNUSED_SECONDS * (uint64_t)kit->fps;
    int chosen = NO_BUTTON;
    while (chosen == NO_BUTTON) {
        draw(kit->screen, page);
        const fbk_pointer *pointer = fbk_pointer_get(kit->input);
        if (pointer->visible) fbk_fill_circle(kit->screen, pointer->x, pointer->y, 2, FBK_YELLOW);
        chosen = fbk_frame(kit) && kit->ticks < end ? follow_input(kit, page) : LEFT_ALONE;
    }
    return chosen;
}
