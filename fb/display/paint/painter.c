#include "fb/display/paint/painter.h"

#include "core/error.h"
#include "fb/display/paint/shrink.h"
#include "fb/display/paint/stretch.h"

struct page_state {
    struct fbk_cells missed;
    int64_t border; /* the pixel that surrounds the picture; -1 before it is first written */
    struct fbk_box damage[FBK_DAMAGE_BANDS];
};

struct fbk_painter {
    struct fbk_paint_source source;
    struct fbk_pages pages;
    struct page_state states[FBK_MAX_PAGES];
    int band_shift; /* from a page's row to its band of damage */
    bool shrinks;
    struct fbk_shrinker shrinker;
    struct fbk_row_stretch stretch;
    int32_t *lefts, *tops; /* where on the page each source column and row starts; one more ends the last */
    uint8_t *narrow, *wide;
};

static int prepare(struct fbk_painter *painter, const struct fbk_kept_frame *frame, int rotate)
{
    const struct fbk_pages *pages = &painter->pages;
    const fbk_rect area = pages->area;
    const int width = rotate % 180 ? frame->height : frame->width, height = rotate % 180 ? frame->width : frame->height;
    painter->shrinks = area.w < width || area.h < height;
    const bool averages = painter->shrinks && !pages->format.indexed;
    if (fbk_source_init(&painter->source, frame, rotate, averages ? FBK_XRGB8888 : pages->format) < 0)
        return fbk_failure();
    for (int page = 0; page < pages->count; page++) {
        painter->states[page].border = -1;
        if (!fbk_cells_init(&painter->states[page].missed, width, height)) return fbk_failure();
    }
    painter->narrow = fbk_alloc_aligned((size_t)width + FBK_BLOCK_BYTES, sizeof(uint32_t));
    painter->wide = fbk_alloc_aligned((size_t)pages->width + FBK_BLOCK_BYTES, sizeof(uint32_t));
    painter->tops = fbk_alloc((size_t)height + 1, sizeof *painter->tops);
    painter->lefts = fbk_alloc((size_t)width + 1, sizeof *painter->lefts);
    if (!painter->narrow || !painter->wide || !painter->tops || !painter->lefts) return fbk_failure();
    if (painter->shrinks) return fbk_shrinker_init(&painter->shrinker, width, area.w, pages->format);
    for (int x = 0; x <= width; x++) painter->lefts[x] = area.x + fbk_stretch_start(x, width, area.w);
    for (int y = 0; y <= height; y++) painter->tops[y] = area.y + fbk_stretch_start(y, height, area.h);
    return fbk_row_stretch_init(&painter->stretch, width, (struct fbk_span){ area.x, area.x + area.w },
                                pages->format.bytes);
}

struct fbk_painter *fbk_painter_new(const struct fbk_kept_frame *frame, int rotate, const struct fbk_pages *pages)
{
    struct fbk_painter *painter = fbk_alloc(1, sizeof *painter);
    if (!painter) return NULL;
    painter->pages = *pages;
    while (pages->height > FBK_DAMAGE_BANDS << painter->band_shift) painter->band_shift++;
    if (prepare(painter, frame, rotate) == 0) return painter;
    fbk_painter_free(painter);
    return NULL;
}

void fbk_painter_free(struct fbk_painter *painter)
{
    if (!painter) return;
    fbk_source_release(&painter->source);
    fbk_shrinker_release(&painter->shrinker);
    fbk_row_stretch_release(&painter->stretch);
    for (int page = 0; page < FBK_MAX_PAGES; page++) free(painter->states[page].missed.words);
    free(painter->lefts);
    free(painter->tops);
    free(painter->narrow);
    free(painter->wide);
    free(painter);
}

static inline void add_damage(struct fbk_painter *painter, int page, struct fbk_box box)
{
    struct fbk_box *band = &painter->states[page].damage[box.top >> painter->band_shift];
    if (!band->bottom) *band = box;
    if (box.left < band->left) band->left = box.left;
    if (box.top < band->top) band->top = box.top;
    if (box.right > band->right) band->right = box.right;
    if (box.bottom > band->bottom) band->bottom = box.bottom;
}

void fbk_painter_take_damage(struct fbk_painter *painter, int page, struct fbk_damage *damage)
{
    struct fbk_box *bands = painter->states[page].damage;
    damage->count = 0;
    for (int i = 0; i < FBK_DAMAGE_BANDS; i++)
        if (bands[i].bottom) damage->boxes[damage->count++] = bands[i];
    memset(bands, 0, sizeof painter->states[page].damage);
}

/* Copies the start of the wide row to each row of a box. */
static void fill_box(struct fbk_painter *painter, int page, struct fbk_box box)
{
    const struct fbk_pages *pages = &painter->pages;
    if (box.left == box.right || box.top == box.bottom) return;
    const struct fbk_rows rows = { pages->pixels[page], pages->pitch };
    FBK_KERNELS(fbk_paint_kernels)
        ->repeat(fbk_rows_at(rows, box.left * pages->format.bytes, box.top), box.bottom - box.top, painter->wide,
                 (box.right - box.left) * pages->format.bytes);
    add_damage(painter, page, box);
}

static void paint_border(struct fbk_painter *painter, int page)
{
    const struct fbk_pages *pages = &painter->pages;
    const uint32_t black = pages->format.indexed ? painter->source.darkest : pages->format.opaque;
    if (painter->states[page].border == black) return;
    painter->states[page].border = black;
    for (int x = 0; x < pages->width; x++) memcpy(painter->wide + x * pages->format.bytes, &black, sizeof black);
    const fbk_rect area = pages->area;
    const int bottom = area.y + area.h;
    fill_box(painter, page, (struct fbk_box){ 0, 0, pages->width, area.y });
    fill_box(painter, page, (struct fbk_box){ 0, area.y, area.x, bottom });
    fill_box(painter, page, (struct fbk_box){ area.x + area.w, area.y, pages->width, bottom });
    fill_box(painter, page, (struct fbk_box){ 0, bottom, pages->width, pages->height });
}

static bool expand_run(const struct fbk_painter *painter, uint8_t *row, int y, struct fbk_span pixels)
{
    const struct fbk_paint_kernels *kernels = FBK_KERNELS(fbk_paint_kernels);
    const struct fbk_stretch *plan = &painter->stretch.plan;
    const struct fbk_color_table *table = fbk_source_table(&painter->source, y);
    const int start = plan->starts[pixels.first];
    return kernels->expand && table && plan->pixel_bytes % 2 == 0 &&
           kernels->expand(row + start, painter->wide + start,
                           fbk_rows_at(painter->source.rows, pixels.first, y).pixels, pixels.end - pixels.first,
                           table->pixels, plan->factor * plan->pixel_bytes);
}

/* Widens a run of a source row to whole cache lines of the page, and writes those. */
static void paint_run(const struct fbk_painter *painter, int page, int y, struct fbk_span run)
{
    const struct fbk_paint_kernels *kernels = FBK_KERNELS(fbk_paint_kernels);
    const struct fbk_row_stretch *stretch = &painter->stretch;
    const int32_t *starts = stretch->plan.starts;
    const int first_block = starts[run.first] / FBK_BLOCK_BYTES, last_block = (starts[run.end] - 1) / FBK_BLOCK_BYTES;
    const struct fbk_span pixels = { stretch->block_sources[first_block].first,
                                     stretch->block_sources[last_block].end };
    const struct fbk_span bytes = { FBK_MAX(first_block * FBK_BLOCK_BYTES, stretch->bytes.first),
                                    FBK_MIN((last_block + 1) * FBK_BLOCK_BYTES, stretch->bytes.end) };
    const struct fbk_rows rows = { painter->pages.pixels[page], painter->pages.pitch };
    int top = painter->tops[y];
    const int bottom = painter->tops[y + 1];
    uint8_t *row = fbk_rows_at(rows, 0, top).pixels;
    if (stretch->plan.factor == 1 && bottom == top + 1) {
        fbk_source_read(&painter->source, y, pixels, row + starts[pixels.first]);
        return;
    }
    if (expand_run(painter, row, y, pixels)) {
        top++;
    } else {
        fbk_source_read(&painter->source, y, pixels, painter->narrow + pixels.first * stretch->plan.pixel_bytes);
        kernels->stretch(painter->wide, bytes, painter->narrow, pixels, &stretch->plan);
    }
    kernels->repeat(fbk_rows_at(rows, bytes.first, top), bottom - top, painter->wide + bytes.first,
                    bytes.end - bytes.first);
}

static void paint_row(struct fbk_painter *painter, int page, int y)
{
    const struct fbk_cells *missed = &painter->states[page].missed;
    struct fbk_span run = { 0 };
    int first = -1;
    for (int word = 0; word < missed->row_words; word++) {
        for (uint64_t bits = fbk_cells_row(missed, y)[word]; bits;) {
            const struct fbk_span next = fbk_cells_take_run(missed, &bits, word);
            if (first < 0) {
                first = run.first = next.first;
            } else if (next.first > run.end + FBK_CELL_PIXELS) { /* a smaller gap is cheaper to paint than to skip */
                paint_run(painter, page, y, run);
                run.first = next.first;
            }
            run.end = next.end;
        }
    }
    if (first < 0) return;
    paint_run(painter, page, y, run);
    add_damage(
        painter, page,
        (struct fbk_box){ painter->lefts[first], painter->tops[y], painter->lefts[run.end], painter->tops[y + 1] });
}

static void paint_shrunk(struct fbk_painter *painter, int page)
{
    const struct fbk_cells *missed = &painter->states[page].missed;
    const fbk_rect area = painter->pages.area;
    for (int y = 0; y < area.h; y++) {
        const struct fbk_span rows = fbk_shrink_span(y, area.h, missed->height);
        uint64_t marks = 0;
        for (const uint64_t *word = fbk_cells_row(missed, rows.first); word < fbk_cells_row(missed, rows.end); word++)
            marks |= *word;
        if (!marks) continue;
        fbk_shrink_row(&painter->shrinker, &painter->source, rows, painter->wide);
        fill_box(painter, page, (struct fbk_box){ area.x, area.y + y, area.x + area.w, area.y + y + 1 });
    }
}

void fbk_painter_paint(struct fbk_painter *painter, int page)
{
    fbk_source_update(&painter->source);
    const struct fbk_cells *changed = &painter->source.changed;
    const int words = changed->row_words * changed->height;
    for (int other = 0; other < painter->pages.count; other++)
        for (int i = 0; i < words; i++) painter->states[other].missed.words[i] |= changed->words[i];
    fbk_cells_clear(changed);

    paint_border(painter, page);
    if (painter->shrinks)
        paint_shrunk(painter, page);
    else
        for (int y = 0; y < changed->height; y++) paint_row(painter, page, y);
    fbk_cells_clear(&painter->states[page].missed);
}
