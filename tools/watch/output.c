#include "tools/watch/output.h"

#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

static char held[1 << 18]; /* of a longer report, the start matters most */
static size_t held_size;
static bool shared;

static bool game_has_terminal(void)
{
    struct termios mode;
    return shared && tcgetpgrp(STDERR_FILENO) == getpgrp() && tcgetattr(STDERR_FILENO, &mode) == 0 &&
           !(mode.c_lflag & ICANON);
}

static void print_held(void)
{
    fbk_write_all(STDERR_FILENO, held, held_size);
    held_size = 0;
}

void output_add(const char *text, size_t size)
{
    size = FBK_MIN(size, sizeof held - held_size);
    memcpy(held + held_size, text, size);
    held_size += size;
    if (!game_has_terminal()) print_held();
}

void output_say(const char *format, ...)
{
    char line[FBK_ERROR_SIZE] = "fbkit watch: ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + strlen(line), sizeof line - strlen(line), format, arguments);
    va_end(arguments);
    fbk_make_printable(line);
    output_add(line, strlen(line));
    output_add("\n", 1);
}

void output_share(bool with_game)
{
    shared = with_game;
    print_held();
}

void output_forget(void)
{
    held_size = 0;
}
