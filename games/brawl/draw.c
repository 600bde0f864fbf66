#include "brawl.h"

enum { RAINDROPS = 60, GAUGE_WIDTH = 108 };

/* Something passes, from right to left, between each room's far picture and its near one. */
static const struct {
    const char *far, *passer, *near;
    int passer_y, lap; /* it comes again after so many pixels */
    float passer_speed;
} plans[ROOMS] = {
    [ALLEY] = { "alley_far.png", "taxi.png", "alley.png", 97, 700, 2 },
    [SUBWAY] = { "subway_far.png", "train.png", "subway.png", 42, 4000, 6 },
    [ROOF] = { "roof_far.png", "airship.png", "roof.png", 36, 420, 0.2F },
};

static struct {
    const fbk_surface *far;
    const fbk_sprite *passer, *near;
} rooms[ROOMS];

static const fbk_sheet *portraits;
static fbk_remap darker, lighter;

void draw_load(void)
{
    for (int i = 0; i < ROOMS; i++) {
        rooms[i].far = arcade_image(plans[i].far);
        rooms[i].passer = arcade_sprite(plans[i].passer);
        rooms[i].near = arcade_sprite(plans[i].near);
    }
    portraits = arcade_sheet("portraits.png", 22, 22);
    darker = arcade_lighter(-1);
    lighter = arcade_lighter(2);
}

static void draw_room(enum room room, int ticks)
{
    const int travelled = fbk_round((float)(ticks % 420000) * plans[room].passer_speed) + 60;
    fbk_copy(arcade.screen, rooms[room].far, NULL, 0, 0);
    fbk_blit(arcade.screen, rooms[room].passer, SCREEN_WIDTH - travelled % plans[room].lap, plans[room].passer_y);
    fbk_blit(arcade.screen, rooms[room].near, 0, 0);
}

/* Each drop falls to its own spot on the floor, and leaves a ripple there. */
static void draw_rain(int ticks)
{
    fbk_random spots = { 3 };
    for (int i = 0; i < RAINDROPS; i++) {
        const int x = fbk_random_int(&spots, -30, SCREEN_WIDTH), y = fbk_random_int(&spots, 130, SCREEN_HEIGHT);
        const int to_go = 30 - (ticks + i * 7) % 37;
        if (to_go < 0) fbk_draw_ellipse(arcade.screen, x, y, 1 - to_go / 2, 1, arcade_color(RAMP_STEEL, 3));
        for (int part = 0; to_go >= 0 && part < 2; part++)
            fbk_remap_rect(arcade.screen, x + to_go * 2 + part, y - to_go * 7 - 4 * part - 4, 1, 4, lighter.to);
    }
}

static void draw_shadow(float x, float y, float radius)
{
    arcade_light(fbk_round(x), fbk_round(y) - 2, fbk_round(radius), 4, &darker);
    arcade_light(fbk_round(x), fbk_round(y) - 2, fbk_round(radius * 0.75F), 2, &darker);
}

void draw_fight(void)
{
    draw_room((enum room)brawl.scene->room, brawl.ticks);
    for (const fbk_actor *it = NULL; (it = fbk_scene_next(brawl.scene, it, FBK_ANY_KIND));)
        if (it->room == brawl.scene->room && it->sprite && it->style.anchor == FBK_FEET)
            draw_shadow(it->x, it->y, (it->kind == KIND_FIGHTER ? 25 - it->z / 5 : 18) * it->style.scale);
    fbk_scene_draw(arcade.screen, brawl.scene);
    if (brawl.scene->room == ALLEY) draw_rain(brawl.ticks);
}

/* Team 0's is on the left, and team 1's mirrors it. */
static void draw_gauge(const struct fighter *fighter, int top)
{
    const bool right = fighter->team;
    const int face = right ? SCREEN_WIDTH - 26 : 4;
    const fbk_rect bar = { right ? face - 4 - GAUGE_WIDTH : face + 26, top + 1, GAUGE_WIDTH, 7 };
    const float whole = (float)(right ? -fighter->character->health : fighter->character->health);
    arcade_panel(face - 1, top - 1, 24, 24);
    fbk_blit_styled(arcade.screen, portraits->sprites[fighter->character->look], face, top,
                    &(fbk_style){ .flip = right ? FBK_FLIP_X : 0, .remap = fighter_dye(fighter->character) });
    arcade_panel(bar.x - 2, bar.y - 2, bar.w + 4, bar.h + 4);
    if (fighter->shown_health > 0) arcade_gauge(bar, fighter->shown_health / whole, RAMP_RED);
    if (fighter->health > 0) arcade_gauge(bar, (float)fighter->health / whole, RAMP_GOLD);
    arcade_text(right ? face - 2 : face + 25, top + 13, FACE_WHITE, right ? FBK_ALIGN_RIGHT : FBK_ALIGN_LEFT, "%s",
                fighter->character->name);
}

void draw_gauges(void)
{
    const struct fighter *first = &brawl.fighters[0];
    const struct fighter *foe = arcade.players == 2 ? first + 1 : brawl.last_hurt;
    if (!foe || !foe->actor || foe->actor->room != brawl.scene->room) foe = fighter_foe(first);
    arcade_dim(0, 0, SCREEN_WIDTH, 29);
    draw_gauge(first, 3);
    if (foe) draw_gauge(foe, 3);
    if (arcade.players == 2) {
        arcade_text(SCREEN_WIDTH / 2 + 1, 4, FACE_GOLD, FBK_ALIGN_CENTER, "%d - %d", brawl.rounds_won[0],
                    brawl.rounds_won[1]);
        return;
    }
    arcade_text(140, 16, FACE_GOLD, FBK_ALIGN_RIGHT, "%06d", arcade.score);
    if (foe)
        arcade_text(SCREEN_WIDTH / 2 + 1, 4, FACE_HEADING, FBK_ALIGN_CENTER, "VS");
    else if (brawl.scene->room != ROOF && brawl.settled % 40 > 12)
        arcade_text(SCREEN_WIDTH - 8, 84, FACE_HEADING, FBK_ALIGN_RIGHT, "Go >");
}

void draw_title(void)
{
    const int ticks = (int)(arcade.kit->ticks % 420000);
    draw_room(ROOF, ticks + 600);
    for (int side = 0; side < 2; side++) {
        const int x = side ? SCREEN_WIDTH - 52 : 52;
        draw_shadow((float)x, 170, 25);
        fbk_blit_styled(arcade.screen, fighter_sprite(side ? ROXY : JETT, STAND, (ticks / 8 + 2 * side) % MOVE_FRAMES),
                        x, 170, &(fbk_style){ .anchor = FBK_FEET, .flip = side ? FBK_FLIP_X : 0 });
    }
}
