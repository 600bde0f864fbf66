/* Loading fonts by name. */
#include "core/sized.h"
#include "core/text/utf8.h"
#include "fb/text/formats/formats.h"
#include "fb/text/formats/rendered.h"

#if CONFIG_PNG
#define ZLIB_CONST
#include <zlib.h>
#endif

enum { MAX_GUNZIPPED = 64 << 20, DEFLATE_BEST_RATIO = 1032 };

static struct fbk_source source_of(const struct fbk_asset *file)
{
    return (struct fbk_source){ file->data, file->size, file->path };
}

int fbk_font_gunzip(struct fbk_asset *file)
{
    const struct fbk_source source = source_of(file);
    if (file->kind != FBK_BLOB_FILE || !fbk_source_starts(source, "\x1f\x8b")) return 0;
#if CONFIG_PNG
    /* A gzip file ends with its unpacked size. */
    const uint32_t size = source.size < 4 ? UINT32_MAX : fbk_little32(source.data + source.size - 4);
    if (size > MAX_GUNZIPPED || size / DEFLATE_BEST_RATIO > source.size)
        return FBK_FAIL(EFBIG, "%s is truncated, or unpacks past the limit of 64 MiB", source.name);
    uint8_t *plain = fbk_alloc(size + 1, 1);
    if (!plain) return fbk_failure();
    z_stream stream = { .next_in = source.data, .avail_in = (uInt)source.size, .next_out = plain, .avail_out = size };
    const bool whole = inflateInit2(&stream, MAX_WBITS + 16) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    const int result = whole ? 0 : fbk_fail_corrupt(source, stream.msg ? stream.msg : "its packed data is cut short");
    free(file->owned);
    file->data = file->owned = plain;
    file->size = stream.total_out;
    inflateEnd(&stream);
    return result;
#else
    return FBK_FAIL(ENOTSUP, "%s is gzipped, and fbkit was built without CONFIG_PNG, which brings zlib", source.name);
#endif
}

fbk_font *fbk_font_read(struct fbk_asset *file, const fbk_font_options *options)
{
    if (fbk_font_gunzip(file) < 0) return NULL;
    const struct fbk_source source = source_of(file);
    if (file->kind == FBK_BLOB_FILE) {
        if (fbk_is_psf(source)) return fbk_psf_decode(source);
        if (fbk_source_starts(source, FBK_RENDERED_SIGNATURE)) return fbk_rendered_decode(source, options);
        if (fbk_is_freetype(source)) return fbk_freetype_open(file, options);
    }
    if (fbk_is_bmfont(file)) return fbk_bmfont_read(file, options);
    return FBK_FAIL_NULL(
        EINVAL,
        "%s is no font that fbkit reads: TrueType, OpenType, BDF, PCF, PSF or BMFont. For a picture of "
        "a font, use fbk_image_load and fbk_font_new",
        source.name);
}

fbk_font *fbk_font_load_with_sized(const char *name, const fbk_font_options *options, size_t size)
{
    fbk_font_options own;
    if (fbk_take_sized(&own, sizeof own, options, size) < 0) return NULL;
    if (own.size < 0 || own.size > FBK_MAX_FONT_SIZE)
        return FBK_FAIL_NULL(EINVAL, "cannot load a font at size %d: give 1 to %d pixels", own.size, FBK_MAX_FONT_SIZE);
    struct fbk_asset file;
    fbk_font *font = NULL;
    for (struct fbk_asset_search search = { .name = name, .any_kind = true };
         !font && fbk_asset_next(&search, &file);) {
        font = fbk_font_read(&file, &own);
        fbk_asset_close(&file);
    }
    if (!font) return NULL;
    font->fallback = own.fallback;
    if (font->bitmaps && !font->art.palette) fbk_art_bind(&font->art, own.palette, FBK_ART_FLAT);
    struct fbk_glyph glyph;
    for (const char *at = own.characters, *end = at ? strchr(at, 0) : NULL; at != end;)
        fbk_font_find(font, fbk_utf8_next(&at, end), &glyph);
    return font;
}

fbk_font *fbk_font_load(const char *name)
{
    return fbk_font_load_with(name, NULL);
}
