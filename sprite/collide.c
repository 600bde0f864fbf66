#include "sprite/collide.h"

#include "sprite/blit/place.h"

enum { PATCH = 64 };

bool fbk_overlap_rects(fbk_rect a, fbk_rect b)
{
    return FBK_MAX(a.x, b.x) < FBK_MIN((int64_t)a.x + a.w, (int64_t)b.x + b.w) &&
           FBK_MAX(a.y, b.y) < FBK_MIN((int64_t)a.y + a.h, (int64_t)b.y + b.h);
}

static bool closer_than(double dx, double dy, double distance)
{
    return dx * dx + dy * dy < distance * distance;
}

bool fbk_overlap_circles(fbk_circle a, fbk_circle b)
{
    return a.radius > 0 && b.radius > 0 &&
           closer_than((double)a.x - b.x, (double)a.y - b.y, (double)a.radius + b.radius);
}

bool fbk_overlap_circle_rect(fbk_circle circle, fbk_rect rect)
{
    const double x = circle.x, y = circle.y, right = (double)rect.x + rect.w, bottom = (double)rect.y + rect.h;
    return circle.radius > 0 && rect.w > 0 && rect.h > 0 &&
           closer_than(x - FBK_CLAMP(x, rect.x, right), y - FBK_CLAMP(y, rect.y, bottom), circle.radius);
}

static fbk_circle circle_in(fbk_rect box)
{
    return (fbk_circle){ (float)(box.x + box.w * 0.5), (float)(box.y + box.h * 0.5), (float)FBK_MIN(box.w, box.h) / 2 };
}

/* One figure's mask over an area, row by row. */
struct reader {
    const uint32_t *words; /* of the area's first row */
    ptrdiff_t pitch;
    int column; /* of the area's left edge */
    bool mirrored;
};

static struct reader reader_of(const struct fbk_figure *figure, fbk_rect area)
{
    const struct fbk_compiled *compiled = fbk_compiled(figure->sprite);
    const unsigned flip = figure->style ? figure->style->flip : 0;
    const int x = area.x - figure->box.x, y = area.y - figure->box.y;
    const ptrdiff_t pitch = compiled->mask_pitch, row = flip & FBK_FLIP_Y ? figure->box.h - 1 - y : y;
    return (struct reader){ compiled->mask + row * pitch, flip & FBK_FLIP_Y ? -pitch : pitch,
                            flip & FBK_FLIP_X ? figure->box.w - 1 - x : x, flip & FBK_FLIP_X };
}

/* Moves on to `count` columns from `done` into the area. They start at the lowest bit, in the mask's own order. */
static inline struct reader strip_of(struct reader reader, int done, int count)
{
    const int first = reader.mirrored ? reader.column - done - (count - 1) : reader.column + done;
    reader.words += first / FBK_MASK_BITS;
    reader.column = first % FBK_MASK_BITS;
    return reader;
}

static inline uint32_t bits_in(struct reader strip, int row)
{
    const uint32_t *word = strip.words + row * strip.pitch;
    return (uint32_t)(((uint64_t)word[1] << FBK_MASK_BITS | word[0]) >> strip.column);
}

static inline uint32_t reversed(uint32_t bits)
{
    bits = (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
    bits = (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
    return __builtin_bswap32((bits & 0x0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f));
}

/* A box has every bit, so there the sprite is compared with itself. */
static bool masks_overlap(const struct fbk_figure *a, const struct fbk_figure *b, fbk_rect area)
{
    const struct reader first = reader_of(a, area), second = b->shape == FBK_SHAPE_BOX ? first : reader_of(b, area);
    for (int done = 0; done < area.w; done += FBK_MASK_BITS) {
        const int count = FBK_MIN(area.w - done, FBK_MASK_BITS), spare = FBK_MASK_BITS - count;
        const struct reader ours = strip_of(first, done, count), theirs = strip_of(second, done, count);
        for (int row = 0; row < area.h; row++) {
            const uint32_t bits = bits_in(theirs, row) << spare;
            if (bits_in(ours, row) & (ours.mirrored == theirs.mirrored ? bits >> spare : reversed(bits))) return true;
        }
    }
    return false;
}

/* Whether its mask holds: the style may move, mirror or upturn the picture, but not reshape it. */
static bool has_mask(const struct fbk_figure *figure)
{
    if (figure->shape != FBK_SHAPE_PIXELS) return figure->shape == FBK_SHAPE_BOX;
    return !figure->style || fbk_style_is_rigid(figure->style);
}

/* Marks what the figure covers of an area that lies within its box. */
static void paint_figure(const struct fbk_figure *figure, fbk_rect area, uint8_t pixels[PATCH * PATCH])
{
    memset(pixels, figure->shape == FBK_SHAPE_BOX, (size_t)PATCH * (size_t)area.h);
    if (figure->shape == FBK_SHAPE_PIXELS) {
        fbk_style style = figure->style ? *figure->style : (fbk_style){ 0 };
        style.silhouette = 0, style.remap = NULL, style.blend = NULL;
        fbk_surface patch = { .pixels = pixels, .width = area.w, .height = area.h, .pitch = PATCH };
        patch.clip = fbk_surface_bounds(&patch);
        fbk_blit_styled(&patch, figure->sprite, fbk_clamp_coordinate((int64_t)figure->x - area.x),
                        fbk_clamp_coordinate((int64_t)figure->y - area.y), &style);
    } else if (figure->shape == FBK_SHAPE_CIRCLE) {
        const fbk_circle circle = circle_in(figure->box);
        for (int y = 0; y < area.h; y++)
            for (int x = 0; x < area.w; x++)
                pixels[y * PATCH + x] = fbk_overlap_circle_rect(circle, (fbk_rect){ area.x + x, area.y + y, 1, 1 });
    }
}

static bool paintings_overlap(const struct fbk_figure *a, const struct fbk_figure *b, fbk_rect area)
{
    uint8_t first[PATCH * PATCH], second[PATCH * PATCH];
    for (int top = 0; top < area.h; top += PATCH) {
        for (int left = 0; left < area.w; left += PATCH) {
            const fbk_rect part = { area.x + left, area.y + top, FBK_MIN(PATCH, area.w - left),
                                    FBK_MIN(PATCH, area.h - top) };
            paint_figure(a, part, first);
            paint_figure(b, part, second);
            for (int y = 0; y < part.h; y++) {
                uint8_t both = 0;
                for (int i = y * PATCH; i < (y + 1) * PATCH; i++) both |= FBK_MIN(first[i], second[i]);
                if (both) return true;
            }
        }
    }
    return false;
}

bool fbk_figures_overlap(const struct fbk_figure *a, const struct fbk_figure *b)
{
    if (a->shape < b->shape) return fbk_figures_overlap(b, a);
    fbk_rect area;
    if (!fbk_clip_to(a->box, b->box.x, b->box.y, b->box.w, b->box.h, &area)) return false;
    switch (a->shape) {
    case FBK_SHAPE_BOX: return true;
    case FBK_SHAPE_CIRCLE:
        if (b->shape == FBK_SHAPE_BOX) return fbk_overlap_circle_rect(circle_in(a->box), b->box);
        return fbk_overlap_circles(circle_in(a->box), circle_in(b->box));
    case FBK_SHAPE_PIXELS:
        return has_mask(a) && has_mask(b) ? masks_overlap(a, b, area) : paintings_overlap(a, b, area);
    default: return false;
    }
}

static struct fbk_figure sprite_figure(const fbk_sprite *sprite, int x, int y, const fbk_style *style)
{
    return (struct fbk_figure){ FBK_SHAPE_PIXELS, fbk_sprite_bounds(sprite, x, y, style), sprite, x, y, style };
}

bool fbk_overlap_sprites(const fbk_sprite *a, int ax, int ay, const fbk_style *a_style, const fbk_sprite *b, int bx,
                         int by, const fbk_style *b_style)
{
    /* From a's point of view, so that it is exact however far out both are. */
    const struct fbk_figure first = sprite_figure(a, 0, 0, a_style);
    const struct fbk_figure second =
        sprite_figure(b, fbk_clamp_coordinate((int64_t)bx - ax), fbk_clamp_coordinate((int64_t)by - ay), b_style);
    return fbk_figures_overlap(&first, &second);
}

bool fbk_overlap_sprite_rect(const fbk_sprite *sprite, int x, int y, const fbk_style *style, fbk_rect rect)
{
    const struct fbk_figure figure = sprite_figure(sprite, 0, 0, style);
    struct fbk_figure box = { .shape = FBK_SHAPE_BOX };
    return fbk_clip_to(figure.box, (int64_t)rect.x - x, (int64_t)rect.y - y, rect.w, rect.h, &box.box) &&
           fbk_figures_overlap(&figure, &box);
}
