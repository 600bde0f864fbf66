/* MIDI, by Allegro's DIGMID. If it finds no instruments of its own, it is given a list of Debian's freepats. */
#include "tools/run/allegro/drivers.h"

#include <glob.h>
#include <stdio.h>
#include <sys/mman.h>

#define FREEPATS "/usr/share/midi/freepats/"

static MIDI_DRIVER original;
static char settings[64]; /* empty unless freepats are in use */

/* Each file's name starts with its number. DIGMID takes paths as relative to the list, which is in /proc/self/fd. */
static size_t list_patches(int list, const char *pattern, long first_number)
{
    glob_t found;
    const size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    for (size_t i = 0; i < count; i++)
        dprintf(list, "%ld ../../..%s\n", first_number + strtol(get_filename(found.gl_pathv[i]), NULL, 10),
                found.gl_pathv[i]);
    globfree(&found);
    return count;
}

static int detect(int input)
{
    if (input || *settings || original.detect(input)) return !input;
    const int list = memfd_create("patches", MFD_CLOEXEC);
    if (list < 0 || !list_patches(list, FREEPATS "Tone_000/*.pat", 1)) return FALSE;
    dprintf(list, "129-256 begin_multipatch\n");
    list_patches(list, FREEPATS "Drum_000/*.pat", 0);
    snprintf(settings, sizeof settings, "[sound]\npatches = /proc/self/fd/%d\n", list);
    return TRUE;
}

/* The program's own settings are set aside meanwhile, so that ours never reach its file. */
static int load_patches(const char *patches, const char *drums)
{
    if (!*settings) return original.load_patches(patches, drums);
    push_config_state();
    set_config_data(settings, (int)strlen(settings));
    const int result = original.load_patches(patches, drums);
    pop_config_state();
    return result;
}

void offer_freepats(void)
{
    original = midi_digmid;
    midi_digmid.detect = detect;
    midi_digmid.load_patches = load_patches;
}
