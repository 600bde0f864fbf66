/* fbkit reset: for a console that some other program left unusable. */
#include "core/console/vt.h"
#include "core/error.h"
#include "tools/commands.h"

#include <stdio.h>
#include <stdlib.h>

static int run(int argc, char **argv)
{
    char *end = NULL;
    const long number = argc == 2 ? strtol(argv[1], &end, 10) : 0;
    if (argc > 2 || (end && (*end || number < 1 || number > FBK_LAST_VT)))
        return usage_error(&reset_command, "NUMBER is that of a VT, from 1 to 63");
    const int restored = fbk_vt_reset((int)number);
    if (restored < 0) return fbk_perror(argv[0]);
    printf("tty%d shows text and reads the keyboard.\n", restored);
    return 0;
}

const struct command reset_command = {
    .name = "reset",
    .summary = "Restore a console that a program left unusable",
    .help = "Usage: fbkit reset [NUMBER]\n"
            "\n"
            "Puts the VT of that number, or the one being shown, back into text mode, with a working keyboard\n"
            "and VT switching, and shows it. From SSH it needs sudo. Do not aim it at the VT of a running desktop.\n",
    .run = run,
};
