/* Parallax: the nearer a layer, the faster it passes. Layers rise into view for their sector, and sink after it. */
#include "shooter.h"

enum { STARS = 60, RISE_TICKS = 150, NEVER = 1 << 30 };

static const struct strip {
    const char *file;
    int speed; /* in sixteenths of a pixel a tick */
    int from, until;
} strips[] = {
    { "peaks_far.png", 6, -RISE_TICKS, BELT_TIME },
    { "peaks_near.png", 14, -RISE_TICKS, BELT_TIME },
    { "ice.png", 32, -RISE_TICKS, BELT_TIME },
    { "rubble.png", 9, BELT_TIME - SECOND, FOUNDRY_TIME },
    { "towers_far.png", 8, FOUNDRY_TIME - SECOND, NEVER },
    { "towers_near.png", 16, FOUNDRY_TIME - SECOND, NEVER },
    { "deck.png", 32, FOUNDRY_TIME, NEVER },
};

enum { STRIPS = sizeof strips / sizeof *strips };

static const fbk_surface *nebula;
static const fbk_sprite *planet, *strip_sprites[STRIPS];

void scenery_load(void)
{
    nebula = arcade_image("nebula.png");
    planet = arcade_sprite("planet.png");
    for (int i = 0; i < STRIPS; i++) strip_sprites[i] = arcade_sprite(strips[i].file);
}

static void draw_space(int ticks, int planet_x)
{
    for (int x = -(ticks / 8 % nebula->width); x < SCREEN_WIDTH; x += nebula->width)
        fbk_copy(arcade.screen, nebula, NULL, x, 0);
    fbk_random places = { 5 }; /* the same stars in every frame */
    for (int i = 0; i < STARS; i++) {
        const int nearness = i % 4, start = fbk_random_int(&places, 0, SCREEN_WIDTH);
        const int x = SCREEN_WIDTH - (start + ticks % 5120 * (nearness + 1) / 4) % SCREEN_WIDTH;
        fbk_fill_rect(arcade.screen, x, fbk_random_int(&places, 0, SCREEN_HEIGHT), 1 + nearness / 2, 1,
                      arcade_color(RAMP_STEEL, 3 + nearness));
    }
    fbk_blit(arcade.screen, planet, planet_x, 22);
}

static void draw_strip(const struct strip *strip, const fbk_sprite *sprite, int ticks, int scroll)
{
    const int inside = ticks - strip->from < strip->until - ticks ? ticks - strip->from : strip->until - ticks + SECOND;
    const float sunk = 1 - arcade_clamp((float)inside / RISE_TICKS, 0, 1);
    const int width = sprite->width, top = SCREEN_HEIGHT - fbk_round((1 - sunk * sunk) * (float)sprite->height);
    for (int x = -(scroll % (16 * width) * strip->speed / 16 % width); x < SCREEN_WIDTH; x += width)
        fbk_blit(arcade.screen, sprite, x, top);
}

void scenery_draw(int ticks)
{
    draw_space(ticks, 150 - ticks / 20);
    for (int i = 0; i < STRIPS; i++) draw_strip(&strips[i], strip_sprites[i], ticks, ticks);
}

void scenery_draw_title(void)
{
    const int ticks = (int)(arcade.kit->ticks % NEVER);
    draw_space(ticks, 176);
    for (int i = 0; i < STRIPS; i++) draw_strip(&strips[i], strip_sprites[i], 0, ticks);
    ship_draw_flypast(ticks);
}
