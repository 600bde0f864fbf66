#include "cabinet.h"

#include <stdio.h>
#include <string.h>

enum { PARTICLES = 768, RINGS = 12, RING_TICKS = 16, POPUPS = 8, POPUP_TICKS = 45, BANNER_TICKS = 110, SWEEP = 12 };

struct particle {
    float x, y, dx, dy, gravity;
    int ticks, life, size;
    enum ramp ramp;
    bool streak;
};

struct ring {
    float x, y, radius;
    int ticks;
    enum ramp ramp;
};

struct message {
    float x, y;
    int ticks;
    char text[40];
};

/* Each array is a ring buffer, in which the newest replaces the oldest. `ticks` count down to 0. */
static struct {
    struct particle particles[PARTICLES];
    struct ring rings[RINGS];
    struct message popups[POPUPS], banner, detail;
    unsigned next_particle, next_ring, next_popup;
    float shake;
    fbk_point jolt;
    fbk_random random; /* not the kit's, so that changing an effect leaves recordings valid */
} effects;

static float between(float low, float high)
{
    return fbk_random_float(&effects.random, low, high);
}

void arcade_burst(struct burst burst)
{
    const float spread = burst.spread > 0 ? burst.spread : 180, fastest = burst.speed > 0 ? burst.speed : 2;
    for (int i = burst.count ? burst.count : 12; i > 0; i--) {
        const float angle = burst.angle + between(-spread, spread), speed = fastest * between(0.2F, 1);
        const int life = 1 + fbk_round((float)(burst.ticks ? burst.ticks : 30) * between(0.5F, 1));
        effects.particles[effects.next_particle++ % PARTICLES] = (struct particle){
            burst.x,    burst.y,    speed * fbk_cos(angle), speed * fbk_sin(angle), burst.gravity, life, life,
            burst.size, burst.ramp, burst.streaks
        };
    }
}

void arcade_ring(float x, float y, float radius, enum ramp ramp)
{
    effects.rings[effects.next_ring++ % RINGS] = (struct ring){ x, y, radius, RING_TICKS, ramp };
}

void arcade_popup(float x, float y, const char *format, ...)
{
    struct message *popup = &effects.popups[effects.next_popup++ % POPUPS];
    *popup = (struct message){ .x = x, .y = y, .ticks = POPUP_TICKS };
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(popup->text, sizeof popup->text, format, arguments);
    va_end(arguments);
}

void arcade_banner(const char *headline, const char *detail)
{
    effects.banner.ticks = BANNER_TICKS;
    snprintf(effects.banner.text, sizeof effects.banner.text, "%s", headline);
    snprintf(effects.detail.text, sizeof effects.detail.text, "%s", detail ? detail : "");
}

void arcade_light(int x, int y, int radius_x, int radius_y, const fbk_remap *table)
{
    for (int row = -radius_y; row <= radius_y; row++) {
        const float height = (float)row / ((float)radius_y + 0.5F);
        const int half = fbk_round((float)radius_x * fbk_sqrt(1 - height * height));
        fbk_remap_rect(arcade.screen, x - half, y + row, 2 * half, 1, table->to);
    }
}

void arcade_shake(float pixels)
{
    if (pixels > effects.shake) effects.shake = pixels;
}

void arcade_flash(uint32_t rgb, float amount, int ticks)
{
    fbk_palette_fade(arcade.kit->palette, rgb, amount, 0);
    fbk_palette_fade(arcade.kit->palette, rgb, 0, ticks);
}

void arcade_freeze(int ticks)
{
    if (ticks > cabinet.frozen) cabinet.frozen = ticks;
}

void effects_clear(void)
{
    memset(&effects, 0, sizeof effects);
}

void effects_step(void)
{
    for (struct particle *p = effects.particles; p < effects.particles + PARTICLES; p++) {
        if (!p->ticks) continue;
        p->ticks--;
        p->x += p->dx;
        p->y += p->dy;
        p->dx *= 0.95F;
        p->dy = p->dy * 0.95F + p->gravity;
    }
    for (int i = 0; i < RINGS; i++) effects.rings[i].ticks -= effects.rings[i].ticks > 0;
    for (int i = 0; i < POPUPS; i++) effects.popups[i].ticks -= effects.popups[i].ticks > 0;
    effects.banner.ticks -= effects.banner.ticks > 0;
    effects.shake = effects.shake > 0.4F ? effects.shake * 0.87F : 0;
    effects.jolt = (fbk_point){ fbk_round(effects.shake * between(-1, 1)), fbk_round(effects.shake * between(-1, 1)) };
}

static fbk_point on_screen(float x, float y)
{
    return (fbk_point){ fbk_round(x) - arcade.camera.x, fbk_round(y) - arcade.camera.y };
}

static void draw_particle(const struct particle *p)
{
    const int color = arcade_color(p->ramp, 2 + 6 * p->ticks / p->life), size = 1 + p->size * p->ticks / (p->life + 1);
    const fbk_point at = on_screen(p->x, p->y), tail = on_screen(p->x - 2 * p->dx, p->y - 2 * p->dy);
    if (p->streak)
        fbk_line(arcade.screen, at.x, at.y, tail.x, tail.y, color);
    else if (size > 2)
        fbk_fill_circle(arcade.screen, at.x, at.y, size / 2, color);
    else
        fbk_fill_rect(arcade.screen, at.x, at.y, size, size, color);
}

void effects_draw(void)
{
    for (const struct ring *ring = effects.rings; ring < effects.rings + RINGS; ring++) {
        if (!ring->ticks) continue;
        const float left = (float)ring->ticks / RING_TICKS;
        const fbk_point at = on_screen(ring->x, ring->y);
        for (int inner = 0; inner <= ring->ticks / 6; inner++)
            fbk_draw_circle(arcade.screen, at.x, at.y, fbk_round(ring->radius * (1 - left * left)) - inner,
                            arcade_color(ring->ramp, 2 + ring->ticks / 3 - inner));
    }
    for (int i = 0; i < PARTICLES; i++)
        if (effects.particles[i].ticks) draw_particle(&effects.particles[i]);
    for (const struct message *popup = effects.popups; popup < effects.popups + POPUPS; popup++) {
        const fbk_point at = on_screen(popup->x, popup->y - (float)(POPUP_TICKS - popup->ticks) / 3);
        if (popup->ticks) arcade_text(at.x, at.y, FACE_GOLD, FBK_ALIGN_CENTER, "%s", popup->text);
    }
    if (effects.jolt.x || effects.jolt.y) fbk_scroll(arcade.screen, effects.jolt.x, effects.jolt.y, FBK_BLACK);
}

void effects_draw_banner(void)
{
    if (!effects.banner.ticks) return;
    const int shown = BANNER_TICKS - effects.banner.ticks;
    const int away = shown < SWEEP ? SWEEP - shown : effects.banner.ticks < SWEEP ? SWEEP - effects.banner.ticks : 0;
    const int slide = (shown < SWEEP ? 2 : -2) * away * away;
    const int height = (effects.detail.text[0] ? 42 : 30) * (SWEEP - away) / SWEEP;
    arcade_panel(-2, 48, SCREEN_WIDTH + 4, height);
    arcade_text(SCREEN_WIDTH / 2 + slide, 53, FACE_HEADING, FBK_ALIGN_CENTER, "%s", effects.banner.text);
    arcade_text(SCREEN_WIDTH / 2 - slide, 76, FACE_WHITE, FBK_ALIGN_CENTER, "%s", effects.detail.text);
}
