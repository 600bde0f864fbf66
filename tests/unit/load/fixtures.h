/* The files of tests/unit/load/data, and version-1.pack, which was made from them and must always open. */
#ifndef TESTS_UNIT_LOAD_FIXTURES_H
#define TESTS_UNIT_LOAD_FIXTURES_H

#include "core/files/file.h"
#include "core/files/pack.h"

#include <fbkit.h>

#define DATA "./tests/unit/load/data/"
#define STORED_PACK "./tests/unit/load/version-1.pack"

/* Skips the running test in a build that cannot read the files. */
#if CONFIG_EXPAT && CONFIG_CJSON && CONFIG_PNG && CONFIG_GIF && CONFIG_SNDFILE
#define need_libraries() (void)0
#else
#define need_libraries() skip_because("reading these files needs the optional libraries")
#endif

/* Ends the program if it cannot. */
struct fbk_bytes read_fixture(const char *path);

/* Makes the checksums right again, as far as the bytes allow, so that damage reaches the decoders. */
void mend_checksums(uint8_t *pack, size_t size);

/* The stored pack, with these bytes as the plain file `name`. They end its memory, so ASan guards them. free() it. */
struct fbk_bytes pack_with(const char *name, const void *data, size_t size);

/* Loads each with its own call, and draws it. Returns whether it loaded. */
bool try_map(const char *name);
bool try_sheet(const char *name);

/* The same for everything in the stored pack, from whatever packs are open. Returns how many failed. */
int try_everything(void);

/* A pixel as 0xRRGGBB, or -1 if it is transparent. */
int sprite_rgb(const fbk_sprite *sprite, const fbk_palette *palette, int x, int y);

#endif
