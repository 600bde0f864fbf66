#include "fb/display/terminal/output.h"

#include "core/console/console.h"
#include "core/console/terminal.h"

#include <errno.h>

enum { PATIENCE_MILLISECONDS = 50 };

/* Waits for a slow terminal, but gives up once the game no longer has the console. */
void fbk_output_flush(struct fbk_output *output)
{
    for (size_t done = 0; done < output->used && !output->failure;) {
        errno = ECANCELED;
        if (!fbk_console_away())
            done += fbk_terminal_write(output->fd, output->text + done, output->used - done, PATIENCE_MILLISECONDS);
        if (done < output->used && errno != EAGAIN && errno != EINTR) output->failure = errno;
    }
    output->used = 0;
}

static void output_number(struct fbk_output *output, int number)
{
    if (number >= 10) output_number(output, number / 10);
    fbk_output_byte(output, '0' + number % 10);
}

void fbk_output_numbers(struct fbk_output *output, const char *pattern, const int *numbers)
{
    for (; *pattern; pattern++) {
        if (*pattern == '%' && numbers)
            output_number(output, *numbers++);
        else
            fbk_output_byte(output, *pattern);
    }
}
