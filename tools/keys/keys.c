/* fbkit keys: the options, and the list of devices. */
#include "tools/keys/keys.h"

#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "core/settings.h"
#include "tools/commands.h"

#include <stdio.h>
#include <unistd.h>

enum job { VIEW, LIST = 'l', SET_UP_PAD = 'p', CALIBRATE = 'c' };

void ask(const struct lab *lab, const char *title, const char *question, const char *hint)
{
    static const char *last;
    if (!lab->display) {
        if (question != last) printf("%s %s\n", question, hint);
        last = question;
        return;
    }
    const int x = lab->screen->width / 2, y = lab->screen->height / 4, wrap = lab->screen->width * 3 / 4;
    lab_draw_frame(lab, title);
    fbk_text_with(lab->screen, x, y,
                  &(fbk_text_options){ .color = FBK_YELLOW, .align = FBK_ALIGN_CENTER, .wrap = wrap }, "%s", question);
    fbk_text_with(lab->screen, x, y + 24,
                  &(fbk_text_options){ .color = FBK_GRAY, .align = FBK_ALIGN_CENTER, .wrap = wrap }, "%s", hint);
}

static void list_device(const struct fbk_device_report *device, void *unused)
{
    (void)unused;
    printf("%-19s %s", device->path, device->name);
    if (!device->failure) printf(": %s", device->roles_text);
    if (*device->layout) printf(" (%s)", device->layout);
    if (*device->problem) printf("\n    %s", device->problem);
    putchar('\n');
}

/* Refused now, and not after the user has pressed every button. */
static char *path_to_store(enum job job, bool for_all)
{
    const char *file = job == SET_UP_PAD ? FBK_PAD_FILE : FBK_TOUCH_FILE;
    char *path = for_all ? fbk_format(FBK_SYSTEM_FOLDER "/%s", file) : fbk_user_config_path(file);
    if (!path || (fbk_make_parents(path, 0755) == 0 && (!for_all || access(FBK_SYSTEM_FOLDER, W_OK) == 0))) return path;
    if (for_all) fbk_set_error(errno, "cannot write %s: %s", path, geteuid() ? "--system needs sudo" : strerror(errno));
    free(path);
    return NULL;
}

static int run_job(enum job job, struct lab_options *options, bool for_all, const char *name)
{
    static struct lab lab;
    char *path = job == VIEW ? NULL : path_to_store(job, for_all);
    if (job != VIEW && !path) return fbk_perror(name);
    options->fills_screen = options->no_terminal = job == CALIBRATE;
    options->keeps_ctrl_c = job == VIEW;
    int result = lab_open(&lab, options);
    if (result == 0)
        result = job == VIEW         ? view_devices(&lab)
                 : job == SET_UP_PAD ? set_up_pad(&lab, path)
                                     : calibrate_touch(&lab, path);
    int status = result < 0 ? fbk_perror(name) : 0;
    if (lab_close(&lab) < 0) status = fbk_perror(name);
    if (path && result == 0) printf("Saved in %s\n", path);
    lab_free(&lab);
    free(path);
    return status;
}

static int run_keys(int argc, char **argv)
{
    static const struct option known[] = {
        LAB_OPTIONS,
        { "list", no_argument, NULL, LIST },
        { "setup-pad", no_argument, NULL, SET_UP_PAD },
        { "calibrate", no_argument, NULL, CALIBRATE },
        { "system", no_argument, NULL, 'a' },
        { 0 },
    };
    struct lab_options options = { 0 };
    enum job job = VIEW;
    bool for_all = false;
    const char *complaint = NULL;
    for (int option; !complaint && (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (option == 'a') {
            for_all = true;
        } else if (option == LIST || option == SET_UP_PAD || option == CALIBRATE) {
            if (job != VIEW) complaint = "choose one of --list, --setup-pad and --calibrate";
            job = (enum job)option;
        } else {
            complaint = lab_take_option(&options, option, optarg);
        }
    }
    if (!complaint && optind < argc) complaint = "name a device with --device";
    if (!complaint && for_all && (job == VIEW || job == LIST))
        complaint = "--system goes with --setup-pad or --calibrate";
    if (complaint) return usage_error(&keys_command, *complaint ? complaint : NULL);
    setlinebuf(stdout);
    if (job != LIST) return run_job(job, &options, for_all, argv[0]);
    if (!fbk_input_survey(list_device, NULL)) puts("There are no input devices.");
    return fbk_input_check_settings() < 0 ? fbk_perror(argv[0]) : 0;
}

const struct command keys_command = {
    .name = "keys",
    .summary = "See every input device; set up a pad; calibrate a touch screen",
    .help = "Usage: fbkit keys [OPTION]...\n"
            "Shows keys and their codes, rollover and ghosting, pads, the pointer and touches as they happen.\n"
            "With no screen, or a small terminal, it prints them. Hold Esc to end.\n\n" LAB_HELP
            "  --list              list the devices, what each is taken for, and any fault\n"
            "  --setup-pad         ask for each control of a pad, and save its mapping\n"
            "  --calibrate         ask for five touches, and save the screen's calibration\n"
            "  --system            save in /etc/fbkit, for all users\n",
    .run = run_keys,
};
