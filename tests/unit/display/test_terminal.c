/* The terminal display, in a process of its own on a pseudo-terminal. */
#include "fb/color/rgb.h"
#include "tests/support/check.h"
#include "tests/unit/display/emulator.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { WIDTH = 60, HEIGHT = 40, PATIENCE_MILLISECONDS = 30000 };

static struct emulator emulator;

struct session {
    pid_t game;
    int steps, terminal;
    struct termios before;
};

static uint32_t color_at(int x, int y, int step)
{
    const uint32_t index = x / 4 == step && y < 9 ? 255 : (uint32_t)(x * y + x / 3) % 255;
    return index << 16 | (index * 37 & 255) << 8 | (255 - index);
}

/* Shows the next step for each byte that comes down the pipe, and closes at its end. */
static _Noreturn void play(const char *terminal, int steps)
{
    setsid();
    const int fd = open(terminal, O_RDWR);
    if (fd < 0 || dup2(fd, STDOUT_FILENO) < 0) _exit(3);
    setenv("TERM", "xterm", 1);
    setenv("FBKIT_DISPLAY", "terminal", 1);
    fbk_display *display = fbk_display_open(&(fbk_display_options){ .width = WIDTH, .height = HEIGHT });
    fbk_surface *picture = fbk_surface_new(WIDTH, HEIGHT);
    fbk_palette *palette = fbk_palette_new();
    if (!display || !picture || !palette) _exit(fbk_perror("game"));
    dprintf(STDOUT_FILENO, "printed-during-play");
    char byte;
    for (int step = 0; step == 0 || read(steps, &byte, 1) == 1; step++) {
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            const uint32_t rgb = color_at(at % WIDTH, at / WIDTH, step);
            fbk_palette_set(palette, picture->pixels[at] = (uint8_t)(rgb >> 16), rgb);
        }
        fbk_display_present(display, picture, palette, NULL);
    }
    fbk_display_close(display);
    _exit(0);
}

static struct session start(int columns, int rows, bool has_kitty, bool has_sixel)
{
    if (is_set("EMULATOR")) skip_because("qemu-user cannot start a thread after a fork");
    memset(&emulator, 0, sizeof emulator);
    emulator.has_kitty = has_kitty;
    emulator.has_sixel = has_sixel;
    emulator.fd = posix_openpt(O_RDWR | O_NOCTTY);
    if (emulator.fd < 0) skip_because("there are no pseudo-terminals: mount /dev/pts");
    int steps[2];
    require(unlockpt(emulator.fd) == 0 && pipe(steps) == 0);
    ioctl(emulator.fd, TIOCSWINSZ, &(struct winsize){ .ws_col = (uint16_t)columns, .ws_row = (uint16_t)rows });
    const char *name = ptsname(emulator.fd);
    struct session session = { .steps = steps[1], .terminal = open(name, O_RDWR | O_NOCTTY) };
    require(tcgetattr(session.terminal, &session.before) == 0);
    session.game = fork();
    if (session.game == 0 && close(steps[1]) == 0 && close(emulator.fd) == 0) play(name, steps[0]);
    close(steps[0]);
    return session;
}

static void read_some(void)
{
    char bytes[4096];
    require(poll(&(struct pollfd){ emulator.fd, POLLIN, 0 }, 1, PATIENCE_MILLISECONDS) == 1);
    const ssize_t count = read(emulator.fd, bytes, sizeof bytes);
    require(count > 0);
    for (ssize_t i = 0; i < count; i++) emulator_feed(&emulator, bytes[i]);
}

/* `area` is on the glass. Each channel may be off by `slack`. */
static bool shows(fbk_rect area, int step, int slack)
{
    for (int y = 0; y < area.h; y++) {
        for (int x = 0; x < area.w; x++) {
            const uint32_t expected = color_at(x * WIDTH / area.w, y * HEIGHT / area.h, step);
            if (fbk_rgb_distance(emulator.glass[area.y + y][area.x + x], expected) > 3 * slack * slack) return false;
        }
    }
    return true;
}

static void follow_steps(const struct session *session, fbk_rect area, int slack)
{
    for (int step = 0; step < 3; step++) {
        if (step) require(write(session->steps, "+", 1) == 1);
        while (!shows(area, step, slack)) read_some();
    }
}

static void finish(const struct session *session, int signal)
{
    assert_null(strstr(emulator.text, "printed-during-play"));
    if (signal) kill(session->game, signal);
    close(session->steps);
    while (!strstr(emulator.text, "printed-during-play")) read_some();
    int status;
    require(waitpid(session->game, &status, 0) == session->game);
    assert_int_equal(status, signal);
    assert_false(emulator.in_other_screen);
    assert_int_equal(emulator.modes_on, 0);
    struct termios after;
    require(tcgetattr(session->terminal, &after) == 0);
    assert_int_equal(after.c_lflag, session->before.c_lflag);
    assert_int_equal(after.c_oflag, session->before.c_oflag);
    close(session->terminal);
    close(emulator.fd);
}

static void half_blocks_show_every_pixel_and_follow_a_resize(void **state)
{
    (void)state;
    const struct session session = start(70, 24, false, false);
    follow_steps(&session, (fbk_rect){ 5 * CELL_WIDTH, 2 * CELL_HEIGHT, 300, 200 }, 0);
    assert_non_null(strstr(emulator.text, "Nokeyreleases"));
    assert_null(strstr(emulator.text, "Shrunk"));
    ioctl(emulator.fd, TIOCSWINSZ, &(struct winsize){ .ws_col = 50, .ws_row = 24 });
    while (!strstr(emulator.text, "zoomoutto60x20cells")) read_some();
    finish(&session, 0);
}

static void xterms_256_colours_are_near(void **state)
{
    (void)state;
    setenv("FBKIT_TERMINAL", "256", 1);
    const struct session session = start(70, 24, false, true);
    unsetenv("FBKIT_TERMINAL");
    follow_steps(&session, (fbk_rect){ 5 * CELL_WIDTH, 2 * CELL_HEIGHT, 300, 200 }, 48);
    finish(&session, SIGTERM);
}

static void kitty_graphics_show_every_pixel(void **state)
{
    (void)state;
    const struct session session = start(38, 13, true, true);
    follow_steps(&session, (fbk_rect){ 5, 5, 180, 120 }, 0);
    assert_string_equal(emulator.text, "");
    finish(&session, SIGKILL);
}

static void sixel_shows_every_pixel(void **state)
{
    (void)state;
    const struct session session = start(72, 20, false, true);
    follow_steps(&session, (fbk_rect){ 60, 15, 240, 160 }, 1); /* its colours are in percent */
    finish(&session, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_blocks_show_every_pixel_and_follow_a_resize),
        cmocka_unit_test(xterms_256_colours_are_near),
        cmocka_unit_test(kitty_graphics_show_every_pixel),
        cmocka_unit_test(sixel_shows_every_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
