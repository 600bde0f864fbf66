#include "fb/display/paint/painter.h"

#include "core/error.h"
#include "fb/display/paint/shrink.h"
#include "fb/display/paint/stretch.h"

/* Starting a new run of pixels takes about as long as painting this many bytes. */
enum { RUN_COST_BYTES = 512 };

struct page_state {
    struct fbk_cells dirty; /* cells that changed since this page was last painted */
    int64_t border;         /* the pixel that surrounds the picture; -1 before it is first written */
    struct fbk_box damage[FBK_DAMAGE_BANDS];
};

struct fbk_painter {
    struct fbk_paint_source source;
    struct fbk_pages pages;
    struct page_state states[FBK_MAX_PAGES];
    int band_shift; /* a page's row, shifted right by this, is its band of damage */
    int small_gap;  /* in cells: up to this, a gap is cheaper to paint than to skip */
    bool shrinks;
    bool aligned; /* each row of the picture starts a cache line, on every page */
    struct fbk_shrinker shrinker;
    struct fbk_row_stretch stretch;
    int32_t *lefts, *tops;  /* where each source column and row starts on the page, and where the last ends */
    uint8_t *narrow, *wide; /* one row in the screen's pixel format, before and after scaling */
};

static bool is_cache_aligned(const struct fbk_pages *pages)
{
    uintptr_t edges = (uintptr_t)(pages->pitch | pages->area.x * pages->format.bytes);
    for (int page = 0; page < pages->count; page++) edges |= (uintptr_t)pages->pixels[page];
    return edges % FBK_BLOCK_BYTES == 0;
}

static int prepare(struct fbk_painter *painter, const struct fbk_kept_frame *frame, int rotate)
{
    const struct fbk_pages *pages = &painter->pages;
    const fbk_rect area = pages->area;
    const int width = rotate % 180 ? frame->height : frame->width, height = rotate % 180 ? frame->width : frame->height;
    painter->shrinks = area.w < width || area.h < height;
    painter->aligned = is_cache_aligned(pages);
    const bool averages = painter->shrinks && !pages->format.indexed;
    if (fbk_source_init(&painter->source, frame, rotate, averages ? FBK_XRGB8888 : pages->format) < 0)
        return fbk_failure();
    for (int page = 0; page < pages->count; page++) {
        painter->states[page].border = -1;
        if (!fbk_cells_init(&painter->states[page].dirty, width, height)) return fbk_failure();
    }
    painter->narrow = fbk_alloc_aligned((size_t)width + FBK_BLOCK_BYTES, sizeof(uint32_t));
    painter->wide = fbk_alloc_aligned((size_t)pages->width + FBK_BLOCK_BYTES, sizeof(uint32_t));
    painter->tops = fbk_alloc((size_t)height + 1, sizeof *painter->tops);
    painter->lefts = fbk_alloc((size_t)width + 1, sizeof *painter->lefts);
    if (!painter->narrow || !painter->wide || !painter->tops || !painter->lefts) return fbk_failure();
    if (painter->shrinks) return fbk_shrinker_init(&painter->shrinker, &painter->source, area, pages->format);
    const int pixel_bytes = area.w / width * (area.h / height) * pages->format.bytes;
    painter->small_gap = FBK_MAX(RUN_COST_BYTES / pixel_bytes / FBK_CELL_PIXELS, 1);
    for (int x = 0; x <= width; x++) painter->lefts[x] = area.x + fbk_stretch_start(x, width, area.w);
    for (int y = 0; y <= height; y++) painter->tops[y] = area.y + fbk_stretch_start(y, height, area.h);
    return fbk_row_stretch_init(&painter->stretch, width, (struct fbk_range){ area.x, area.x + area.w },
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
    for (int page = 0; page < FBK_MAX_PAGES; page++) free(painter->states[page].dirty.words);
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

/*
 * Aims a kernel that takes `most` targets at as many of the page's `count` rows as it can, and returns how many that
 * is. If some are left, the wide row is a target too, to be copied to them.
 */
static inline int aim(struct fbk_targets *targets, int most, struct fbk_rows rows, int count, uint8_t *wide)
{
    const int direct = count <= most ? count : FBK_MAX(most - 1, 0);
    for (int row = 0; row < direct; row++) targets->rows[row] = fbk_rows_at(rows, 0, row).pixels;
    targets->count = direct;
    if (direct < count) targets->rows[targets->count++] = wide;
    return direct;
}

/* Paints these bytes of the page's rows that show these source lines. */
static void paint_strip(const struct fbk_painter *painter, int page, struct fbk_range lines, struct fbk_range bytes)
{
    const struct fbk_paint_kernels *kernels = FBK_KERNELS(fbk_paint_kernels);
    const struct fbk_row_stretch *stretch = &painter->stretch;
    const struct fbk_stretch *plan = &stretch->plan;
    const int left = stretch->bytes.first, size = plan->pixel_bytes % 2 ? 0 : plan->factor * plan->pixel_bytes;
    const struct fbk_range pixels = { stretch->block_sources[bytes.first / FBK_BLOCK_BYTES].first,
                                      stretch->block_sources[(bytes.end - 1) / FBK_BLOCK_BYTES].end };
    const struct fbk_range blocks = { (bytes.first - left) / FBK_BLOCK_BYTES,
                                      (bytes.end - left - 1) / FBK_BLOCK_BYTES + 1 };
    const bool whole_blocks = painter->aligned && bytes.end % FBK_BLOCK_BYTES == 0;
    const struct fbk_rows whole = { painter->pages.pixels[page], painter->pages.pitch };
    struct fbk_targets targets = { 0 };
    for (int y = lines.first; y < lines.end; y++) {
        const struct fbk_rows rows = fbk_rows_at(whole, 0, painter->tops[y]);
        const int count = painter->tops[y + 1] - painter->tops[y];
        if (plan->factor == 1 && count == 1) {
            fbk_source_read(&painter->source, y, pixels, rows.pixels + plan->starts[pixels.first]);
            continue;
        }
        const struct fbk_color_table *table = size ? fbk_source_table(&painter->source, y) : NULL;
        int done = 0;
        if (table)
            done = aim(&targets, whole_blocks ? kernels->expand_targets : 0, fbk_rows_at(rows, left, 0), count,
                       painter->wide + left);
        if (!table ||
            !kernels->expand(&targets, blocks, fbk_rows_at(painter->source.rows, 0, y).pixels, table->pixels, size)) {
            done = aim(&targets, whole_blocks ? kernels->stretch_targets : 0, rows, count, painter->wide);
            kernels->stretch(&targets, bytes, fbk_source_row(&painter->source, y, pixels, painter->narrow), pixels,
                             plan);
        }
        if (done < count)
            kernels->repeat(fbk_rows_at(rows, bytes.first, done), count - done, painter->wide + bytes.first,
                            bytes.end - bytes.first);
    }
}

/* Widens a run of pixels to whole cache lines of the page, and writes those. */
static void paint_run(const struct fbk_painter *painter, int page, struct fbk_range lines, struct fbk_range run)
{
    const struct fbk_row_stretch *stretch = &painter->stretch;
    const int end = (stretch->plan.starts[run.end] + FBK_BLOCK_BYTES - 1) & -FBK_BLOCK_BYTES;
    const struct fbk_range bytes = { FBK_MAX(stretch->plan.starts[run.first] & -FBK_BLOCK_BYTES, stretch->bytes.first),
                                     FBK_MIN(end, stretch->bytes.end) };
    paint_strip(painter, page, lines, bytes);
}

/* Paints source rows that all have the same dirty cells. */
static void paint_like_rows(struct fbk_painter *painter, int page, struct fbk_range lines)
{
    const struct fbk_cells *dirty = &painter->states[page].dirty;
    struct fbk_range run = { 0 };
    int first = -1;
    for (int word = 0; word < dirty->row_words; word++) {
        for (uint64_t bits = fbk_cells_close_gaps(fbk_cells_row(dirty, lines.first)[word], painter->small_gap); bits;) {
            const struct fbk_range next = fbk_cells_take_run(dirty, &bits, word);
            if (first < 0) {
                first = run.first = next.first;
            } else if (next.first > run.end + painter->small_gap * FBK_CELL_PIXELS) {
                paint_run(painter, page, lines, run);
                run.first = next.first;
            }
            run.end = next.end;
        }
    }
    if (first < 0) return;
    paint_run(painter, page, lines, run);
    add_damage(painter, page,
               (struct fbk_box){ painter->lefts[first], painter->tops[lines.first], painter->lefts[run.end],
                                 painter->tops[lines.end] });
}

static void paint_stretched(struct fbk_painter *painter, int page)
{
    const struct fbk_cells *dirty = &painter->states[page].dirty;
    for (int first = 0, y = 1; y <= dirty->height; y++) {
        const bool same_band = (painter->tops[y] ^ painter->tops[first]) >> painter->band_shift == 0;
        if (y < dirty->height && same_band && fbk_cells_rows_equal(dirty, y, first)) continue;
        paint_like_rows(painter, page, (struct fbk_range){ first, y });
        first = y;
    }
}

static void paint_shrunk(struct fbk_painter *painter, int page)
{
    const struct fbk_cells *dirty = &painter->states[page].dirty;
    const fbk_rect area = painter->pages.area;
    for (int y = 0; y < area.h; y++) {
        const struct fbk_range rows = fbk_shrink_span(y, area.h, dirty->height);
        uint64_t marks = 0;
        for (const uint64_t *word = fbk_cells_row(dirty, rows.first); word < fbk_cells_row(dirty, rows.end); word++)
            marks |= *word;
        if (!marks) continue;
        const struct fbk_rows whole = { painter->pages.pixels[page], painter->pages.pitch };
        uint8_t *to = fbk_rows_at(whole, area.x * painter->pages.format.bytes, area.y + y).pixels;
        fbk_shrink_row(&painter->shrinker, &painter->source, rows, to);
        add_damage(painter, page, (struct fbk_box){ area.x, area.y + y, area.x + area.w, area.y + y + 1 });
    }
}

void fbk_painter_paint(struct fbk_painter *painter, int page)
{
    fbk_source_update(&painter->source);
    const struct fbk_cells *changed = &painter->source.changed;
    const int words = changed->row_words * changed->height;
    for (int other = 0; other < painter->pages.count; other++)
        for (int i = 0; i < words; i++) painter->states[other].dirty.words[i] |= changed->words[i];
    fbk_cells_clear(changed);

    paint_border(painter, page);
    if (painter->shrinks)
        paint_shrunk(painter, page);
    else
        paint_stretched(painter, page);
    fbk_cells_clear(&painter->states[page].dirty);
}
