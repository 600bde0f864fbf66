#include "tools/latency/measure/gpio.h"

#include "core/clock.h"
#include "core/error.h"
#include "core/memory.h"

#if CONFIG_GPIOD
#include <glob.h>
#include <gpiod.h>
#include <limits.h>
#include <linux/gpio.h>
#include <stdio.h>
#include <unistd.h>

#define CONSUMER "fbkit latency"

/* Each version's part returns -1 with errno set. Only version 1 defines this macro. */
#ifdef GPIOD_LINE_BULK_MAX_LINES
struct gpio {
    struct gpiod_chip *chip;
    struct gpiod_line *line;
};

static int find_line(struct gpiod_chip *chip, const char *name)
{
    struct gpiod_line *line = gpiod_chip_find_line(chip, name);
    return line ? (int)gpiod_line_offset(line) : -1;
}

static int request_line(struct gpio *gpio, unsigned offset, enum gpio_use use)
{
    const int pull_low = GPIOD_LINE_REQUEST_FLAG_OPEN_DRAIN | GPIOD_LINE_REQUEST_FLAG_ACTIVE_LOW;
    gpio->line = gpiod_chip_get_line(gpio->chip, offset);
    if (!gpio->line) return -1;
    return use == GPIO_WATCH
               ? gpiod_line_request_both_edges_events(gpio->line, CONSUMER)
               : gpiod_line_request_output_flags(gpio->line, CONSUMER, use == GPIO_PULL_LOW ? pull_low : 0, 0);
}

static void release_line(struct gpio *gpio)
{
    if (gpio->line) gpiod_line_release(gpio->line);
}

static int set_line(struct gpio *gpio, bool active)
{
    return gpiod_line_set_value(gpio->line, active);
}

static int get_line(struct gpio *gpio)
{
    return gpiod_line_get_value(gpio->line);
}

static int read_edge(struct gpio *gpio, int64_t *time)
{
    /* On a 32-bit machine, libgpiod's time_t may be narrower than ours. So this reads the kernel's own record. */
    struct gpioevent_data event;
    if (read(gpio_fd(gpio), &event, sizeof event) != (ssize_t)sizeof event) return -1;
    *time = (int64_t)event.timestamp;
    return event.id == GPIOEVENT_EVENT_RISING_EDGE;
}

int gpio_fd(struct gpio *gpio)
{
    return gpiod_line_event_get_fd(gpio->line);
}
#else
struct gpio {
    struct gpiod_chip *chip;
    struct gpiod_line_request *request;
    struct gpiod_edge_event_buffer *edges;
    unsigned offset;
};

static int find_line(struct gpiod_chip *chip, const char *name)
{
    return gpiod_chip_get_line_offset_from_name(chip, name);
}

static int request_line(struct gpio *gpio, unsigned offset, enum gpio_use use)
{
    struct gpiod_line_settings *settings = gpiod_line_settings_new();
    struct gpiod_line_config *line = gpiod_line_config_new();
    struct gpiod_request_config *request = gpiod_request_config_new();
    gpio->edges = gpiod_edge_event_buffer_new(1);
    gpio->offset = offset;
    if (settings && line && request && gpio->edges) {
        gpiod_line_settings_set_direction(settings,
                                          use == GPIO_WATCH ? GPIOD_LINE_DIRECTION_INPUT : GPIOD_LINE_DIRECTION_OUTPUT);
        if (use == GPIO_WATCH) gpiod_line_settings_set_edge_detection(settings, GPIOD_LINE_EDGE_BOTH);
        if (use == GPIO_PULL_LOW) gpiod_line_settings_set_drive(settings, GPIOD_LINE_DRIVE_OPEN_DRAIN);
        gpiod_line_settings_set_active_low(settings, use == GPIO_PULL_LOW);
        gpiod_request_config_set_consumer(request, CONSUMER);
        if (gpiod_line_config_add_line_settings(line, &offset, 1, settings) == 0)
            gpio->request = gpiod_chip_request_lines(gpio->chip, request, line);
    }
    const int code = errno;
    gpiod_request_config_free(request);
    gpiod_line_config_free(line);
    gpiod_line_settings_free(settings);
    errno = code;
    return gpio->request ? 0 : -1;
}

static void release_line(struct gpio *gpio)
{
    if (gpio->request) gpiod_line_request_release(gpio->request);
    gpiod_edge_event_buffer_free(gpio->edges);
}

static int set_line(struct gpio *gpio, bool active)
{
    return gpiod_line_request_set_value(gpio->request, gpio->offset,
                                        active ? GPIOD_LINE_VALUE_ACTIVE : GPIOD_LINE_VALUE_INACTIVE);
}

static int get_line(struct gpio *gpio)
{
    return gpiod_line_request_get_value(gpio->request, gpio->offset);
}

static int read_edge(struct gpio *gpio, int64_t *time)
{
    if (gpiod_line_request_read_edge_events(gpio->request, gpio->edges, 1) != 1) return -1;
    struct gpiod_edge_event *event = gpiod_edge_event_buffer_get_event(gpio->edges, 0);
    *time = (int64_t)gpiod_edge_event_get_timestamp_ns(event);
    return gpiod_edge_event_get_event_type(event) == GPIOD_EDGE_EVENT_RISING_EDGE;
}

int gpio_fd(struct gpio *gpio)
{
    return gpiod_line_request_get_fd(gpio->request);
}
#endif

static int open_chip(struct gpio *gpio, const char *path)
{
    gpio->chip = gpiod_chip_open(path);
    return gpio->chip ? 0 : fbk_fail_device(errno, path, "gpio");
}

/* Both open the line's chip, and return its number there. */
static int find_by_number(struct gpio *gpio, const char *name, const char *colon)
{
    char path[PATH_MAX], *end;
    const long offset = strtol(colon + 1, &end, 10);
    if (end == colon + 1 || *end || offset < 0 || offset > INT_MAX)
        return FBK_FAIL(EINVAL, "'%s' is not a GPIO line: write its name, such as GPIO17, or gpiochip0:17", name);
    snprintf(path, sizeof path, "%s%.*s", *name == '/' ? "" : "/dev/", (int)(colon - name), name);
    return open_chip(gpio, path) < 0 ? fbk_failure() : (int)offset;
}

static int find_by_name(struct gpio *gpio, const char *name)
{
    int result = FBK_FAIL(ENODEV, "no GPIO line is named '%s': `gpioinfo` lists them", name);
    glob_t chips = { 0 };
    glob("/dev/gpiochip*", 0, NULL, &chips);
    for (size_t i = 0; i < chips.gl_pathc && result < 0; i++) {
        if (open_chip(gpio, chips.gl_pathv[i]) < 0) continue;
        result = find_line(gpio->chip, name);
        if (result >= 0) break;
        gpiod_chip_close(gpio->chip);
        gpio->chip = NULL;
    }
    globfree(&chips);
    return result < 0 ? fbk_failure() : result;
}

struct gpio *gpio_open(const char *name, enum gpio_use use)
{
    struct gpio *gpio = fbk_alloc(1, sizeof *gpio);
    if (!gpio) return NULL;
    const char *colon = strrchr(name, ':');
    const int offset = colon ? find_by_number(gpio, name, colon) : find_by_name(gpio, name);
    if (offset >= 0 && request_line(gpio, (unsigned)offset, use) == 0) return gpio;
    if (offset >= 0)
        fbk_set_error(errno, "cannot use the GPIO line %s: %s. `gpioinfo` shows which are free", name, strerror(errno));
    gpio_close(gpio);
    return NULL;
}

void gpio_close(struct gpio *gpio)
{
    if (!gpio) return;
    release_line(gpio);
    if (gpio->chip) gpiod_chip_close(gpio->chip);
    free(gpio);
}

static int checked(int result)
{
    return result < 0 ? FBK_FAIL(errno, "a GPIO line failed: %s", strerror(errno)) : result;
}

int gpio_set(struct gpio *gpio, bool active)
{
    return checked(set_line(gpio, active));
}

int gpio_level(struct gpio *gpio)
{
    return checked(get_line(gpio));
}

int gpio_read_edge(struct gpio *gpio, int64_t *time)
{
    const int level = checked(read_edge(gpio, time));
    return level < 0 || *time <= fbk_now() ? level
                                           : FBK_FAIL(ENOTSUP, "timing a GPIO line's edges needs Linux 5.7 or later");
}
#else
struct gpio *gpio_open(const char *name, enum gpio_use use)
{
    (void)name, (void)use;
    FBK_FAIL_DROPPED("a GPIO line", GPIOD);
    return NULL;
}

void gpio_close(struct gpio *gpio)
{
    (void)gpio;
}

/* No line is ever open, so the rest are never called. */
int gpio_set(struct gpio *gpio, bool active)
{
    (void)active;
    return gpio_level(gpio);
}

int gpio_level(struct gpio *gpio)
{
    (void)gpio;
    return FBK_FAIL_DROPPED("a GPIO line", GPIOD);
}

int gpio_read_edge(struct gpio *gpio, int64_t *time)
{
    *time = 0;
    return gpio_level(gpio);
}

int gpio_fd(struct gpio *gpio)
{
    return gpio_level(gpio);
}
#endif
