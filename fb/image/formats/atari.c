/* The Atari ST's screen, and Degas pictures of it. */
#include "fb/image/formats/atari.h"

#include "fb/color/rgb.h"

enum { DEGAS_HEADER = 2 + FBK_ST_PALETTE_BYTES, COMPRESSED = 0x80, ANIMATION_BYTES = 32 };

void fbk_st_read_colors(const uint8_t *words, int planes, struct fbk_picture *picture)
{
    picture->color_count = 1 << planes;
    for (int i = 0; i < picture->color_count; i++) {
        const int word = fbk_big16(words + 2 * i);
        /* Rounded down, as netpbm does, so that a picture and its converted copies share their colours. */
        const uint32_t rgb = fbk_rgb((word >> 8 & 7) * 255 / 7, (word >> 4 & 7) * 255 / 7, (word & 7) * 255 / 7);
        /* The monochrome screen takes only one bit: whether the paper is white. */
        picture->colors[i] = FBK_OPAQUE | (planes > 1 ? rgb : ((words[1] ^ i) & 1) * 0xffffffU);
    }
}

void fbk_st_read_pixels(const uint8_t *from, int planes, size_t count, uint8_t *to)
{
    for (size_t done = 0; done < count; done += 16, to += 16)
        for (int plane = 0; plane < planes; plane++, from += 2)
            for (int x = 0; x < 16; x++) to[x] |= (uint8_t)(fbk_packed_pixel(from, x, 1) << plane);
}

int fbk_st_read_screen(struct fbk_source source, struct fbk_st_mode mode, const uint8_t *screen, const uint8_t *colors,
                       struct fbk_picture *picture)
{
    fbk_st_read_colors(colors, mode.planes, picture);
    if (fbk_picture_add_frame(picture, source, mode.width, mode.height) < 0) return fbk_failure();
    if (fbk_picture_allocate(picture, FBK_PLANE_INDICES) < 0) return fbk_failure();
    fbk_st_read_pixels(screen, mode.planes, picture->pixel_count, picture->indices);
    return 0;
}

bool fbk_is_degas(struct fbk_source source)
{
    if (source.size < 2 || source.data[0] & ~COMPRESSED || source.data[1] >= FBK_ST_MODES) return false;
    const size_t plain = DEGAS_HEADER + FBK_ST_SCREEN_BYTES;
    if (!source.data[0] && (source.size == plain || source.size == plain + ANIMATION_BYTES)) return true;
    static const char extensions[][5] = { ".pi1", ".pi2", ".pi3", ".pc1", ".pc2", ".pc3" };
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (fbk_has_extension(source.name, extensions[i])) return true;
    return source.data[0] && source.size > DEGAS_HEADER && source.size < 2 * plain;
}

/* PackBits, over each row's planes one after another. */
static bool unpack(struct fbk_source source, struct fbk_st_mode mode, uint8_t *screen)
{
    const int plane_size = mode.width / 8, row_size = plane_size * mode.planes;
    size_t at = DEGAS_HEADER;
    for (int done = 0; done < FBK_ST_SCREEN_BYTES;) {
        if (at == source.size) return false;
        const int code = source.data[at++];
        if (code == 128) continue;
        const int count = code < 128 ? code + 1 : 257 - code, stored = code < 128 ? count : 1;
        if (!fbk_source_holds(source, at, (uint64_t)stored)) return false;
        for (int i = 0; i < count && done < FBK_ST_SCREEN_BYTES; i++, done++) {
            const int plane = done % row_size / plane_size, byte = done % plane_size;
            screen[done - done % row_size + (byte / 2 * mode.planes + plane) * 2 + byte % 2] =
                source.data[at + (size_t)(i % stored)];
        }
        at += (size_t)stored;
    }
    return true;
}

int fbk_degas_decode(struct fbk_source source, struct fbk_picture *picture)
{
    const struct fbk_st_mode mode = fbk_st_mode(source.data[1]);
    const bool compressed = source.data[0];
    uint8_t screen[FBK_ST_SCREEN_BYTES] = { 0 };
    if (!fbk_source_holds(source, DEGAS_HEADER, compressed ? 0 : sizeof screen)) return fbk_fail_truncated(source);
    if (compressed && !unpack(source, mode, screen)) return fbk_fail_truncated(source);
    return fbk_st_read_screen(source, mode, compressed ? screen : source.data + DEGAS_HEADER, source.data + 2, picture);
}
