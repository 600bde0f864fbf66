#include "sprite/sheet.h"

#include "core/error.h"
#include "core/sized.h"
#include "sprite/sprite.h"

fbk_sheet *fbk_sheet_new(void)
{
    struct fbk_sheet_state *state = fbk_alloc(1, sizeof *state);
    return state ? state->sheet.self = state : NULL;
}

void fbk_sheet_free(fbk_sheet *sheet)
{
    struct fbk_sheet_state *state = fbk_sheet_state(sheet);
    if (!state) return;
    fbk_sheet_free_slices(state);
    fbk_names_release(&state->sprite_names);
    fbk_names_release(&state->animation_names);
    for (int i = 0; i < sheet->count; i++) {
        fbk_sprite_free(sheet->sprites[i]);
        free(state->entries[i].name);
    }
    for (struct fbk_animation *animation = state->newest, *older; animation; animation = older) {
        older = animation->older;
        free(animation->name);
        free(animation);
    }
    free(sheet->sprites);
    free(state->entries);
    free(state);
}

static int add_entry(struct fbk_sheet_state *state, const char *name, fbk_sprite *sprite)
{
    const size_t count = (size_t)state->sheet.count;
    if (count == FBK_SHEET_MAX_SPRITES)
        return FBK_FAIL(E2BIG, "a sheet holds at most %d sprites", FBK_SHEET_MAX_SPRITES);
    fbk_sprite **sprites = fbk_grow(state->sheet.sprites, &state->sprite_capacity, count + 1, sizeof(fbk_sprite *));
    if (!sprites) return fbk_failure();
    state->sheet.sprites = sprites;
    struct fbk_sheet_entry *entries = fbk_grow(state->entries, &state->entry_capacity, count + 1, sizeof *entries);
    if (!entries) return fbk_failure();
    state->entries = entries;
    char *copy = name ? fbk_format("%s", name) : NULL;
    if ((name && !copy) || fbk_names_add(&state->sprite_names, copy, sprite, false) < 0) {
        free(copy);
        return fbk_failure();
    }
    entries[count] = (struct fbk_sheet_entry){ .name = copy };
    return 0;
}

int fbk_sheet_add(fbk_sheet *sheet, const char *name, fbk_sprite *sprite)
{
    struct fbk_sheet_state *state = fbk_sheet_state(sheet);
    if (!state || !fbk_is_sprite(sprite) || add_entry(state, name, sprite) < 0) {
        fbk_sprite_free(sprite);
        return fbk_failure();
    }
    sheet->sprites[sheet->count] = sprite;
    return sheet->count++;
}

const char *fbk_sheet_name(const fbk_sheet *sheet, int number)
{
    const struct fbk_sheet_state *state = fbk_sheet_state(sheet);
    return state && number >= 0 && number < sheet->count ? state->entries[number].name : NULL;
}

fbk_sprite *fbk_sheet_sprite(const fbk_sheet *sheet, const char *name)
{
    const struct fbk_sheet_state *state = fbk_sheet_state(sheet);
    return state ? fbk_names_find(&state->sprite_names, name, "the sheet has no sprite") : NULL;
}

static int add_part(fbk_sheet *sheet, const fbk_surface *image, fbk_rect part)
{
    if (part.x < 0 || part.y < 0 || part.w > image->width - part.x || part.h > image->height - part.y)
        return FBK_FAIL(EINVAL, "cannot cut %d×%d at (%d, %d) from an image of %d×%d", part.w, part.h, part.x, part.y,
                        image->width, image->height);
    return fbk_sheet_add(sheet, NULL, fbk_sprite_from_part(image, part, (fbk_point){ 0 }, part.w, part.h));
}

struct grid_side {
    int size, count;
};

/* The margin is usually on both sides, but a tool that knows the cell's size may leave the far one out. */
static struct grid_side fit_cells(int64_t length, int size, int count, const fbk_sheet_options *options)
{
    const int64_t margin = options->margin, spacing = options->spacing;
    if (size == 0) size = (int)FBK_MAX((length - 2 * margin + spacing) / FBK_MAX(count, 1) - spacing, 0);
    const int fitting =
        size > 0 && margin >= 0 && spacing >= 0 ? (int)((length - margin + spacing) / (size + spacing)) : 0;
    return (struct grid_side){ size, count > fitting ? 0 : count ? count : fitting };
}

static int add_cuts(fbk_sheet *sheet, const fbk_surface *image, const fbk_sheet_options *options)
{
    if (options->rects) {
        if (options->count < 1) return FBK_FAIL(EINVAL, "a sheet cut by rectangles needs their count");
        for (int i = 0; i < options->count; i++)
            if (add_part(sheet, image, options->rects[i]) < 0) return fbk_failure();
        return 0;
    }
    const struct grid_side across = fit_cells(image->width, options->width, options->columns, options);
    const struct grid_side down = fit_cells(image->height, options->height, options->rows, options);
    if (across.count < 1 || down.count < 1)
        return FBK_FAIL(EINVAL, "the grid does not fit the image of %d×%d: check its size, margin and spacing",
                        image->width, image->height);
    const int cells = across.count * down.count;
    if (options->count < 0 || options->count > cells)
        return FBK_FAIL(EINVAL, "cannot cut %d sprites: the image holds %d of %d×%d", options->count, cells,
                        across.size, down.size);
    for (int i = 0; i < (options->count ? options->count : cells); i++) {
        const int x = options->margin + (int)(i % across.count * ((int64_t)across.size + options->spacing));
        const int y = options->margin + (int)(i / across.count * ((int64_t)down.size + options->spacing));
        if (add_part(sheet, image, (fbk_rect){ x, y, across.size, down.size }) < 0) return fbk_failure();
    }
    return 0;
}

static fbk_sheet *kept_unless_failed(fbk_sheet *sheet, bool failed)
{
    if (!failed) return sheet;
    fbk_sheet_free(sheet);
    return NULL;
}

fbk_sheet *fbk_sheet_cut_sized(const fbk_surface *image, const fbk_sheet_options *options, size_t size)
{
    fbk_sheet_options own;
    if (fbk_take_sized(&own, sizeof own, options, size) < 0) return NULL;
    fbk_sheet *sheet = image ? fbk_sheet_new() : NULL;
    return kept_unless_failed(sheet, !sheet || add_cuts(sheet, image, &own) < 0);
}

static int add_images(fbk_sheet *sheet, const fbk_images *images, const fbk_sheet_options *options)
{
    for (int i = 0; i < images->count; i++) {
        if (add_cuts(sheet, images->frames[i].surface, options) < 0) return fbk_failure();
        fbk_sheet_state(sheet)->entries[sheet->count - 1].milliseconds = images->frames[i].milliseconds;
    }
    if (images->count == 1 || sheet->count != images->count) return 0;
    return fbk_sheet_animate(sheet, "all", &(fbk_animation_options){ .plays = images->plays }) ? 0 : fbk_failure();
}

fbk_sheet *fbk_sheet_from_images(const fbk_images *images, const fbk_sheet_options *options)
{
    fbk_sheet *sheet = fbk_sheet_new();
    return kept_unless_failed(sheet, !sheet || add_images(sheet, images, options) < 0);
}
