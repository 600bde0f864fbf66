/* Aseprite's tags, which become animations, and its slices. */
#include "core/memory.h"
#include "fb/image/formats/aseprite/chunks.h"
#include "sprite/load/sheets/sheets.h"

struct tagger {
    const char *path;
    fbk_sheet *sheet;
    int64_t frames; /* in all tags so far */
};

/* A tag with no frames gives no animation. */
static int add_tag(struct tagger *tagger, const char *name, const fbk_animation_options *options)
{
    if (options->count <= 0) return 0;
    tagger->frames += options->count;
    if (tagger->frames > FBK_SHEET_MAX_SPRITES)
        return FBK_FAIL(EFBIG, "%s is past the limit of %d frames in all its tags", tagger->path,
                        FBK_SHEET_MAX_SPRITES);
    return fbk_sheet_animate(tagger->sheet, name, options) ? 0 : fbk_failure();
}

static int add_all(const struct tagger *tagger)
{
    if (fbk_sheet_animate(tagger->sheet, "all", NULL)) return 0;
    return FBK_FAIL(-fbk_failure(), "%s: %s", tagger->path, fbk_error());
}

/* The number that ends a frame's name, before any extension: 4 in "hero 4.aseprite". -1 if there is none. */
static int number_in_name(const fbk_sheet *sheet, int frame)
{
    const char *name = fbk_sheet_name(sheet, frame), *dot = strrchr(name, '.');
    const char *end = dot && (dot[1] < '0' || dot[1] > '9') ? dot : name + strlen(name), *start = end;
    while (start > name && start[-1] >= '0' && start[-1] <= '9') start--;
    return start == end || end - start > 6 ? -1 : (int)strtol(start, NULL, 10);
}

static bool names_count_up(const fbk_sheet *sheet)
{
    for (int frame = 0, previous = -1; frame < sheet->count; previous = number_in_name(sheet, frame++))
        if (number_in_name(sheet, frame) <= previous) return false;
    return true;
}

static int frames_numbered_below(const fbk_sheet *sheet, int number)
{
    int low = 0;
    for (int high = sheet->count; low < high;) {
        const int middle = (low + high) / 2;
        if (number_in_name(sheet, middle) < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The tag that was exported alone, if the frames are named after it. */
static fbk_node exported_tag(fbk_node meta, const fbk_sheet *sheet)
{
    fbk_node best = { 0 };
    FBK_EACH_CHILD (tag, meta, "frameTags") {
        const char *name = fbk_node_text(tag, "name");
        if (fbk_node_int(tag, "to", 0) - fbk_node_int(tag, "from", 0) + 1 == sheet->count &&
            strlen(name) > strlen(fbk_node_text(best, "name")) && strstr(fbk_sheet_name(sheet, 0), name))
            best = tag;
    }
    return best;
}

/* When an export leaves frames out, its tags may keep the numbers of the whole sprite. So do the frames' names. */
static int add_json_tags(struct tagger *tagger, fbk_node meta)
{
    const fbk_sheet *sheet = tagger->sheet;
    bool stale = false;
    FBK_EACH_CHILD (tag, meta, "frameTags") stale |= fbk_node_int(tag, "to", 0) >= sheet->count;
    const fbk_node only = stale ? exported_tag(meta, sheet) : (fbk_node){ 0 };
    const bool numbered = stale && names_count_up(sheet);
    FBK_EACH_CHILD (tag, meta, "frameTags") {
        const char *name = fbk_node_text(tag, "name"), *direction = fbk_node_text(tag, "direction");
        int first = fbk_node_int(tag, "from", 0), end = fbk_node_int(tag, "to", 0) + 1;
        first = FBK_MAX(first, 0);
        if (only.at)
            first = 0, end = tag.at == only.at ? sheet->count : 0;
        else if (numbered)
            first = frames_numbered_below(sheet, first), end = frames_numbered_below(sheet, end);
        else if (end > sheet->count && end > first)
            return FBK_FAIL(EINVAL,
                            "%s: the tag \"%s\" runs to frame %d, but there are %d; export with {frame} in their names",
                            tagger->path, name, end - 1, sheet->count);
        const fbk_animation_options options = { .first = first,
                                                .count = end - first,
                                                .reverse = strstr(direction, "reverse"),
                                                .ping_pong = strstr(direction, "pingpong"),
                                                .plays = fbk_node_int(tag, "repeat", 0) };
        if (add_tag(tagger, name, &options) < 0) return fbk_failure();
    }
    return 0;
}

int fbk_json_tags_read(fbk_node meta, const char *path, fbk_sheet *sheet)
{
    struct tagger tagger = { .path = path, .sheet = sheet };
    if (add_all(&tagger) < 0 || add_json_tags(&tagger, meta) < 0) return fbk_failure();
    FBK_EACH_CHILD (slice, meta, "slices") {
        FBK_EACH_CHILD (key, slice, "keys") {
            const fbk_rect pivot = fbk_json_rect(fbk_node_child(key, "pivot"), (fbk_rect){ 0 });
            const fbk_slice value = { fbk_json_rect(fbk_node_child(key, "bounds"), (fbk_rect){ 0 }),
                                      fbk_json_rect(fbk_node_child(key, "center"), (fbk_rect){ 0 }),
                                      { pivot.x, pivot.y } };
            if (fbk_sheet_add_slice(sheet, fbk_node_text(slice, "name"), fbk_node_int(key, "frame", 0), &value) < 0)
                return fbk_failure();
        }
    }
    return 0;
}

static char *take_name(struct fbk_ase_bytes *chunk)
{
    const struct fbk_ase_bytes name = fbk_ase_string(chunk);
    return fbk_format("%.*s", (int)name.size, (const char *)name.data);
}

static int read_tags(struct tagger *tagger, struct fbk_ase_bytes *chunk)
{
    enum { REVERSE = 1, PING_PONG = 2 };
    uint32_t count = fbk_ase_number(chunk, 2);
    fbk_ase_take(chunk, 8);
    int result = 0;
    for (; count && result == 0 && !chunk->overrun; count--) {
        const int first = (int)fbk_ase_number(chunk, 2), end = (int)fbk_ase_number(chunk, 2) + 1;
        const uint32_t direction = fbk_ase_number(chunk, 1);
        const fbk_animation_options options = { .first = first,
                                                .count = FBK_MIN(end, tagger->sheet->count) - first,
                                                .reverse = direction & REVERSE,
                                                .ping_pong = direction & PING_PONG,
                                                .plays = (int)fbk_ase_number(chunk, 2) };
        fbk_ase_take(chunk, 10);
        char *name = take_name(chunk);
        result = name ? add_tag(tagger, name, &options) : fbk_failure();
        free(name);
    }
    return result;
}

static fbk_point take_point(struct fbk_ase_bytes *chunk)
{
    const int x = (int32_t)fbk_ase_number(chunk, 4);
    return (fbk_point){ x, (int32_t)fbk_ase_number(chunk, 4) };
}

static fbk_rect take_rect(struct fbk_ase_bytes *chunk)
{
    const fbk_point corner = take_point(chunk), size = take_point(chunk);
    return (fbk_rect){ corner.x, corner.y, size.x, size.y };
}

static int read_slice(fbk_sheet *sheet, struct fbk_ase_bytes *chunk)
{
    enum { HAS_CENTER = 1, HAS_PIVOT = 2 };
    uint32_t keys = fbk_ase_number(chunk, 4);
    const uint32_t flags = fbk_ase_number(chunk, 4);
    fbk_ase_take(chunk, 4);
    char *name = take_name(chunk);
    int result = name ? 0 : fbk_failure();
    for (; keys && result == 0 && !chunk->overrun; keys--) {
        const int frame = (int32_t)fbk_ase_number(chunk, 4);
        fbk_slice slice = { .bounds = take_rect(chunk) };
        if (flags & HAS_CENTER) slice.center = take_rect(chunk);
        if (flags & HAS_PIVOT) slice.pivot = take_point(chunk);
        result = fbk_sheet_add_slice(sheet, name, frame, &slice);
    }
    free(name);
    return result;
}

int fbk_aseprite_tags_read(struct fbk_source source, fbk_sheet *sheet)
{
    struct tagger tagger = { .path = source.name, .sheet = sheet };
    struct fbk_ase_reader reader;
    if (fbk_ase_open(&reader, source) < 0) return fbk_failure();
    if (sheet->count != reader.frame_count) return 0; /* the frames were cut up, so the tags no longer fit */
    if (sheet->count == 1 && add_all(&tagger) < 0) return fbk_failure();
    for (int frame = 0; frame < reader.frame_count; frame++) {
        for (fbk_ase_next_frame(&reader); fbk_ase_next_chunk(&reader);) {
            if ((reader.type == FBK_ASE_TAGS && read_tags(&tagger, &reader.chunk) < 0) ||
                (reader.type == FBK_ASE_SLICE && read_slice(sheet, &reader.chunk) < 0))
                return fbk_failure();
            if (reader.chunk.overrun) return fbk_fail_corrupt(source, "a chunk ends too soon");
        }
    }
    return 0;
}
