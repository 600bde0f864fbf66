/* Random frames on random screens, at every CPU level, against a pixel-by-pixel reading of the manual. */
#include "fb/display/display.h"
#include "tests/support/check.h"

enum { GUARD = 0xa5, MARGIN = 200, MAX_HEIGHT = 64 };

/* A screen with padded rows. Its glass, like an SPI panel's, gets only what a flip calls damaged. */
struct panel {
    struct fbk_screen screen;
    uint8_t *memory, *glass;
    size_t size;
    int page;
    uint32_t palette[FBK_COLORS];
};

static int resume(struct fbk_screen *screen, const struct fbk_screen_request *request)
{
    screen->pages.area = request->area;
    return 0;
}

static int64_t flip(struct fbk_screen *screen, struct fbk_page_flip *request)
{
    struct panel *panel = (struct panel *)screen;
    const struct fbk_pages *pages = &screen->pages;
    panel->page = request->page;
    if (pages->format.indexed) memcpy(panel->palette, request->rgb, sizeof panel->palette);
    for (const struct fbk_box *box = request->damage.boxes; box < request->damage.boxes + request->damage.count;
         box++) {
        require(box->left >= 0 && box->top >= 0 && box->right <= screen->width && box->bottom <= screen->height);
        for (int y = box->top; y < box->bottom; y++) {
            const int at = y * pages->pitch + box->left * pages->format.bytes;
            memcpy(panel->glass + at, pages->pixels[request->page] + at,
                   (size_t)(box->right - box->left) * pages->format.bytes);
        }
    }
    return 1;
}

static void close_panel(struct fbk_screen *screen)
{
    struct panel *panel = (struct panel *)screen;
    free(panel->memory);
    free(panel->glass);
    free(panel);
}

static struct panel *new_panel(fbk_random *random, int width, int height, struct fbk_pixel_format format, bool aligned)
{
    static const struct fbk_screen_ops ops = { .resume = resume, .flip = flip, .close = close_panel };
    const int count = fbk_random_int(random, 1, 3);
    const int pitch =
        aligned ? (width * format.bytes + 63) & -64 : (width + fbk_random_int(random, 0, 19)) * format.bytes;
    struct panel *panel = calloc(1, sizeof *panel);
    require(panel);
    panel->size = (size_t)pitch * height * count + 2 * MARGIN;
    panel->memory = malloc(panel->size);
    panel->glass = malloc(panel->size);
    require(panel->memory && panel->glass);
    memset(panel->memory, GUARD, panel->size);
    memset(panel->glass, GUARD, panel->size);
    panel->screen = (struct fbk_screen){ .ops = &ops, .width = width, .height = height };
    panel->screen.pages =
        (struct fbk_pages){ .count = count, .pitch = pitch, .width = width, .height = height, .format = format };
    uint8_t *first = panel->memory + MARGIN;
    first -= aligned ? (int)((uintptr_t)first % 64) : fbk_random_int(random, 0, 63);
    for (int page = 0; page < count; page++) panel->screen.pages.pixels[page] = first + page * pitch * height;
    return panel;
}

/* The game's side, as plain arrays. */
struct game {
    fbk_surface *picture;
    fbk_palette *palette;
    fbk_raster *raster;
    uint32_t line_colors[MAX_HEIGHT][FBK_COLORS]; /* 0, or the colour with bit 24 set */
    fbk_point scrolls[MAX_HEIGHT];
    bool scrolled[MAX_HEIGHT];
    uint32_t *seen;
};

static void change_game(struct game *game, fbk_random *random)
{
    const fbk_surface *picture = game->picture;
    const int y = fbk_random_int(random, 0, picture->height - 1), index = fbk_random_int(random, 0, 15) * 17;
    const uint32_t rgb = fbk_random_bits(random) >> 8;
    switch (fbk_random_int(random, 0, 9)) {
    case 0:
        for (int i = 0; i < picture->width * picture->height; i++)
            picture->pixels[i] = (uint8_t)fbk_random_bits(random);
        break;
    case 1: fbk_palette_set(game->palette, index, rgb); break;
    case 2:
        for (int i = 0; i < FBK_COLORS; i += 2) fbk_palette_set(game->palette, i, fbk_random_bits(random) >> 8);
        break;
    case 3:
        fbk_raster_color(game->raster, y, index, rgb);
        game->line_colors[y][index] = rgb | 1 << 24;
        break;
    case 4:
        game->scrolls[y] = (fbk_point){ (int)fbk_random_bits(random), fbk_random_int(random, -99, 99) };
        game->scrolled[y] = true;
        fbk_raster_scroll(game->raster, y, game->scrolls[y].x, game->scrolls[y].y);
        break;
    case 5:
        fbk_raster_clear(game->raster);
        memset(game->line_colors, 0, sizeof game->line_colors);
        memset(game->scrolled, 0, sizeof game->scrolled);
        break;
    default:
        fbk_fill_rect(game->picture, fbk_random_int(random, -3, picture->width), y, fbk_random_int(random, 1, 30),
                      fbk_random_int(random, 1, 9), index);
    }
}

static int modulo(int64_t value, int size)
{
    return (int)((value % size + size) % size);
}

static void look_at_game(struct game *game)
{
    const fbk_surface *picture = game->picture;
    uint32_t colors[FBK_COLORS];
    fbk_point scroll = { 0 };
    for (int i = 0; i < FBK_COLORS; i++) colors[i] = fbk_palette_color(game->palette, i);
    for (int y = 0; y < picture->height; y++) {
        for (int i = 0; i < FBK_COLORS; i += 17)
            if (game->line_colors[y][i]) colors[i] = game->line_colors[y][i] & 0xffffff;
        if (game->scrolled[y]) scroll = game->scrolls[y];
        const uint8_t *row = picture->pixels + modulo(y + scroll.y, picture->height) * picture->pitch;
        for (int x = 0; x < picture->width; x++)
            game->seen[y * picture->width + x] = colors[row[modulo((int64_t)x + scroll.x, picture->width)]];
    }
}

static uint32_t turned_color(const struct game *game, int rotate, int x, int y)
{
    const int width = game->picture->width, height = game->picture->height;
    switch (rotate) {
    case 90: return game->seen[(height - 1 - x) * width + y];
    case 180: return game->seen[(height - 1 - y) * width + width - 1 - x];
    case 270: return game->seen[x * width + width - 1 - y];
    default: return game->seen[y * width + x];
    }
}

static uint32_t expected_color(const struct game *game, const fbk_display_info *info, bool indexed, int x, int y)
{
    const fbk_rect area = info->area;
    const int width = info->rotate % 180 ? info->height : info->width, height = info->width + info->height - width;
    x -= area.x;
    y -= area.y;
    if (x < 0 || y < 0 || x >= area.w || y >= area.h) return 0;
    if (area.w >= width && area.h >= height)
        return turned_color(game, info->rotate, (2 * x + 1) * width / (2 * area.w),
                            (2 * y + 1) * height / (2 * area.h));
    const int left = x * width / area.w, right = FBK_MAX((x + 1) * width / area.w, left + 1);
    const int top = y * height / area.h, bottom = FBK_MAX((y + 1) * height / area.h, top + 1);
    if (indexed) return turned_color(game, info->rotate, (left + right) / 2, (top + bottom) / 2);
    const uint32_t columns = (uint32_t)(right - left), rows = (uint32_t)(bottom - top);
    uint32_t mean = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t across = columns / 2;
        for (int column = left; column < right; column++) {
            uint32_t down = rows / 2;
            for (int row = top; row < bottom; row++)
                down += turned_color(game, info->rotate, column, row) >> shift & 255;
            across += down / rows;
        }
        mean |= across / columns << shift;
    }
    return mean;
}

static bool shows(const struct panel *panel, uint32_t pixel, uint32_t rgb)
{
    const struct fbk_pixel_format *format = &panel->screen.pages.format;
    if (format->indexed) {
        const int distance = fbk_rgb_distance(panel->palette[pixel], rgb);
        for (int i = 0; i < FBK_COLORS && distance; i++)
            if (fbk_rgb_distance(panel->palette[i], rgb) < distance) return false;
        return true;
    }
    uint32_t expected = format->opaque;
    for (int i = 0; i < 3; i++) expected |= (rgb >> (16 - 8 * i) & 255) >> (8 - format->depth[i]) << format->shift[i];
    return pixel == expected;
}

static void check_panel(const struct panel *panel, const struct game *game, const fbk_display_info *info)
{
    const struct fbk_pages *pages = &panel->screen.pages;
    const int bytes = pages->format.bytes;
    for (int y = 0; y < pages->height; y++) {
        const uint8_t *row = pages->pixels[panel->page] + y * pages->pitch;
        require(memcmp(row, panel->glass + y * pages->pitch, (size_t)pages->width * bytes) == 0);
        for (int at = pages->width * bytes; at < pages->pitch; at++) require(row[at] == GUARD);
        for (int x = 0; x < pages->width; x++) {
            uint32_t pixel = 0;
            for (int i = 0; i < bytes; i++) pixel |= (uint32_t)row[x * bytes + i] << 8 * i;
            if (!shows(panel, pixel, expected_color(game, info, pages->format.indexed, x, y)))
                fail_msg("%s: %dx%d on %dx%dx%d turned %d: wrong pixel at %d,%d", fbk_cpu_name(fbk_cpu()), info->width,
                         info->height, pages->width, pages->height, info->bits_per_pixel, info->rotate, x, y);
        }
    }
    for (const uint8_t *at = panel->memory; at < pages->pixels[0]; at++) require(*at == GUARD);
    for (size_t i = 1; i <= MARGIN; i++) require(panel->memory[panel->size - i] == GUARD);
}

/* A present for each cell of the top row, so that runs start at every place in a kernel's period. */
static void change_cell_by_cell(fbk_display *display, const struct game *game)
{
    for (int x = FBK_MIN(game->picture->width, 130) - 1; x >= 0; x -= 8) {
        game->picture->pixels[x]++;
        require(fbk_display_present(display, game->picture, game->palette, game->raster) == 0);
    }
}

static void play(fbk_random *random, fbk_display_options options, struct panel *panel)
{
    static struct game game;
    fbk_display *display = fbk_display_prepare_on(&options, &panel->screen);
    game = (struct game){ .picture = fbk_surface_new(options.width, options.height),
                          .palette = fbk_palette_new(),
                          .raster = fbk_raster_new(options.height),
                          .seen = calloc((size_t)options.width * options.height, sizeof(uint32_t)) };
    require(display && game.picture && game.palette && game.raster && game.seen && fbk_display_start(display) == 0);
    fbk_palette_fill(game.palette);
    const fbk_display_info info = fbk_display_query(display);
    for (int i = 0; i < options.width * options.height; i++) game.picture->pixels[i] = (uint8_t)fbk_random_bits(random);
    for (int frame = 0; frame < 7; frame++) {
        for (int changes = fbk_random_int(random, 0, 3); changes; changes--) change_game(&game, random);
        if (frame == 3) change_cell_by_cell(display, &game);
        require(fbk_display_present(display, game.picture, game.palette, game.raster) == 0);
        look_at_game(&game);
        check_panel(panel, &game, &info);
    }
    fbk_display_close(display);
    fbk_surface_free(game.picture);
    fbk_palette_free(game.palette);
    fbk_raster_free(game.raster);
    free(game.seen);
}

static void play_one_game(fbk_random *random)
{
    const bool is_long = fbk_random_int(random, 0, 5) == 0;
    fbk_display_options options = { .width =
                                        is_long ? fbk_random_int(random, 500, 600) : fbk_random_int(random, 1, 140),
                                    .height = fbk_random_int(random, 1, is_long ? 3 : 36),
                                    .rotate = 90 * fbk_random_int(random, 0, 3) };
    options.scale = is_long ? FBK_SCALE_WHOLE : (fbk_scale)(fbk_random_int(random, 0, 3) % 3);
    const int halves = fbk_random_int(random, 1, options.width * options.height < 500 ? 14 : 5);
    const int across = options.width * halves / 2 + fbk_random_int(random, 1, 9);
    const int down = options.height * halves / 2 + fbk_random_int(random, 1, 5);
    const struct fbk_pixel_format formats[] = {
        FBK_INDEXED, FBK_XRGB1555, FBK_RGB565,
        FBK_RGB888,  FBK_XRGB8888, { .bytes = 4, .shift = { 8, 16, 24 }, .depth = { 8, 8, 8 }, .opaque = 0xff },
    };
    const struct fbk_pixel_format format = formats[fbk_random_int(random, 0, FBK_COUNT(formats) - 1)];
    const bool on_side = options.rotate % 180, aligned = fbk_random_int(random, 0, 2) == 0;
    play(random, options, new_panel(random, on_side ? down : across, on_side ? across : down, format, aligned));
}

static void pages_and_damage_match_the_reference(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    FOR_EACH_CPU_LEVEL (level)
        for (int game = 0; game < 150; game++) play_one_game(&random);
}

/* Each whole scale has a kernel of its own, which writes straight to rows that start with a cache line. */
static void every_whole_scale_matches_the_reference(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    FOR_EACH_CPU_LEVEL (level) {
        for (int scale = 1; scale <= 8; scale++) {
            for (int kind = 0; kind < 8; kind++) {
                const fbk_display_options options = { .width = kind < 2 ? 64 : fbk_random_int(&random, 33, 130),
                                                      .height = 2 };
                const int margin = kind < 6 ? 32 * fbk_random_int(&random, 0, 1) : fbk_random_int(&random, 1, 15);
                play(&random, options,
                     new_panel(&random, options.width * scale + 2 * margin, 2 * scale + 1,
                               kind % 2 ? FBK_RGB565 : FBK_XRGB8888, true));
            }
        }
    }
}

static void every_shrinking_ratio_matches_the_reference(void **state)
{
    (void)state;
    fbk_random random = seeded_random();
    FOR_EACH_CPU_LEVEL (level) {
        for (int ratio = 1; ratio <= 20; ratio++) {
            const fbk_display_options options = { .width = 9 * ratio + fbk_random_int(&random, 0, 8),
                                                  .height = 3 * ratio + 1 };
            play(&random, options, new_panel(&random, 9, 4, ratio % 2 ? FBK_RGB565 : FBK_XRGB8888, false));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pages_and_damage_match_the_reference),
        cmocka_unit_test(every_whole_scale_matches_the_reference),
        cmocka_unit_test(every_shrinking_ratio_matches_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
