/* A carousel of pictures. The chosen one has the palette to itself; the others share a ramp of blues. */
#include "core/memory.h"
#include "fb/color/rgb.h"
#include "tools/launcher/launcher.h"

#include <stdio.h>

enum { WIDTH = 320, CARD_WIDTH = 160, CARD_HEIGHT = 100, MIDDLE_Y = 88, SPACING = 138, HORIZON = 142, STARS = 70 };
enum { LOGO = 16, RAMP, SHADES = 24, GLOW = RAMP + SHADES, RESERVED_END };
enum { SWIPE = 30, REPEAT_DELAY = 20, REPEAT_TICKS = 8, NOTICE_TICKS = 600 };

struct menu {
    fbk_kit *kit;
    struct catalogue *catalogue;
    fbk_sprite *shaded[MAX_ENTRIES], *colored;
    fbk_sound *click;
    float slide; /* how far the row has still to move, in places */
    int held_ticks, pressed_x;
    bool pressing, starting;
};

static void reset_palette(fbk_palette *palette)
{
    fbk_palette_reset(palette);
    fbk_palette_reserve(palette, RESERVED_END - LOGO);
    fbk_palette_gradient(palette, RAMP, SHADES, 0x0c0c28, 0x8c9cd8);
}

/* A game with no picture, or a broken one, gets its name on stripes. */
static fbk_surface *load_picture(const struct entry *entry, fbk_palette *palette)
{
    fbk_surface *picture = entry->picture ? fbk_image_load(entry->picture, palette, NULL) : NULL;
    if (picture || !(picture = fbk_surface_new(CARD_WIDTH, CARD_HEIGHT))) return picture;
    for (int y = 0; y < CARD_HEIGHT; y++)
        fbk_fill_rect(picture, 0, y, CARD_WIDTH, 1,
                      fbk_palette_claim(palette, fbk_rgb_mix(0x203070, 0x803070, y / 5 * 13)));
    const fbk_text_options style = {
        .scale = 2, .align = FBK_ALIGN_CENTER, .valign = FBK_ALIGN_MIDDLE, .wrap = CARD_WIDTH - 8, .shadow = FBK_BLACK
    };
    fbk_text_with(picture, CARD_WIDTH / 2, CARD_HEIGHT / 2, &style, "%s", entry->title);
    return picture;
}

static fbk_sprite *load_card(const struct entry *entry, fbk_palette *palette, bool shaded)
{
    reset_palette(palette);
    fbk_surface *picture = load_picture(entry, palette);
    if (!picture) return NULL;
    uint8_t table[FBK_COLORS];
    for (int i = 0; i < FBK_COLORS; i++) {
        const uint32_t rgb = fbk_palette_color(palette, i);
        const int light = (3 * fbk_channel(rgb, 0) + 6 * fbk_channel(rgb, 1) + fbk_channel(rgb, 2)) / 10;
        table[i] = (uint8_t)(shaded ? RAMP + light * SHADES / 256 : i ? i : FBK_BLACK);
    }
    fbk_remap_rect(picture, 0, 0, picture->width, picture->height, table);
    fbk_sprite *card = fbk_sprite_new(picture);
    fbk_surface_free(picture);
    return card;
}

static int wrapped(const struct menu *menu, int place)
{
    const int count = menu->catalogue->count;
    return (place % count + count) % count;
}

/* Only the cards that can come into view are loaded. */
static void move_by(struct menu *menu, int steps)
{
    struct catalogue *catalogue = menu->catalogue;
    catalogue->chosen = wrapped(menu, catalogue->chosen + steps);
    menu->slide = FBK_CLAMP(menu->slide + (float)steps, -1, 1);
    for (int side = -2; side <= 2; side++) {
        const int index = wrapped(menu, catalogue->chosen + side);
        if (!menu->shaded[index]) menu->shaded[index] = load_card(&catalogue->entries[index], menu->kit->palette, true);
    }
    fbk_sprite_free(menu->colored);
    menu->colored = load_card(&catalogue->entries[catalogue->chosen], menu->kit->palette, false);
    if (!steps) return;
    *catalogue->notice = 0;
    fbk_play(menu->kit->mixer, menu->click, &(fbk_play_options){ .pan = 0.4F * (float)steps });
}

static void draw_backdrop(const fbk_kit *kit)
{
    fbk_random sky = { 7 };
    const int ticks = (int)(kit->ticks % 230400);
    fbk_clear(kit->screen, 0);
    for (int i = 0; i < STARS; i++) {
        const int depth = i % 3 + 1, x = fbk_random_int(&sky, 0, WIDTH - 1) + ticks * depth / 24;
        fbk_put_pixel(kit->screen, WIDTH - 1 - x % WIDTH, fbk_random_int(&sky, 0, HORIZON - 20), RAMP + 7 * depth + 2);
    }
    for (int line = -12; line <= 12; line++)
        fbk_line(kit->screen, WIDTH / 2 + line * 16, HORIZON, WIDTH / 2 + line * 64, 200, RAMP + 4);
    for (int line = 0; line < 6; line++) {
        const int depth = line * 60 + ticks % 60;
        fbk_fill_rect(kit->screen, 0, HORIZON + depth * depth / 2200, WIDTH, 1, RAMP + 4);
    }
}

static void draw_card(const struct menu *menu, int side)
{
    const float place = (float)side + menu->slide, distance = FBK_MIN(place < 0 ? -place : place, 1);
    const int width = fbk_round(CARD_WIDTH * (1 - 0.45F * distance)), height = width * CARD_HEIGHT / CARD_WIDTH;
    const int x = WIDTH / 2 + fbk_round(place * SPACING) - width / 2, y = MIDDLE_Y - height / 2;
    const fbk_sprite *card = side ? menu->shaded[wrapped(menu, menu->catalogue->chosen + side)] : menu->colored;
    fbk_fill_rect(menu->kit->screen, x - 3, y - 3, width + 6, height + 6, FBK_BLACK);
    fbk_draw_rect(menu->kit->screen, x - 2, y - 2, width + 4, height + 4, side ? RAMP + 10 : GLOW);
    if (card) fbk_blit_styled(menu->kit->screen, card, x, y, &(fbk_style){ .width = width, .height = height });
}

static void draw(const struct menu *menu)
{
    fbk_kit *kit = menu->kit;
    const struct catalogue *catalogue = menu->catalogue;
    const struct entry *entry = &catalogue->entries[catalogue->chosen];
    const float pulse = menu->starting ? 1 : 0.4F + 0.4F * fbk_sin((float)(kit->ticks % 90 * 4));
    fbk_palette_set(kit->palette, GLOW, fbk_rgb_mix(0xf0a030, 0xffffff, fbk_mix_weight(pulse)));
    draw_backdrop(kit);
    static const int back_to_front[] = { -2, 2, -1, 1, 0 };
    for (int i = catalogue->count > 1 ? 0 : 4; i < FBK_COUNT(back_to_front); i++) draw_card(menu, back_to_front[i]);

    fbk_text_options style = { .align = FBK_ALIGN_CENTER, .color = LOGO, .scale = 3, .shadow = FBK_BLACK };
    fbk_text_with(kit->screen, WIDTH / 2, 2, &style, "fbkit");
    style = (fbk_text_options){ .align = FBK_ALIGN_CENTER, .scale = 2, .shadow = FBK_BLACK };
    fbk_text_with(kit->screen, WIDTH / 2, 147, &style, "%s", entry->title);
    style = (fbk_text_options){
        .align = FBK_ALIGN_CENTER, .color = FBK_LIGHT_GRAY, .outline = FBK_BLACK, .wrap = WIDTH - 8
    };
    if (*catalogue->notice && kit->ticks < NOTICE_TICKS) {
        style.color = FBK_ORANGE;
        fbk_text_with(kit->screen, WIDTH / 2, 168, &style, "%s", catalogue->notice);
        return;
    }
    fbk_text_with(kit->screen, WIDTH / 2, 169, &style, "%s", entry->blurb);
    style.color = RAMP + SHADES - 2;
    fbk_text_with(kit->screen, WIDTH / 2, 187, &style, "◀ %d/%d ▶   Enter starts%s", catalogue->chosen + 1,
                  catalogue->count, fbk_locked(kit) ? "" : "   Esc leaves");
    const fbk_pointer *pointer = fbk_pointer_get(kit->input);
    if (pointer->visible) fbk_fill_circle(kit->screen, pointer->x, pointer->y, 2, FBK_WHITE);
}

/* A swipe, or a tap beside the middle card, moves the row. A tap on that card starts it. */
static bool follow_pointer(struct menu *menu)
{
    const fbk_pointer *pointer = fbk_pointer_get(menu->kit->input);
    if (pointer->wheel) move_by(menu, pointer->wheel > 0 ? -1 : 1);
    if (pointer->pressed) menu->pressed_x = pointer->x;
    menu->pressing |= pointer->pressed;
    if (!pointer->released || !menu->pressing) return false;
    menu->pressing = false;
    const int swipe = menu->pressed_x - pointer->x, offset = pointer->x - WIDTH / 2;
    if (abs(swipe) < SWIPE && abs(offset) <= CARD_WIDTH / 2) return true;
    move_by(menu, (abs(swipe) < SWIPE ? offset : swipe) > 0 ? 1 : -1);
    return false;
}

/* Starting waits for the key to come up, so that the next program can grab the keyboard at once. */
static bool follow_controls(struct menu *menu)
{
    const fbk_input *input = menu->kit->input;
    static const char *const ways[] = { "left", "right", "up", "down" };
    bool held = false;
    for (int i = 0; i < FBK_COUNT(ways) && !menu->starting; i++) {
        const fbk_press way = fbk_action_get(input, FBK_ANY_PLAYER, ways[i]);
        held |= way.held;
        if (way.pressed) menu->held_ticks = 0;
        if (way.pressed || (way.held && menu->held_ticks >= REPEAT_DELAY && menu->held_ticks % REPEAT_TICKS == 0))
            move_by(menu, i % 2 ? 1 : -1);
    }
    menu->held_ticks = held ? menu->held_ticks + 1 : 0;
    const fbk_press start = fbk_action_get(input, FBK_ANY_PLAYER, "start");
    menu->starting |= start.pressed;
    const fbk_pad *pad = fbk_pad_get(input, FBK_ANY_PLAYER);
    if (pad->held[FBK_PAD_SELECT] || pad->held[FBK_PAD_COIN]) menu->starting = false; /* on the way to quitting */
    return follow_pointer(menu) || (menu->starting && !start.held);
}

static void bind_controls(fbk_input *input)
{
    static const int keys[] = { KEY_ENTER, KEY_KPENTER, KEY_SPACE };
    fbk_action_bind_directions(input, FBK_ANY_PLAYER, KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN);
    for (int i = 0; i < FBK_COUNT(keys); i++) fbk_action_bind_key(input, FBK_ANY_PLAYER, "start", keys[i]);
    fbk_action_bind_button(input, FBK_ANY_PLAYER, "start", FBK_PAD_SOUTH);
    fbk_action_bind_button(input, FBK_ANY_PLAYER, "start", FBK_PAD_START);
}

bool menu_choose(fbk_kit *kit, struct catalogue *catalogue)
{
    struct menu menu = { .kit = kit, .catalogue = catalogue };
    menu.click = fbk_sound_new_tone(&(fbk_tone){ .wave = FBK_TRIANGLE, .hz = 660, .slide = 5, .decay = 0.08F });
    bind_controls(kit->input);
    fbk_raster_gradient(kit->raster, 0, HORIZON, 0, 0x040414, 0x482060);
    fbk_raster_gradient(kit->raster, HORIZON, 200 - HORIZON, 0, 0x141030, 0x040410);
    fbk_raster_gradient(kit->raster, 5, 22, LOGO, 0xfff4c0, 0xe85040);
    move_by(&menu, 0);

    bool chosen = false;
    while (!chosen && fbk_frame(kit)) {
        chosen = follow_controls(&menu);
        menu.slide = menu.slide * menu.slide < 1e-5F ? 0 : menu.slide * 0.75F;
        draw(&menu);
    }
    for (int i = 0; i < catalogue->count; i++) fbk_sprite_free(menu.shaded[i]);
    fbk_sprite_free(menu.colored);
    fbk_sound_free(menu.click);
    return chosen;
}
