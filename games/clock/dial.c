/* The analogue clock. Its hands have smooth edges: each pixel is blended by how much of it they cover. */
#include "clock.h"

enum { CENTRE_X = 94, CENTRE_Y = 100, COVERS = 4 };

struct hand {
    float tail, length;  /* behind and before the centre */
    float base, tip;     /* half widths */
    uint32_t lit, unlit; /* the colours of its two facets */
    float height;        /* above the dial, for its shadow */
};

static const struct hand hour_hand = { 10, 44, 4.4F, 0.7F, 0xfff0b4, 0xc8902c, 2 };
static const struct hand minute_hand = { 13, 68, 3.6F, 0.4F, 0xfff0b4, 0xc8902c, 3 };
static const struct hand second_hand = { 20, 71, 0.8F, 0.45F, 0xff6c5c, 0xff6c5c, 4 };
static const uint32_t shadow_rgb = 0x060a24;

static fbk_sprite *dial, *cap;
static fbk_blend *covers[COVERS];

void dial_load(void)
{
    require((dial = fbk_sprite_load("dial.png", kit->palette)) && (cap = fbk_sprite_load("cap.png", kit->palette)));
    /* Blends choose among the colours in use. This picture brings those between the hands' and the dial's. */
    fbk_surface *edges = fbk_image_load("edges.png", kit->palette, NULL);
    require(edges);
    fbk_surface_free(edges);
    for (int i = 0; i < COVERS; i++) {
        covers[i] = fbk_blend_new(kit->palette, FBK_BLEND_MIX, (float)(i + 1) / COVERS);
        require(covers[i]);
    }
}

static float least(float a, float b)
{
    return a < b ? a : b;
}

static void draw_hand(const struct hand *hand, float angle, bool shadow)
{
    const float dx = fbk_sin(angle), dy = -fbk_cos(angle), offset = shadow ? hand->height : 0;
    const int lit = fbk_palette_claim(kit->palette, shadow ? shadow_rgb : hand->lit);
    const int unlit = fbk_palette_claim(kit->palette, shadow ? shadow_rgb : hand->unlit);
    const int left = fbk_round(least(dx * hand->length, -dx * hand->tail)) - 5;
    const int right = 9 - fbk_round(least(-dx * hand->length, dx * hand->tail));
    const int top = fbk_round(least(dy * hand->length, -dy * hand->tail)) - 5;
    const int bottom = 9 - fbk_round(least(-dy * hand->length, dy * hand->tail));
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            const float px = (float)x + 0.5F - offset / 2, py = (float)y + 0.5F - offset;
            const float along = px * dx + py * dy, across = py * dx - px * dy;
            const float taper = along < 0 ? -along / hand->tail / 2 : along / hand->length;
            const float half = hand->base + (hand->tip - hand->base) * taper;
            const float inside =
                least(least(half - across, half + across), least(hand->length - along, along + hand->tail));
            const int cover = fbk_round(least(inside + 0.5F, 1) * (shadow ? 0.6F * COVERS : COVERS));
            if (cover <= 0) continue;
            const int color = across * (dy - dx) > 0 ? lit : unlit; /* the light is at the top left */
            fbk_remap_rect(kit->screen, CENTRE_X + x, CENTRE_Y + y, 1, 1, covers[cover - 1]->to[color]);
        }
    }
}

void dial_draw(fbk_date now)
{
    const float minutes = (float)now.minute + (float)now.second / 60;
    const struct hand *const hands[] = { &hour_hand, &minute_hand, &second_hand };
    const float angles[] = { (float)(now.hour % 12) * 30 + minutes / 2, minutes * 6, (float)now.second * 6 };
    const fbk_style centred = { .anchor = FBK_MIDDLE };
    fbk_blit_styled(kit->screen, dial, CENTRE_X, CENTRE_Y, &centred);
    for (int i = 0; i < 3; i++) {
        draw_hand(hands[i], angles[i], true);
        draw_hand(hands[i], angles[i], false);
    }
    fbk_blit_styled(kit->screen, cap, CENTRE_X, CENTRE_Y, &centred);
}

void dial_free(void)
{
    fbk_sprite_free(dial);
    fbk_sprite_free(cap);
    for (int i = 0; i < COVERS; i++) fbk_blend_free(covers[i]);
}
