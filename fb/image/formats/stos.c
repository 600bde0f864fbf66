/* STOS memory banks: sprites, packed screens and plain screens. docs/formats.md gives their layout. */
#include "fb/image/formats/atari.h"

enum {
    BANK_HEADER = 18,
    SCREEN_BANK = 2,
    SPRITES_HEADER = 22,
    SPRITE_ENTRY = 8,
    PACKED_COLORS = 38,
    PACKED_HEADER = 70
};

static const char bank_signature[] = "Lionpoubnk", sprites_signature[] = "\x19\x86\x19\x87",
                  packed_signature[] = "\x06\x07\x19\x63";

bool fbk_is_stos(struct fbk_source source)
{
    return fbk_source_starts(source, bank_signature) || fbk_source_starts(source, sprites_signature) ||
           fbk_source_starts(source, packed_signature);
}

static int read_sprite_colors(struct fbk_source bank, size_t at, int planes, struct fbk_picture *picture)
{
    if (!fbk_source_holds(bank, at, 4 + FBK_ST_PALETTE_BYTES)) return fbk_fail_truncated(bank);
    if (!fbk_source_starts((struct fbk_source){ bank.data + at, 4, bank.name }, "PALT"))
        return fbk_fail_corrupt(bank, "no palette follows its list of sprites");
    fbk_st_read_colors(bank.data + at + 4, planes, picture);
    return 0;
}

/* A mask, in which a set bit is transparent, and then the pixels. */
static void read_sprite(const uint8_t *mask, int planes, struct fbk_picture_frame frame, struct fbk_picture *picture)
{
    const int count = frame.width * frame.height;
    uint8_t *indices = picture->indices + frame.first;
    fbk_st_read_pixels(mask + count / 8, planes, (size_t)count, indices);
    for (int i = 0; i < count; i++)
        if (indices[i] || !fbk_packed_pixel(mask, i, 1))
            picture->argb[frame.first + (size_t)i] = picture->colors[indices[i]];
}

/* A bank may hold its sprites once for each resolution. The lowest has the most colours. */
static int read_sprites(struct fbk_source bank, struct fbk_picture *picture)
{
    if (bank.size < SPRITES_HEADER) return fbk_fail_truncated(bank);
    int resolution = 0, count = 0, total = 0;
    for (int i = FBK_ST_MODES - 1; i >= 0; i--) {
        const int here = fbk_big16(bank.data + 16 + 2 * i);
        total += here;
        if (here) resolution = i, count = here;
    }
    if (!count) return FBK_FAIL(EINVAL, "%s is a STOS bank with no sprites in it", bank.name);
    const int planes = fbk_st_mode(resolution).planes;
    const uint64_t list = 4 + (uint64_t)fbk_big32(bank.data + 4 + 4 * resolution);
    if (!fbk_source_holds(bank, list, (uint64_t)count * SPRITE_ENTRY)) return fbk_fail_truncated(bank);
    if (read_sprite_colors(bank, SPRITES_HEADER + (size_t)total * SPRITE_ENTRY, planes, picture) < 0)
        return fbk_failure();
    for (int i = 0; i < count; i++) {
        const uint8_t *entry = bank.data + list + i * SPRITE_ENTRY;
        const int size = entry[4] * entry[5] * 2 * (planes + 1);
        if (size && !fbk_source_holds(bank, list + fbk_big32(entry), (uint64_t)size)) return fbk_fail_truncated(bank);
        /* An empty sprite keeps its number, as one clear pixel. */
        if (fbk_picture_add_frame(picture, bank, size ? entry[4] * 16 : 1, size ? entry[5] : 1) < 0)
            return fbk_failure();
        picture->frames[i].hot_spot = (fbk_point){ entry[6], entry[7] };
    }
    if (!fbk_picture_is_plausible(picture, bank, 8)) return fbk_fail_corrupt(bank, "its sprites overlap");
    if (fbk_picture_allocate(picture, FBK_PLANE_INDICES | FBK_PLANE_ARGB) < 0) return fbk_failure();
    for (int i = 0; i < count; i++)
        if (picture->frames[i].width > 1)
            read_sprite(bank.data + list + fbk_big32(bank.data + list + i * SPRITE_ENTRY), planes, picture->frames[i],
                        picture);
    return 0;
}

struct stream {
    uint64_t at;
    uint8_t byte;
    int bits_used;
};

/*
 * Three streams: screen bytes, flags that say when the next screen byte differs from the last, and flags that say the
 * same of the first flags' own bytes.
 */
enum { BYTES, FLAGS, FLAGS_OF_FLAGS, STREAMS };

struct unpacker {
    struct fbk_source bank;
    struct stream streams[STREAMS];
    bool ran_out;
};

static void fetch(struct unpacker *unpacker, int level)
{
    struct stream *stream = &unpacker->streams[level];
    if (stream->at < unpacker->bank.size)
        stream->byte = unpacker->bank.data[stream->at++];
    else
        unpacker->ran_out = true;
}

static bool next_flag(struct unpacker *unpacker, int level)
{
    struct stream *stream = &unpacker->streams[level];
    if (stream->bits_used == 8) {
        if (level == FLAGS_OF_FLAGS || next_flag(unpacker, level + 1)) fetch(unpacker, level);
        stream->bits_used = 0;
    }
    return stream->byte & 0x80 >> stream->bits_used++;
}

static int read_packed_screen(struct fbk_source bank, struct fbk_picture *picture)
{
    if (bank.size < PACKED_HEADER) return fbk_fail_truncated(bank);
    const int resolution = fbk_big16(bank.data + 4), words = fbk_big16(bank.data + 10);
    const int bands = fbk_big16(bank.data + 12), band_rows = fbk_big16(bank.data + 16);
    if (resolution >= FBK_ST_MODES) return fbk_fail_corrupt(bank, "the ST has no such resolution");
    const int planes = fbk_st_mode(resolution).planes, pitch = words * 2 * planes;
    /* The last band may reach past the foot of the screen. */
    uint8_t screen[2 * FBK_ST_SCREEN_BYTES] = { 0 };
    if (!words || !bands || !band_rows || (int64_t)pitch * bands * band_rows > (int64_t)sizeof screen)
        return fbk_fail_corrupt(bank, "its size is not that of an ST screen");

    struct unpacker unpacker = {
        .bank = bank,
        .streams = { { PACKED_HEADER, 0, 8 },
                     { fbk_big32(bank.data + 20), 0, 8 },
                     { fbk_big32(bank.data + 24), 0, 8 } },
    };
    fetch(&unpacker, BYTES);
    fetch(&unpacker, FLAGS);
    /* Each plane goes band by band, and each band in columns of one byte. */
    for (int i = 0; i < planes * bands * words * 2; i++) {
        const int column = i % (words * 2), band = i / (words * 2) % bands, plane = i / (words * 2) / bands;
        uint8_t *to = screen + band * band_rows * pitch + (column / 2 * planes + plane) * 2 + column % 2;
        for (int row = 0; row < band_rows; row++) {
            if (next_flag(&unpacker, FLAGS)) fetch(&unpacker, BYTES);
            to[row * pitch] = unpacker.streams[BYTES].byte;
        }
    }
    if (unpacker.ran_out) return fbk_fail_truncated(bank);
    const int rows = bands * band_rows, most = fbk_st_mode(resolution).height;
    const struct fbk_st_mode mode = { words * 16, rows < most ? rows : most, planes };
    return fbk_st_read_screen(bank, mode, screen, bank.data + PACKED_COLORS, picture);
}

int fbk_stos_decode(struct fbk_source source, struct fbk_picture *picture)
{
    struct fbk_source bank = source;
    if (fbk_source_starts(source, bank_signature)) {
        if (source.size < BANK_HEADER + 4) return fbk_fail_truncated(source);
        if (!fbk_big32(source.data + 10))
            return FBK_FAIL(ENOTSUP, "%s holds several STOS banks; save the one with the pictures as an .MBK",
                            source.name);
        bank = (struct fbk_source){ source.data + BANK_HEADER, source.size - BANK_HEADER, source.name };
        if ((source.data[14] & 0x7f) == SCREEN_BANK)
            return bank.size < FBK_ST_SCREEN_BYTES + FBK_ST_PALETTE_BYTES
                       ? fbk_fail_truncated(source)
                       : fbk_st_read_screen(source, fbk_st_mode(0), bank.data, bank.data + FBK_ST_SCREEN_BYTES,
                                            picture);
    }
    if (fbk_source_starts(bank, sprites_signature)) return read_sprites(bank, picture);
    /* A character set, of type 0x84, has the packed screen's signature. */
    if (fbk_source_starts(bank, packed_signature) && (bank.data == source.data || source.data[14] != 0x84))
        return read_packed_screen(bank, picture);
    return FBK_FAIL(ENOTSUP, "%s is a STOS bank that holds neither sprites nor a screen", source.name);
}
