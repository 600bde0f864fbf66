/*
 * For `fbkit watch`. Each A adds STEP to a count, and saves a total. B is only held. C is fatal unless MENDED is
 * defined. With no keyboard, a letter in the file ../press presses that key.
 */
#include <fbkit.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef STEP
#define STEP 1
#endif

static void take_key(fbk_kit *kit)
{
    FILE *file = fopen("../press", "r");
    if (!file) return;
    const int letter = fgetc(file);
    const int key = letter == 'a' ? KEY_A : letter == 'b' ? KEY_B : letter == 'c' ? KEY_C : KEY_ESC;
    fclose(file);
    unlink("../press");
    fbk_inject_key(kit->input, key, true);
    if (key != KEY_B) fbk_inject_key(kit->input, key, false);
}

int main(void)
{
    int count = 0, total = 0;
    fbk_save_read("total", 1, &total, sizeof total);
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("game");
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("started with step %d and total %d\n", STEP, total);
    while (fbk_frame(kit)) {
#ifdef MENDED
        fbk_date_now(); /* a question to which the recording has no answer */
#else
        if (kit->pressed[KEY_C]) raise(SIGKILL);
#endif
        if (kit->pressed[KEY_A]) {
            count += STEP, total += STEP;
            fbk_save_write("total", 1, &total, sizeof total);
            printf("count %d total %d, at tick %d with luck %d\n", count, total, (int)kit->ticks,
                   fbk_random_int(kit->random, 0, 999999));
        }
        if (kit->pressed[KEY_B] || kit->released[KEY_B]) printf("B %s\n", kit->pressed[KEY_B] ? "down" : "up");
        if (kit->pressed[KEY_C]) puts("C was survived");
        take_key(kit);
        if (fbk_display_query(kit->display).kind == FBK_DISPLAY_MEMORY) usleep(200);
    }
    return fbk_close(kit) < 0 ? fbk_perror("game") : 0;
}
