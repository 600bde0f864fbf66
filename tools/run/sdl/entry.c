/* How SDL finds the adapter. Each of SDL's calls jumps through a table, which SDL_DYNAMIC_API lets a module fill. */
#include "tools/run/sdl/sdl.h"

#include <dlfcn.h>

typedef void table_entry(void);
typedef Sint32 table_filler(Uint32 version, void *table, Uint32 size);
enum { MOST_ENTRIES = 4096 };

struct sdl_calls sdl;
static bool probed_bit;

static void probe_zero(void)
{
    probed_bit = false;
}

static void probe_one(void)
{
    probed_bit = true;
}

/* SDL does not publish the table's order. So each bit of a call's place is found by making the call on a table of
 * probes. */
static int place_of(void *library, const char *name, table_entry **table, size_t count)
{
    table_entry *call;
    const void *symbol = dlsym(library, name);
    memcpy(&call, &symbol, sizeof call);
    int place = 0;
    for (int bit = 0; symbol && (size_t)1 << bit < count; bit++) {
        for (size_t i = 0; i < count; i++) table[i] = i >> bit & 1 ? probe_one : probe_zero;
        call();
        place |= probed_bit << bit;
    }
    return symbol ? place : -1;
}

static const struct call {
    const char *name;
    size_t member;
    table_entry *adapted;
} calls[] = {
#define REPLACED(name) { "SDL_" #name, offsetof(struct sdl_calls, name), (table_entry *)adapted_##name },
#define USED(name) { "SDL_" #name, offsetof(struct sdl_calls, name), NULL },
    REPLACED_CALLS(REPLACED) USED_CALLS(USED)
};

/* SDL would carry on with no picture, and with the keyboard still the console's. */
static _Noreturn void give_up(const char *reason)
{
    fprintf(stderr, "fbkit run: cannot adapt this program, since its SDL %s\n", reason);
    bridge_report_in();
    _Exit(1);
}

__attribute__((visibility("default"))) table_filler SDL_DYNAPI_entry;

Sint32 SDL_DYNAPI_entry(Uint32 version, void *table, Uint32 size)
{
    static table_entry *real[MOST_ENTRIES], *adapted[MOST_ENTRIES];
    Dl_info owner;
    void *library = dladdr(table, &owner) ? dlopen(owner.dli_fname, RTLD_NOW | RTLD_NOLOAD) : NULL;
    const void *symbol = library ? dlsym(library, "SDL_DYNAPI_entry") : NULL;
    table_filler *fill;
    memcpy(&fill, &symbol, sizeof fill);
    if (!symbol || size > sizeof real || fill(version, table, size) < 0) give_up("is not a shared library");
    memcpy(adapted, memcpy(real, table, size), size);

    for (const struct call *call = calls; call < calls + SDL_arraysize(calls); call++) {
        const int place = place_of(library, call->name, table, size / sizeof *real);
        if (place < 0) give_up("is older than 2.0.14");
        memcpy((char *)&sdl + call->member, &real[place], sizeof *real);
        if (call->adapted) adapted[place] = call->adapted;
    }
    memcpy(table, adapted, size);

    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    /* Even the dummy driver turns the console's keyboard off, and a killed program would leave it so. */
    setenv("SDL_INPUT_LINUX_KEEP_KBD", "1", 1);
    setenv("SDL_MUTE_CONSOLE_KEYBOARD", "0", 1); /* the same, for SDL 3 behind sdl2-compat */
    sdl.SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    sdl.SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    sdl.SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1"); /* SDL's own code does not know of the focus */
    bridge_report_in();
    return 0;
}
