#include "input/stored.h"

#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "core/settings.h"

#include <stdio.h>
#include <unistd.h>

enum { MOST_BYTES = 16 << 20 };

static int read_text(const char *path, struct fbk_bytes *bytes)
{
    if (fbk_file_read(path, MOST_BYTES, bytes) < 0) return fbk_failure();
    struct fbk_lines lines;
    if (fbk_lines_start(&lines, path, bytes->data, bytes->size) == 0) {
        bytes->data[lines.end - lines.rest] = 0;
        return 0;
    }
    free(bytes->data);
    return fbk_failure();
}

int fbk_stored_search_file(const char *path, fbk_stored_search *search, void *context)
{
    struct fbk_bytes bytes;
    if (!path || access(path, F_OK) < 0) return 0;
    if (read_text(path, &bytes) < 0) return fbk_failure();
    const int result = search((const char *)bytes.data, path, context);
    free(bytes.data);
    return result;
}

int fbk_stored_search_settings(const char *name, fbk_stored_search *search, void *context)
{
    char *own = fbk_user_config_path(name), shared[64];
    const int result = fbk_stored_search_file(own, search, context);
    free(own);
    snprintf(shared, sizeof shared, FBK_SYSTEM_FOLDER "/%s", name);
    return result ? result : fbk_stored_search_file(shared, search, context);
}

int fbk_stored_update(const char *path, const char *heading, const char *new_line, fbk_stored_same *same)
{
    struct fbk_bytes old = { 0 };
    if (access(path, F_OK) == 0 && read_text(path, &old) < 0) return fbk_failure();
    const char *from = old.size ? (const char *)old.data : heading;
    char *text = fbk_alloc(strlen(from) + strlen(new_line) + 2, 1), *end = text;
    int result = text ? fbk_make_parents(path, 0755) : fbk_failure();
    if (text && result == 0) {
        for (struct fbk_lines lines = fbk_lines_of(from); fbk_lines_next_uncommented(&lines);) {
            if (!same(lines.text, lines.length, new_line)) continue;
            end = mempcpy(end, from, (size_t)(lines.text - from));
            from = lines.rest;
        }
        end = stpcpy(end, from);
        if (end > text && end[-1] != '\n') *end++ = '\n';
        end = stpcpy(end, new_line);
        result = fbk_file_replace(path, text, (size_t)(end - text), 0644);
    }
    free(text);
    free(old.data);
    return result;
}
