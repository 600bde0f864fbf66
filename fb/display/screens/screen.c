#include "fb/display/screens/screen.h"

#include "core/error.h"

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
