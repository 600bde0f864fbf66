/*
 * Packs: a game's files in one, made by `fbkit pack`. Every load call looks in the packs that you open first, newest
 * first. PROGRAM.pack opens by itself, and supplies what is not loose in the program's folders. docs/packs.md has more.
 */
#ifndef FBKIT_PACK_H
#define FBKIT_PACK_H

#include "base.h"

FBK_BEGIN_API

typedef struct fbk_pack fbk_pack;

/* The name under which fbk_palette_load finds up to 240 colours chosen for all of a pack's images together. */
#define FBK_PACK_PALETTE ".palette"

/* Looks for the file where loose files are looked for. */
fbk_pack *fbk_pack_open(const char *name);

/* The bytes must start on a multiple of 4, and outlast the pack and any music from it. */
fbk_pack *fbk_pack_open_memory(const void *data, size_t size);

/* What was loaded from it stays yours. */
void fbk_pack_close(fbk_pack *pack);

/* Outside any function: links the file into the program, and defines `fbk_pack *function(void)` to open it. */
#define FBK_LINK_PACK(function, file)                                                                           \
    __asm__(".pushsection .rodata\n.balign 16\n" #function "_start:\n.incbin \"" file "\"\n" #function          \
            "_end:\n.popsection");                                                                              \
    extern const char function##_start[] __attribute__((visibility("hidden")));                                 \
    extern const char function##_end[] __attribute__((visibility("hidden")));                                   \
    static fbk_pack *function(void)                                                                             \
    {                                                                                                           \
        return fbk_pack_open_memory(function##_start, (uintptr_t)function##_end - (uintptr_t)function##_start); \
    }

FBK_END_API

#endif
