/* Cards from one sheet drop onto the table, and fade there. */
#include <fbkit.h>

enum { FALL_TICKS = 20, FADE_STEPS = 4, FADE_TICKS = 25 };

static void drop_and_fade(fbk_actor *card)
{
    const fbk_blend *const *fades = card->scene->data;
    if (card->age <= FALL_TICKS) {
        card->style.scale = 2 - (float)card->age / FALL_TICKS;
        card->style.angle += 3;
    }
    const int step = card->lifetime / FADE_TICKS;
    if (step < FADE_STEPS) card->style.blend = fades[step];
}

int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("cards");
    fbk_sheet *deck = fbk_sheet_load("cards.png", kit->palette, &(fbk_sheet_options){ .columns = 13, .rows = 4 });
    const int felt = fbk_palette_claim(kit->palette, 0x1a6a3a);
    fbk_palette_fill(kit->palette);
    fbk_blend *fades[FADE_STEPS];
    for (int i = 0; i < FADE_STEPS; i++)
        if (!(fades[i] = fbk_blend_new(kit->palette, FBK_BLEND_MIX, 0.2F * (float)(i + 1)))) return fbk_perror("cards");
    fbk_scene *table = fbk_scene_new(&(fbk_scene){ .color = felt, .data = fades });
    if (!deck || !table) return fbk_perror("cards");

    while (fbk_frame(kit)) {
        if (kit->ticks % 4 == 0) {
            fbk_actor card = { .style.anchor = FBK_MIDDLE, .task = drop_and_fade, .lifetime = 150 };
            card.sprite = deck->sprites[fbk_random_int(kit->random, 0, deck->count - 1)];
            card.x = fbk_random_float(kit->random, 20, 300);
            card.y = fbk_random_float(kit->random, 20, 180);
            card.style.angle = fbk_random_float(kit->random, -90, -36);
            fbk_spawn(table, &card);
        }
        fbk_scene_run(kit->screen, table);
    }
    fbk_scene_free(table);
    for (int i = 0; i < FADE_STEPS; i++) fbk_blend_free(fades[i]);
    fbk_sheet_free(deck);
    fbk_close(kit);
}
