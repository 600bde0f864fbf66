/* The sprites and the background that paths are tried out with. */
#include "core/error.h"
#include "core/memory.h"
#include "tools/editors/paths/paths.h"
#include "tools/files/drawable.h"

static void release(struct pictures *pictures)
{
    fbk_sheet_free(pictures->sheet);
    fbk_palette_free(pictures->palette);
}

void scenery_reset(struct scenery *scenery)
{
    release(&scenery->sprites);
    release(&scenery->background);
    *scenery = (struct scenery){ .size = { 320, 200 }, .sprite = 1 };
}

/* Draws the map, with its tile objects, as the only sprite of a sheet. */
static int flatten_map(struct drawable *drawable)
{
    fbk_map *map = drawable->map;
    const fbk_rect world = drawable->bounds;
    fbk_surface *picture = fbk_surface_new(world.w, world.h);
    if (!picture) return FBK_FAIL(EFBIG, "the map is too large for a background: %s", fbk_error());
    for (int i = 0; i < map->layer_count; i++) {
        map->layers[i]->parallax_x = map->layers[i]->parallax_y = 1;
        map->layers[i]->sort_by_y = true;
    }
    fbk_clear(picture, map->color);
    fbk_map_draw(picture, map, (fbk_point){ world.x, world.y }, 0);
    fbk_map_free(map);
    fbk_sheet_free(drawable->sheet);
    drawable->map = NULL;
    drawable->sheet = fbk_sheet_new();
    const int result = fbk_sheet_add(drawable->sheet, NULL, fbk_sprite_new(picture));
    fbk_surface_free(picture);
    return result;
}

static int load(struct scenery *scenery, struct pictures *pictures, const char *path)
{
    struct drawable drawable;
    const bool is_map = pictures == &scenery->background && identify_path(path) == FILE_MAP;
    int result = load_drawable(path, is_map ? FILE_MAP : FILE_SHEET, &(struct drawable_options){ 0 }, &drawable);
    if (result == 0 && is_map) result = flatten_map(&drawable);
    if (result == 0 && !drawable.sheet->count) result = FBK_FAIL(EINVAL, "%s has no pictures", path);
    if (result < 0) {
        release_drawable(&drawable);
        return result;
    }
    release(pictures);
    *pictures = (struct pictures){ .sheet = drawable.sheet,
                                   .palette = drawable.palette,
                                   .corner = { drawable.bounds.x, drawable.bounds.y } };
    scenery->colors_stale = true;
    return 0;
}

int scenery_load_sprites(struct scenery *scenery, const char *path)
{
    if (load(scenery, &scenery->sprites, path) < 0) return fbk_failure();
    scenery->sprite = STAND_INS;
    return 0;
}

int scenery_cut_sprites(struct scenery *scenery, fbk_point cell)
{
    const fbk_sprite *whole = scenery->sprites.sheet->sprites[0];
    fbk_surface *image = fbk_surface_new(whole->width, whole->height);
    if (!image) return fbk_failure();
    fbk_blit(image, whole, 0, 0);
    fbk_sheet *cut = fbk_sheet_cut(image, &(fbk_sheet_options){ .width = cell.x, .height = cell.y });
    fbk_surface_free(image);
    if (!cut) return fbk_failure();
    fbk_sheet_free(scenery->sprites.sheet);
    scenery->sprites.sheet = cut;
    return 0;
}

int scenery_load_background(struct scenery *scenery, const char *path)
{
    if (load(scenery, &scenery->background, path) < 0) return fbk_failure();
    const fbk_sprite *picture = scenery->background.sheet->sprites[0];
    scenery->size = (fbk_point){ FBK_MAX(scenery->background.corner.x + picture->width, 1),
                                 FBK_MAX(scenery->background.corner.y + picture->height, 1) };
    return 0;
}

static void claim_colors(struct pictures *pictures, fbk_palette *screen)
{
    pictures->to_screen = (fbk_remap){ 0 };
    for (int i = 0; pictures->sheet && i < pictures->sheet->count; i++) {
        const fbk_sprite *sprite = pictures->sheet->sprites[i];
        for (int at = 0; at < sprite->width * sprite->height; at++) {
            const int index = fbk_sprite_pixel(sprite, at % sprite->width, at / sprite->width);
            if (index && !pictures->to_screen.to[index])
                pictures->to_screen.to[index] =
                    (uint8_t)fbk_palette_claim(screen, fbk_palette_color(pictures->palette, index));
        }
    }
}

void scenery_share_colors(struct scenery *scenery, struct ui *ui)
{
    if (!scenery->colors_stale) return;
    scenery->colors_stale = false;
    ui_reset_colors(ui);
    claim_colors(&scenery->background, ui->kit->palette);
    claim_colors(&scenery->sprites, ui->kit->palette);
}

int scenery_sprite_count(const struct scenery *scenery)
{
    return STAND_INS + (scenery->sprites.sheet ? scenery->sprites.sheet->count : 0);
}

fbk_point scenery_sprite_size(const struct scenery *scenery)
{
    if (scenery->sprite < STAND_INS) return (fbk_point){ 8 << scenery->sprite, 8 << scenery->sprite };
    const fbk_sprite *sprite = scenery->sprites.sheet->sprites[scenery->sprite - STAND_INS];
    return (fbk_point){ sprite->width, sprite->height };
}

void scenery_draw_sprite(const struct scenery *scenery, const struct ui *ui, fbk_rect area)
{
    if (area.w < 1 || area.h < 1) return;
    if (scenery->sprite >= STAND_INS) {
        const fbk_style style = { .width = area.w, .height = area.h, .remap = &scenery->sprites.to_screen };
        fbk_blit_styled(ui->screen, scenery->sprites.sheet->sprites[scenery->sprite - STAND_INS], area.x, area.y,
                        &style);
        return;
    }
    /* A placeholder sprite is a ball in a frame. */
    const int radius = area.w / 2 - 1, x = area.x + area.w / 2, y = area.y + area.h / 2;
    ui_outline(ui, area, UI_EDGE);
    fbk_fill_circle(ui->screen, x, y, radius, UI_BLUE);
    fbk_fill_circle(ui->screen, x - radius / 4, y - radius / 4, radius / 2, UI_CYAN);
    fbk_fill_circle(ui->screen, x - radius / 3, y - radius / 3, radius / 5, UI_TEXT);
}
