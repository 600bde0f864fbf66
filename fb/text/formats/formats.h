/* The readers of font files. */
#ifndef FB_TEXT_FORMATS_FORMATS_H
#define FB_TEXT_FORMATS_FORMATS_H

#include "core/files/asset.h"
#include "fb/source.h"
#include "fb/text/font.h"

enum { FBK_DEFAULT_FONT_SIZE = 16 };

/* Any format, gzipped or not. It may take over the file's bytes, and the caller closes the file in any case. */
fbk_font *fbk_font_read(struct fbk_asset *file, const fbk_font_options *options);

/* Replaces a gzipped file's bytes with what they hold. Leaves any other file alone. */
int fbk_font_gunzip(struct fbk_asset *file);

/* The Linux console's fonts, of version 1 or 2. */
bool fbk_is_psf(struct fbk_source source);
fbk_font *fbk_psf_decode(struct fbk_source source);

/* TrueType, OpenType, BDF and PCF. The font takes over the file's bytes. */
bool fbk_is_freetype(struct fbk_source source);
fbk_font *fbk_freetype_open(struct fbk_asset *file, const fbk_font_options *options);

/* AngelCode's BMFont, as text, XML, JSON or binary. */
bool fbk_is_bmfont(const struct fbk_asset *file);
fbk_font *fbk_bmfont_read(struct fbk_asset *file, const fbk_font_options *options);

#endif
