#include "shooter.h"

enum { LEVEL_FRAME = 2, ENTRY_TICKS = 30, MOST_BOMBS = 5, FLAME_FRAMES = 3 };

static const fbk_sheet *ships, *flames, *shots, *shields;
static const fbk_animation *pickups[PICKUPS];
static const fbk_sound *shot_sound, *pickup_sound, *shield_sound, *bomb_sound;

void ship_load(void)
{
    ships = arcade_sheet("ship.png", 32, 22);
    flames = arcade_sheet("flame.png", 18, 8);
    shots = arcade_sheet("shots.png", 20, 10);
    shields = arcade_sheet("shield.png", 44, 32);
    fbk_sheet *capsules = arcade_sheet("pickups.png", 18, 18);
    for (int i = 0; i < PICKUPS; i++) {
        pickups[i] = fbk_sheet_animate(capsules, NULL, &(fbk_animation_options){ .first = 4 * i, .count = 4 });
        arcade_require(pickups[i]);
    }
    shot_sound = arcade_tone(
        (fbk_tone){ .hz = 1500, .slide = -22, .duty = 0.2F, .decay = 0.09F, .lowpass = 5000, .volume = 0.11F });
    shield_sound = arcade_tone((fbk_tone){ .wave = FBK_SINE, .hz = 900, .slide = -14, .fm = 4, .decay = 0.45F });
    bomb_sound = arcade_tone((fbk_tone){ .wave = FBK_NOISE, .hz = 400, .slide = -48, .decay = 1.5F, .lowpass = 3000 });
    pickup_sound = arcade_sound("pickup.tune");
}

static void drift(fbk_actor *pickup)
{
    pickup->dy = 0.6F * fbk_sin((float)pickup->age * 4);
}

void pickup_drop(float x, float y, enum pickup pickup)
{
    fbk_spawn(mission.scene, &(fbk_actor){ .kind = KIND_PICKUP,
                                           .state = (int)pickup,
                                           .x = x,
                                           .y = y,
                                           .dx = -0.8F,
                                           .animation = pickups[pickup],
                                           .style.anchor = FBK_MIDDLE,
                                           .layer = LAYER_SHOTS,
                                           .at_edge = FBK_DIE,
                                           .task = drift });
}

static void collect(fbk_actor *pickup)
{
    static const char *const names[PICKUPS] = { "Power up", "Shield", "Bomb" };
    if (pickup->state == PICKUP_POWER && mission.power < MOST_POWER) mission.power++;
    if (pickup->state == PICKUP_SHIELD) mission.shielded = true;
    if (pickup->state == PICKUP_BOMB && mission.bombs < MOST_BOMBS) mission.bombs++;
    arcade.score += 500;
    arcade_popup(pickup->x, pickup->y - 16, "%s", names[pickup->state]);
    arcade_ring(pickup->x, pickup->y, 24, RAMP_TEAL);
    arcade_play(pickup_sound, pickup->x);
    fbk_kill(pickup);
}

/* A shot's `state` is its damage. */
static void shoot(const fbk_actor *ship, float offset, float angle, int damage)
{
    fbk_spawn(mission.scene, &(fbk_actor){ .kind = KIND_SHOT,
                                           .state = damage,
                                           .x = ship->x + 14,
                                           .y = ship->y + offset,
                                           .dx = 8 * fbk_cos(angle),
                                           .dy = 8 * fbk_sin(angle),
                                           .sprite = shots->sprites[damage - 1],
                                           .shape = FBK_SHAPE_PIXELS,
                                           .style = { .anchor = FBK_MIDDLE, .angle = angle },
                                           .layer = LAYER_SHOTS,
                                           .at_edge = FBK_DIE });
}

static void fire(const fbk_actor *ship)
{
    if (mission.power != 2) shoot(ship, 1, 0, mission.power == 1 ? 1 : 2);
    for (int side = -1; side <= 1; side += 2) {
        if (mission.power == 2 || mission.power == 4) shoot(ship, 1 + (float)(side * (2 + mission.power)), 0, 1);
        if (mission.power >= 3) shoot(ship, 1 + (float)side * 4, (float)side * 12, 1);
    }
    mission.reload_ticks = 9;
    arcade_play(shot_sound, ship->x);
}

static void bomb(const fbk_actor *ship)
{
    mission.bombs--;
    mission.safe_ticks = SECOND;
    fbk_scene_kill(mission.scene, KIND_BULLET);
    for (fbk_actor *enemy = NULL; (enemy = fbk_scene_next(mission.scene, enemy, KIND_ENEMY));)
        if (enemy->x < SCREEN_WIDTH) enemy_hurt(enemy, 25);
    for (int i = 1; i <= 3; i++) arcade_ring(ship->x, ship->y, 110 * (float)i, RAMP_BLUE);
    arcade_burst((struct burst){ ship->x, ship->y, 120, RAMP_BLUE, .speed = 14, .ticks = 45, .streaks = true });
    arcade_flash(0xc0e0ff, 0.6F, 24);
    arcade_shake(6);
    arcade_play(bomb_sound, ship->x);
}

static void steer(fbk_actor *ship)
{
    const struct arcade_controls *controls = &arcade.controls[0];
    const float speed = controls->x != 0 && controls->y != 0 ? 1.8F : 2.2F;
    if (ship->age < ENTRY_TICKS)
        ship->x += (float)(ENTRY_TICKS - ship->age) / 6;
    else
        ship->x = arcade_clamp(ship->x + speed * controls->x, 16, SCREEN_WIDTH - 16);
    ship->y = arcade_clamp(ship->y + speed * controls->y, SKY_TOP + 8, SKY_BOTTOM - 4);

    const int bank = LEVEL_FRAME + fbk_round(2 * controls->y);
    if (ship->age % 3 == 0) ship->state += (bank > ship->state) - (bank < ship->state);
    ship->sprite = ships->sprites[ship->state];
    mission.safe_ticks -= mission.safe_ticks > 0;
    mission.reload_ticks -= mission.reload_ticks > 0;
    ship->style.silhouette = mission.safe_ticks % 12 > 8 ? arcade_color(RAMP_BLUE, 6) : 0;
    if ((controls->held[BUTTON_A] || controls->pressed[BUTTON_A]) && !mission.reload_ticks) fire(ship);
    if ((controls->pressed[BUTTON_B] || controls->pressed[BUTTON_C]) && mission.bombs) bomb(ship);
    if (ship->age % 2 == 0)
        arcade_burst((struct burst){ ship->x - 24, ship->y, 1, RAMP_BLUE, .speed = 4, .angle = 180, .spread = 6,
                                     .ticks = 18, .size = 2 });
}

static void touch(fbk_actor *ship, fbk_actor *other)
{
    if (other->kind == KIND_PICKUP) collect(other);
    if ((other->kind != KIND_ENEMY && other->kind != KIND_BULLET) || mission.safe_ticks || mission.boss_beaten) return;
    if (other->kind == KIND_ENEMY)
        enemy_hurt(other, 5);
    else
        fbk_kill(other);
    arcade_rumble(0, 1, 300);
    arcade_freeze(5);
    if (mission.shielded) {
        mission.shielded = false;
        mission.safe_ticks = 90;
        arcade_burst((struct burst){ ship->x, ship->y, 40, RAMP_TEAL, .speed = 4, .streaks = true });
        arcade_play(shield_sound, ship->x);
        return;
    }
    mission.lives--;
    if (mission.power > 1) {
        mission.power--;
        pickup_drop(SCREEN_WIDTH - 20, ship->y, PICKUP_POWER); /* a chance to win it back */
    }
    blast(ship->x, ship->y, true);
    arcade_flash(0xff3020, 0.4F, 20);
    fbk_kill(ship);
}

static void draw_trimmings(const fbk_actor *ship, fbk_surface *target, int x, int y)
{
    fbk_blit(target, flames->sprites[ship->age / 2 % FLAME_FRAMES], x - 32, y - 4);
    if (mission.shielded) fbk_blit(target, shields->sprites[ship->age / 3 % shields->count], x - 22, y - 16);
    if (mission.reload_ticks > 6) fbk_fill_circle(target, x + 18, y + 1, mission.reload_ticks - 5, FBK_WHITE);
}

void ship_launch(void)
{
    const fbk_actor *ship = fbk_spawn(mission.scene, &(fbk_actor){ .kind = KIND_SHIP,
                                                                   .x = -20,
                                                                   .y = 96,
                                                                   .state = LEVEL_FRAME,
                                                                   .layer = LAYER_SHIP,
                                                                   .style.anchor = FBK_MIDDLE,
                                                                   .shape = FBK_SHAPE_PIXELS,
                                                                   .task = steer,
                                                                   .hit = touch,
                                                                   .draw = draw_trimmings });
    arcade_require(ship);
    mission.ship = ship->id;
    mission.shielded = true;
    mission.safe_ticks = 2 * SECOND;
}

/* For the title screen. */
void ship_draw_flypast(int ticks)
{
    const float sway = (float)(ticks % 240) * 1.5F;
    const int x = 36 + fbk_round(10 * fbk_cos(2 * sway)), y = 104 + fbk_round(16 * fbk_sin(sway));
    fbk_blit(arcade.screen, flames->sprites[ticks / 2 % FLAME_FRAMES], x - 16, y + 7);
    fbk_blit(arcade.screen, ships->sprites[LEVEL_FRAME + fbk_round(2 * fbk_cos(sway))], x, y);
}
