/* Where the parts of a menu go, and how they look. */
#include "kit/menu/menu.h"

enum { LARGEST_SCALE = 16, PAD_TOP = 5, PAD_BOTTOM = 4, PAD_SIDE = 8, CONTROL_WIDTH = 64, NAMES_WIDTH = 144 };

int fbk_menu_scale(const fbk_menu *menu)
{
    return FBK_CLAMP(menu->scale, 1, LARGEST_SCALE);
}

int fbk_menu_line_color(const fbk_menu *menu, bool chosen)
{
    const int color = chosen ? menu->chosen_color : menu->color;
    return color ? color : chosen ? FBK_YELLOW : FBK_LIGHT_GRAY;
}

fbk_text_options fbk_menu_lettering(const fbk_menu *menu, bool chosen, fbk_align align)
{
    const bool own_colors = menu->chosen_font && !(chosen ? menu->chosen_color : menu->color);
    return (fbk_text_options){ .font = chosen && menu->chosen_font ? menu->chosen_font : menu->font,
                               .color = own_colors ? 0 : fbk_menu_line_color(menu, chosen),
                               .scale = fbk_menu_scale(menu),
                               .align = align,
                               .spacing = menu->spacing };
}

static int row_height(const fbk_menu *menu)
{
    return menu->row_height > 0 ? FBK_MIN(menu->row_height, FBK_MAX_SIZE)
                                : (fbk_font_height(menu->font) + 6) * fbk_menu_scale(menu);
}

static int width_of(const fbk_menu *menu, const char *text)
{
    const fbk_text_options options = fbk_menu_lettering(menu, true, FBK_ALIGN_LEFT);
    const int width = text ? fbk_text_measure(&options, "%s", text).w : 0;
    return FBK_MIN(width, FBK_MAX_SIZE);
}

static int natural_width(const struct fbk_menu_state *state)
{
    const int scale = fbk_menu_scale(&state->menu);
    int width = 0;
    for (const fbk_menu_item *item = state->items; item < state->items + state->count; item++) {
        const int value = width_of(&state->menu, item->value), label = width_of(&state->menu, item->label);
        const bool has_control = item->toggle || item->slider || item->text || item->value || item->action;
        const int least = (item->action ? NAMES_WIDTH : CONTROL_WIDTH) * scale;
        width = FBK_MAX(width, label + (has_control ? PAD_SIDE * scale + FBK_MAX(value, least) : 0));
    }
    return width + 2 * PAD_SIDE * scale;
}

void fbk_menu_lay_out(struct fbk_menu_state *state)
{
    fbk_menu *menu = &state->menu;
    const fbk_surface *screen = state->kit->screen;
    const int padding = (PAD_TOP + PAD_BOTTOM) * fbk_menu_scale(menu);
    const fbk_point corner = { FBK_CLAMP(menu->x, -FBK_MAX_SIZE, FBK_MAX_SIZE),
                               FBK_CLAMP(menu->y, -FBK_MAX_SIZE, FBK_MAX_SIZE) };
    const int fitting = (screen->height - corner.y - padding) / row_height(menu);
    state->rows = FBK_MIN(state->count, FBK_MAX(fitting, 1));
    menu->chosen = FBK_MAX(FBK_MIN(menu->chosen, state->count - 1), 0);
    state->first =
        FBK_MIN(FBK_CLAMP(state->first, menu->chosen - state->rows + 1, menu->chosen), state->count - state->rows);
    const int wanted = menu->width > 0 ? menu->width : natural_width(state), width = FBK_MIN(wanted, screen->width);
    const int height = state->rows * row_height(menu) + padding;
    menu->area = corner.x || corner.y
                     ? (fbk_rect){ corner.x, corner.y, width, height }
                     : (fbk_rect){ (screen->width - width) / 2, (screen->height - height) / 2, width, height };
}

fbk_rect fbk_menu_row(const struct fbk_menu_state *state, int item)
{
    const fbk_menu *menu = &state->menu;
    const int scale = fbk_menu_scale(menu);
    return (fbk_rect){ menu->area.x + PAD_SIDE * scale,
                       menu->area.y + PAD_TOP * scale + (item - state->first) * row_height(menu),
                       menu->area.w - 2 * PAD_SIDE * scale, row_height(menu) };
}

fbk_rect fbk_menu_control(const struct fbk_menu_state *state, int item)
{
    const fbk_rect row = fbk_menu_row(state, item);
    const int width = FBK_MAX(FBK_MIN(CONTROL_WIDTH * fbk_menu_scale(&state->menu), row.w), 2);
    return (fbk_rect){ row.x + row.w - width, row.y, width, row.h };
}

void fbk_menu_text(const struct fbk_menu_state *state, fbk_rect area, bool chosen, fbk_align align, const char *text)
{
    fbk_surface *screen = state->kit->screen;
    const fbk_text_options options = fbk_menu_lettering(&state->menu, chosen, align);
    const int x = area.x + (align == FBK_ALIGN_LEFT ? 0 : align == FBK_ALIGN_CENTER ? area.w / 2 : area.w);
    const fbk_rect clip = screen->clip;
    if (text && fbk_clip_to(clip, area.x, clip.y, area.w, clip.h, &screen->clip))
        fbk_text_with(screen, x, area.y + (area.h - fbk_font_height(options.font) * options.scale) / 2, &options, "%s",
                      text);
    screen->clip = clip;
}

void fbk_menu_paper(const struct fbk_menu_state *state, fbk_rect area)
{
    const fbk_menu *menu = &state->menu;
    fbk_surface *screen = state->kit->screen;
    if (menu->panel) {
        fbk_blit_panel(screen, menu->panel, area, (fbk_rect){ 0 });
        return;
    }
    fbk_fill_rect(screen, area.x, area.y, area.w, area.h, menu->paper ? menu->paper : FBK_NAVY);
    fbk_draw_rect(screen, area.x + 1, area.y + 1, area.w - 2, area.h - 2, fbk_menu_line_color(menu, false));
}
