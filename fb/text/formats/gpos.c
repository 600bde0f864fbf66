#include "fb/text/formats/gpos.h"

enum { PAIR_LOOKUP = 2, EXTENSION_LOOKUP = 9, X_ADVANCE = 4, NOT_FOUND = -1 };
enum { MAX_STEPS = 1 << 18 }; /* over all lookups and subtables, so that a damaged table cannot take long */

static uint32_t word(const struct fbk_gpos *gpos, uint64_t at)
{
    return fbk_source_holds(gpos->table, at, 2) ? (uint32_t)fbk_big16(gpos->table.data + at) : 0;
}

static uint32_t long_word(const struct fbk_gpos *gpos, uint64_t at)
{
    return word(gpos, at) << 16 | word(gpos, at + 2);
}

/* Follows the offset at `field` of the table that starts at `table`. */
static uint32_t follow(const struct fbk_gpos *gpos, uint32_t table, uint32_t field)
{
    return table + word(gpos, (uint64_t)table + field);
}

static void add_lookup(struct fbk_gpos *gpos, uint32_t lookup, int *steps)
{
    const uint32_t type = word(gpos, lookup), count = word(gpos, (uint64_t)lookup + 4);
    for (uint32_t i = 0; i < count && gpos->count < FBK_GPOS_MAX_SUBTABLES && ++*steps < MAX_STEPS; i++) {
        const uint32_t subtable = follow(gpos, lookup, 6 + 2 * i);
        if (type == PAIR_LOOKUP) gpos->subtables[gpos->count++] = subtable;
        if (type == EXTENSION_LOOKUP && word(gpos, (uint64_t)subtable + 2) == PAIR_LOOKUP)
            gpos->subtables[gpos->count++] = subtable + long_word(gpos, (uint64_t)subtable + 4);
    }
}

void fbk_gpos_open(struct fbk_gpos *gpos, struct fbk_source table)
{
    gpos->table = table;
    gpos->count = 0;
    const uint32_t features = follow(gpos, 0, 6), lookups = follow(gpos, 0, 8);
    uint8_t wanted[65536 / 8] = { 0 };
    int steps = 0;
    for (uint32_t i = 0; i < word(gpos, features); i++) {
        if (long_word(gpos, features + 2 + 6 * i) != fbk_big32((const uint8_t *)"kern")) continue;
        const uint32_t feature = follow(gpos, features, 6 + 6 * i);
        for (uint32_t j = 0; j < word(gpos, feature + 2) && ++steps < MAX_STEPS; j++) {
            const uint32_t number = word(gpos, feature + 4 + 2 * j);
            wanted[number / 8] |= (uint8_t)(1 << number % 8);
        }
    }
    for (uint32_t i = 0; i < word(gpos, lookups); i++)
        if (wanted[i / 8] >> i % 8 & 1) add_lookup(gpos, follow(gpos, lookups, 2 + 2 * i), &steps);
}

/* The last of `count` sorted records, `size` bytes each, that starts with a glyph up to `glyph`. */
static int64_t last_record(const struct fbk_gpos *gpos, uint64_t records, uint32_t count, uint32_t size, uint32_t glyph)
{
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (word(gpos, records + (uint64_t)middle * size) <= glyph)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? (int64_t)(records + (uint64_t)(low - 1) * size) : NOT_FOUND;
}

/* In a list of ranges, each of a first glyph, a last glyph and a value: the range that has the glyph. */
static int64_t find_range(const struct fbk_gpos *gpos, uint64_t table, uint32_t glyph)
{
    const int64_t range = last_record(gpos, table + 4, word(gpos, table + 2), 6, glyph);
    return range >= 0 && glyph <= word(gpos, (uint64_t)range + 2) ? range : NOT_FOUND;
}

static int coverage_index(const struct fbk_gpos *gpos, uint64_t coverage, uint32_t glyph)
{
    if (word(gpos, coverage) == 1) {
        const int64_t at = last_record(gpos, coverage + 4, word(gpos, coverage + 2), 2, glyph);
        return at >= 0 && word(gpos, (uint64_t)at) == glyph ? (int)(((uint64_t)at - coverage - 4) / 2) : NOT_FOUND;
    }
    const int64_t range = find_range(gpos, coverage, glyph);
    return range < 0 ? NOT_FOUND : (int)(word(gpos, (uint64_t)range + 4) + glyph - word(gpos, (uint64_t)range));
}

static uint32_t class_of(const struct fbk_gpos *gpos, uint64_t classes, uint32_t glyph)
{
    if (word(gpos, classes) == 1) {
        const uint32_t index = glyph - word(gpos, classes + 2);
        return index < word(gpos, classes + 4) ? word(gpos, classes + 6 + 2 * (uint64_t)index) : 0;
    }
    const int64_t range = find_range(gpos, classes, glyph);
    return range < 0 ? 0 : word(gpos, (uint64_t)range + 4);
}

/* Where a subtable has the pair's values, which take `size` bytes. Format 1 lists glyphs, and format 2 classes. */
static int64_t find_values(const struct fbk_gpos *gpos, uint32_t subtable, uint32_t left, uint32_t right, uint32_t size)
{
    const int index = coverage_index(gpos, follow(gpos, subtable, 2), left);
    if (index < 0) return NOT_FOUND;
    if (word(gpos, subtable) == 1) {
        if ((uint32_t)index >= word(gpos, (uint64_t)subtable + 8)) return NOT_FOUND;
        const uint64_t pairs = follow(gpos, subtable, 10 + 2 * (uint32_t)index);
        const int64_t at = last_record(gpos, pairs + 2, word(gpos, pairs), 2 + size, right);
        return at >= 0 && word(gpos, (uint64_t)at) == right ? at + 2 : NOT_FOUND;
    }
    const uint64_t row = class_of(gpos, follow(gpos, subtable, 8), left);
    const uint64_t column = class_of(gpos, follow(gpos, subtable, 10), right);
    const uint64_t rows = word(gpos, (uint64_t)subtable + 12), columns = word(gpos, (uint64_t)subtable + 14);
    return row < rows && column < columns ? (int64_t)(subtable + 16 + (row * columns + column) * size) : NOT_FOUND;
}

/* The first subtable that has the pair decides, since each script's feature may repeat it. */
int fbk_gpos_kerning(const struct fbk_gpos *gpos, int left, int right)
{
    for (int i = 0; i < gpos->count; i++) {
        /* A format has a bit for each 16-bit value that follows: one format for each of the two glyphs. */
        const uint32_t formats = long_word(gpos, (uint64_t)gpos->subtables[i] + 4), first = formats >> 16;
        if (!(first & X_ADVANCE)) continue;
        const uint32_t size = 2 * (uint32_t)__builtin_popcount(formats);
        const int64_t values = find_values(gpos, gpos->subtables[i], (uint32_t)left, (uint32_t)right, size);
        if (values < 0) continue;
        const int amount = (int16_t)word(gpos, (uint64_t)values + 2 * (uint64_t)__builtin_popcount(first % X_ADVANCE));
        /* A table of classes answers 0 for every pair that it does not know, which a later lookup may. */
        if (amount || word(gpos, gpos->subtables[i]) == 1) return amount;
    }
    return 0;
}
