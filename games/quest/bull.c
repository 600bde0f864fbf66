/* The bronze bull. It paws the ground, charges, and can be hurt only while a wall has dazed it. */
#include "quest.h"

enum { ASLEEP, PAWING, CHARGING, DAZED, BREAKING };
enum { WAKES_WITHIN = 76, DAZED_TICKS = 110, REEL_TICKS = 26, LONGEST_CHARGE = 150, BREAKING_TICKS = 100 };

static float aim;

static bool is_enraged(const fbk_actor *self)
{
    return self->value[FOE_HEALTH] <= BULL_HEALTH / 2;
}

static void begin(fbk_actor *self, int state)
{
    self->state = state;
    self->value[FOE_TIMER] = 0;
    self->value[FOE_DAZED] = state >= DAZED;
    self->animation = state >= DAZED ? NULL : art.bull;
    self->sprite = art.dazed_bull;
    head(self, 0, 0);
    if (state == PAWING) arcade_play(sounds.snort, self->x);
}

static void raise_dust(const fbk_actor *self)
{
    arcade_burst((struct burst){ self->x, self->y - 6, 2, RAMP_STONE, .angle = aim + 180, .spread = 40, .size = 3 });
}

/* The last moments before a charge keep their aim, which gives the player time to step aside. */
static void paw(fbk_actor *self, int ticks)
{
    const int patience = is_enraged(self) ? 45 : 70;
    if (ticks < patience - 18) aim = angle_to(self, quest.hero);
    self->style.flip = fbk_cos(aim) < 0 ? FBK_FLIP_X : 0;
    raise_dust(self);
    if (ticks == patience) begin(self, CHARGING);
}

static void charge(fbk_actor *self, int ticks)
{
    const fbk_contact met = self->contact;
    const float across = fbk_cos(aim), down = fbk_sin(aim);
    const bool crashed = (met.left && across < -0.3F) || (met.right && across > 0.3F) ||
                         (met.ceiling && down < -0.3F) || (met.floor && down > 0.3F);
    head(self, aim, is_enraged(self) ? 3.6F : 3);
    raise_dust(self);
    if (!crashed && ticks < LONGEST_CHARGE) return;
    begin(self, DAZED);
    head(self, aim + 180, 2);
    quest.scene->shake = 8;
    arcade_rumble(0, 1, 250);
    arcade_play(sounds.rumble, self->x);
    arcade_burst(
        (struct burst){ self->x + 24 * across, self->y - 16, 40, RAMP_TEAL, .speed = 3, .gravity = 0.08F, .size = 3 });
    if (is_enraged(self)) foes_spawn_slime(self);
}

static void break_up(fbk_actor *self, int ticks)
{
    if (ticks % 10 == 0) {
        quest.scene->shake = 4;
        arcade_play(sounds.beaten, self->x);
        arcade_burst((struct burst){ self->x + arcade_random(-20, 20), self->y - arcade_random(8, 36), 24, RAMP_FIRE,
                                     .size = 4 });
    }
    if (ticks < BREAKING_TICKS) return;
    arcade.score += 3000;
    arcade_flash(0xffffff, 1, 30);
    arcade_burst(
        (struct burst){ self->x, self->y - 20, 120, RAMP_GOLD, .speed = 4, .gravity = 0.05F, .ticks = 60, .size = 4 });
    arcade_play_music(sounds.temple);
    loot_drop_moon(self);
    fbk_kill(self);
}

static void rage(fbk_actor *self)
{
    const int ticks = ++self->value[FOE_TIMER];
    self->value[FOE_REELING] -= self->value[FOE_REELING] > 0;
    const bool flashes =
        self->state == BREAKING ? ticks % 8 < 4 : self->state == DAZED && self->value[FOE_REELING] > REEL_TICKS - 8;
    self->style.remap = flashes ? &art.flash : NULL;
    if (self->state == ASLEEP && quest.hero->y < self->y + WAKES_WITHIN) {
        arcade_banner("The bronze bull", NULL);
        arcade_play_music(sounds.bull);
        begin(self, PAWING);
        self->value[FOE_TIMER] = -SECOND;
    } else if (self->state == PAWING) {
        paw(self, ticks);
    } else if (self->state == CHARGING) {
        charge(self, ticks);
    } else if (self->state == DAZED) {
        self->dx *= 0.9F;
        self->dy *= 0.9F;
        if (ticks == DAZED_TICKS) begin(self, PAWING);
    } else if (self->state == BREAKING) {
        break_up(self, ticks);
    }
}

static void take_blow(fbk_actor *self, fbk_actor *other)
{
    if (other->kind != KIND_BLOW || self->value[FOE_REELING] || self->state == BREAKING) return;
    self->value[FOE_REELING] = REEL_TICKS;
    arcade_play(self->state == DAZED ? sounds.hit : sounds.clang, self->x);
    arcade_burst((struct burst){ other->x, other->y - 12, 12, RAMP_GOLD, .speed = 4, .ticks = 14, .streaks = true });
    if (self->state != DAZED) return;
    arcade_freeze(4);
    self->value[FOE_HEALTH] -= other->state;
    if (self->value[FOE_HEALTH] <= 0) begin(self, BREAKING);
}

static void draw_stars(const fbk_actor *self, fbk_surface *target, int x, int y)
{
    for (int star = 0; self->state == DAZED && star < 3; star++) {
        const float angle = (float)(self->value[FOE_TIMER] * 7 + star * 120);
        fbk_text(target, x + (self->style.flip ? -20 : 14) + fbk_round(12 * fbk_cos(angle)),
                 y - 48 + fbk_round(4 * fbk_sin(angle)), FBK_YELLOW, "★");
    }
}

static void become_bull(fbk_actor *self)
{
    quest.bull = self->id;
}

bool bull_is_awake(const fbk_actor *bull)
{
    return bull && bull->state != ASLEEP;
}

void bull_spawn(void)
{
    if (quest.progress.has_moon) return;
    spawn_all("bull", (fbk_actor){ .kind = KIND_FOE,
                                   .sprite = art.dazed_bull,
                                   .value[FOE_HEALTH] = BULL_HEALTH,
                                   .box = { -20, -32, 40, 26 },
                                   .feet = { -20, -18, 40, 14 },
                                   .walled = true,
                                   .setup = become_bull,
                                   .task = rage,
                                   .hit = take_blow,
                                   .draw = draw_stars });
}
