/* Preloaded into a game, it says how the game ran: from its 60th tick until fbk_frame returns false. */
#include <dlfcn.h>
#include <fbkit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

enum { SETTLING_TICKS = 60, LINE = 64 };

struct reading {
    double seconds, idle_seconds;
    long wake_ups;
    uint64_t dropped;
};

static bool (*real_frame)(fbk_kit *kit);
static int64_t process_start;

/* Until now the process has only computed, as its files are in the cache. */
__attribute__((constructor)) static void start(void)
{
    process_start = fbk_now() - (int64_t)clock() * (1000000000 / CLOCKS_PER_SEC);
    const void *symbol = dlsym(RTLD_NEXT, "fbk_frame");
    memcpy(&real_frame, &symbol, sizeof symbol);
}

static void read_line(const char *path, char line[LINE])
{
    FILE *file = fopen(path, "re");
    if (!file || !fgets(line, LINE, file)) abort();
    fclose(file);
}

/* The whole machine's idle time counts the kernel's work too. */
static struct reading read_now(const fbk_kit *kit)
{
    char line[LINE], *idle;
    struct rusage usage;
    read_line("/proc/asound/card0/pcm0p/sub0/status", line);
    const fbk_display_info display = fbk_display_query(kit->display);
    const bool sounds = strstr(line, "RUNNING") || getenv("FBKIT_AUDIO");
    if (!sounds || strncmp(display.device, "/dev/dri/", 9) != 0 || getrusage(RUSAGE_SELF, &usage) < 0) {
        fprintf(stderr, "the game must be on KMS, with sound: it is on %s, and the card says %s", display.device, line);
        exit(1);
    }
    read_line("/proc/uptime", line);
    (void)strtod(line, &idle);
    return (struct reading){ (double)fbk_now() / 1e9, strtod(idle, NULL), usage.ru_nvcsw, display.dropped };
}

__attribute__((visibility("default"))) bool fbk_frame(fbk_kit *kit)
{
    static struct reading first;
    static int64_t last_tick, first_frame;
    static int ticks, late;
    const bool goes_on = real_frame(kit);
    const int64_t now = fbk_now();
    /* The first call has nothing to show yet. */
    if (!first_frame && ticks > 0 && fbk_display_query(kit->display).flipped)
        first_frame = fbk_display_query(kit->display).flip_time;
    if (++ticks == SETTLING_TICKS) first = read_now(kit);
    if (ticks > SETTLING_TICKS && goes_on) late += (double)(now - last_tick) * kit->exact_fps > 1.5e9;
    last_tick = now;
    if (goes_on) return true;

    const struct reading last = read_now(kit);
    const double seconds = last.seconds - first.seconds;
    printf("%4.0f s | %5.2f ticks a second | %d late | %d dropped | %5.1f%% of the CPU | first frame after %4.0f ms | "
           "%3.0f wake-ups a second\n",
           seconds, (ticks - 1 - SETTLING_TICKS) / seconds, late, (int)(last.dropped - first.dropped),
           100 - 100 * (last.idle_seconds - first.idle_seconds) / seconds, (double)(first_frame - process_start) / 1e6,
           (double)(last.wake_ups - first.wake_ups) / seconds);
    return false;
}
