/* The terminal as a screen: one page in memory, whose changed tiles are sent as text. */
#include "core/clock.h"
#include "core/console/console.h"
#include "core/error.h"
#include "fb/display/screens/screen.h"
#include "fb/display/terminal/abilities.h"
#include "fb/display/terminal/output.h"

#include <stdio.h>
#include <sys/ioctl.h>

enum { IMAGE_COLUMNS = 16, IMAGE_ROWS = 4, MAX_SIDE = 8192, NOTE_SECONDS = 6, PIXEL_BYTES = 4 };

struct terminal {
    struct fbk_screen screen;
    struct fbk_terminal_abilities abilities;
    enum fbk_terminal_style style;
    struct winsize window;
    int columns, rows;
    int tile_columns, tile_rows; /* cells in a tile */
    int note_rows;               /* at the bottom, which the picture must leave alone */
    int64_t note_ends;           /* 0 for never */
    bool blank;                  /* nothing has been sent since the resume */
    struct fbk_rows sent;
    struct fbk_kitty *kitty;
    struct fbk_sixel *sixel;
    struct fbk_output output;
};

static bool window_changed(const struct terminal *terminal, struct winsize *now)
{
    *now = (struct winsize){ 0 };
    ioctl(terminal->output.fd, TIOCGWINSZ, now);
    return memcmp(now, &terminal->window, sizeof *now) != 0;
}

static void measure(struct fbk_screen *screen)
{
    struct terminal *terminal = (struct terminal *)screen;
    struct winsize window;
    if (!window_changed(terminal, &window) && screen->width) return;
    terminal->window = window;
    terminal->note_ends = 0;
    const int columns = window.ws_col ? window.ws_col : 80, rows = window.ws_row > 1 ? window.ws_row : 24;
    screen->cell_width = window.ws_xpixel ? window.ws_xpixel / columns : terminal->abilities.cell_width;
    screen->cell_height = window.ws_ypixel ? window.ws_ypixel / rows : terminal->abilities.cell_height;
    terminal->style = terminal->abilities.style;
    const bool images = terminal->style < FBK_STYLE_BLOCKS && screen->cell_width > 0 && screen->cell_height > 0 &&
                        screen->cell_width <= 256 && screen->cell_height <= 256;
    if (!images) {
        terminal->style = FBK_MAX(terminal->style, FBK_STYLE_BLOCKS);
        screen->cell_width = 1;
        screen->cell_height = 2;
    }
    terminal->tile_columns = images ? IMAGE_COLUMNS : 1;
    terminal->tile_rows = images ? IMAGE_ROWS : 1;
    terminal->columns = FBK_MIN(columns, MAX_SIDE / screen->cell_width);
    /* A sixel image on the last row would scroll the screen. */
    terminal->rows = FBK_MIN(rows - (terminal->style == FBK_STYLE_SIXEL), MAX_SIDE / screen->cell_height);
    screen->width = terminal->columns * screen->cell_width;
    screen->height = terminal->rows * screen->cell_height;
    snprintf(screen->driver, sizeof screen->driver, "%s", fbk_terminal_style_names[terminal->style]);
}

/* How much of the text goes on one row: whole sentences if they fit, else whole words. */
static int row_length(const char *text, int columns)
{
    if ((int)strlen(text) <= columns) return (int)strlen(text);
    for (int pass = 0; pass < 2; pass++)
        for (int end = columns; end > 1; end--)
            if (text[end - 1] == ' ' && (pass || text[end - 2] == '.')) return end;
    return columns;
}

/* A note that would cover part of the picture shows only for a while. */
static void write_note(struct terminal *terminal, const struct fbk_screen_request *request)
{
    struct fbk_screen *screen = &terminal->screen;
    *screen->note = 0;
    if (request->area.w < request->width || request->area.h < request->height)
        fbk_add_note(screen->note, "Shrunk: for every pixel, zoom out to %dx%d cells%s.",
                     (request->width - 1) / screen->cell_width + 1, (request->height - 1) / screen->cell_height + 1,
                     terminal->style < FBK_STYLE_BLOCKS ? "" : " or use kitty graphics or sixel");
    if (!terminal->abilities.key_releases)
        fbk_add_note(screen->note, "No key releases: to hold several keys, use kitty, foot or the console.");
    const bool expired = terminal->note_ends && fbk_now() >= terminal->note_ends;
    int rows = 0;
    for (const char *rest = screen->note; *rest && !expired; rest += row_length(rest, terminal->columns)) rows++;
    terminal->note_rows = FBK_MIN(rows, terminal->rows / 2);
    const bool covers =
        request->area.y + request->area.h > (terminal->rows - terminal->note_rows) * screen->cell_height;
    if (covers && !terminal->note_ends) terminal->note_ends = fbk_now() + NOTE_SECONDS * FBK_SECOND;
}

static void release_buffers(struct terminal *terminal)
{
    free(terminal->sent.pixels);
    free(terminal->sixel);
    fbk_kitty_free(terminal->kitty);
}

static int resume(struct fbk_screen *screen, const struct fbk_screen_request *request)
{
    struct terminal *terminal = (struct terminal *)screen;
    const int width = terminal->tile_columns * screen->cell_width, height = terminal->tile_rows * screen->cell_height;
    release_buffers(terminal);
    terminal->sent = fbk_rows_new(screen->width * PIXEL_BYTES, screen->height);
    terminal->kitty = terminal->style == FBK_STYLE_KITTY ? fbk_kitty_new(width, height) : NULL;
    terminal->sixel = terminal->style == FBK_STYLE_SIXEL ? fbk_sixel_new(width, height) : NULL;
    if (!terminal->sent.pixels || (terminal->style < FBK_STYLE_BLOCKS && !terminal->kitty && !terminal->sixel) ||
        fbk_screen_allocate_pages(screen, 1, FBK_XRGB8888) < 0)
        return fbk_failure();
    screen->pages.area = request->area;
    terminal->output.failure = 0;
    terminal->blank = true;
    write_note(terminal, request);
    return 0;
}

static void clear_terminal(struct terminal *terminal)
{
    struct fbk_output *output = &terminal->output;
    if (terminal->kitty) fbk_output_numbers(output, "\033_Ga=d,d=A,q=2\033\\", NULL);
    fbk_output_numbers(output, "\033[0;37;40m\033[2J", NULL);
    const char *note = terminal->screen.note;
    for (int row = terminal->rows - terminal->note_rows; row < terminal->rows; row++) {
        FBK_OUTPUT(output, "\033[%H", row + 1);
        for (int left = row_length(note, terminal->columns); left; left--) fbk_output_byte(output, *note++);
    }
}

static bool keep_tile(const struct terminal *terminal, const struct fbk_terminal_tile *tile, struct fbk_rows sent)
{
    const size_t bytes = (size_t)tile->width * PIXEL_BYTES;
    bool changed = terminal->blank;
    for (int y = 0; y < tile->height; y++) {
        uint8_t *old = fbk_rows_at(sent, 0, y).pixels;
        const uint8_t *fresh = fbk_rows_at(tile->pixels, 0, y).pixels;
        changed = changed || memcmp(old, fresh, bytes) != 0;
        if (changed) memcpy(old, fresh, bytes);
    }
    return changed;
}

static void send_tile(struct terminal *terminal, struct fbk_terminal_state *pen, int column, int row)
{
    const struct fbk_screen *screen = &terminal->screen;
    const struct fbk_rows page = { screen->pages.pixels[0], screen->pages.pitch };
    const int x = column * screen->cell_width * PIXEL_BYTES, y = row * screen->cell_height;
    const struct fbk_terminal_tile tile = {
        .number = row * terminal->columns + column,
        .width = FBK_MIN(terminal->tile_columns, terminal->columns - column) * screen->cell_width,
        .height = FBK_MIN(terminal->tile_rows, terminal->rows - terminal->note_rows - row) * screen->cell_height,
        .pixels = fbk_rows_at(page, x, y),
    };
    if (!keep_tile(terminal, &tile, fbk_rows_at(terminal->sent, x, y))) return;
    if (pen->row != row || pen->column != column) FBK_OUTPUT(&terminal->output, "\033[%;%H", row + 1, column + 1);
    pen->row = row;
    pen->column = column;
    if (terminal->kitty)
        fbk_draw_kitty(&terminal->output, terminal->kitty, &tile);
    else if (terminal->sixel)
        fbk_draw_sixel(&terminal->output, terminal->sixel, &tile);
    else
        fbk_draw_half_block(&terminal->output, pen, &tile);
}

static void send_box(struct terminal *terminal, struct fbk_terminal_state *pen, struct fbk_box box)
{
    const int cell_width = terminal->screen.cell_width, cell_height = terminal->screen.cell_height;
    const int left = box.left / cell_width / terminal->tile_columns * terminal->tile_columns;
    const int bottom = FBK_MIN(box.bottom, (terminal->rows - terminal->note_rows) * cell_height);
    for (int row = box.top / cell_height / terminal->tile_rows * terminal->tile_rows;
         row * cell_height < bottom && !terminal->output.failure; row += terminal->tile_rows)
        for (int column = left; column * cell_width < box.right; column += terminal->tile_columns)
            send_tile(terminal, pen, column, row);
}

static int64_t flip(struct fbk_screen *screen, struct fbk_page_flip *request)
{
    struct terminal *terminal = (struct terminal *)screen;
    struct fbk_terminal_state pen = { -1, -1, -1, -1, terminal->style == FBK_STYLE_256 };
    fbk_output_numbers(&terminal->output, "\033[?2026h", NULL); /* synchronized output, if the terminal has it */
    if (terminal->blank) {
        clear_terminal(terminal);
        send_box(terminal, &pen, (struct fbk_box){ 0, 0, screen->width, screen->height });
    } else {
        for (int i = 0; i < request->damage.count; i++) send_box(terminal, &pen, request->damage.boxes[i]);
    }
    terminal->blank = false;
    fbk_output_numbers(&terminal->output, "\033[?2026l", NULL);
    fbk_output_flush(&terminal->output);
    const int failure = terminal->output.failure;
    return failure ? FBK_FAIL(failure, "cannot write to the terminal: %s", strerror(failure)) : fbk_now();
}

static bool stale(struct fbk_screen *screen)
{
    const struct terminal *terminal = (struct terminal *)screen;
    struct winsize window;
    return window_changed(terminal, &window) ||
           (terminal->note_rows && terminal->note_ends && fbk_now() >= terminal->note_ends);
}

static void close_screen(struct fbk_screen *screen)
{
    release_buffers((struct terminal *)screen);
    free(screen->pages.pixels[0]);
    free(screen);
}

static const struct fbk_screen_ops ops = {
    .measure = measure, .resume = resume, .flip = flip, .stale = stale, .close = close_screen
};

struct fbk_screen *fbk_terminal_screen_open(void)
{
    struct terminal *terminal = fbk_console_choose_terminal() < 0 ? NULL : fbk_alloc(1, sizeof *terminal);
    if (!terminal) return NULL;
    terminal->screen = (struct fbk_screen){ .ops = &ops, .kind = FBK_DISPLAY_TERMINAL, .device = "terminal" };
    terminal->output.fd = fbk_console_terminal_fd();
    if (fbk_terminal_find_abilities(terminal->output.fd, &terminal->abilities) < 0) {
        free(terminal);
        return NULL;
    }
    measure(&terminal->screen);
    return &terminal->screen;
}
