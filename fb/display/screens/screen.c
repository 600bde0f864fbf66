#include "fb/display/screens/screen.h"

#include "core/error.h"
#include "core/settings.h"

#include <ctype.h>
#include <fbkit/surface.h>
#include <stdarg.h>
#include <stdio.h>

void fbk_add_note(char *note, const char *format, ...)
{
    size_t length = strlen(note);
    if (length && length + 1 < FBK_NOTE_SIZE) note[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note + length, FBK_NOTE_SIZE - length, format, arguments);
    va_end(arguments);
}

double fbk_usual_pixel_aspect(int width, int height)
{
    const bool is_tv =
        (width == 704 || width == 720) && (height == 240 || height == 288 || height == 480 || height == 576);
    return is_tv ? 4.0 / 3 * height / width : 1;
}

/* Reads the separator and a size. 0 if they are not there. */
static int read_size(const char **text, char separator)
{
    if (tolower((unsigned char)**text) != separator || !isdigit((unsigned char)(*text)[1])) return 0;
    char *end;
    const long size = strtol(*text + 1, &end, 10);
    if (size < 1 || size > FBK_MAX_SIZE) return 0;
    *text = end;
    return (int)size;
}

int fbk_screen_read_size(struct fbk_screen *screen, const char *kind, const char *name)
{
    const char *rest = name + strlen(kind);
    const int width = read_size(&rest, ':'), height = width ? read_size(&rest, 'x') : 0;
    const int depth = height ? read_size(&rest, 'x') : 0;
    struct fbk_pixel_format format = { 0 };
    switch (depth) {
    case 8: format = FBK_INDEXED; break;
    case 15: format = FBK_XRGB1555; break;
    case 16: format = FBK_RGB565; break;
    case 24: format = FBK_RGB888; break;
    case 0:
    case 32: format = FBK_XRGB8888; break;
    default: break;
    }
    if (*rest || (width && !height) || !format.bytes)
        return FBK_FAIL(EINVAL,
                        "there is no display '%s': use %s, %s:WxH or %s:WxHxBPP, with sides up to %d and 8, 15, 16, 24 "
                        "or 32 bits",
                        name, kind, kind, kind, FBK_MAX_SIZE);
    screen->width = width;
    screen->height = height;
    screen->pages.format = format;
    return 0;
}

int fbk_screen_allocate_pages(struct fbk_screen *screen, int count, struct fbk_pixel_format format)
{
    free(screen->pages.pixels[0]);
    const struct fbk_rows rows = fbk_rows_new(screen->width * format.bytes, screen->height * count);
    screen->pages = (struct fbk_pages){
        .count = count, .pitch = (int)rows.pitch, .width = screen->width, .height = screen->height, .format = format
    };
    if (!rows.pixels) return fbk_failure();
    for (int page = 0; page < count; page++)
        screen->pages.pixels[page] = fbk_rows_at(rows, 0, page * screen->height).pixels;
    return 0;
}

int fbk_screen_plane_setting(void)
{
    return fbk_setting_choice("FBKIT_PLANE", (const char *const[]){ "auto", "plain", NULL }, 0);
}
