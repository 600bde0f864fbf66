/* From an image file to art, noting all that gets lost on the way. */
#include "core/memory.h"
#include "fb/color/rgb.h"
#include "fb/image/formats/aseprite/chunks.h"
#include "fb/image/picture.h"
#include "tools/editors/sprites/edit.h"
#include "tools/files/drawable.h"

#define MAGENTA UINT32_C(0xffff00ff)

static void copy_palette(const fbk_palette *palette, uint32_t argb[FBK_COLORS])
{
    for (int i = 0; i < FBK_COLORS; i++) argb[i] = fbk_palette_color(palette, i) | (i ? FBK_OPAQUE : 0);
}

int spf_colors(const char *path, uint32_t argb[FBK_COLORS])
{
    fbk_palette *palette = fbk_palette_new();
    const int result = palette ? load_index_colors(palette, path, &(struct drawable_options){ 0 }) : fbk_failure();
    if (result >= 0) copy_palette(palette, argb);
    fbk_palette_free(palette);
    return FBK_MIN(result, 0);
}

/* The kit's named colours, then ramps whose shadows lean to blue and whose lights lean to yellow. */
static int starter_colors(uint32_t argb[FBK_COLORS])
{
    static const uint32_t hues[] = { 0x7c8090, 0x8a6a52, 0xd89870, 0xd83848, 0xf07828, 0xf0c030, 0x98c838, 0x38a850,
                                     0x28a898, 0x38a8e8, 0x3868d8, 0x6850c8, 0xa848c0, 0xe058a0, 0x587090 };
    if (spf_colors(NULL, argb) < 0) return fbk_failure();
    for (int i = 0; i < FBK_COUNT(hues) * 16; i++) {
        const int step = i % 16;
        argb[16 + i] = FBK_OPAQUE | (step < 8 ? fbk_rgb_mix(0x0c0820, hues[i / 16], 32 + 28 * step)
                                              : fbk_rgb_mix(hues[i / 16], 0xfffcec, 31 * (step - 8)));
    }
    return 0;
}

static void keep_extras(struct sprite_editor *edit, struct fbk_bytes extras)
{
    free(edit->extras.data);
    edit->extras = extras;
}

int edit_start_new(struct editor *editor, const char *path, bool ask)
{
    struct sprite_editor *edit = sprite_editor(editor);
    fbk_point size = { 32, 32 };
    if (ask && !dialog_size(&editor->ui, "New sprite", "Its width and height:", &size)) return -ECANCELED;
    struct art head = { .milliseconds = 100, .color_count = FBK_COLORS };
    if ((fbk_has_extension(path, ".spf") ? spf_colors(path, head.colors) : starter_colors(head.colors)) < 0 ||
        edit_replace(edit, art_new((struct art_shape){ .width = size.x, .height = size.y, .count = 1 }, &head)) < 0)
        return fbk_failure();
    keep_extras(edit, (struct fbk_bytes){ 0 });
    edit->color = FBK_WHITE;
    return 0;
}

static int find_or_add(struct art *art, uint32_t argb)
{
    for (int i = 0; i < art->color_count; i++)
        if (art->colors[i] == argb) return i;
    if (art->color_count == FBK_COLORS) return -1;
    art->colors[art->color_count] = argb;
    return art->color_count++;
}

/* Index 0 is the clear one, as games expect, if there is room for it. False if the colours do not fit. */
static bool index_exactly(const struct fbk_picture *picture, struct art *head, uint8_t *indices, bool with_clear)
{
    head->color_count = 0;
    if (with_clear) find_or_add(head, 0);
    int index = 0;
    for (size_t i = 0; i < picture->pixel_count; i++) {
        const uint32_t argb = picture->argb[i];
        if (!i || argb != picture->argb[i - 1]) index = find_or_add(head, argb >> 24 ? argb : 0);
        if (index < 0) return false;
        indices[i] = (uint8_t)index;
    }
    return true;
}

static int quantize(struct editor *editor, const struct fbk_picture *picture, struct art *head, uint8_t *indices)
{
    fbk_palette *palette = fbk_palette_new();
    fbk_images *images =
        palette
            ? fbk_picture_import(picture, "the image", palette,
                                 &(fbk_image_options){ .own_palette = true, .magenta_key = true, .hard_edges = true })
            : NULL;
    if (images) copy_palette(palette, head->colors);
    fbk_palette_free(palette);
    if (!images) return fbk_failure();
    head->color_count = FBK_COLORS;
    for (int i = 0; i < images->count; i++) {
        const fbk_surface *frame = images->frames[i].surface;
        memcpy(indices + picture->frames[i].first, frame->pixels, (size_t)frame->width * (size_t)frame->height);
    }
    fbk_images_free(images);
    bool partial = false, zero_shows = false;
    for (size_t i = 0; i < picture->pixel_count; i++) {
        const uint32_t argb = picture->argb[i];
        partial |= argb >> 24 && argb < FBK_OPAQUE;
        zero_shows |= !indices[i] && argb >= FBK_OPAQUE / 2 + (1 << 23) && argb != MAGENTA;
    }
    if (zero_shows) head->colors[0] |= FBK_OPAQUE;
    editor_note_loss(editor, "it has more than 256 colours, which are reduced to fit");
    if (partial) editor_note_loss(editor, "its partly transparent pixels become opaque or clear");
    return 0;
}

static bool has_magenta(const uint32_t *argb, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (argb[i] == MAGENTA) return true;
    return false;
}

/* Leaves the picture with indices, and their colours in `head`. */
static int choose_colors(struct editor *editor, const char *path, struct fbk_picture *picture, struct art *head)
{
    for (int i = 0; i < FBK_COLORS; i++) head->colors[i] = i < picture->color_count ? picture->colors[i] : FBK_OPAQUE;
    head->color_count = picture->color_count ? picture->color_count : FBK_COLORS;
    if (!picture->argb) return picture->color_count ? 0 : spf_colors(path, head->colors);
    uint8_t *indices = fbk_alloc(picture->pixel_count, 1);
    if (!indices) return fbk_failure();
    free(picture->indices);
    picture->indices = NULL;
    const bool keyed = picture->magenta_is_clear && has_magenta(picture->argb, picture->pixel_count);
    const bool exact =
        (!keyed && index_exactly(picture, head, indices, true)) || index_exactly(picture, head, indices, false);
    const int result = exact ? 0 : quantize(editor, picture, head, indices);
    picture->indices = indices;
    return result;
}

static struct art *gather_frames(struct editor *editor, const char *path, struct fbk_picture *picture)
{
    struct art head = { .shape = { .width = 1, .height = 1, .count = picture->frame_count } };
    bool uneven = false, ragged = false;
    for (int i = 0; i < picture->frame_count; i++) {
        const struct fbk_picture_frame frame = picture->frames[i], first = picture->frames[0];
        head.shape.width = FBK_MAX(head.shape.width, frame.width);
        head.shape.height = FBK_MAX(head.shape.height, frame.height);
        uneven |= frame.milliseconds != first.milliseconds;
        ragged |= frame.width != first.width || frame.height != first.height || frame.hot_spot.x || frame.hot_spot.y;
    }
    if (choose_colors(editor, path, picture, &head) < 0) return NULL;
    if (uneven) editor_note_loss(editor, "all its frames get the time of the first");
    if (ragged) editor_note_loss(editor, "its sprites get one size, and no hot spots");
    for (size_t i = 0; i < picture->pixel_count; i++)
        head.color_count = FBK_MAX(head.color_count, picture->indices[i] + 1);
    /* Magenta that the file meant as a colour stays one only in a palette with some transparency. */
    const int clear = art_clear_index(&head);
    if (!picture->magenta_is_clear && clear >= 0 && head.colors[clear] == MAGENTA && find_or_add(&head, 0) < 0)
        editor_note_loss(editor, "its magenta becomes clear in games");
    head.milliseconds =
        picture->frames[0].milliseconds ? FBK_MIN(picture->frames[0].milliseconds, ART_MOST_MILLISECONDS) : 100;
    struct art *art = art_new(head.shape, &head);
    for (int i = 0; art && i < picture->frame_count; i++) {
        const struct fbk_picture_frame from = picture->frames[i];
        for (int y = 0; y < from.height; y++)
            memcpy(art_frame(art, i).pixels + y * head.shape.width, picture->indices + from.first + y * from.width,
                   (size_t)from.width);
    }
    return art;
}

int edit_load(struct editor *editor, const char *path)
{
    struct sprite_editor *edit = sprite_editor(editor);
    struct fbk_picture picture;
    struct fbk_bytes file = { 0 }, extras = { 0 };
    struct art *art = NULL;
    if (fbk_picture_load(path, &picture) == 0 && fbk_file_read(path, (size_t)1 << 30, &file) == 0) {
        const bool png = fbk_source_starts((struct fbk_source){ file.data, file.size, path }, "\x89PNG");
        if (!png || png_keep_extras(editor, file, &extras) == 0) art = gather_frames(editor, path, &picture);
        if (png && art) art = png_restore_frames(art, file);
    }
    if (art && fbk_is_aseprite((struct fbk_source){ file.data, file.size, path }))
        editor_note_loss(editor, "its layers are merged, and its tags and slices are left out");
    fbk_picture_release(&picture);
    free(file.data);
    if (!art) {
        free(extras.data);
        return fbk_failure();
    }
    keep_extras(edit, extras);
    edit->color = art->color_count > 1 && art_clear_index(art) == 0;
    return edit_replace(edit, art);
}
