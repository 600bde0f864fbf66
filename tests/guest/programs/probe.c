/*
 * A green screen that logs its keys to probe.log, and misbehaves on request: H hangs, S crashes, and R returns from
 * main without closing. P prints. M starts and stops a tone. F forks two children and waits for all. With an argument,
 * Esc is its own.
 */
#include <fbkit.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void log_keys(const fbk_kit *kit, FILE *log)
{
    int held = 0;
    for (int code = 0; code < FBK_KEYS; code++) held += kit->key[code];
    for (int code = 0; code < FBK_KEYS; code++) {
        if (kit->pressed[code]) fprintf(log, "down %d (%d held)\n", code, held);
        if (kit->released[code]) fprintf(log, "up %d\n", code);
    }
}

/* One child closes the kit, and the other is ended by a signal. */
static void fork_and_wait(fbk_kit *kit, FILE *log)
{
    if (fork() == 0) _exit(fbk_close(kit));
    if (fork() == 0) _exit(raise(SIGTERM));
    int exited = 0, killed = 0;
    for (int status; wait(&status) > 0;) ++*(WIFSIGNALED(status) ? &killed : &exited);
    fprintf(log, "children: %d exited, %d killed\n", exited, killed);
}

int main(int argc, char **argv)
{
    (void)argv;
    FILE *log = fopen("probe.log", "a");
    if (!log) return 2;
    setlinebuf(log);
    fbk_kit *kit = fbk_open(&(fbk_config){ .keep_escape = argc > 1, .fps = 30 });
    if (!kit) return fbk_perror("probe");
    fbk_palette_set(kit->palette, 16, 0x00ff00);
    fbk_clear(kit->screen, 16);
    const fbk_display_info display = fbk_display_query(kit->display);
    fprintf(log, "pid %d on %s. %s\n", (int)getpid(), display.device, display.note);
    fbk_sound *tone = fbk_sound_new_tone(&(fbk_tone){ .hz = 440, .seconds = 1 });
    for (fbk_voice voice = 0; fbk_frame(kit);) {
        log_keys(kit, log);
        while (kit->pressed[KEY_H]) pause();
        if (kit->pressed[KEY_F]) fork_and_wait(kit, log);
        if (kit->pressed[KEY_M] && fbk_voice_playing(kit->mixer, voice))
            fbk_voice_stop(kit->mixer, voice);
        else if (kit->pressed[KEY_M])
            voice = fbk_play(kit->mixer, tone, &(fbk_play_options){ .loop = true });
        if (kit->pressed[KEY_P]) puts("a line in the buffer");
        if (kit->pressed[KEY_S]) raise(SIGSEGV);
        if (kit->pressed[KEY_R]) return puts("a parting message") < 0;
    }
    fbk_sound_free(tone);
    fputs("closing\n", log);
    return fbk_close(kit) < 0;
}
