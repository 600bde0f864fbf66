/* fbkit latency: the options, and the loop that takes each frame's events. */
#include "core/memory.h"
#include "tools/commands.h"
#include "tools/latency/output/live.h"
#include "tools/latency/output/report.h"
#include "tools/latency/self_test.h"
#include "tools/latency/timeline.h"

#include <fnmatch.h>
#include <libgen.h>
#include <unistd.h>

enum { DEFAULT_PRESSES = 200, MOST_PRESSES = 1000000 };

struct latency {
    struct lab_options lab_options;
    struct rig_options rig_options;
    bool wants_json, wants_click, wants_self_test;
    bool has_run_option; /* one that makes no sense with saved results */
    const char *csv_path, *page_path;

    struct run run;
    struct timeline timeline;
    struct live live;
    struct page page;
    struct self_test self_test;

    fbk_mixer *mixer;
    fbk_audio *audio;
    fbk_sound *click;
};

static bool has_pairs(const struct latency *latency)
{
    return latency->lab_options.reference || latency->rig_options.press_line || latency->rig_options.light_line;
}

static bool is_any_held(const struct lab *lab)
{
    for (int i = 0; i < lab->device_count; i++)
        if (lab->devices[i]->present && !lab->devices[i]->is_reference && lab->devices[i]->meter.held) return true;
    return false;
}

static int measure_frame(struct latency *latency)
{
    struct run *run = &latency->run;
    struct lab *lab = &run->lab;
    const fbk_display_info display = fbk_display_query(lab->display);
    if (run_add_subjects(run) < 0) return fbk_failure();
    timeline_follow(&latency->timeline, lab->display);
    bool pressed = false;
    for (const struct sample *sample = lab->samples; sample < lab->samples + lab->sample_count; sample++) {
        struct lab_device *device = lab->by_id[sample->device];
        struct subject *subject = run->subjects[device->index];
        const int news = subject_feed(subject, device, sample, has_pairs(latency));
        if (news < 0 || timeline_add(&latency->timeline, &(struct timed_event){ .sample = *sample,
                                                                                .subject = subject,
                                                                                .news = (enum meter_news)news,
                                                                                .press = subject->presses.count - 1,
                                                                                .frame = display.presented + 1,
                                                                                .frame_time = lab->frame_time }) < 0)
            return fbk_failure();
        if (news == METER_REPORT) fbk_delays_add(&subject->delays[TO_FRAME], lab->frame_time - sample->stamp);
        pressed |= news == METER_PRESS && !device->is_reference;
    }
    if (pressed && latency->click) fbk_play(latency->mixer, latency->click, NULL);
    if (!lab->display) return 0;
    run->display.vblank = display.vblank;
    live_update(&latency->live, run);
    live_draw(&latency->live, run, pressed || is_any_held(lab));
    return 0;
}

static int open_click(struct latency *latency)
{
    latency->mixer = fbk_mixer_new(0, 0);
    latency->click = fbk_sound_new_tone(
        &(fbk_tone){ .hz = 2000, .seconds = 0.004f, .volume = 0.8f, .attack = 0.0001f, .release = 0.001f });
    latency->audio = latency->mixer && latency->click ? fbk_audio_open(latency->mixer, NULL) : NULL;
    if (!latency->audio) return fbk_failure();
    const fbk_audio_info audio = fbk_audio_query(latency->audio);
    if (*audio.note) fprintf(stderr, "fbkit latency: %s\n", audio.note);
    return 0;
}

/* A page that cannot be written is refused now, and not after thousands of presses. */
static int check_page(const char *path)
{
    if (!CONFIG_CJSON) return FBK_FAIL_DROPPED("--report", CJSON);
    char *copy = fbk_format("%s", path);
    const int result = !copy                             ? fbk_failure()
                       : access(dirname(copy), W_OK) < 0 ? FBK_FAIL(errno, "cannot write %s: %s", path, strerror(errno))
                                                         : 0;
    free(copy);
    return result;
}

static int start(struct latency *latency)
{
    struct run *run = &latency->run;
    if (rig_open(&run->rig, &latency->rig_options) < 0 ||
        (latency->wants_self_test && self_test_create(&latency->self_test) < 0) ||
        lab_open(&run->lab, &latency->lab_options) < 0)
        return fbk_failure();
    if (latency->rig_options.light_line && !run->lab.display)
        return FBK_FAIL(ENODEV, "--light needs a screen to flash: run it on a console, without --no-display");
    if ((latency->csv_path && timeline_open_csv(&latency->timeline, latency->csv_path, has_pairs(latency)) < 0) ||
        (latency->wants_click && open_click(latency) < 0) || rig_start(&run->rig) < 0)
        return fbk_failure();
    if (latency->wants_self_test) return self_test_start(&latency->self_test);
    if (!run->lab.display && !latency->wants_json)
        fprintf(stderr, "Measuring.%s Hold Esc or press Ctrl+C to end.\n",
                latency->rig_options.press_line ? "" : " Move or press things.");
    return 0;
}

static int measure(struct latency *latency)
{
    struct run *run = &latency->run;
    int result = measure_frame(latency);
    for (bool was_finished = false; !was_finished && result == 0;) {
        was_finished = latency->self_test.finished || run->rig.finished;
        if (!lab_frame(&run->lab)) break;
        result = measure_frame(latency);
    }
    run->display = fbk_display_facts(run->lab.display);
    return result;
}

static int report(struct latency *latency)
{
    struct run *run = &latency->run;
    if (run_finish(run) < 0) return fbk_failure();
    for (int i = 0; i < run->lab.device_count && latency->wants_self_test; i++)
        if (run_lists(run, run->subjects[i])) run->self_test = self_test_verdict(run->subjects[i]);
    (latency->wants_json ? report_json : report_text)(stdout, run);
    if (!latency->page_path) return 0;
    return page_add_run(&latency->page, run) < 0 ? fbk_failure() : page_write(&latency->page, latency->page_path);
}

/* What was measured before a failure is still reported. Returns the exit status. */
static int run_test(struct latency *latency, const char *name)
{
    struct run *run = &latency->run;
    const bool started = start(latency) == 0;
    int status = started && measure(latency) == 0 ? 0 : fbk_perror(name);
    live_stop(&latency->live);
    if (rig_stop(&run->rig) < 0) status = fbk_perror(name);
    if (fbk_audio_close(latency->audio) < 0) status = fbk_perror(name);
    if (lab_close(&run->lab) < 0) status = fbk_perror(name);
    if (started && report(latency) < 0) status = fbk_perror(name);
    if (timeline_close(&latency->timeline) < 0) status = fbk_perror(name);
    self_test_destroy(&latency->self_test);
    fbk_sound_free(latency->click);
    fbk_mixer_free(latency->mixer);
    status |= run->self_test && strcmp(run->self_test, "passed") != 0;
    run_free(run);
    return status;
}

static int compare_results(struct latency *latency, char **paths)
{
    for (; *paths; paths++)
        if (page_add_file(&latency->page, *paths) < 0) return fbk_failure();
    return page_write(&latency->page, latency->page_path);
}

static const char *take_option(struct latency *latency, int option, const char *argument)
{
    struct rig_options *rig = &latency->rig_options;
    char *end;
    latency->has_run_option |= option != 'R';
    switch (option) {
    case 'j': latency->wants_json = latency->lab_options.no_terminal = true; return NULL;
    case 'c': latency->csv_path = argument; return NULL;
    case 'r': latency->lab_options.reference = argument; return NULL;
    case 'l': latency->wants_click = true; return NULL;
    case 't': latency->wants_self_test = true; return NULL;
    case 'p': rig->press_line = argument; return NULL;
    case 'H': rig->press_high = true; return NULL;
    case 'L': rig->light_line = argument; return NULL;
    case 'R':
        latency->page_path = argument;
        /* So that `--report *.json` overwrites no result. */
        return fnmatch("*.htm*", argument, FNM_CASEFOLD) == 0 ? NULL
                                                              : "--report takes the name of an .html file to write";
    case 'N': {
        const long count = strtol(argument, &end, 10);
        rig->presses = (int)FBK_CLAMP(count, 0, MOST_PRESSES);
        return !*end && count > 0 && count <= MOST_PRESSES ? NULL : "--presses takes a number from 1 to 1000000";
    }
    default: return lab_take_option(&latency->lab_options, option, argument);
    }
}

static const char *check_options(struct latency *latency, bool has_results)
{
    struct lab_options *lab = &latency->lab_options;
    struct rig_options *rig = &latency->rig_options;
    if (has_results && !latency->page_path)
        return "name a device with --device, or compare saved results with --report";
    if (has_results && latency->has_run_option) return "saved results go with --report alone";
    if (!rig->press_line && (rig->presses || rig->press_high)) return "--presses and --active-high go with --press";
    if (rig->press_line && lab->reference) return "choose one of --press and --reference";
    if (!rig->presses) rig->presses = DEFAULT_PRESSES;
    if (!latency->wants_self_test) return NULL;
    return lab->device_count || has_pairs(latency) ? "--self-test makes its own device"
                                                   : lab_take_option(lab, 'd', SELF_TEST_NAME);
}

static int run_latency(int argc, char **argv)
{
    static const struct option known[] = {
        LAB_OPTIONS,
        { "json", no_argument, NULL, 'j' },
        { "csv", required_argument, NULL, 'c' },
        { "report", required_argument, NULL, 'R' },
        { "reference", required_argument, NULL, 'r' },
        { "press", required_argument, NULL, 'p' },
        { "presses", required_argument, NULL, 'N' },
        { "active-high", no_argument, NULL, 'H' },
        { "light", required_argument, NULL, 'L' },
        { "click", no_argument, NULL, 'l' },
        { "self-test", no_argument, NULL, 't' },
        { 0 },
    };
    static struct latency latency;
    latency.lab_options.with_sensors = true;
    const char *complaint = NULL;
    for (int option; !complaint && (option = getopt_long(argc, argv, "", known, NULL)) != -1;)
        complaint = take_option(&latency, option, optarg);
    if (!complaint) complaint = check_options(&latency, optind < argc);
    if (complaint) return usage_error(&latency_command, *complaint ? complaint : NULL);
    if (latency.page_path && check_page(latency.page_path) < 0) return fbk_perror(argv[0]);
    const int status = optind == argc                                 ? run_test(&latency, argv[0])
                       : compare_results(&latency, argv + optind) < 0 ? fbk_perror(argv[0])
                                                                      : 0;
    page_free(&latency.page);
    return status;
}

const struct command latency_command = {
    .name = "latency",
    .summary = "Measure polling rates, and the time from a press to the screen",
    .help = "Usage: fbkit latency [OPTION]... [RESULT.json]...\n"
            "Measures each input device: its polling rate, delivered rate, jitter, losses, switch chatter and\n"
            "most keys held, and the time from the kernel's stamp to the read, the frame and the flip. The patch\n"
            "in the corner is white while a key is down, for a light sensor or a camera. Hold Esc to end.\n"
            "Given saved results, it only lays them side by side in the page that --report names.\n\n" LAB_HELP
            "  --json              print the figures as one JSON object\n"
            "  --csv FILE          write every event there\n"
            "  --report FILE.html  write a web page with plots\n"
            "  --reference DEVICE  time presses against this input, wired to the same switch\n"
            "  --press LINE        press the button by grounding this GPIO line: GPIO17, or gpiochip0:17\n"
            "  --presses N         how many times: 200\n"
            "  --active-high       drive that line high instead, for a transistor or an optocoupler\n"
            "  --light LINE        time the patch with a light sensor on this GPIO line\n"
            "  --click             sound a click at each press\n"
            "  --self-test         measure a simulated device of known rate; needs /dev/uinput\n",
    .run = run_latency,
};
