/* fbkit view: shows or plays any file that a game can load. */
#include "core/memory.h"
#include "fb/color/file.h"
#include "fb/text/font.h"
#include "sprite/load/files.h"
#include "tools/commands.h"
#include "tools/files/drawable.h"
#include "tools/files/specimen.h"

#include <getopt.h>
#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 200, BAR = 2 * FBK_FONT_HEIGHT + 2, SCROLL = 4 };

struct viewer {
    struct drawable drawable;
    struct fbk_color_list colors;
    fbk_paths *paths;
    fbk_music *music;
    fbk_voice voice;
    fbk_point camera;
    int page; /* the frame, or the 256 colours or glyphs */
    bool paused;
    char status[80], details[80];
    void (*show)(fbk_kit *kit, struct viewer *viewer);
};

static int turn_page(const fbk_kit *kit, struct viewer *viewer, int count)
{
    const int step = kit->pressed[KEY_PAGEDOWN] - kit->pressed[KEY_PAGEUP];
    viewer->paused = (viewer->paused != kit->pressed[KEY_SPACE]) || step;
    return viewer->page = (viewer->page + step + count) % count;
}

/* What is smaller than the screen is centred. */
static fbk_point scroll(const fbk_kit *kit, struct viewer *viewer, fbk_rect world)
{
    const fbk_rect view = { viewer->camera.x + SCROLL * (kit->key[KEY_RIGHT] - kit->key[KEY_LEFT]),
                            viewer->camera.y + SCROLL * (kit->key[KEY_DOWN] - kit->key[KEY_UP]), kit->screen->width,
                            kit->screen->height - BAR };
    const fbk_point middle = { view.x + view.w / 2, view.y + view.h / 2 };
    return viewer->camera = fbk_camera_follow(view, middle, (fbk_point){ 0 }, world);
}

static void show_sheet(fbk_kit *kit, struct viewer *viewer)
{
    const fbk_sheet *sheet = viewer->drawable.sheet;
    turn_page(kit, viewer, sheet->count);
    const fbk_sprite *playing =
        viewer->paused ? NULL : fbk_animation_sprite(fbk_sheet_animation(sheet, "all"), kit->ticks);
    while (playing && sheet->sprites[viewer->page] != playing) viewer->page = (viewer->page + 1) % sheet->count;
    const fbk_sprite *sprite = sheet->sprites[viewer->page];
    const int zoom =
        FBK_CLAMP(FBK_MIN(kit->screen->width / sprite->width, (kit->screen->height - BAR) / sprite->height), 1, 8);
    const fbk_point camera = scroll(kit, viewer, (fbk_rect){ 0, 0, sprite->width * zoom, sprite->height * zoom });
    fbk_blit_styled(kit->screen, sprite, -camera.x, -camera.y, &(fbk_style){ .scale = (float)zoom });
    snprintf(viewer->status, sizeof viewer->status, "%d×%d  %d/%d", sprite->width, sprite->height, viewer->page + 1,
             sheet->count);
}

static void show_object(fbk_kit *kit, const fbk_map *map, const fbk_object *object, fbk_point camera)
{
    const int x = fbk_floor(object->x - (float)camera.x * object->layer->parallax_x);
    const int y = fbk_floor(object->y - (float)camera.y * object->layer->parallax_y);
    const int width = FBK_MAX(fbk_floor(object->w), 2), height = FBK_MAX(fbk_floor(object->h), 2);
    if (object->shape != FBK_OBJECT_TILE) {
        fbk_draw_rect(kit->screen, x, y, width, height, fbk_palette_nearest(kit->palette, 0xffe040));
        return;
    }
    const fbk_tile *tile = fbk_map_tile(map, object->cell);
    fbk_blit_styled(kit->screen, tile->animation ? fbk_animation_sprite(tile->animation, kit->ticks) : tile->sprite, x,
                    y,
                    &(fbk_style){ .flip = object->cell >> 29,
                                  .width = width,
                                  .height = height,
                                  .angle = object->angle,
                                  .blend = object->layer->blend });
}

static void show_map(fbk_kit *kit, struct viewer *viewer)
{
    const fbk_map *map = viewer->drawable.map;
    const fbk_point camera = scroll(kit, viewer, viewer->drawable.bounds);
    if (map->color) fbk_clear(kit->screen, map->color);
    for (int i = 0, next = 0; i < map->layer_count; i++) {
        fbk_map_draw_layer(kit->screen, map, map->layers[i], camera, kit->ticks);
        for (; next < map->object_count && map->objects[next]->layer == map->layers[i]; next++)
            if (!map->layers[i]->hidden && !map->objects[next]->hidden)
                show_object(kit, map, map->objects[next], camera);
    }
    snprintf(viewer->status, sizeof viewer->status, "%d×%d  at %d, %d", map->bounds.w, map->bounds.h, camera.x,
             camera.y);
}

static void show_palette(fbk_kit *kit, struct viewer *viewer)
{
    const int first = FBK_COLORS * turn_page(kit, viewer, (viewer->colors.count + FBK_COLORS - 1) / FBK_COLORS);
    const int count = FBK_MIN(viewer->colors.count - first, FBK_COLORS), columns = count > 64 ? 16 : 8;
    const int width = WIDTH / columns, height = (HEIGHT - BAR) / columns;
    for (int i = 0; i < count; i++) {
        const int index = (i + FBK_COLORS - count) % FBK_COLORS;
        fbk_palette_set(kit->palette, index, viewer->colors.rgb[first + i]);
        fbk_fill_rect(kit->screen, i % columns * width, i / columns * height, width - 1, height - 1, index);
    }
    snprintf(viewer->status, sizeof viewer->status, "%d-%d of %d", first, first + count - 1, viewer->colors.count);
}

static void show_font(fbk_kit *kit, struct viewer *viewer)
{
    const fbk_font *font = viewer->drawable.font;
    const int cell = specimen_cell(font), columns = FBK_MAX(kit->screen->width / cell, 1);
    const int room = columns * FBK_MAX((kit->screen->height - BAR) / cell, 1);
    const int first = room * turn_page(kit, viewer, FBK_MAX((font->character_count + room - 1) / room, 1));
    draw_specimen(kit->screen, font, first, room, columns);
    snprintf(viewer->status, sizeof viewer->status, "%d characters", font->character_count);
}

static void show_paths(fbk_kit *kit, struct viewer *viewer)
{
    for (int i = 0; i < viewer->paths->count; i++) {
        const fbk_path *path = viewer->paths->paths[i];
        const int color = FBK_RED + i % (FBK_NAVY - FBK_RED);
        for (int p = 1; p < path->count; p++)
            fbk_line(kit->screen, path->points[p - 1].x, path->points[p - 1].y, path->points[p].x, path->points[p].y,
                     color);
        const fbk_path_place place = fbk_path_at(path, (float)(kit->ticks % (uint64_t)(fbk_path_length(path) + 1)));
        if (path->count) fbk_fill_circle(kit->screen, fbk_floor(place.x), fbk_floor(place.y), 2, FBK_WHITE);
    }
    snprintf(viewer->status, sizeof viewer->status, "%d paths", viewer->paths->count);
}

static void show_sound(fbk_kit *kit, struct viewer *viewer)
{
    if (!viewer->voice) viewer->voice = fbk_music_play(kit->mixer, viewer->music, &(fbk_music_options){ .once = true });
    if (!fbk_voice_playing(kit->mixer, viewer->voice)) fbk_quit(kit);
    const int seconds = (int)(kit->ticks / (unsigned)kit->fps);
    fbk_text_with(kit->screen, WIDTH / 2, HEIGHT / 2,
                  &(fbk_text_options){ .scale = 4, .align = FBK_ALIGN_CENTER, .valign = FBK_ALIGN_BOTTOM }, "▶ %d:%02d",
                  seconds / 60, seconds % 60);
}

static int load(const char *path, const struct drawable_options *options, struct viewer *viewer)
{
    const int kind = identify_path(path);
    switch (kind) {
    case FILE_IMAGE:
    case FILE_SHEET:
    case FILE_MAP:
    case FILE_FONT:
        viewer->show = kind == FILE_MAP ? show_map : kind == FILE_FONT ? show_font : show_sheet;
        return load_drawable(path, (enum file_kind)kind, options, &viewer->drawable);
    case FILE_PALETTE: viewer->show = show_palette; return fbk_color_list_load(path, &viewer->colors);
    case FILE_PATHS: viewer->show = show_paths; return (viewer->paths = fbk_paths_load(path)) ? 0 : fbk_failure();
    case FILE_MAP_PART: return FBK_FAIL(EINVAL, "%s is a tileset or a template; view a map that uses it", path);
    default:
        if (kind < 0) return kind;
        viewer->show = show_sound;
        viewer->music = fbk_music_load(path);
        if (viewer->music || kind != FILE_OTHER) return viewer->music ? 0 : fbk_failure();
        return FBK_FAIL(EINVAL, "%s is no image, sheet, map, palette, font, path or sound that fbkit reads", path);
    }
}

static int run(struct viewer *viewer, const char *name)
{
    const fbk_sprite *first = viewer->show == show_sheet ? viewer->drawable.sheet->sprites[0] : NULL;
    const fbk_rect size = first ? (fbk_rect){ 0, 0, first->width, first->height } : viewer->drawable.bounds;
    const int zoom = size.w > WIDTH || size.h > HEIGHT - BAR || viewer->drawable.font ? 2 : 1;
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = WIDTH * zoom, .height = HEIGHT * zoom });
    if (!kit) return fbk_failure();
    fbk_palette *loaded = viewer->drawable.palette;
    if (loaded) {
        const float distance = fbk_palette_load_distance(loaded);
        snprintf(viewer->details, sizeof viewer->details, "%d colours free, %.1f from the file%s",
                 fbk_palette_free_entries(loaded), distance, distance > 0 ? "" : ": exact");
        fbk_surface_set_palette(kit->screen, loaded);
        fbk_palette_copy(kit->palette, loaded);
    }
    while (fbk_frame(kit)) {
        const int width = kit->screen->width, bar = kit->screen->height - BAR;
        fbk_clear(kit->screen, loaded ? fbk_palette_nearest(kit->palette, 0x404040) : 0);
        viewer->show(kit, viewer);
        fbk_palette_copy(kit->palette, loaded); /* soft edges may have added colours */
        const int ink = fbk_palette_nearest(kit->palette, 0xffffff);
        fbk_fill_rect(kit->screen, 0, bar, width, BAR, fbk_palette_nearest(kit->palette, 0));
        fbk_text(kit->screen, 2, bar + 1, ink, "%.*s\n%s", 28 * zoom, name, viewer->details);
        fbk_text_with(kit->screen, width - 2, bar + 1, &(fbk_text_options){ .color = ink, .align = FBK_ALIGN_RIGHT },
                      "%s", viewer->status);
    }
    return fbk_close(kit);
}

static int view(int argc, char **argv)
{
    struct drawable_options options;
    if (!read_drawable_options(argc, argv, &options)) return usage_error(&view_command, NULL);
    if (argc - optind != 1) return usage_error(&view_command, "give one file");
    static struct viewer viewer;
    char *path = typed_path(argv[optind]);
    if (path && !options.image.max_width && (fbk_has_extension(path, ".jpg") || fbk_has_extension(path, ".jpeg")))
        options.image = (fbk_image_options){ .max_width = 2 * WIDTH, .max_height = 2 * HEIGHT - BAR };
    const bool failed = !path || load(path, &options, &viewer) < 0 || run(&viewer, fbk_last_name(path)) < 0;
    release_drawable(&viewer.drawable);
    fbk_paths_free(viewer.paths);
    fbk_music_free(viewer.music);
    free(path);
    return failed ? fbk_perror(argv[0]) : 0;
}

const struct command view_command = {
    .name = "view",
    .summary = "Show or play an image, sheet, map, palette, font, path or sound",
    .help = "Usage: fbkit view [OPTION]... FILE\n\n"
            "Shows or plays FILE as a game would load it. The arrows scroll, Page Up and Page Down step through\n"
            "frames, colours or characters, Space pauses an animation, and Esc quits. A sound plays "
            "once.\n\n" DRAWABLE_OPTIONS_HELP,
    .run = view,
};
