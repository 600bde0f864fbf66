/* What needs a process of its own: Pong's start and memory, and the terminal display. */
#include "tests/bench/harness.h"

#include <pty.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RUNS = 9, TERMINAL_FRAMES = 20 };

static double run_pong(const char *frames, long *resident)
{
    char program[4096];
    snprintf(program, sizeof program, "%s/bin/fbkit-pong", getenv("BUILD"));
    const int64_t start = fbk_now();
    const pid_t child = fork();
    if (child == 0) {
        setenv("FBKIT_DISPLAY", "memory", 1);
        setenv("FBKIT_FRAMES", frames, 1);
        _exit(execl(program, program, NULL));
    }
    int status;
    struct rusage usage;
    bench_require(wait4(child, &status, 0, &usage) == child && status == 0, "Pong runs");
    *resident = usage.ru_maxrss - 3 * 320 * 200 * 4 / 1024;
    return (double)(fbk_now() - start) / 1e6;
}

static void measure_pong(void)
{
    long resident;
    double best = 1e9;
    for (int run = 0; run < RUNS; run++) {
        const double time = run_pong("1", &resident);
        if (time < best) best = time;
    }
    run_pong("5000", &resident);
    bench_heading("Pong on the memory display");
    printf("  %.1f ms from its start to its exit after one frame\n", best);
    printf("  %.1f MB resident at most over 5,000 frames, apart from its three pages\n", (double)resident / 1024);
}

/* Scrolls a picture of 8×8 tiles, and waits for each frame to be sent. */
static _Noreturn void scroll_in_terminal(const char *style, double *milliseconds)
{
    setenv("FBKIT_DISPLAY", "terminal", 1);
    setenv("FBKIT_TERMINAL", style, 1);
    setenv("TERM", "xterm", 1);
    fbk_display *display = fbk_display_open(NULL);
    fbk_surface *picture = fbk_surface_new(320, 200);
    fbk_palette *palette = fbk_palette_new();
    fbk_random random = bench_random();
    bench_require(display && picture && palette, "the terminal opens");
    for (int i = 0; i < 1000; i++) fbk_fill_circle(picture, i % 40 * 8, i / 40 * 8, 4, fbk_random_int(&random, 1, 15));
    for (int frame = 0; frame < TERMINAL_FRAMES; frame++) {
        fbk_scroll(picture, 1, 1, FBK_NAVY);
        const int64_t start = fbk_now();
        fbk_display_present(display, picture, palette, NULL);
        while (fbk_display_query(display).flip_frame <= (uint64_t)frame) fbk_sleep(1);
        const double time = (double)(fbk_display_query(display).flip_time - start) / 1e6;
        if (frame == 0 || time < *milliseconds) *milliseconds = time;
    }
    fbk_display_close(display);
    _exit(0);
}

static void measure_terminal(const char *style, struct winsize window)
{
    double *milliseconds = mmap(NULL, sizeof(double), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int terminal, status;
    fflush(stdout);
    const pid_t child = forkpty(&terminal, NULL, NULL, &window);
    if (child == 0) scroll_in_terminal(style, milliseconds);
    long bytes = 0;
    static char text[1 << 16];
    for (ssize_t count; (count = read(terminal, text, sizeof text)) > 0; bytes += count)
        if (bytes == 0) dprintf(terminal, "\033[?0u\033[?62c");
    bench_require(waitpid(child, &status, 0) == child && status == 0, "the terminal display runs");
    printf("  %-6s %3dx%-3d cells | %6.2f ms | %4ld KB\n", style, window.ws_col, window.ws_row, *milliseconds,
           bytes / TERMINAL_FRAMES / 1000);
    close(terminal);
}

int main(void)
{
    measure_pong();
    bench_heading("A wholly changed 320x200 frame, sent to a terminal that takes it at once");
    measure_terminal("blocks", (struct winsize){ 32, 100, 0, 0 });
    measure_terminal("blocks", (struct winsize){ 100, 320, 0, 0 });
    for (unsigned short scale = 1; scale <= 3; scale += 2) {
        const struct winsize window = { (unsigned short)(14 * scale), (unsigned short)(40 * scale),
                                        (unsigned short)(320 * scale), (unsigned short)(224 * scale) };
        measure_terminal("kitty", window);
        measure_terminal("sixel", window);
    }
    return 0;
}
