/*
 * Tiled's maps, tilesets and templates, plain maps, atlases and DAT lists. Each input stands in a pack, beside
 * the files that it may name.
 * Seeds: test_damage test_atlases test_collision_shapes test_orientations
 */
#include "core/memory.h"
#include "tests/fuzz/fuzz.h"
#include "tests/unit/load/fixtures.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct {
        const char *word, *replaced, *loaded;
        bool (*try)(const char *name);
    } roles[] = {
        { "orientation", "level.tmx", "level.tmx", try_map },
        { "frames", "hero.json", "hero.json", try_sheet },
        { "template", "art/door.tx", "level.tmx", try_map },
        { "tilewidth", "art/tiles.tsx", "level.tmx", try_map },
        { "TextureAtlas", "hero.json", "hero.json", try_sheet },
        { "SPF", "SPRITES.DAT", "SPRITES.DAT", try_sheet },
        { "", "plain.txt", "plain.txt", try_map },
    };
    int role = 0;
    while (role < FBK_COUNT(roles) - 1 && !memmem(data, size, roles[role].word, strlen(roles[role].word))) role++;
    const struct fbk_bytes bytes = pack_with(roles[role].replaced, data, size);
    fbk_pack *pack = fbk_pack_open_memory(bytes.data, bytes.size);
    if (pack) roles[role].try(roles[role].loaded);
    fbk_pack_close(pack);
    free(bytes.data);
    return 0;
}
