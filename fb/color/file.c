/* Loading and saving palettes, and their binary formats. */
#include "fb/color/file.h"

#include "core/error.h"
#include "core/files/asset.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "fb/color/rgb.h"
#include "fb/palette.h"

#include <stdio.h>

enum {
    SHORT_RAW_SIZE = 3 * 16,
    RAW_SIZE = 3 * FBK_COLORS,
    ACT_SIZE = RAW_SIZE + 4,
    PLT_HEADER = 7,
    PLT_SIZE = PLT_HEADER + RAW_SIZE,
    VGA_FULL = 63
};

static int read_riff(struct fbk_source source, struct fbk_color_list *list)
{
    if (source.size >= 12 && memcmp(source.data + 8, "PAL ", 4) != 0)
        return FBK_FAIL(EINVAL, "%s is a RIFF file that holds no palette", source.name);
    for (uint64_t at = 12; fbk_source_holds(source, at, 12);
         at += 8 + (fbk_little32(source.data + at + 4) + UINT64_C(1)) / 2 * 2) {
        if (memcmp(source.data + at, "data", 4) != 0) continue;
        const int count = fbk_little16(source.data + at + 10);
        if (!fbk_source_holds(source, at + 12, 4 * count)) break;
        if (count > FBK_MAX_LISTED_COLORS) return fbk_fail_too_many_colors(source);
        for (; list->count < count; list->count++)
            list->rgb[list->count] = fbk_rgb_at(source.data + at + 12 + 4 * list->count);
        return 0;
    }
    return fbk_fail_truncated(source);
}

/* With no channel above 63, it is a VGA palette, unless `eight_bits` rules that out. */
static int read_raw(const uint8_t *bytes, int count, bool eight_bits, struct fbk_color_list *list)
{
    for (int i = 0; i < 3 * count; i++) eight_bits |= bytes[i] > VGA_FULL;
    const uint32_t full = eight_bits ? 255 : VGA_FULL;
    for (; list->count < count; bytes += 3)
        list->rgb[list->count++] = fbk_rgb(fbk_channel_from(bytes[0], full), fbk_channel_from(bytes[1], full),
                                           fbk_channel_from(bytes[2], full));
    return 0;
}

/* A pale raw palette has no control characters either, but far more bytes above ASCII than any text. */
static bool is_text(struct fbk_source source)
{
    size_t high = 0;
    for (size_t i = 0; i < source.size; i++) {
        const uint8_t byte = source.data[i];
        if (byte < ' ' && (!byte || !strchr("\t\n\r\x1a", byte))) return false;
        high += byte > 127;
    }
    return high <= source.size / 3 || (source.size != RAW_SIZE && source.size != SHORT_RAW_SIZE);
}

static int read_binary(struct fbk_source source, struct fbk_color_list *list)
{
    const bool act = fbk_has_extension(source.name, ".act"), plt = fbk_has_extension(source.name, ".plt");
    if (source.size == ACT_SIZE && !plt) {
        const int count = fbk_big16(source.data + RAW_SIZE);
        return read_raw(source.data, count && count < FBK_COLORS ? count : FBK_COLORS, true, list);
    }
    if (source.size >= PLT_SIZE && (plt || source.size <= PLT_SIZE + 2))
        return read_raw(source.data + PLT_HEADER, FBK_COLORS, false, list);
    /* Sixteen colours is the only other size in use. Anything else is more likely a file cut short. */
    if (source.size == RAW_SIZE || (source.size == SHORT_RAW_SIZE && !act && !plt))
        return read_raw(source.data, (int)source.size / 3, act, list);
    if (act || plt) return fbk_fail_truncated(source);
    return FBK_FAIL(EINVAL, "%s is no palette that fbkit reads: GIMP, JASC, RIFF, ACT, PLT, hex, or 768 raw bytes",
                    source.name);
}

int fbk_color_list_decode(struct fbk_source source, struct fbk_color_list *list)
{
    list->count = 0;
    int result;
    if (fbk_source_starts(source, "RIFF"))
        result = read_riff(source, list);
    else
        result = is_text(source) ? fbk_color_list_parse(source, list) : read_binary(source, list);
    return result == 0 && !list->count ? FBK_FAIL(EINVAL, "%s has no colours in it", source.name) : result;
}

int fbk_color_list_load(const char *name, struct fbk_color_list *list)
{
    struct fbk_asset asset;
    if (fbk_asset_open_plain(name, &asset) < 0) return fbk_failure();
    const int result = fbk_color_list_decode((struct fbk_source){ asset.data, asset.size, asset.path }, list);
    fbk_asset_close(&asset);
    return result;
}

int fbk_color_list_save(const char *path, const uint32_t *rgb, int count)
{
    const bool gimp = fbk_has_extension(path, ".gpl");
    if (!gimp && !fbk_has_extension(path, ".hex"))
        return FBK_FAIL(EINVAL, "cannot write %s: a palette's name must end in .gpl or .hex", path);
    char *text = fbk_alloc((size_t)count + 1, 32);
    if (!text) return fbk_failure();
    int size = gimp ? sprintf(text, "GIMP Palette\n#\n") : 0;
    for (int i = 0; i < count; i++) {
        if (gimp)
            size += sprintf(text + size, "%3d %3d %3d\t", fbk_channel(rgb[i], 0), fbk_channel(rgb[i], 1),
                            fbk_channel(rgb[i], 2));
        size += sprintf(text + size, "%06x\n", (unsigned)(rgb[i] & FBK_RGB_MASK));
    }
    const int result = fbk_file_replace(path, text, (size_t)size, 0666);
    free(text);
    return result;
}

int fbk_palette_load(fbk_palette *palette, const char *name, int first)
{
    struct fbk_color_list list;
    if (fbk_color_list_load(name, &list) < 0) return fbk_failure();
    if (first < 0 || first > FBK_COLORS - list.count)
        return FBK_FAIL(ERANGE, "the %d colours of %s do not fit a palette of 256 from index %d", list.count, name,
                        first);
    fbk_palette_take_over(palette, first, list.rgb, list.count);
    return list.count;
}

int fbk_palette_save(const char *path, const fbk_palette *palette)
{
    if (!path || !palette) return FBK_FAIL_GIVEN_NULL();
    int count = FBK_COLORS;
    while (count > 1 && palette->use[count - 1] == FBK_ENTRY_FREE) count--;
    return fbk_color_list_save(path, palette->rgb, count);
}
