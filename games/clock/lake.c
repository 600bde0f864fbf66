/* The view behind the clock. It is one picture: the hour changes only its palette, and the raster sky behind it. */
#include "clock.h"

enum { SHORE = 150, SUNRISE = 6 * 60, DAYLIGHT = 14 * 60 + 30, STARS = 70 };

struct light {
    int minute;
    uint32_t zenith, middle, horizon;
    uint32_t land;    /* multiplies the picture's colours */
    uint32_t windows; /* take the place of window_rgb */
    uint32_t stars;
};

static const uint32_t window_rgb = 0xffdc4c;
static const struct light lights[] = {
    { 0, 0x04041a, 0x0c1240, 0x24346c, 0x38447c, 0xffc850, 0xe2f0ff },
    { 5 * 60, 0x060824, 0x161c54, 0x483c7c, 0x404880, 0xffc850, 0xe2f0ff },
    { 6 * 60 + 20, 0x283478, 0xb46c9c, 0xffc47c, 0xc89ca8, 0xffdc80, 0x7c68a0 },
    { 8 * 60, 0x2460c8, 0x68acf0, 0xd8ecf8, 0xfff8ec, 0x30395a, 0 },
    { 17 * 60 + 30, 0x2058c0, 0x64a4ec, 0xe4ecec, 0xfff8e8, 0x30395a, 0 },
    { 19 * 60 + 50, 0x2c2470, 0xc8547c, 0xffb448, 0xdc8c88, 0xffdc70, 0x8c5890 },
    { 21 * 60 + 10, 0x080828, 0x201c5c, 0x643c7c, 0x484884, 0xffc850, 0xe2f0ff },
    { DAY_MINUTES, 0x04041a, 0x0c1240, 0x24346c, 0x38447c, 0xffc850, 0xe2f0ff },
};

static fbk_sprite *land;
static fbk_sheet *sun_and_moon;
static uint32_t daylight[FBK_COLORS]; /* of the entries that the land uses; 0 for the others */
static int sky, star;

void lake_load(void)
{
    sun_and_moon = fbk_sheet_load("sun_and_moon.png", kit->palette, &(fbk_sheet_options){ .columns = 2 });
    require(sun_and_moon);
    require((sky = fbk_palette_reserve(kit->palette, 2)) >= 0);
    star = sky + 1;

    /* Through a palette of its own, so that it shares no entry with what must keep its colours. */
    fbk_palette *own = fbk_palette_new();
    fbk_surface *picture = own ? fbk_image_load("lake.png", own, NULL) : NULL;
    require(picture);
    fbk_remap entries = { 0 };
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int index = fbk_get_pixel(picture, i % WIDTH, i / WIDTH);
        if (index <= 0 || entries.to[index]) continue;
        const int entry = fbk_palette_reserve(kit->palette, 1);
        require(entry >= 0);
        entries.to[index] = (uint8_t)entry;
        daylight[entry] = fbk_palette_color(own, index);
    }
    fbk_remap_rect(picture, 0, 0, WIDTH, HEIGHT, entries.to);
    land = fbk_sprite_new(picture);
    require(land);
    fbk_surface_free(picture);
    fbk_palette_free(own);
}

static uint32_t mix(uint32_t from, uint32_t to, float amount)
{
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8)
        rgb |= (uint32_t)fbk_round((float)(from >> shift & 255) * (1 - amount) + (float)(to >> shift & 255) * amount)
               << shift;
    return rgb;
}

static uint32_t multiply(uint32_t a, uint32_t b)
{
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) rgb |= (a >> shift & 255) * (b >> shift & 255) / 255 << shift;
    return rgb;
}

/* Returns whether there are stars. */
static bool set_light(int minute)
{
    const struct light *from = lights;
    while (from[1].minute <= minute) from++;
    const struct light *to = from + 1;
    const float part = (float)(minute - from->minute) / (float)(to->minute - from->minute);
    const uint32_t zenith = mix(from->zenith, to->zenith, part), middle = mix(from->middle, to->middle, part);
    const uint32_t horizon = mix(from->horizon, to->horizon, part), tint = mix(from->land, to->land, part);
    fbk_raster_gradient(kit->raster, 0, 80, sky, zenith, middle);
    fbk_raster_gradient(kit->raster, 80, 45, sky, middle, horizon);
    fbk_raster_gradient(kit->raster, SHORE, 30, sky, horizon, middle);
    fbk_raster_gradient(kit->raster, SHORE + 30, HEIGHT - SHORE - 30, sky, middle, mix(middle, zenith, 0.6F));
    fbk_palette_set(kit->palette, star, mix(from->stars, to->stars, part));
    for (int i = 0; i < FBK_COLORS; i++) {
        if (daylight[i] == window_rgb)
            fbk_palette_set(kit->palette, i, mix(from->windows, to->windows, part));
        else if (daylight[i])
            fbk_palette_set(kit->palette, i, multiply(daylight[i], tint));
    }
    return from->stars && to->stars;
}

static void draw_stars(int second)
{
    fbk_random places = { 5 };
    for (int i = 0; i < STARS; i++) {
        const int x = fbk_random_int(&places, 0, WIDTH - 1), y = fbk_random_int(&places, 0, 100);
        const int sparkle = i % 20 == second % 20;
        fbk_line(kit->screen, x - sparkle, y, x + sparkle, y, star);
        fbk_line(kit->screen, x, y - sparkle, x, y + sparkle, star);
    }
}

void lake_draw(fbk_date now)
{
    const int minute = now.hour * 60 + now.minute, since_sunrise = (minute - SUNRISE + DAY_MINUTES) % DAY_MINUTES;
    fbk_clear(kit->screen, sky);
    if (set_light(minute)) draw_stars(now.second);
    const bool night = since_sunrise >= DAYLIGHT;
    const float way =
        night ? (float)(since_sunrise - DAYLIGHT) / (DAY_MINUTES - DAYLIGHT) : (float)since_sunrise / DAYLIGHT;
    fbk_blit_styled(kit->screen, sun_and_moon->sprites[night], fbk_round(192 + 104 * way),
                    fbk_round(134 - 50 * fbk_sqrt(fbk_sin(180 * way))), &(fbk_style){ .anchor = FBK_MIDDLE });
    fbk_blit(kit->screen, land, 0, 0);
}

void lake_free(void)
{
    fbk_sprite_free(land);
    fbk_sheet_free(sun_and_moon);
}
