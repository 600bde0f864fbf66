/* The inside of a palette, for displays, loaders and packs. */
#ifndef FB_PALETTE_H
#define FB_PALETTE_H

#include <fbkit/palette.h>
#include <stdatomic.h>

enum { FBK_NAMED_COLORS = 16, FBK_FADE_FULL = 256 };

/* Opacity runs from 0, which is transparent, to this. */
enum { FBK_OPACITY_FULL = 8 };

enum fbk_entry_use {
    FBK_ENTRY_FREE,
    FBK_ENTRY_SHARED,  /* named, claimed by the game, or from a palette file: any image may use it, and it stays */
    FBK_ENTRY_PRIVATE, /* index 0, and what the game set, reserved or cycles */
    FBK_ENTRY_LOADED,  /* claimed by an image: any image may use it, and it is taken back when none does */
    FBK_ENTRY_MIXED    /* claimed while drawing a soft edge, and used for nothing else */
};

/* How readily a picture gives up entries. Each kind takes them from the kinds after it. */
enum fbk_art_kind {
    FBK_ART_FLAT,   /* distinct colours, which never change */
    FBK_ART_SHADED, /* a few dozen colours, in fine steps */
    FBK_ART_SMOOTH, /* photographs, gradients and anti-aliased art */
    FBK_ART_UNKNOWN /* a surface that has been drawn on, which may show any of those */
};

struct fbk_cycle {
    int first, count, ticks;
    int offset;       /* how many places the colours have moved upwards */
    unsigned elapsed; /* ticks since they last moved */
};

struct fbk_fade_state {
    uint32_t rgb;
    int amount; /* up to FBK_FADE_FULL */
};

/* A fade or a tint, on its way from one state to another. */
struct fbk_fade {
    struct fbk_fade_state now, from, to;
    int ticks, elapsed;
};

enum { FBK_SOFT_ROWS = 2 * (FBK_OPACITY_FULL - 1) * FBK_COLORS };

/* The colours that soft edges have needed. fb/sharing/soft.c fills it in. */
struct fbk_soft_cache {
    unsigned version;         /* of the palette that the table is right for */
    int wait;                 /* draws left before unused mixes may be looked for again */
    int taken;                /* entries, by the sprite or text that is being drawn */
    bool has_room;            /* room has been made for mixes since the last load */
    bool starved;             /* a mix has found no close colour and no free entry */
    uint32_t rgb[FBK_COLORS]; /* the entries, as they have cycled */
    /* Thin edges and broad areas have rows of their own, for each opacity and source. 0 is not known yet. */
    bool row_used[FBK_SOFT_ROWS];
    uint8_t to[FBK_SOFT_ROWS][FBK_COLORS]; /* by the index that is under it */
};

struct fbk_palette {
    /* The entries. Everything before `fade` is what fbk_palette_copy copies. */
    uint32_t rgb[FBK_COLORS];
    uint8_t use[FBK_COLORS];   /* enum fbk_entry_use */
    uint8_t kind[FBK_COLORS];  /* the least enum fbk_art_kind that is known to have used the entry */
    bool untinted[FBK_COLORS]; /* the HUD's entries */
    bool copied[FBK_COLORS];   /* a copy of the palette has it too, and may be copied back */
    bool asked[FBK_COLORS];    /* fbk_palette_nearest returned it, so the game may have kept the index */
    int cycle_count;
    struct fbk_cycle cycles[FBK_COLORS / 2]; /* they never overlap, and each has two entries or more */

    struct fbk_fade fade, tint;
    bool has_tinted; /* from the first tint on, the world's art keeps off the HUD's entries */

    atomic_int references; /* the game's, and one for each picture and table that uses it */
    unsigned version;      /* counts the changes to what an index looks like, apart from the fade */

    struct fbk_live_table *tables;
    bool stale[FBK_COLORS], any_stale; /* the entries that have changed since the tables were updated */

    int loads_open;
    float distance, worst_distance; /* from its file: of the last load, and of any since the last reset */

    /* What fb/sharing/reclaim.c remembers, so that it does not search in vain again and again. */
    unsigned reclaims, art_freed;
    int failed_searches[FBK_ART_UNKNOWN + 1];
    float usual_error;

    struct fbk_soft_cache soft;
};

enum { FBK_ENTRY_BYTES = offsetof(struct fbk_palette, fade) };

/* Adds a reference, which fbk_palette_free gives back. NULL gives NULL. */
fbk_palette *fbk_palette_retain(const fbk_palette *palette);

/* The colours after cycling; and after the tint and the fade as well. */
void fbk_palette_cycled(const fbk_palette *palette, uint32_t rgb[FBK_COLORS]);
void fbk_palette_shown(const fbk_palette *palette, uint32_t rgb[FBK_COLORS]);

/* How a colour would show at an index: with the tint alone, and with the tint and the fade. */
uint32_t fbk_palette_tinted(const fbk_palette *palette, int index, uint32_t rgb);
uint32_t fbk_palette_faded(const fbk_palette *palette, int index, uint32_t rgb);

void fbk_fade_start(struct fbk_fade *fade, uint32_t rgb, float amount, int ticks);

/* Whether an image may use the entry. `hud` is the image option. */
static inline bool fbk_palette_shares(const fbk_palette *palette, int index, bool hud)
{
    if (palette->use[index] != FBK_ENTRY_SHARED && palette->use[index] != FBK_ENTRY_LOADED) return false;
    return palette->untinted[index] == hud || (!hud && index < FBK_NAMED_COLORS && !palette->has_tinted);
}

/* Whether the entry is the library's to take back. */
static inline bool fbk_palette_may_reclaim(const fbk_palette *palette, int index)
{
    return palette->use[index] == FBK_ENTRY_LOADED || palette->use[index] == FBK_ENTRY_MIXED;
}

/* Records that an entry has another colour, or has been freed. */
static inline void fbk_palette_changed(fbk_palette *palette, int index)
{
    palette->stale[index] = palette->any_stale = true;
    palette->version++;
}

/* The entry of exactly this colour that an image may use, or 0. */
int fbk_palette_find(const fbk_palette *palette, uint32_t rgb, bool hud);

/* The closest entry that an image may use, or 0. */
int fbk_palette_closest(const fbk_palette *palette, uint32_t rgb, bool hud);

/* Takes the highest free entry, since games pick low indices for themselves. Returns 0 if there is none. */
int fbk_palette_add(fbk_palette *palette, uint32_t rgb, enum fbk_entry_use use, enum fbk_art_kind kind, bool hud);

void fbk_palette_release_entry(fbk_palette *palette, int index);

int fbk_palette_count(const fbk_palette *palette, enum fbk_entry_use use);

/* fbk_palette_reset, but the fade and the tint go on. */
void fbk_palette_reset_entries(fbk_palette *palette);

/* A file's own colours take `count` entries from `first`, for images to share. The other entries stay as they are. */
void fbk_palette_take_over(fbk_palette *palette, int first, const uint32_t *rgb, int count);

#endif
