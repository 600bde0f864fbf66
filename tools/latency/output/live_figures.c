#include "core/clock.h"
#include "core/memory.h"
#include "core/thread.h"
#include "tools/latency/output/live.h"

#include <sched.h>

#define UPDATE_INTERVAL (FBK_SECOND / 3)

int live_list(const struct run *run, const struct subject *active[LIVE_DEVICES])
{
    int count = 0;
    for (int i = 0; i < run->lab.device_count; i++) {
        const struct subject *subject = run->subjects[i];
        if (!run_lists(run, subject) || !subject->device->present) continue;
        if (!subject->device->meter.reports && !run_sensor_of(run, subject)) continue;
        if (count < LIVE_DEVICES) active[count] = subject;
        count++;
    }
    return count;
}

static void *work_out(void *argument)
{
    struct live *live = argument;
    pthread_setschedparam(pthread_self(), SCHED_IDLE, &(struct sched_param){ 0 });
    const struct presses reference = { live->reference, live->reference_count, 0 };
    for (struct live_sums *sums = live->sums; sums < live->sums + live->count; sums++) {
        struct live_figures *figures = &sums->figures;
        figures->rate = rate_estimate(sums->intervals, sums->interval_count, sums->kind);
        if (!reference.count || !sums->press_count) continue;
        memset(&live->scratch, 0, sizeof live->scratch);
        figures->pairing = pair_presses(&reference, &(struct presses){ sums->presses, sums->press_count, 0 },
                                        live->time, &live->scratch, NULL);
        figures->delays[BEHIND_REFERENCE] = fbk_delays_summary(&live->scratch);
    }
    live->is_done = true;
    return NULL;
}

static size_t copy_newest(const struct presses *presses, struct press copy[LIVE_PRESSES])
{
    const size_t count = presses ? FBK_MIN(presses->count, LIVE_PRESSES) : 0;
    if (count) memcpy(copy, presses->items + presses->count - count, count * sizeof *copy);
    return count;
}

static void copy_data(struct live *live, struct run *run)
{
    const struct subject *active[LIVE_DEVICES];
    const int count = live_list(run, active);
    live->count = FBK_MIN(count, LIVE_DEVICES);
    for (int i = 0; i < count && i < LIVE_DEVICES; i++) {
        struct live_sums *sums = &live->sums[i];
        const struct subject *sensor = run_sensor_of(run, active[i]), *source = sensor ? sensor : active[i];
        sums->subject = active[i];
        sums->kind = subject_kind(source);
        sums->interval_count = subject_intervals(source, sums->intervals, LIVE_INTERVALS);
        sums->press_count = active[i]->device->is_reference ? 0 : copy_newest(&active[i]->presses, sums->presses);
        sums->figures = (struct live_figures){ 0 };
        for (int stage = TO_READ; stage <= TO_FLIP; stage++)
            sums->figures.delays[stage] = fbk_delays_summary(&active[i]->delays[stage]);
    }
    pthread_mutex_lock(&run->rig.lock);
    live->reference_count = copy_newest(run_reference(run), live->reference);
    pthread_mutex_unlock(&run->rig.lock);
    live->time = run->lab.frame_time;
}

void live_stop(struct live *live)
{
    if (!live->has_thread) return;
    pthread_join(live->thread, NULL);
    live->has_thread = false;
    live->is_done = false;
    for (int i = 0; i < live->count; i++) {
        const int index = live->sums[i].subject->device->index;
        live->shown[index] = live->sums[i].figures;
        live->has_figures[index] = true;
    }
}

void live_update(struct live *live, struct run *run)
{
    if (run->lab.frame_time < live->next_update || (live->has_thread && !live->is_done)) return;
    live->next_update = run->lab.frame_time + UPDATE_INTERVAL;
    live_stop(live);
    copy_data(live, run);
    live->has_thread = live->count && fbk_thread_start(&live->thread, "fbkit-figures", work_out, live) == 0;
}
