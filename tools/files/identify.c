#include "tools/files/identify.h"

#include "core/memory.h"
#include "core/text/tree.h"
#include "fb/color/file.h"
#include "fb/image/picture.h"
#include "fb/text/formats/formats.h"
#include "sprite/load/files.h"
#include "sprite/path/path.h"

#include <strings.h>

static const struct {
    enum file_kind kind;
    const char *signatures, *extensions; /* each ends in | */
} marks[] = {
    { FILE_PALETTE, "GIMP Palette|JASC-PAL|", ".gpl|.pal|.psppalette|.act|.hex|.plt|" },
    { FILE_IMAGE, "\x89PNG|GIF8|\xff\xd8\xff|",
      ".png|.jpg|.jpeg|.bmp|.pcx|.gif|.spf|.bld|.pi1|.pi2|.pi3|.pc1|.pc2|.pc3|.ase|.aseprite|" },
    { FILE_SOUND, "RIFX|RF64|OggS|fLaC|Extended Module:|IMPM|",
      ".wav|.ogg|.oga|.flac|.aif|.aiff|.au|.mp3|.mod|.xm|.s3m|.it|" },
    { FILE_FONT, "\x72\xb5\x4a\x86|STARTFONT |\1fcp|BMF\3|", ".psf|.psfu|.ttf|.ttc|.otf|.otb|.woff|.woff2|.bdf|.pcf|" },
    { FILE_TUNE, "", ".tune|" },
    { FILE_PATHS, "\x0b\x16\x21\x2c|", ".paths|" },
    { FILE_MAP, "", ".tmx|.tmj|" },
    { FILE_MAP_PART, "", ".tsj|.tx|.tj|" },
};

static enum file_kind by_marks(struct fbk_source source, bool signature)
{
    const char *dot = strrchr(source.name, '.');
    for (int i = 0; i < FBK_COUNT(marks); i++) {
        for (const char *mark = signature ? marks[i].signatures : marks[i].extensions; *mark;) {
            const size_t length = strcspn(mark, "|");
            if (signature ? source.size >= length && memcmp(source.data, mark, length) == 0
                          : dot && strlen(dot) == length && strncasecmp(dot, mark, length) == 0)
                return marks[i].kind;
            mark += length + 1;
        }
    }
    return FILE_OTHER;
}

static bool mentions(struct fbk_source source, const char *word)
{
    return memmem(source.data, source.size, word, strlen(word));
}

/* By its words, so that a file cut short is still known, and its error told. */
static enum file_kind by_words(struct fbk_source source)
{
    if (mentions(source, "orientation") && mentions(source, "tilewidth") &&
        (mentions(source, "<map") || mentions(source, "\"layers\"")))
        return FILE_MAP;
    if (mentions(source, "\"frames\"") && mentions(source, "\"frame\"")) return FILE_SHEET;
    if (mentions(source, "<TextureAtlas")) return FILE_SHEET;
    if (mentions(source, "<tileset") || mentions(source, "<template") || mentions(source, "\"tilewidth\""))
        return FILE_MAP_PART;
    return FILE_OTHER;
}

static enum file_kind by_reading(const struct fbk_asset *file, struct fbk_source source)
{
    fbk_paths *paths = fbk_paths_decode(file->data, file->size);
    fbk_paths_free(paths);
    if (paths) return FILE_PATHS;
    fbk_map *map = fbk_grid_read(file, &(fbk_map_options){ 0 });
    fbk_map_free(map);
    if (map) return FILE_MAP;
    struct fbk_color_list colors;
    return fbk_color_list_decode(source, &colors) == 0 ? FILE_PALETTE : FILE_OTHER;
}

static bool lists_sprites(const struct fbk_asset *file)
{
    struct fbk_lines lines;
    if (!fbk_has_extension(file->path, ".dat") || fbk_asset_lines(&lines, file) < 0 || !fbk_lines_next(&lines))
        return false;
    char *first = fbk_format("%.*s", FBK_MIN(lines.length, 255), lines.text);
    const bool image = first && by_marks((struct fbk_source){ .name = first }, false) == FILE_IMAGE;
    free(first);
    return image;
}

/* The fonts that have no sure signature or extension of their own. */
static bool is_font(const struct fbk_asset *file)
{
    const struct fbk_source source = { file->data, file->size, file->path };
    if (fbk_source_starts(source, "\x1f\x8b"))
        return strcasestr(source.name, ".psf") || strcasestr(source.name, ".pcf") || strcasestr(source.name, ".bdf");
    return fbk_is_psf(source) || (fbk_is_bmfont(file) && (fbk_is_tree(file) || mentions(source, "lineHeight=")));
}

enum file_kind identify(const struct fbk_asset *file)
{
    if (!file->size) return FILE_OTHER;
    const struct fbk_source source = { file->data, file->size, file->path };
    if (fbk_source_starts(source, "RIFF") && source.size >= 12)
        return memcmp(source.data + 8, "PAL ", 4) == 0   ? FILE_PALETTE
               : memcmp(source.data + 8, "WAVE", 4) == 0 ? FILE_SOUND
                                                         : FILE_OTHER;
    enum file_kind kind = by_marks(source, true);
    if (!kind) kind = by_marks(source, false);
    if (kind) return kind;
    if (is_font(file)) return FILE_FONT;
    if (fbk_is_tree(file)) return by_words(source);
    if (lists_sprites(file)) return FILE_SHEET;
    /* The other signatures are short enough to turn up in any file. */
    struct fbk_picture picture;
    const bool image = fbk_picture_decode(source, &picture) == 0;
    fbk_picture_release(&picture);
    return image ? FILE_IMAGE : by_reading(file, source);
}

char *typed_path(const char *argument)
{
    const bool stands = *argument == '/' || strncmp(argument, "./", 2) == 0 || strncmp(argument, "../", 3) == 0;
    return fbk_format("%s%s", stands ? "" : "./", argument);
}

int identify_path(const char *path)
{
    struct fbk_asset file;
    if (!fbk_asset_next(&(struct fbk_asset_search){ .name = path, .any_kind = true, .may_be_empty = true }, &file))
        return fbk_failure();
    const enum file_kind kind = identify(&file);
    fbk_asset_close(&file);
    return (int)kind;
}
