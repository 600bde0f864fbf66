/* Cutting a BMFont's glyphs from its pages. */
#include "fb/text/formats/bmfont.h"

#include "fb/color/rgb.h"
#include "fb/image/picture.h"
#include "fb/surface.h"

/* Every glyph's ARGB pixels, as the frames of one picture, so that they are fitted to a palette together. */
struct glyphs {
    struct fbk_picture picture; /* a frame for each character that is not empty */
    int *frames;                /* each character's frame, or -1 */
    bool colored;               /* its pixels have more than one colour */
    int brightest;
};

static int brightness_of(uint32_t argb)
{
    return FBK_MAX(FBK_MAX(fbk_channel(argb, 0), fbk_channel(argb, 1)), fbk_channel(argb, 2));
}

static int check_description(const struct fbk_bmfont *description)
{
    const char *name = description->name;
    if (description->height < 1 || description->height > FBK_MAX_BITMAP || !description->character_count)
        return FBK_FAIL(EINVAL, "%s has no characters, or its lineHeight is not from 1 to %d", name, FBK_MAX_BITMAP);
    uint64_t pixels = 0;
    for (size_t i = 0; i < description->character_count; i++) {
        const struct fbk_bmfont_character *c = &description->characters[i];
        if (FBK_MIN(FBK_MIN(c->rect.x, c->rect.y), FBK_MIN(c->rect.w, c->rect.h)) < 0 ||
            FBK_MAX(FBK_MAX(c->rect.w, c->rect.h), FBK_MAX(FBK_MAX(abs(c->left), abs(c->top)), abs(c->advance))) >
                FBK_MAX_BITMAP)
            return FBK_FAIL(EINVAL, "%s: character %d has a place or a size that is negative or past %d", name, c->code,
                            FBK_MAX_BITMAP);
        if (c->rect.w && c->rect.h && (c->page < 0 || c->page >= FBK_BMFONT_MAX_PAGES || !description->pages[c->page]))
            return FBK_FAIL(EINVAL, "%s: character %d is on page %d, which it does not list", name, c->code, c->page);
        pixels += fbk_bitmap_bytes(c->rect.w, c->rect.h);
    }
    if (pixels <= FBK_MAX_FONT_PIXELS / 4) return 0;
    return FBK_FAIL(EFBIG, "%s is past the limit of %d pixels for its glyphs", name, FBK_MAX_FONT_PIXELS / 4);
}

/* How a page shows what is not a glyph. */
enum background { BY_ALPHA, BY_BRIGHTNESS, BY_KEY };

/* A page with no alpha is white on black if it is all grey. Otherwise magenta or black is its background. */
static enum background background_of(const struct fbk_picture *page, uint32_t *key)
{
    bool gray = true;
    *key = FBK_OPAQUE;
    for (size_t i = 0; i < page->pixel_count; i++) {
        const uint32_t argb = fbk_picture_argb(page, i);
        if (argb < FBK_OPAQUE) return BY_ALPHA;
        gray &= (argb & FBK_RGB_MASK) == (argb & 255) * 0x010101;
        if (argb == FBK_MAGENTA_KEY) *key = argb;
    }
    return gray ? BY_BRIGHTNESS : BY_KEY;
}

static uint32_t glyph_pixel(uint32_t argb, int channels, enum background background, uint32_t key)
{
    if (channels == 1 || channels == 2 || channels == 4 || channels == 8)
        return argb >> 8 * __builtin_ctz((unsigned)channels) << 24 | FBK_RGB_MASK;
    if (background == BY_BRIGHTNESS) return argb << 24 | FBK_RGB_MASK;
    return background == BY_KEY && argb == key ? 0 : argb;
}

static int cut_page(const struct fbk_bmfont *description, int number, const struct fbk_picture *page,
                    struct glyphs *glyphs)
{
    uint32_t key;
    const enum background background = background_of(page, &key);
    const struct fbk_picture_frame size = *page->frames;
    for (size_t i = 0; i < description->character_count; i++) {
        const struct fbk_bmfont_character *c = &description->characters[i];
        if (c->page != number || glyphs->frames[i] < 0) continue;
        if (c->rect.x > size.width - c->rect.w || c->rect.y > size.height - c->rect.h)
            return FBK_FAIL(EINVAL, "%s: character %d lies outside %s, which is %d×%d; export both again",
                            description->name, c->code, description->pages[number], size.width, size.height);
        uint32_t *to = glyphs->picture.argb + glyphs->picture.frames[glyphs->frames[i]].first;
        for (int y = c->rect.y; y < c->rect.y + c->rect.h; y++)
            for (int x = c->rect.x; x < c->rect.x + c->rect.w; x++)
                *to++ = glyph_pixel(fbk_picture_argb(page, (size_t)y * size.width + x), c->channels, background, key);
    }
    return 0;
}

static int cut_pages(const struct fbk_bmfont *description, struct glyphs *glyphs)
{
    uint64_t pixels = 0;
    for (int number = 0; number < FBK_BMFONT_MAX_PAGES; number++) {
        if (!description->pages[number]) continue;
        struct fbk_asset file;
        if (fbk_asset_open_beside(description->name, description->pages[number], &file) < 0) return fbk_failure();
        struct fbk_picture page;
        int result = fbk_picture_read(&file, &page, true);
        if (result == 0 && (pixels += page.pixel_count) > FBK_MAX_PIXELS)
            result =
                FBK_FAIL(EFBIG, "%s is past the limit of %d pixels for its pages", description->name, FBK_MAX_PIXELS);
        if (result == 0) result = cut_page(description, number, &page, glyphs);
        fbk_picture_release(&page);
        fbk_asset_close(&file);
        if (result < 0) return result;
    }
    return 0;
}

static int gather_glyphs(const struct fbk_bmfont *description, struct glyphs *glyphs)
{
    struct fbk_picture *picture = &glyphs->picture;
    glyphs->frames = fbk_alloc(description->character_count, sizeof *glyphs->frames);
    if (!glyphs->frames) return fbk_failure();
    for (size_t i = 0; i < description->character_count; i++) {
        const fbk_rect rect = description->characters[i].rect;
        glyphs->frames[i] = rect.w && rect.h ? picture->frame_count : -1;
        if (rect.w && rect.h &&
            fbk_picture_add_frame(picture, (struct fbk_source){ .name = description->name }, rect.w, rect.h) < 0)
            return fbk_failure();
    }
    if (!picture->frame_count) return 0;
    if (fbk_picture_allocate(picture, FBK_PLANE_ARGB) < 0 || cut_pages(description, glyphs) < 0) return fbk_failure();
    /* Faint pixels are left out, since exporting rounds their colours. */
    enum { SAME_COLOR = 3 * 8 * 8 };
    uint32_t first = 0;
    for (size_t i = 0; i < picture->pixel_count; i++) {
        const uint32_t argb = picture->argb[i];
        if (argb < FBK_HALF_OPAQUE) continue;
        if (!first) first = argb;
        glyphs->colored |= fbk_rgb_distance(argb, first) > SAME_COLOR;
        glyphs->brightest = FBK_MAX(glyphs->brightest, brightness_of(argb));
    }
    return 0;
}

/* Without a palette, a font of several colours keeps its bright parts, so that a dark outline does not fill it in. */
static void fill_bitmap(struct fbk_bitmap *bitmap, const struct glyphs *glyphs, int frame, const fbk_images *images,
                        bool sharp)
{
    const uint32_t *argb = glyphs->picture.argb + glyphs->picture.frames[frame].first;
    for (int y = 0; y < bitmap->height; y++) {
        uint8_t *opacities = bitmap->opacities + y * bitmap->pitch;
        if (images) {
            fbk_surface_read_soft(images->frames[frame].surface, 0, y, bitmap->width,
                                  bitmap->colors + y * bitmap->pitch, opacities);
            continue;
        }
        for (int x = 0; x < bitmap->width; x++, argb++) {
            unsigned alpha = *argb >> 24;
            if (glyphs->colored) alpha = FBK_MIN(alpha * brightness_of(*argb) / FBK_MAX(glyphs->brightest, 1), 255);
            opacities[x] = fbk_opacity_of(sharp ? alpha / 128 * 255 : alpha);
        }
    }
}

static int fill_font(fbk_font *font, const struct fbk_bmfont *description, const struct glyphs *glyphs,
                     const fbk_images *images, bool sharp)
{
    font->height = description->height;
    font->ascent = FBK_CLAMP(description->ascent, 0, font->height);
    for (int i = 0; i < (int)description->character_count; i++) {
        const struct fbk_bmfont_character *c = &description->characters[i];
        const int advance = FBK_MAX(c->advance, 0);
        struct fbk_bitmap *bitmap =
            fbk_font_add_bitmap(font, i + 1, (fbk_rect){ c->left, c->top, c->rect.w, c->rect.h }, advance);
        if (!bitmap) return fbk_failure();
        if (glyphs->frames[i] >= 0) fill_bitmap(bitmap, glyphs, glyphs->frames[i], images, sharp);
        for (size_t at = 0; at < fbk_bitmap_bytes(c->rect.w, c->rect.h); at++)
            font->soft |= bitmap->opacities[at] % FBK_OPACITY_FULL != 0;
        if (c->code == -1)
            font->missing = (struct fbk_glyph){ i + 1, advance };
        else
            fbk_font_add(font, (uint32_t)c->code, i + 1, advance);
    }
    /* The first finish sorts the characters, so that the pairs can find theirs. The second sorts the pairs. */
    const int space_width = (font->height + 3) / 4;
    fbk_font_finish(font, space_width);
    for (const struct fbk_bmfont_pair *pair = description->pairs;
         pair && pair < description->pairs + description->pair_count; pair++) {
        const int left = fbk_font_place(font, (uint32_t)pair->left),
                  right = fbk_font_place(font, (uint32_t)pair->right);
        if (left && right &&
            fbk_font_add_pair(font, left, right, FBK_CLAMP(pair->amount, -FBK_MAX_BITMAP, FBK_MAX_BITMAP)) < 0)
            return fbk_failure();
    }
    fbk_font_finish(font, space_width);
    return 0;
}

static fbk_font *make_font(const struct fbk_bmfont *description, const struct glyphs *glyphs,
                           const fbk_font_options *options)
{
    fbk_images *images = NULL;
    size_t color_bytes = 0;
    if (glyphs->colored && options->palette) {
        const fbk_image_options how = { .hard_edges = options->sharp, .hud = options->hud };
        images = fbk_picture_import(&glyphs->picture, description->name, options->palette, &how);
        if (!images) return NULL;
        for (size_t i = 0; i < description->character_count; i++)
            color_bytes += fbk_bitmap_bytes(description->characters[i].rect.w, description->characters[i].rect.h);
    }
    const int count = (int)description->character_count;
    fbk_font *font = fbk_font_allocate_bitmaps(count, count, color_bytes, images ? images->frames->surface->art : NULL);
    if (font && fill_font(font, description, glyphs, images, options->sharp) < 0) {
        fbk_font_free(font);
        font = NULL;
    }
    fbk_images_free(images);
    return font;
}

fbk_font *fbk_bmfont_read(struct fbk_asset *file, const fbk_font_options *options)
{
    struct fbk_bmfont description;
    struct glyphs glyphs = { 0 };
    const bool ready = fbk_bmfont_parse(file, &description) == 0 && check_description(&description) == 0 &&
                       gather_glyphs(&description, &glyphs) == 0;
    fbk_font *font = ready ? make_font(&description, &glyphs, options) : NULL;
    free(glyphs.frames);
    fbk_picture_release(&glyphs.picture);
    fbk_bmfont_release(&description);
    return font;
}
