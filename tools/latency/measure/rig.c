#include "tools/latency/measure/rig.h"

#include "core/clock.h"
#include "core/memory.h"
#include "core/thread.h"

#include <fbkit/random.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>

#define SETTLING_TIME (500 * FBK_MILLISECOND) /* for the picture to appear */
#define LAST_ANSWER_TIME FBK_SECOND

/* Longer than a controller's debouncing, and than three refreshes, so that the screen shows each press and each pause.
 */
#define SHORTEST_PHASE (60 * FBK_MILLISECOND)
#define RANDOM_PHASE (40 * FBK_MILLISECOND)

/* A press is timed at the middle of its call, so it may be wrong by half of this. */
#define SLOWEST_CALL (2 * FBK_MILLISECOND / 5)

/* A dimmed backlight flickers, so a flash starts only after this long without an edge. */
#define SHORTEST_DARK (20 * FBK_MILLISECOND)

static int note(struct rig *rig, struct presses *list, struct press press)
{
    pthread_mutex_lock(&rig->lock);
    const int result = presses_add(list, press);
    pthread_mutex_unlock(&rig->lock);
    return result;
}

static int read_light(struct rig *rig)
{
    int64_t time = 0;
    const int level = gpio_read_edge(rig->light, &time);
    const bool is_flash = level >= 0 && level != rig->dark_level && time - rig->last_edge >= SHORTEST_DARK;
    rig->last_edge = time;
    return is_flash ? note(rig, &rig->flashes, (struct press){ .time = time }) : level;
}

/* Watches the light for that long. False if the run is over. */
static bool watch(struct rig *rig, int64_t duration)
{
    const int64_t end = fbk_now() + duration;
    for (int64_t left = duration; left > 0 && !rig->cancelled; left = end - fbk_now()) {
        struct pollfd light = { rig->light ? gpio_fd(rig->light) : -1, POLLIN, 0 };
        const struct timespec wait = { .tv_nsec = (long)FBK_MIN(left, SHORTEST_PHASE) };
        if (ppoll(&light, 1, &wait, NULL) > 0 && read_light(rig) < 0) return false;
    }
    return !rig->cancelled;
}

static bool press_once(struct rig *rig, fbk_random *random)
{
    const int64_t before = fbk_now();
    if (gpio_set(rig->button, true) < 0) return false;
    const int64_t took = fbk_now() - before;
    const bool goes_on = note(rig, &rig->presses, (struct press){ before + took / 2, took > SLOWEST_CALL }) == 0 &&
                         watch(rig, SHORTEST_PHASE + fbk_random_int(random, 0, RANDOM_PHASE));
    return gpio_set(rig->button, false) >= 0 && goes_on &&
           watch(rig, SHORTEST_PHASE + fbk_random_int(random, 0, RANDOM_PHASE));
}

static bool run(struct rig *rig)
{
    fbk_random random = { (uint64_t)fbk_now() };
    if (!watch(rig, SETTLING_TIME) || (rig->light && (rig->dark_level = gpio_level(rig->light)) < 0)) return false;
    pthread_mutex_lock(&rig->lock);
    rig->flashes.count = 0;
    pthread_mutex_unlock(&rig->lock);
    if (!rig->button) return watch(rig, INT64_MAX / 2);
    for (int i = 0; i < rig->options.presses; i++)
        if (!press_once(rig, &random)) return false;
    return watch(rig, LAST_ANSWER_TIME);
}

static void *serve(void *argument)
{
    struct rig *rig = argument;
    /* With the default slack, a press would ride on another timer's wake-up, such as the frame's, and not be random. */
    prctl(PR_SET_TIMERSLACK, 1UL);
    pthread_setschedparam(pthread_self(), SCHED_FIFO, &(struct sched_param){ .sched_priority = 1 }); /* if allowed */
    if (!run(rig) && !rig->cancelled) snprintf(rig->failure, sizeof rig->failure, "%s", fbk_error());
    rig->finished = true;
    return NULL;
}

int rig_open(struct rig *rig, const struct rig_options *options)
{
    rig->options = *options;
    pthread_mutex_init(&rig->lock, NULL);
    if (options->press_line &&
        !(rig->button = gpio_open(options->press_line, options->press_high ? GPIO_DRIVE_HIGH : GPIO_PULL_LOW)))
        return fbk_failure();
    return options->light_line && !(rig->light = gpio_open(options->light_line, GPIO_WATCH)) ? fbk_failure() : 0;
}

int rig_start(struct rig *rig)
{
    if (!rig->button && !rig->light) return 0;
    const int result = fbk_thread_start(&rig->thread, "fbkit-rig", serve, rig);
    rig->has_thread = result == 0;
    return result;
}

int rig_stop(struct rig *rig)
{
    rig->cancelled = true;
    if (rig->has_thread) pthread_join(rig->thread, NULL);
    gpio_close(rig->button);
    gpio_close(rig->light);
    rig->button = rig->light = NULL;
    return *rig->failure ? FBK_FAIL(EIO, "%s", rig->failure) : 0;
}

void rig_free(struct rig *rig)
{
    free(rig->presses.items);
    free(rig->flashes.items);
}
