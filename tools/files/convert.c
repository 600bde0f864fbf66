/* fbkit convert: one file into another format. Every writer replaces OUT only once it has all of it. */
#include "core/memory.h"
#include "core/text/tree.h"
#include "fb/color/file.h"
#include "fb/color/rgb.h"
#include "fb/image/picture.h"
#include "fb/image/png.h"
#include "fb/text/font.h"
#include "tools/commands.h"
#include "tools/files/drawable.h"
#include "tools/files/specimen.h"
#include "tools/files/true_map.h"

#include <getopt.h>
#include <sys/stat.h>

typedef int converter(const char *in, const char *out, const struct drawable_options *options);

/* OUT must not be a file that the conversion reads, under any name: a map's tiles, say, or a link to IN. */
static struct {
    const char *path;
    bool is_input;
} output;

static void note_input(const char *path)
{
    struct stat in, out;
    output.is_input |=
        stat(path, &in) == 0 && stat(output.path, &out) == 0 && in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

static void note_argument(const char *argument)
{
    char *path = argument ? typed_path(argument) : NULL;
    struct fbk_asset file;
    if (path && fbk_asset_open(path, &file) == 0) {
        note_input(file.path);
        fbk_asset_close(&file);
    }
    free(path);
}

static int check_output(void)
{
    if (!output.is_input) return 0;
    return FBK_FAIL(EEXIST, "%s is one of the files to be read, and would be lost; write to another name", output.path);
}

static int check_size(const char *in, int64_t width, int64_t height)
{
    if (width >= 1 && height >= 1 && width <= FBK_MAX_SIZE && height <= FBK_MAX_SIZE) return 0;
    return FBK_FAIL(EFBIG, "%s would make an image of %lld×%lld; each side must be from 1 to %d", in, (long long)width,
                    (long long)height, FBK_MAX_SIZE);
}

/* In its own colours and alpha, however many it has. */
static int write_picture(const char *in, const struct fbk_picture *picture, const char *out)
{
    int width = 0, height = 0;
    for (int f = 0; f < picture->frame_count; f++) {
        width = FBK_MAX(width, picture->frames[f].width);
        height += picture->frames[f].height;
    }
    uint32_t *argb = check_size(in, width, height) < 0 ? NULL : fbk_alloc((size_t)width * height, sizeof *argb);
    if (!argb) return fbk_failure();
    uint32_t *row = argb;
    for (int f = 0; f < picture->frame_count; f++) {
        const struct fbk_picture_frame frame = picture->frames[f];
        for (int y = 0; y < frame.height; y++, row += width)
            for (int x = 0; x < frame.width; x++)
                row[x] = fbk_picture_argb(picture, frame.first + (size_t)y * frame.width + x);
    }
    const int result = fbk_png_write_argb(out, argb, width, height);
    free(argb);
    return result;
}

static bool is_tree(const char *path)
{
    struct fbk_asset file;
    const bool tree = fbk_asset_open(path, &file) == 0 && fbk_is_tree(&file);
    fbk_asset_close(&file);
    return tree;
}

static int write_true_map(const char *in, fbk_rect bounds, const char *out)
{
    uint32_t *argb =
        check_size(in, bounds.w, bounds.h) < 0 ? NULL : fbk_alloc((size_t)bounds.w * bounds.h, sizeof *argb);
    const bool drawn = argb && draw_true_map(in, bounds, argb) == 0;
    const int result = drawn ? fbk_png_write_argb(out, argb, bounds.w, bounds.h) : fbk_failure();
    free(argb);
    return result;
}

/* On black, since the soft edges are mixed with what is under them. */
static int write_font(const char *in, const struct drawable *drawable, const char *out)
{
    const int count = drawable->font->character_count, cell = specimen_cell(drawable->font);
    int columns = 16;
    while (columns * columns < count) columns += 16;
    const int width = columns * cell, height = FBK_MAX((count + columns - 1) / columns, 1) * cell;
    fbk_surface *image = check_size(in, width, height) < 0 ? NULL : fbk_surface_new(width, height);
    fbk_clear(image, FBK_BLACK);
    draw_specimen(image, drawable->font, 0, count, columns);
    const int result = image ? fbk_image_save(out, image, drawable->palette) : fbk_failure();
    fbk_surface_free(image);
    return result;
}

static int write_drawable(const char *in, struct drawable *drawable, const char *out)
{
    const fbk_rect bounds = drawable->bounds;
    if (check_output() < 0) return fbk_failure();
    if (drawable->font) return write_font(in, drawable, out);
    if (drawable->map && is_tree(in)) return write_true_map(in, bounds, out);
    fbk_surface *image = check_size(in, bounds.w, bounds.h) < 0 ? NULL : fbk_surface_new(bounds.w, bounds.h);
    if (!image) return fbk_failure();
    if (drawable->map) {
        fbk_map_draw(image, drawable->map, (fbk_point){ bounds.x, bounds.y }, 0);
    } else {
        for (int i = 0, y = 0; i < drawable->sheet->count; y += drawable->sheet->sprites[i++]->height)
            fbk_blit(image, drawable->sheet->sprites[i], 0, y);
    }
    const int result = fbk_image_save(out, image, drawable->palette);
    fbk_surface_free(image);
    return result;
}

static int to_png(const char *in, const char *out, const struct drawable_options *options)
{
    int kind = identify_path(in);
    if (kind < 0) return kind;
    /* The loader says what is wrong with it. */
    if (kind == FILE_OTHER && (fbk_has_extension(in, ".txt") || fbk_has_extension(in, ".csv") ||
                               fbk_has_extension(in, ".map") || fbk_has_extension(in, ".json")))
        kind = FILE_MAP;
    if (kind == FILE_OTHER && fbk_has_extension(in, ".dat")) kind = FILE_SHEET;
    if (kind != FILE_MAP && kind != FILE_SHEET && kind != FILE_FONT) {
        struct fbk_picture picture;
        int result = load_picture(in, &options->image, &picture);
        const bool colored = (picture.color_count || picture.argb) && !picture.wants_plt;
        if (result == 0 && colored) result = write_picture(in, &picture, out);
        fbk_picture_release(&picture);
        if (result < 0 || colored) return result;
    }
    struct drawable drawable;
    const int result = load_drawable(in, (enum file_kind)kind, options, &drawable) < 0
                           ? fbk_failure()
                           : write_drawable(in, &drawable, out);
    release_drawable(&drawable);
    return result;
}

static int to_spf(const char *in, const char *out, const struct drawable_options *options)
{
    struct fbk_picture picture;
    fbk_image_options how = fbk_sprite_image_options(options->image);
    how.own_palette = !options->palette; /* so that scaling keeps an indexed picture's indices */
    fbk_palette *palette = load_picture(in, &how, &picture) < 0 ? NULL : fbk_palette_new();
    const bool own_indices = picture.indices && !options->palette;
    how.own_palette = false;
    fbk_surface *image = NULL;
    if (palette && load_index_colors(palette, NULL, options) >= 0) {
        /* With no entry free, the image has to use the palette as it is. */
        while (fbk_palette_reserve(palette, 1) >= 0) continue;
        image = fbk_image_load(in, own_indices ? NULL : palette, &how);
    }
    const struct fbk_clear_rule clear = { FBK_HALF_OPAQUE, picture.magenta_is_clear ? FBK_MAGENTA_KEY : 0 };
    for (int i = 0; image && own_indices && i < image->width * image->height; i++)
        if (fbk_is_clear(fbk_picture_argb(&picture, (size_t)i), clear)) image->pixels[i] = 0;
    const int result = image ? fbk_image_save(out, image, NULL) : fbk_failure();
    fbk_surface_free(image);
    fbk_palette_free(palette);
    fbk_picture_release(&picture);
    return result;
}

static int to_wav(const char *in, const char *out, const struct drawable_options *options)
{
    (void)options;
    fbk_sound *sound = fbk_sound_load(in);
    const int result = sound ? fbk_sound_save(sound, out) : fbk_failure();
    fbk_sound_free(sound);
    return result;
}

static int image_to_palette(const char *in, const char *out)
{
    fbk_palette *palette = fbk_palette_new();
    fbk_images *images = palette ? fbk_images_load(in, palette, &(fbk_image_options){ .own_palette = true }) : NULL;
    const int result = images ? fbk_palette_save(out, palette) : fbk_failure();
    fbk_images_free(images);
    fbk_palette_free(palette);
    return result;
}

static int to_palette(const char *in, const char *out, const struct drawable_options *options)
{
    (void)options;
    if (identify_path(in) == FILE_IMAGE) return image_to_palette(in, out);
    struct fbk_color_list colors;
    return fbk_color_list_load(in, &colors) < 0 ? fbk_failure() : fbk_color_list_save(out, colors.rgb, colors.count);
}

static int convert(int argc, char **argv)
{
    static const struct {
        const char *extension;
        converter *run;
    } outputs[] = {
        { ".png", to_png }, { ".spf", to_spf }, { ".wav", to_wav }, { ".gpl", to_palette }, { ".hex", to_palette },
    };
    struct drawable_options options;
    if (!read_drawable_options(argc, argv, &options)) return usage_error(&convert_command, NULL);
    if (argc - optind != 2) return usage_error(&convert_command, "give one file to read and one to write");
    const char *out = output.path = argv[optind + 1];
    note_argument(argv[optind]);
    note_argument(options.palette);
    note_argument(options.tiles);
    fbk_asset_observer = note_input;
    for (int i = 0; i < FBK_COUNT(outputs); i++) {
        if (!fbk_has_extension(out, outputs[i].extension)) continue;
        char *in = typed_path(argv[optind]);
        const int result = in && check_output() == 0 ? outputs[i].run(in, out, &options) : fbk_failure();
        free(in);
        return result < 0 ? fbk_perror(argv[0]) : 0;
    }
    return usage_error(&convert_command, "OUT must end in .png, .spf, .wav, .gpl or .hex");
}

const struct command convert_command = {
    .name = "convert",
    .summary = "Turn an image, sheet, map, font, sound or palette into another format",
    .help = "Usage: fbkit convert [OPTION]... IN OUT\n\n"
            "Writes IN in the format of OUT's extension. A failure leaves an existing OUT as it was,\n"
            "and OUT cannot be IN or a file that IN needs.\n\n"
            "  .png         from any image, sheet, map or font. Frames and sprites go one below another.\n"
            "               A map gives its tile and image layers, and a font a table of its characters\n"
            "  .spf         from any image. An indexed one keeps its indices, unless --palette is given\n"
            "  .wav         from any sound, module or tune\n"
            "  .gpl, .hex   from any palette, or an image's colours\n\n" DRAWABLE_OPTIONS_HELP,
    .run = convert,
};
