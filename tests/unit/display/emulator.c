#include "tests/unit/display/emulator.h"

#include "tests/support/check.h"

#if CONFIG_PNG
#include <zlib.h>
#endif

static void paint(struct emulator *emulator, int x, int y, uint32_t rgb)
{
    x += emulator->column * CELL_WIDTH;
    y += emulator->row * CELL_HEIGHT;
    require(x < GLASS_SIDE && y < GLASS_SIDE);
    emulator->glass[y][x] = rgb;
}

static void print_cell(struct emulator *emulator, uint32_t upper)
{
    for (int y = 0; emulator->in_other_screen && y < CELL_HEIGHT; y++)
        for (int x = 0; x < CELL_WIDTH; x++) paint(emulator, x, y, y < CELL_HEIGHT / 2 ? upper : emulator->background);
    emulator->column++;
}

/* Up to five numbers with semicolons between. Returns what follows. */
static const char *read_numbers(const char *text, int numbers[5])
{
    memset(numbers, 0, 5 * sizeof *numbers);
    for (int i = 0; *text == ';' || (*text >= '0' && *text <= '9'); text++) {
        require(i < 5);
        if (*text == ';')
            i++;
        else
            numbers[i] = numbers[i] * 10 + *text - '0';
    }
    return text;
}

static uint32_t xterm_color(int index)
{
    static const uint32_t levels[] = { 0, 95, 135, 175, 215, 255 };
    if (index >= 232) return 0x010101U * (uint32_t)(8 + 10 * (index - 232));
    index -= 16;
    return levels[index / 36] << 16 | levels[index / 6 % 6] << 8 | levels[index % 6];
}

static void run_control(struct emulator *emulator, const char *body)
{
    int n[5];
    const char kind = strchr("?<>", *body) ? *body++ : 0, final = *read_numbers(body, n);
    if (kind == '?' && (final == 'h' || final == 'l') && n[0] != 2026) {
        const bool on_by_default = n[0] == 7 || n[0] == 25;
        emulator->modes_on += (final == 'h') != on_by_default ? 1 : -1;
        if (n[0] == 1049) emulator->in_other_screen = final == 'h';
    } else if (final == 'u') {
        emulator->modes_on += (kind == '>') - (kind == '<');
        if (kind == '?' && emulator->has_kitty) dprintf(emulator->fd, "\033[?0u");
    } else if (final == 'c') {
        dprintf(emulator->fd, emulator->has_sixel ? "\033[?62;4;22c" : "\033[?64;42c");
    } else if (final == 't') {
        dprintf(emulator->fd, "\033[6;%d;%dt", CELL_HEIGHT, CELL_WIDTH);
    } else if (final == 'H') {
        emulator->row = n[0] - 1;
        emulator->column = n[1] ? n[1] - 1 : 0;
    } else if (final == 'J') {
        memset(emulator->glass, 0x11, sizeof emulator->glass);
    } else if (final == 'm') {
        const uint32_t rgb = n[1] == 5 ? xterm_color(n[2]) : (uint32_t)(n[2] << 16 | n[3] << 8 | n[4]);
        *(n[0] == 38 ? &emulator->foreground : &emulator->background) = rgb;
    }
}

static void draw_sixel(struct emulator *emulator, const char *at)
{
    uint32_t registers[FBK_COLORS] = { 0 };
    int n[5], x = 0, y = 0, color = 0, count = 1;
    for (at = strchr(at, 'q') + 1; *at != '\033';) {
        const char command = *at++;
        if (command >= '?') {
            for (; count; count--, x++)
                for (int bit = 0; bit < 6; bit++)
                    if ((command - '?') >> bit & 1) paint(emulator, x, y + bit, registers[color]);
            count = 1;
            continue;
        }
        at = read_numbers(at, n);
        if (command == '$' || command == '-') x = 0;
        if (command == '-') y += 6;
        if (command == '!') count = n[0];
        if (command == '#') color = n[0];
        for (int i = 2; command == '#' && n[1] == 2 && i < 5; i++)
            registers[color] = (registers[color] << 8 | (uint32_t)(n[i] * 255 + 50) / 100) & 0xffffff;
    }
}

static int key_value(const char *keys, const char *key)
{
    const char *found = strstr(keys, key);
    return found && found < strchr(keys, ';') ? (int)strtol(found + strlen(key), NULL, 10) : 0;
}

static void draw_kitty(struct emulator *emulator, const char *keys)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (strstr(keys, "a=q")) dprintf(emulator->fd, "\033_Gi=%d;OK\033\\", key_value(keys, "i="));
    if (strstr(keys, "a=q") || strstr(keys, "a=d")) return;
    if (strstr(keys, "a=T")) {
        emulator->image_width = key_value(keys, ",s=");
        emulator->image_height = key_value(keys, ",v=");
        emulator->image_size = 0;
    }
    const char *payload = strchr(keys, ';') + 1;
    require(strlen(payload) <= 4096 + 2 && strlen(payload) % 4 == 2);
    for (uint32_t bits = 0, count = 0; *payload != '=' && *payload != '\033'; payload++) {
        bits = bits << 6 | (uint32_t)(strchr(digits, *payload) - digits);
        if ((count += 6) >= 8) emulator->image[emulator->image_size++] = (uint8_t)(bits >> (count -= 8));
    }
    if (key_value(keys, "m=")) return;
    static uint8_t unpacked[SEQUENCE_BYTES];
    const uint8_t *rgb = CONFIG_PNG ? unpacked : emulator->image;
#if CONFIG_PNG
    require(uncompress(unpacked, &(uLongf){ sizeof unpacked }, emulator->image, emulator->image_size) == Z_OK);
#endif
    for (int y = 0; y < emulator->image_height; y++)
        for (int x = 0; x < emulator->image_width; x++, rgb += 3)
            paint(emulator, x, y, (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]));
}

void emulator_feed(struct emulator *emulator, char byte)
{
    char *sequence = emulator->sequence;
    require(emulator->length + 2 < SEQUENCE_BYTES);
    sequence[emulator->length++] = byte;
    sequence[emulator->length] = 0;
    const size_t length = emulator->length, printed = strlen(emulator->text);
    if (byte == '\030' || strcmp(sequence, "\033\\") == 0) {
        /* cancelled */
    } else if (sequence[0] == '\033') {
        if (length < 3 || (sequence[1] == '[' ? byte < '@' : byte != '\\' || sequence[length - 2] != '\033')) return;
        if (sequence[1] == '[') run_control(emulator, sequence + 2);
        if (sequence[1] == 'P' && emulator->has_sixel) draw_sixel(emulator, sequence);
        if (sequence[1] == '_' && emulator->has_kitty) draw_kitty(emulator, sequence);
    } else if (sequence[0] & 0x80) {
        if (length < 3) return;
        require(strcmp(sequence, "▀") == 0);
        print_cell(emulator, emulator->foreground);
    } else {
        if (byte != ' ' && printed + 1 < sizeof emulator->text) emulator->text[printed] = byte;
        print_cell(emulator, byte == ' ' ? emulator->background : 0x123456);
    }
    emulator->length = 0;
}
