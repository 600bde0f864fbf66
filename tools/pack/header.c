/* The C header of a pack's names. A file's name is any bytes, and none of them may become code. */
#include "core/files/pack.h"
#include "core/memory.h"
#include "fb/source.h"
#include "sprite/load/files.h"
#include "tools/pack/pack.h"

#include <search.h>

struct symbol {
    char *name;
    int next; /* the number to try for another of that name */
};

struct writer {
    FILE *out;
    const char *prefix;
    void *symbols; /* a tree of tsearch */
};

static int compare_symbols(const void *first, const void *second)
{
    return strcmp(((const struct symbol *)first)->name, ((const struct symbol *)second)->name);
}

static void free_symbol(void *symbol)
{
    free(((struct symbol *)symbol)->name);
    free(symbol);
}

/* Takes over the name. Returns its symbol, whose `next` is 0 if it is new. */
static struct symbol *enter(struct writer *writer, char *name)
{
    struct symbol *symbol = name ? fbk_alloc(1, sizeof *symbol) : NULL;
    if (symbol) symbol->name = name;
    struct symbol *const *place = symbol ? tsearch(symbol, &writer->symbols, compare_symbols) : NULL;
    if (place && *place == symbol) return symbol;
    free(name);
    free(symbol);
    return place ? *place : FBK_FAIL_NULL(ENOMEM, "out of memory");
}

/* Capitals, digits and single underscores, and a number after it if it is taken. */
static const char *identifier(struct writer *writer, const char *name)
{
    char *text = fbk_format("%s%s", writer->prefix, name);
    if (!text) return NULL;
    char *const start = text + strlen(writer->prefix), *to = start;
    for (const char *from = start; *from; from++) {
        const char letter = (char)(*from >= 'a' && *from <= 'z' ? *from - 'a' + 'A' : *from);
        if ((letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9'))
            *to++ = letter;
        else if (to > start && to[-1] != '_')
            *to++ = '_';
    }
    *to = 0;
    struct symbol *first = enter(writer, text), *symbol = first;
    while (symbol && symbol->next) symbol = enter(writer, fbk_format("%s_%d", first->name, ++first->next));
    if (symbol) symbol->next = 1;
    return symbol ? symbol->name : NULL;
}

static int write_name(struct writer *writer, const char *name)
{
    const char *constant = identifier(writer, name);
    if (!constant) return fbk_failure();
    fprintf(writer->out, "#define %s \"", constant);
    for (const uint8_t *at = (const uint8_t *)name; *at; at++) {
        if (*at < ' ' || *at > '~' || strchr("\"\\?", *at))
            fprintf(writer->out, "\\%03o", *at);
        else
            fputc(*at, writer->out);
    }
    fputs("\"\n", writer->out);
    return 0;
}

static int write_numbers(struct writer *writer, const struct item *list)
{
    fbk_palette *palette = fbk_palette_new();
    fbk_sheet *sheet = palette ? fbk_sheet_load(list->path, palette, NULL) : NULL;
    int result = sheet ? 0 : fbk_failure();
    for (int i = 0; sheet && result == 0 && i < sheet->count; i++) {
        const char *constant = identifier(writer, fbk_sheet_name(sheet, i));
        if (constant)
            fprintf(writer->out, "#define %s %d\n", constant, i);
        else
            result = fbk_failure();
    }
    fbk_sheet_free(sheet);
    fbk_palette_free(palette);
    return result;
}

int write_header(const struct packer *packer, const char *prefix, FILE *out)
{
    struct writer writer = { .out = out, .prefix = prefix };
    fputs(HEADER_START ": the names in a pack, and the numbers of a DAT list's sprites. */\n", out);
    int result = 0;
    for (const struct item *item = packer->items; result == 0 && item < packer->items + packer->count; item++) {
        if (strcmp(item->name, FBK_PACK_PALETTE) == 0) continue;
        result = write_name(&writer, item->name);
        if (result == 0 && item->kind == FILE_SHEET && item->blob_kind == FBK_BLOB_FILE)
            result = write_numbers(&writer, item);
    }
    tdestroy(writer.symbols, free_symbol);
    return result;
}
