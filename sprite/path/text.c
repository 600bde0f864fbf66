/* Our own path format, which people can type. docs/paths.md describes it. */
#include "sprite/path/path.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/text/lines.h"

#include <strings.h>

enum { VERSION = 1, LONGEST_LINE = 400 };

static const char separators[] = " \t,;";

/* If the line starts with the word, moves past it and the blanks after it. */
static bool take_word(const char **line, const char *word)
{
    const size_t length = strlen(word);
    if (strncasecmp(*line, word, length) != 0 || ((*line)[length] && !strchr(separators, (*line)[length])))
        return false;
    *line += length + strspn(*line + length, separators);
    return true;
}

/* Exactly `count` whole numbers, and then at most a comment. */
static bool take_numbers(const char *line, int *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char *end;
        const long long number = strtoll(line, &end, 10);
        if (end == line || number != (int)number || (*end && *end != '#' && !strchr(separators, *end))) return false;
        numbers[i] = (int)number;
        line = end + strspn(end, separators);
    }
    return !*line || *line == '#';
}

/* %XX stands for a byte, so that any name stays on its line. */
static int start_path(const char *text, fbk_paths *paths)
{
    char name[LONGEST_LINE];
    size_t length = 0;
    for (; *text; length++) {
        const bool escaped = *text == '%' && strspn(text + 1, "0123456789ABCDEFabcdef") >= 2;
        name[length] = escaped ? (char)strtol((char[]){ text[1], text[2], 0 }, NULL, 16) : *text;
        text += escaped ? 3 : 1;
    }
    name[length] = 0;
    return fbk_paths_add(paths, name) ? 0 : fbk_failure();
}

static int read_heading(const char *line)
{
    int version;
    if (!take_word(&line, "fbkit") || !take_word(&line, "paths") || !take_numbers(line, &version, 1) || version < 1)
        return FBK_FAIL(EINVAL, "this is not a path file: it should begin with \"fbkit paths %d\"", VERSION);
    if (version > VERSION)
        return FBK_FAIL(ENOTSUP, "these paths have version %d and this fbkit reads up to %d: upgrade it", version,
                        VERSION);
    return 0;
}

static int read_line(const char *line, fbk_paths *paths)
{
    if (take_word(&line, "path")) return start_path(line, paths);
    const bool marks = take_word(&line, "marks");
    int pair[2];
    if (!take_numbers(line, pair, 2))
        return FBK_FAIL(EINVAL, "expected \"path NAME\", \"marks X Y\" or a point's two whole numbers");
    if (paths->count == 0) return FBK_FAIL(EINVAL, "a line that says \"path\" must come before the points");
    fbk_path *path = paths->paths[paths->count - 1];
    if (!marks) return fbk_path_insert(path, path->count, pair[0], pair[1]);
    path->mark_x = pair[0];
    path->mark_y = pair[1];
    return 0;
}

/* Copies the current line, without the empty cells that a spreadsheet leaves at its end. */
static int copy_line(const struct fbk_lines *lines, char line[LONGEST_LINE])
{
    int length = lines->length;
    while (length && strchr(separators, lines->text[length - 1])) length--;
    if (length >= LONGEST_LINE) return FBK_FAIL(EINVAL, "the line is too long: each point has its own");
    *(char *)mempcpy(line, lines->text, (size_t)length) = 0;
    return 0;
}

int fbk_path_text_read(const uint8_t *data, size_t size, fbk_paths *paths)
{
    struct fbk_lines lines;
    if (fbk_lines_start(&lines, "the path file", data, size) < 0) return fbk_failure();
    bool headed = false;
    while (fbk_lines_next_uncommented(&lines)) {
        char line[LONGEST_LINE];
        int result = copy_line(&lines, line);
        if (result == 0 && line[0]) {
            result = headed ? read_line(line, paths) : read_heading(line);
            headed = true;
        }
        if (result < 0) return FBK_FAIL(-result, "line %d: %s", lines.number, fbk_error());
    }
    return headed ? 0 : read_heading("");
}

void fbk_path_text_write(const fbk_paths *paths, FILE *out)
{
    fprintf(out, "fbkit paths %d\n", VERSION);
    for (int i = 0; i < paths->count; i++) {
        const fbk_path *path = paths->paths[i];
        const size_t length = strnlen(path->name, sizeof path->name - 1);
        fputs(length ? "\npath " : "\npath", out);
        for (size_t j = 0; j < length; j++) {
            const uint8_t byte = (uint8_t)path->name[j];
            const bool trimmed = (j == 0 || j == length - 1) && strchr(separators, byte);
            fprintf(out, byte < ' ' || byte == 0x7f || byte == '%' || trimmed ? "%%%02X" : "%c", byte);
        }
        fputc('\n', out);
        if (path->mark_x || path->mark_y) fprintf(out, "marks %d %d\n", path->mark_x, path->mark_y);
        for (int j = 0; j < path->count; j++) fprintf(out, "%d %d\n", path->points[j].x, path->points[j].y);
    }
}
