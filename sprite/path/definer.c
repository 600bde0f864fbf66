/* The Sprite Path Definer's files. Their description leaves three things open: docs/paths.md says how we read them. */
#include "sprite/path/path.h"

#include "core/error.h"
#include "core/memory.h"

enum { PATHS = 9, MOST_IN_A_BYTE = 255, MOST_IN_A_WORD = 999 };

static const uint8_t signature[] = { 11, 22, 33, 44 };

struct reading {
    bool counts_steps;    /* the count leaves out the start */
    bool empty_has_start; /* four bytes follow a count of 0 */
    bool wide_count;      /* the count has two bytes, high first */
};

/* The first is the one that we write. */
static struct reading reading_number(int number)
{
    return (struct reading){ number & 1, number & 2, number & 4 };
}

static int signed_word(const uint8_t *bytes)
{
    return (int16_t)(bytes[0] << 8 | bytes[1]);
}

/* Goes through the file in one reading, adding to `paths` if that is given. False unless it ends at the very end. */
static bool walk(const uint8_t *data, size_t size, struct reading reading, fbk_paths *paths)
{
    size_t at = sizeof signature;
    for (int i = 0; i < PATHS; i++) {
        if (size - at < 1U + reading.wide_count) return false;
        const int count = reading.wide_count ? signed_word(data + at) : data[at];
        at += 1U + reading.wide_count;
        if (count < 0 || count > MOST_IN_A_WORD) return false;
        const int points = count ? count + reading.counts_steps : 0;
        const size_t length = points ? 2 + 2 * (size_t)points : reading.empty_has_start ? 4 : 0;
        if (size - at < length) return false;
        fbk_path *path = paths ? fbk_paths_add(paths, NULL) : NULL;
        if (paths && !path) return false;
        fbk_point point = { 0 };
        for (int j = 0; path && j < points; j++) {
            const uint8_t *step = data + at + 2 + 2 * (size_t)j;
            point = j ? (fbk_point){ point.x + (int8_t)step[0], point.y + (int8_t)step[1] }
                      : (fbk_point){ signed_word(data + at), signed_word(step) };
            if (fbk_path_insert(path, j, point.x, point.y) < 0) return false;
        }
        at += length;
    }
    return at == size;
}

bool fbk_definer_recognise(const uint8_t *data, size_t size)
{
    return size >= sizeof signature && memcmp(data, signature, sizeof signature) == 0;
}

int fbk_definer_read(const uint8_t *data, size_t size, fbk_paths *paths)
{
    for (int number = 0; number < 8; number++)
        if (walk(data, size, reading_number(number), NULL))
            return walk(data, size, reading_number(number), paths) ? 0 : fbk_failure();
    return FBK_FAIL(EINVAL, "this Sprite Path Definer file is cut short or damaged: nine paths do not make %zu bytes",
                    size);
}

static int cannot_hold(int number, const char *what)
{
    return FBK_FAIL(ERANGE, "path %d has %s, which the Sprite Path Definer's format cannot hold: use fbkit's own",
                    number + 1, what);
}

static int write_path(const fbk_path *path, int number, FILE *out)
{
    if (path->count > MOST_IN_A_BYTE) return cannot_hold(number, "more than 255 points");
    if (path->name[0]) return cannot_hold(number, "a name");
    fputc(path->count, out);
    if (path->count == 0) return 0;
    const fbk_point start = path->points[0];
    if (start.x != (int16_t)start.x || start.y != (int16_t)start.y) return cannot_hold(number, "a start beyond 32,767");
    fwrite((uint8_t[]){ (uint8_t)(start.x >> 8), (uint8_t)start.x, (uint8_t)(start.y >> 8), (uint8_t)start.y }, 4, 1,
           out);
    for (int i = 1; i < path->count; i++) {
        const int dx = path->points[i].x - path->points[i - 1].x, dy = path->points[i].y - path->points[i - 1].y;
        if (dx != (int8_t)dx || dy != (int8_t)dy) return cannot_hold(number, "a step of more than 127 pixels");
        fputc(dx, out);
        fputc(dy, out);
    }
    return 0;
}

int fbk_definer_write(const fbk_paths *paths, FILE *out)
{
    static const fbk_path empty;
    fwrite(signature, sizeof signature, 1, out);
    for (int i = 0; i < FBK_MAX(PATHS, paths->count); i++) {
        const fbk_path *path = i < paths->count ? paths->paths[i] : &empty;
        if (i >= PATHS && (path->count || path->name[0])) return cannot_hold(i, "a number above nine");
        if (i < PATHS && write_path(path, i, out) < 0) return fbk_failure();
    }
    return 0;
}
