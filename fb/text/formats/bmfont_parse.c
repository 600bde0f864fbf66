#include "core/memory.h"
#include "core/text/lines.h"
#include "core/text/tree.h"
#include "fb/text/formats/bmfont.h"

#include <strings.h>

static int add_page(struct fbk_bmfont *font, int number, const char *name, size_t length)
{
    if (number < 0 || number >= FBK_BMFONT_MAX_PAGES || length > 4096)
        return FBK_FAIL(EFBIG, "%s is past the limit of %d pages", font->name, FBK_BMFONT_MAX_PAGES);
    free(font->pages[number]);
    font->pages[number] = fbk_format("%.*s", (int)length, name);
    return font->pages[number] ? 0 : fbk_failure();
}

static int add_character(struct fbk_bmfont *font, struct fbk_bmfont_character character)
{
    if (font->character_count == FBK_MAX_GLYPHS - 1)
        return FBK_FAIL(EFBIG, "%s is past the limit of %d characters", font->name, FBK_MAX_GLYPHS - 1);
    struct fbk_bmfont_character *all =
        fbk_grow(font->characters, &font->character_capacity, font->character_count + 1, sizeof *all);
    if (!all) return fbk_failure();
    (font->characters = all)[font->character_count++] = character;
    return 0;
}

static int add_pair(struct fbk_bmfont *font, struct fbk_bmfont_pair pair)
{
    if (font->pair_count == FBK_BMFONT_MAX_PAIRS)
        return FBK_FAIL(EFBIG, "%s is past the limit of %d kerning pairs", font->name, FBK_BMFONT_MAX_PAIRS);
    struct fbk_bmfont_pair *all = fbk_grow(font->pairs, &font->pair_capacity, font->pair_count + 1, sizeof *all);
    if (!all) return fbk_failure();
    (font->pairs = all)[font->pair_count++] = pair;
    return 0;
}

/* A line of the text form, or an element of the XML or JSON form. */
struct record {
    const struct fbk_lines *line; /* NULL for an element */
    fbk_node node;
    bool bad_number;
};

/* Finds key=value or key="value" in a line. Returns the value and its length, or NULL. */
static const char *find_value(const struct fbk_lines *line, const char *key, size_t *length)
{
    const char *at = line->text, *end = at + line->length;
    while (at < end) {
        const char *name = at;
        while (at < end && !strchr("= \t", *at)) at++;
        const bool matches = (size_t)(at - name) == strlen(key) && strncasecmp(name, key, strlen(key)) == 0;
        if (at == end || *at++ != '=') continue;
        const bool quoted = at < end && *at == '"';
        const char *value = at += quoted;
        while (at < end && !strchr(quoted ? "\"" : " \t", *at)) at++;
        *length = (size_t)(at - value);
        if (matches) return value;
        at += at < end;
    }
    return NULL;
}

static int number(struct record *record, const char *key)
{
    if (!record->line) return fbk_node_int(record->node, key, 0);
    size_t length = 0;
    const char *value = find_value(record->line, key, &length);
    if (!value) return 0;
    char digits[16] = "", *end;
    memcpy(digits, value, FBK_MIN(length, sizeof digits - 1));
    const long long parsed = strtoll(digits, &end, 10);
    /* Some tools write fractions, which are dropped. */
    record->bad_number |= end == digits || (*end && *end != '.') || llabs(parsed) > 1 << 30;
    return record->bad_number ? 0 : (int)parsed;
}

static int read_record(struct fbk_bmfont *font, struct record *record, const char *kind)
{
    if (strcasecmp(kind, "common") == 0) {
        font->height = number(record, "lineHeight");
        font->ascent = number(record, "base");
    } else if (strcasecmp(kind, "char") == 0) {
        return add_character(
            font, (struct fbk_bmfont_character){ .code = number(record, "id"),
                                                 .rect = { number(record, "x"), number(record, "y"),
                                                           number(record, "width"), number(record, "height") },
                                                 .left = number(record, "xoffset"),
                                                 .top = number(record, "yoffset"),
                                                 .advance = number(record, "xadvance"),
                                                 .page = number(record, "page"),
                                                 .channels = number(record, "chnl") });
    } else if (strcasecmp(kind, "kerning") == 0) {
        return add_pair(font, (struct fbk_bmfont_pair){ number(record, "first"), number(record, "second"),
                                                        number(record, "amount") });
    } else if (strcasecmp(kind, "page") == 0) {
        size_t length = 0;
        const char *file =
            record->line ? find_value(record->line, "file", &length) : fbk_node_text(record->node, "file");
        return add_page(font, number(record, "id"), file ? file : "", record->line || !file ? length : strlen(file));
    }
    return 0;
}

static int parse_text(const struct fbk_asset *file, struct fbk_bmfont *font)
{
    struct fbk_lines lines;
    if (fbk_lines_start(&lines, file->path, file->data, file->size) < 0) return fbk_failure();
    while (fbk_lines_next(&lines)) {
        char kind[16] = "";
        for (int i = 0; i < FBK_MIN(lines.length, 15) && !strchr(" \t", lines.text[i]); i++) kind[i] = lines.text[i];
        struct record record = { .line = &lines };
        if (read_record(font, &record, kind) < 0) return fbk_failure();
        if (record.bad_number)
            return FBK_FAIL(EINVAL, "%s, line %d: a value that should be a number is not one", file->path,
                            lines.number);
    }
    return 0;
}

/* XML has <chars><char/></chars>. In JSON each item of the array "chars" is itself a character, and a page is a name.
 */
static int read_elements(struct fbk_bmfont *font, fbk_node root, const char *plural, const char *kind)
{
    int position = 0;
    FBK_EACH_CHILD (group, root, plural) {
        int result = 0;
        if (strcmp(kind, "page") == 0 && !fbk_node_child(group, NULL).at && *fbk_node_value(group))
            result = add_page(font, position++, fbk_node_value(group), strlen(fbk_node_value(group)));
        else if (fbk_node_child(group, "id|first").at)
            result = read_record(font, &(struct record){ .node = group }, kind);
        FBK_EACH_CHILD (item, group, kind)
            if (result == 0 && fbk_node_child(item, NULL).at)
                result = read_record(font, &(struct record){ .node = item }, kind);
        if (result < 0) return result;
    }
    return 0;
}

static int parse_tree(const struct fbk_asset *file, struct fbk_bmfont *font)
{
    /* The tree closes the file that it is given, so it gets one that owns only its name. */
    struct fbk_asset borrowed = { file->data, file->size, fbk_format("%s", file->path), .kind = file->kind };
    if (!borrowed.path) return fbk_failure();
    struct fbk_tree tree;
    int result = fbk_tree_open(&tree, &borrowed);
    if (result == 0) {
        const fbk_node root = fbk_tree_root(&tree);
        result = read_record(font, &(struct record){ .node = fbk_node_child(root, "common") }, "common");
        if (result == 0) result = read_elements(font, root, "pages", "page");
        if (result == 0) result = read_elements(font, root, "chars", "char");
        if (result == 0) result = read_elements(font, root, "kernings", "kerning");
        if (result == 0) result = fbk_tree_check(&tree);
    }
    fbk_tree_close(&tree);
    return result;
}

enum { COMMON_BLOCK = 2, PAGES_BLOCK, CHARACTERS_BLOCK, PAIRS_BLOCK, CHARACTER_BYTES = 20, PAIR_BYTES = 10 };

static int read_block(struct fbk_bmfont *font, int type, const uint8_t *at, const uint8_t *end)
{
    int result = 0;
    if (type == COMMON_BLOCK && end - at >= 4) font->height = fbk_little16(at), font->ascent = fbk_little16(at + 2);
    for (int page = 0; type == PAGES_BLOCK && at < end && result == 0; page++) {
        const size_t length = strnlen((const char *)at, (size_t)(end - at));
        result = add_page(font, page, (const char *)at, length);
        at += FBK_MIN(length + 1, (size_t)(end - at));
    }
    for (; type == CHARACTERS_BLOCK && end - at >= CHARACTER_BYTES && result == 0; at += CHARACTER_BYTES)
        result =
            add_character(font, (struct fbk_bmfont_character){ .code = (int)fbk_little32(at),
                                                               .rect = { fbk_little16(at + 4), fbk_little16(at + 6),
                                                                         fbk_little16(at + 8), fbk_little16(at + 10) },
                                                               .left = (int16_t)fbk_little16(at + 12),
                                                               .top = (int16_t)fbk_little16(at + 14),
                                                               .advance = (int16_t)fbk_little16(at + 16),
                                                               .page = at[18],
                                                               .channels = at[19] });
    for (; type == PAIRS_BLOCK && end - at >= PAIR_BYTES && result == 0; at += PAIR_BYTES)
        result = add_pair(font, (struct fbk_bmfont_pair){ (int)fbk_little32(at), (int)fbk_little32(at + 4),
                                                          (int16_t)fbk_little16(at + 8) });
    return result;
}

/* "BMF", a version, and then blocks, each of a type, a size and its bytes. */
static int parse_binary(struct fbk_source source, struct fbk_bmfont *font)
{
    if (source.size > 3 && source.data[3] != 3)
        return FBK_FAIL(EINVAL, "%s is a binary BMFont of version %d; export it as version 3, or as text", source.name,
                        source.data[3]);
    for (size_t at = 4; at < source.size;) {
        if (!fbk_source_holds(source, at, 5) || !fbk_source_holds(source, at + 5, fbk_little32(source.data + at + 1)))
            return fbk_fail_truncated(source);
        const size_t end = at + 5 + fbk_little32(source.data + at + 1);
        if (read_block(font, source.data[at], source.data + at + 5, source.data + end) < 0) return fbk_failure();
        at = end;
    }
    return 0;
}

bool fbk_is_bmfont(const struct fbk_asset *file)
{
    const struct fbk_source source = { file->data, file->size, file->path };
    if (file->kind != FBK_BLOB_FILE && file->kind != FBK_BLOB_TREE) return false;
    if (fbk_source_starts(source, "BMF") && source.size > 3 && source.data[3] < ' ') return true;
    return memmem(file->data, file->size, "lineHeight", strlen("lineHeight")) &&
           memmem(file->data, file->size, "xadvance", strlen("xadvance"));
}

int fbk_bmfont_parse(const struct fbk_asset *file, struct fbk_bmfont *description)
{
    *description = (struct fbk_bmfont){ .name = file->path };
    const struct fbk_source source = { file->data, file->size, file->path };
    if (fbk_is_tree(file)) return parse_tree(file, description);
    return fbk_source_starts(source, "BMF") ? parse_binary(source, description) : parse_text(file, description);
}

void fbk_bmfont_release(struct fbk_bmfont *description)
{
    for (int i = 0; i < FBK_BMFONT_MAX_PAGES; i++) free(description->pages[i]);
    free(description->characters);
    free(description->pairs);
}
