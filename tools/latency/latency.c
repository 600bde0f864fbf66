/* fbkit latency: the options, and the loop that times each report to its frame and its flip. */
#include "tools/latency/latency.h"

#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "tools/commands.h"

enum { MOST_UNSHOWN = 1 << 14 };

struct latency {
    struct lab lab;
    struct lab_options options;
    bool wants_json, wants_click, wants_self_test;
    const char *csv_path;
    FILE *csv;
    struct self_test self_test;
    struct plots plots;

    fbk_mixer *mixer;
    fbk_audio *audio;
    fbk_sound *click;

    /* Reports whose frame has not reached the screen yet. */
    struct unshown {
        struct meter *meter;
        int64_t stamp;
        uint64_t frame;
    } unshown[MOST_UNSHOWN];
    uint64_t first_unshown, end_unshown;
};

static void time_flips(struct latency *latency, const fbk_display_info *display)
{
    if (!display->visible) latency->first_unshown = latency->end_unshown;
    for (; latency->first_unshown < latency->end_unshown; latency->first_unshown++) {
        const struct unshown *report = &latency->unshown[latency->first_unshown % MOST_UNSHOWN];
        if (report->frame > display->flip_frame) return;
        spread_add(&report->meter->to_flip, display->flip_time - report->stamp);
    }
}

static void compare_with_reference(const struct lab *lab)
{
    for (int r = 0; r < lab->device_count; r++)
        for (int i = 0; i < lab->device_count && lab->devices[r]->is_reference; i++)
            if (!lab->devices[i]->is_reference) meter_compare(&lab->devices[i]->meter, &lab->devices[r]->meter);
}

static void measure_frame(struct latency *latency)
{
    struct lab *lab = &latency->lab;
    const fbk_display_info display = lab->display ? fbk_display_query(lab->display) : (fbk_display_info){ 0 };
    time_flips(latency, &display);
    bool pressed = false;
    for (int i = 0; i < lab->sample_count; i++) {
        const struct sample *sample = &lab->samples[i];
        struct lab_device *device = lab->by_id[sample->device];
        const enum meter_news news = meter_feed(&device->meter, sample);
        if (news == METER_PRESS && lab->options.reference) compare_with_reference(lab);
        pressed |= news == METER_PRESS && !device->is_reference;
        if (latency->csv) csv_row(latency->csv, lab, sample);
        if (news != METER_REPORT) continue;
        if (!device->is_reference) latency->plots.device = device;
        spread_add(&device->meter.to_frame, lab->frame_time - sample->stamp);
        if (display.visible && latency->end_unshown - latency->first_unshown < MOST_UNSHOWN)
            latency->unshown[latency->end_unshown++ % MOST_UNSHOWN] =
                (struct unshown){ &device->meter, sample->stamp, display.presented + 1 };
    }
    if (pressed && latency->click) fbk_play(latency->mixer, latency->click, NULL);
    const struct lab_device *device = latency->plots.device;
    latency->plots.is_lit = pressed || (device && device->present && device->meter.held);
    if (lab->display) plots_draw(&latency->plots, lab, display.vblank);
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

static int open_csv(struct latency *latency)
{
    const int fd = fbk_open_private(latency->csv_path);
    latency->csv = fd < 0 ? NULL : fdopen(fd, "w");
    const int code = fd < 0 ? -fd : errno;
    if (!latency->csv) return FBK_FAIL(code, "cannot write %s: %s", latency->csv_path, strerror(code));
    csv_heading(latency->csv);
    return 0;
}

static int start(struct latency *latency)
{
    if (latency->wants_self_test && self_test_create(&latency->self_test) < 0) return fbk_failure();
    if (lab_open(&latency->lab, &latency->options) < 0 || (latency->csv_path && open_csv(latency) < 0) ||
        (latency->wants_click && open_click(latency) < 0))
        return fbk_failure();
    if (latency->wants_self_test) return self_test_start(&latency->self_test);
    if (!latency->lab.display && !latency->wants_json)
        fputs("Measuring. Move or press things; hold Esc or press Ctrl+C to end.\n", stderr);
    return 0;
}

static void measure(struct latency *latency, struct run *run)
{
    struct lab *lab = &latency->lab;
    if (lab->display) plots_draw(&latency->plots, lab, true);
    for (bool was_finished = false; !was_finished;) {
        was_finished = latency->self_test.finished;
        if (!lab_frame(lab)) break;
        measure_frame(latency);
    }
    for (int i = 0; i < lab->device_count && latency->wants_self_test; i++)
        if (lab->devices[i]->chosen) run->self_test = self_test_verdict(&lab->devices[i]->meter);
    if (!lab->display) return;
    const fbk_display_info display = fbk_display_query(lab->display);
    run->has_display = true;
    run->vblank = display.vblank;
    run->refresh_hz = display.refresh_hz;
    snprintf(run->display, sizeof run->display, "%s", display.device);
}

static int parse(struct latency *latency, int argc, char **argv)
{
    static const struct option known[] = {
        LAB_OPTIONS,
        { "json", no_argument, NULL, 'j' },
        { "csv", required_argument, NULL, 'c' },
        { "reference", required_argument, NULL, 'r' },
        { "click", no_argument, NULL, 'l' },
        { "self-test", no_argument, NULL, 't' },
        { 0 },
    };
    const char *complaint = NULL;
    for (int option; !complaint && (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        switch (option) {
        case 'j': latency->wants_json = latency->options.no_terminal = true; break;
        case 'c': latency->csv_path = optarg; break;
        case 'r': latency->options.reference = optarg; break;
        case 'l': latency->wants_click = true; break;
        case 't': latency->wants_self_test = true; break;
        default: complaint = lab_take_option(&latency->options, option, optarg);
        }
    }
    if (!complaint && optind < argc) complaint = "name a device with --device";
    if (!complaint && latency->wants_self_test)
        complaint = latency->options.device_count || latency->options.reference
                        ? "--self-test makes its own device"
                        : lab_take_option(&latency->options, 'd', SELF_TEST_NAME);
    return complaint ? usage_error(&latency_command, *complaint ? complaint : NULL) : 0;
}

static int run_latency(int argc, char **argv)
{
    static struct latency latency;
    struct run run = { .lab = &latency.lab };
    if (parse(&latency, argc, argv)) return EXIT_USAGE;
    const bool started = start(&latency) == 0;
    int status = started ? 0 : fbk_perror(argv[0]);
    if (started) measure(&latency, &run);
    if (fbk_audio_close(latency.audio) < 0) status = fbk_perror(argv[0]);
    if (lab_close(&latency.lab) < 0) status = fbk_perror(argv[0]);
    if (latency.csv && (ferror(latency.csv) | fclose(latency.csv))) {
        fbk_set_error(errno, "cannot write %s: %s", latency.csv_path, strerror(errno));
        status = fbk_perror(argv[0]);
    }
    if (started) (latency.wants_json ? report_json : report_text)(stdout, &run);
    self_test_destroy(&latency.self_test);
    fbk_sound_free(latency.click);
    fbk_mixer_free(latency.mixer);
    lab_free(&latency.lab);
    return status || (run.self_test && strcmp(run.self_test, "passed") != 0);
}

const struct command latency_command = {
    .name = "latency",
    .summary = "Measure report rates, and the time from a press to the screen",
    .help = "Usage: fbkit latency [OPTION]...\n"
            "Measures each input device: its report rate, jitter, switch chatter, most keys held and dropped\n"
            "events, and the time from the kernel's stamp to the read, the frame and the flip. The patch in\n"
            "the corner is white while a key is down, for a photodiode or a camera. Hold Esc to end.\n\n" LAB_HELP
            "  --json              print the figures as one JSON object\n"
            "  --csv FILE          write every event there\n"
            "  --reference DEVICE  time presses against this input, wired to the same switch\n"
            "  --click             sound a click at each press\n"
            "  --self-test         measure a made-up device of known rate; needs /dev/uinput\n",
    .run = run_latency,
};
