/* Settings are saved at each change, since a kiosk is ended by pulling its plug. */
#include "clock.h"

#include <errno.h>

enum { VERSION = 1 };

struct settings settings;
const char *settings_trouble;

void settings_load(void)
{
    for (int i = 0; i < ALARMS; i++) settings.alarms[i] = (struct alarm){ .hour = 7 };
    const int result = fbk_save_read("settings", VERSION, &settings, sizeof settings);
    if (result < 0 && result != -ENOENT) {
        settings_trouble = "The saved alarms could not be read";
        fbk_perror("clock");
    }
}

void settings_save(void)
{
    const bool failed = fbk_save_write("settings", VERSION, &settings, sizeof settings) < 0;
    if (failed && !settings_trouble) fbk_perror("clock");
    settings_trouble = failed ? "Not saved: this lasts until the clock is restarted" : NULL;
}
