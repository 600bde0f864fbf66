/* A game that never rests: it draws, plays and saves. It refuses to start if its last save is damaged. */
#include <errno.h>
#include <fbkit.h>
#include <stdio.h>

enum { WORDS = 5000 };

static uint32_t record[WORDS];

static bool load_record(void)
{
    const int size = fbk_save_read("record", 1, record, sizeof record);
    for (int i = 0; i < WORDS; i++)
        if (record[i] != record[0] * (uint32_t)(i + 1)) return false;
    return size == sizeof record || size == -ENOENT;
}

static int save_next_record(void)
{
    const uint32_t number = record[0] + 1;
    for (int i = 0; i < WORDS; i++) record[i] = number * (uint32_t)(i + 1);
    return fbk_save_write("record", 1, record, sizeof record);
}

int main(int argc, char **argv)
{
    (void)argv;
    if (!load_record()) return fbk_perror("the save is damaged");
    if (argc > 1) return printf("%u\n", record[0]) < 0;
    fbk_kit *kit = fbk_open(&(fbk_config){ .fps = 30 });
    fbk_sound *beep = fbk_sound_new_tone(NULL);
    if (!kit || !beep) return fbk_perror("busy");
    fbk_palette_set(kit->palette, 16, 0x00ff00);
    while (fbk_frame(kit)) {
        fbk_clear(kit->screen, 16);
        fbk_text(kit->screen, fbk_random_int(kit->random, 0, 280), 10, FBK_BLACK, "%u", record[0]);
        if (kit->ticks % 20 == 0) fbk_play(kit->mixer, beep, NULL);
        if (kit->pressed[KEY_X]) dprintf(1, "x\n");
        if (save_next_record() < 0) return fbk_perror("busy");
    }
    fbk_sound_free(beep);
    return fbk_close(kit) < 0;
}
