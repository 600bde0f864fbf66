/* Flipped, stretched, turned, translucent and recoloured sprites, beside Allegro 4. */
#include "tests/bench/sprite_stage.h"

struct work {
    struct sprite_stage stage;
    fbk_style style;
    fbk_remap remap;
    fbk_blend blend;
    COLOR_MAP allegro_table;
};

/* One of Allegro's 256ths of a turn for each place, spread over the whole circle. */
static int turn_of(int place)
{
    return place * 37 % 256;
}

static void with_fbkit(void *context)
{
    const struct work *work = context;
    fbk_style style = work->style;
    for (int i = 0; i < PLACES; i++) {
        fbk_point at = work->stage.places[i];
        if (work->style.angle != 0) {
            style.angle = (float)turn_of(i) * 360 / 256;
            at.x += work->stage.sprite.fbkit->width / 2;
            at.y += work->stage.sprite.fbkit->height / 2;
        }
        fbk_blit_styled(work->stage.screen, work->stage.sprite.fbkit, at.x, at.y, &style);
    }
}

static void with_allegro(void *context)
{
    const struct work *work = context;
    const fbk_style *style = &work->style;
    BITMAP *target = work->stage.allegro_screen, *sprite = work->stage.sprite.allegro;
    for (int i = 0; i < PLACES; i++) {
        const int x = work->stage.places[i].x, y = work->stage.places[i].y;
        if (style->flip == FBK_FLIP_X) draw_sprite_h_flip(target, sprite, x, y);
        if (style->flip == FBK_FLIP_Y) draw_sprite_v_flip(target, sprite, x, y);
        if (style->width) stretch_sprite(target, sprite, x, y, style->width, style->height);
        if (style->angle != 0) rotate_sprite(target, sprite, x, y, itofix(turn_of(i)));
        if (style->blend) draw_trans_sprite(target, sprite, x, y);
        if (style->remap) draw_lit_sprite(target, sprite, x, y, 1);
        if (style->silhouette) draw_character_ex(target, sprite, x, y, style->silhouette, -1);
    }
}

static void with_allegro_rle(void *context)
{
    const struct work *work = context;
    for (int i = 0; i < PLACES; i++) {
        const int x = work->stage.places[i].x, y = work->stage.places[i].y;
        if (work->style.blend) draw_trans_rle_sprite(work->stage.allegro_screen, work->stage.sprite.allegro_rle, x, y);
        if (work->style.remap) draw_lit_rle_sprite(work->stage.allegro_screen, work->stage.sprite.allegro_rle, x, y, 1);
    }
}

/* Bands of 16 colours, as in drawn art. Noise of all 255 is the worst case for the translucency table's cache. */
static fbk_surface *disc_of(fbk_random *random, int size, bool noisy)
{
    fbk_surface *picture = shaped_picture(random, SHAPE_DISC, size, size);
    for (int i = 0; i < size * size && !noisy; i++)
        if (picture->pixels[i])
            picture->pixels[i] = (uint8_t)(2 + 15 * (i % size * 4 / size + i / size * 4 / size * 4));
    return picture;
}

static void time_style(struct work *work, fbk_random *random, const char *title, int size, fbk_style style)
{
    const bool sampled = style.width || style.angle != 0;
    char name[64];
    snprintf(name, sizeof name, "%s %dx%d", title, size, size);
    sprite_stage_set(&work->stage, random, disc_of(random, size, strstr(title, "noise")));
    work->style = style;
    struct bench_case row = { .name = name,
                              .context = work,
                              .operations = PLACES,
                              .fbkit = with_fbkit,
                              .peers = { { "Allegro", with_allegro } } };
    if (style.blend || style.remap) row.peers[1] = (struct bench_peer){ "Allegro RLE", with_allegro_rle };
    sprite_stage_run(&row, sampled);
}

static void make_tables(struct work *work)
{
    fbk_palette *palette = fbk_palette_new();
    bench_require(palette, "the palette is made");
    fbk_palette_fill(palette);
    fbk_blend *blend = fbk_blend_new(palette, FBK_BLEND_MIX, 0.5F);
    bench_require(blend, "the table is made");
    work->blend = *blend;
    memcpy(work->allegro_table.data, blend, sizeof *blend);
    memcpy(work->remap.to, blend->to[1], sizeof work->remap.to);
    color_map = &work->allegro_table;
    fbk_blend_free(blend);
    fbk_palette_free(palette);
}

int main(void)
{
    static struct work work;
    fbk_random random = bench_random();
    sprite_stage_open(&work.stage);
    make_tables(&work);
    bench_heading("Styled discs");
    for (int size = 64; size >= 24; size -= 40) {
        const int larger = size * 3 / 2, smaller = size * 5 / 8;
        time_style(&work, &random, "mirrored", size, (fbk_style){ .flip = FBK_FLIP_X });
        time_style(&work, &random, "upside down", size, (fbk_style){ .flip = FBK_FLIP_Y });
        time_style(&work, &random, "stretched by 1.5", size, (fbk_style){ .width = larger, .height = larger });
        time_style(&work, &random, "shrunk to 5/8", size, (fbk_style){ .width = smaller, .height = smaller });
        time_style(&work, &random, "turned", size, (fbk_style){ .anchor = FBK_MIDDLE, .angle = 1 });
        time_style(&work, &random, "translucent", size, (fbk_style){ .blend = &work.blend });
        time_style(&work, &random, "translucent noise", size, (fbk_style){ .blend = &work.blend });
        time_style(&work, &random, "recoloured", size, (fbk_style){ .remap = &work.remap });
        time_style(&work, &random, "silhouette", size, (fbk_style){ .silhouette = 5 });
    }
    sprite_stage_close(&work.stage);
    return 0;
}
