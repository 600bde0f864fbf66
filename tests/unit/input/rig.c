#include "tests/unit/input/rig.h"

#include "core/files/file.h"

#include <unistd.h>

fbk_input *input;
_Atomic int quits, interrupts;

static char folder[400], setting[400];

static void on_quit(struct fbk_quit_listener *listener)
{
    (void)listener;
    quits++;
}

static void on_interrupt(struct fbk_quit_listener *listener)
{
    (void)listener;
    interrupts++;
}

static void find_folders(void)
{
    snprintf(folder, sizeof folder, "%s", scratch_path("input"));
    fake_use_folder(folder);
    setenv("XDG_CONFIG_HOME", scratch_path("config"), 1);
}

bool rig_try(enum fbk_input_mode mode, bool locked)
{
    if (!*folder) find_folders();
    static struct fbk_quit_listener listener = { on_quit, on_interrupt };
    quits = interrupts = 0;
    input = fbk_input_start(
        &(struct fbk_input_setup){ .mode = mode, .folder = folder, .locked = locked, .quit = &listener });
    return input;
}

void rig_open(enum fbk_input_mode mode, bool locked)
{
    require(rig_try(mode, locked));
    fbk_input_show(input, true);
    fbk_input_take(input);
}

int rig_close(void **state)
{
    (void)state;
    fbk_input_close(input);
    input = NULL;
    fake_unplug_all();
    rmdir(folder);
    unlink(setting);
    return 0;
}

struct fake *plug(const char *name, const char *words)
{
    if (!*folder) find_folders();
    return fake_plug(words ? model_new(name, words) : model_from_evemu(name));
}

void play(struct fake *fake, const char *words)
{
    fake_send(fake, words);
    fbk_input_take(input);
}

int count_devices(void)
{
    int count = 0;
    for (int id = 0; id < FBK_DEVICES; id++) count += fbk_device_get(input, id) != NULL;
    return count;
}

int count_events(fbk_event_type type)
{
    int count = 0;
    for (int i = 0; fbk_event_get(input, i); i++) count += fbk_event_get(input, i)->type == type;
    return count;
}

const char *write_setting(const char *name, const char *text)
{
    find_folders();
    snprintf(setting, sizeof setting, "%s/%s", scratch_path("config/fbkit"), name);
    require(fbk_make_parents(setting, 0700) == 0 && fbk_file_replace(setting, text, strlen(text), 0600) == 0);
    return setting;
}

char *read_sample(const char *name)
{
    struct fbk_bytes bytes;
    require(fbk_file_read(sample_path(name), 1 << 20, &bytes) == 0);
    return (char *)bytes.data;
}
