/* One GPIO line, through either major version of libgpiod. */
#ifndef TOOLS_LATENCY_MEASURE_GPIO_H
#define TOOLS_LATENCY_MEASURE_GPIO_H

#include <fbkit/base.h>

enum gpio_use {
    GPIO_PULL_LOW,   /* an open drain: it grounds the line while active, and otherwise leaves it alone */
    GPIO_DRIVE_HIGH, /* for a transistor or an optocoupler */
    GPIO_WATCH       /* an input, with the kernel's time for each edge */
};

struct gpio;

/* `name` is a line's own, such as GPIO17, or a chip and a number, such as gpiochip0:17. An output starts inactive. */
struct gpio *gpio_open(const char *name, enum gpio_use use);
void gpio_close(struct gpio *gpio);

/* All three give a negative errno on failure. */
int gpio_set(struct gpio *gpio, bool active);
int gpio_level(struct gpio *gpio);

/* Waits for an edge, and returns the level after it. `time` is on the clock of fbk_now(). */
int gpio_read_edge(struct gpio *gpio, int64_t *time);

/* Readable while an edge waits. */
int gpio_fd(struct gpio *gpio);

#endif
