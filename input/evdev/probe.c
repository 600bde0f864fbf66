#include "input/evdev/probe.h"

#include "core/console/guard/keyboard.h"
#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "input/decode/calibration.h"
#include "input/decode/classify.h"
#include "input/pad/mapping.h"
#include "input/pad/panel.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static int is_event_node(const struct dirent *entry)
{
    return strncmp(entry->d_name, "event", 5) == 0;
}

void fbk_probe_each(const char *folder, void (*visit)(const char *path, void *context), void *context)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_event_node, versionsort);
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name);
        visit(path, context);
        free(entries[i]);
    }
    free(entries);
}

/* The library never prints unasked. */
static void ignore_message(const struct libevdev *device, enum libevdev_log_priority priority, void *data,
                           const char *file, int line, const char *function, const char *format, va_list arguments)
{
    (void)device, (void)priority, (void)data, (void)file, (void)line, (void)function, (void)format, (void)arguments;
}

struct libevdev *fbk_probe_open(const char *path)
{
    const int fd = fbk_keyboard_open(path);
    if (fd < 0) {
        fbk_fail_device(errno, path, "input");
        return NULL;
    }
    struct libevdev *device = libevdev_new();
    int result = device ? 0 : -ENOMEM;
    if (result == 0) {
        libevdev_set_device_log_function(device, ignore_message, LIBEVDEV_LOG_ERROR, NULL);
        result = libevdev_set_fd(device, fd);
    }
    if (result == 0) return device;
    libevdev_free(device);
    close(fd);
    return FBK_FAIL_NULL(-result, "cannot use %s as an input device: %s", path, strerror(-result));
}

void fbk_probe_close(struct libevdev *device)
{
    const int fd = libevdev_get_fd(device);
    libevdev_free(device);
    close(fd);
}

bool fbk_probe_attribute(const char *path, const char *file, char *line, size_t size)
{
    char attribute[PATH_MAX];
    const char *slash = strrchr(path, '/');
    snprintf(attribute, sizeof attribute, "/sys/class/input/%s/device/%s", slash ? slash + 1 : path, file);
    return fbk_file_read_line(attribute, line, size);
}

/* sysfs gives a mask in the kernel's words, highest first. Where it is silent, the answer is `unknown`. */
static bool has_low_bits(const char *path, const char *file, uint32_t bits, bool unknown)
{
    char mask[512];
    if (!fbk_probe_attribute(path, file, mask, sizeof mask)) return unknown;
    const char *space = strrchr(mask, ' ');
    return (strtoull(space ? space : mask, NULL, 16) & bits) == bits;
}

bool fbk_probe_is_keyboard(const char *path)
{
    return has_low_bits(path, "capabilities/key", 1 << KEY_Q | 1 << KEY_P, false);
}

bool fbk_probe_may_be_pad(const char *path)
{
    if (has_low_bits(path, "capabilities/abs", 1 << ABS_X | 1 << ABS_HAT0X, true)) return true;
    return !fbk_probe_is_keyboard(path) && !has_low_bits(path, "capabilities/rel", 1 << REL_X | 1 << REL_Y, false);
}

int fbk_input_check_settings(void)
{
    return fbk_panel_read_setting(&(int){ 0 }) < 0 || fbk_mappings_check() < 0 ||
                   fbk_calibration_load("", &FBK_UNCALIBRATED) < 0
               ? fbk_failure()
               : 0;
}

struct survey {
    void (*report)(const struct fbk_device_report *device, void *context);
    void *context;
    int count;
};

static void survey_node(const char *path, void *context)
{
    struct survey *survey = context;
    char name[80], roles[FBK_ROLES_TEXT_SIZE], problem[FBK_ERROR_SIZE] = "";
    struct fbk_device_report report = { .path = path, .name = name, .layout = "", .problem = problem };
    fbk_probe_attribute(path, "name", name, sizeof name);
    fbk_make_printable(name);
    struct libevdev *device = fbk_probe_open(path);
    int found = -1;
    if (device) {
        report.roles = fbk_classify(device);
        found = 0;
        if (report.roles & FBK_ROLE_PAD) {
            found = fbk_mapping_choose(device, &(struct fbk_mapping){ 0 });
            report.layout = found > 0 ? "from a mapping" : "guessed";
        } else if (report.roles & FBK_ROLE_TOUCHSCREEN) {
            found = fbk_calibration_load(name, &FBK_UNCALIBRATED);
            report.layout = found > 0 ? "calibrated" : "not calibrated";
        }
        fbk_probe_close(device);
    } else {
        report.failure = -fbk_failure();
    }
    if (found < 0) snprintf(problem, sizeof problem, "%s", fbk_error());
    report.roles_text = fbk_roles_text(report.roles, roles);
    survey->count++;
    survey->report(&report, survey->context);
}

int fbk_input_survey(void (*report)(const struct fbk_device_report *device, void *context), void *context)
{
    struct survey survey = { report, context, 0 };
    fbk_probe_each(FBK_INPUT_FOLDER, survey_node, &survey);
    return survey.count;
}
