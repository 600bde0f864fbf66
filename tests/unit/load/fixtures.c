#include "tests/unit/load/fixtures.h"

#include "core/files/checksum.h"
#include "core/memory.h"

struct fbk_bytes read_fixture(const char *path)
{
    struct fbk_bytes bytes;
    if (fbk_file_read(path, 1 << 24, &bytes) < 0) exit(fbk_perror("test"));
    return bytes;
}

void mend_checksums(uint8_t *pack, size_t size)
{
    struct fbk_pack_header *header = (struct fbk_pack_header *)pack;
    const size_t covered = offsetof(struct fbk_pack_header, size);
    if (size < sizeof *header) return;
    struct fbk_pack_entry *entries = (struct fbk_pack_entry *)(header + 1);
    for (size_t i = 0; i < header->count && i < 64 && sizeof *header + (i + 1) * sizeof *entries <= size; i++)
        if (entries[i].offset % 4 == 0 && (uint64_t)entries[i].offset + entries[i].size <= size)
            entries[i].checksum = fbk_fletcher(pack + entries[i].offset, entries[i].size);
    if (header->names_end >= covered && header->names_end <= size)
        header->checksum = fbk_crc32(0, pack + covered, header->names_end - covered);
}

struct fbk_bytes pack_with(const char *name, const void *data, size_t size)
{
    static struct fbk_bytes stored;
    if (!stored.data) stored = read_fixture(STORED_PACK);
    const size_t offset = stored.size + -stored.size % FBK_PACK_ALIGNMENT;
    const struct fbk_bytes pack = { calloc(offset + size, 1), offset + size };
    if (!pack.data) abort();
    memcpy(pack.data, stored.data, stored.size);
    memcpy(pack.data + offset, data, size);
    struct fbk_pack_header *header = (struct fbk_pack_header *)pack.data;
    struct fbk_pack_entry *entry = (struct fbk_pack_entry *)(header + 1);
    while (strcmp((const char *)pack.data + entry->name, name) != 0) entry++;
    *entry = (struct fbk_pack_entry){ entry->name, FBK_BLOB_FILE, (uint32_t)offset, (uint32_t)size, 0 };
    header->size = (uint32_t)pack.size;
    mend_checksums(pack.data, pack.size);
    return pack;
}

bool try_map(const char *name)
{
    fbk_palette *palette = fbk_palette_new();
    fbk_surface *screen = palette ? fbk_surface_new(8, 12) : NULL;
    fbk_map *map = screen ? fbk_map_load(name, palette, NULL) : NULL;
    if (screen && !map && fbk_palette_color(palette, 255)) abort(); /* a failure must claim no colour */
    if (map) fbk_map_draw(screen, map, (fbk_point){ 0 }, 7);
    if (map) fbk_map_move(map, &(fbk_body){ .w = 2, .h = 2, .dx = 40, .dy = 30, .slip = 2 });
    fbk_map_free(map);
    fbk_surface_free(screen);
    fbk_palette_free(palette);
    return map;
}

bool try_sheet(const char *name)
{
    fbk_palette *palette = fbk_palette_new();
    fbk_sheet *sheet = palette ? fbk_sheet_load(name, palette, NULL) : NULL;
    if (sheet) fbk_sprite_pixel(fbk_animation_sprite(fbk_sheet_animation(sheet, "wave"), 9), 1, 1);
    fbk_sheet_free(sheet);
    fbk_palette_free(palette);
    return sheet;
}

int try_everything(void)
{
    fbk_palette *palette = fbk_palette_new();
    if (!palette) return 1;
    fbk_sprite *sprite = fbk_sprite_load("hero.png", palette);
    fbk_sound *sound = fbk_sound_load("beep.wav");
    fbk_font *font = fbk_font_load("font.psf");
    const int failures = !sprite + !sound + !font + (fbk_palette_load(palette, FBK_PACK_PALETTE, 16) < 0) +
                         !try_map("level.tmx") + !try_map("level.tmj") + !try_map("plain.txt") +
                         !try_sheet("hero.json") + !try_sheet("SPRITES.DAT");
    fbk_sprite_free(sprite);
    fbk_sound_free(sound);
    fbk_font_free(font);
    fbk_palette_free(palette);
    return failures;
}

int sprite_rgb(const fbk_sprite *sprite, const fbk_palette *palette, int x, int y)
{
    const int index = fbk_sprite_pixel(sprite, x, y);
    return index ? (int)fbk_palette_color(palette, index) : -1;
}
