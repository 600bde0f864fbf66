/*
 * Plays 1,000 Hz on the left and 1,500 Hz on the right, at half of full scale, and prints the output's state whenever
 * it changes. `two_tones kit` does it as a game, on the screen. `two_tones survey` lists the devices.
 */
#include "audio/output/output.h"

#include <fbkit.h>
#include <stdio.h>
#include <string.h>

static void print_device(const struct fbk_sound_device *device, void *context)
{
    (void)context;
    printf("%s chosen=%d rate=%d buffer=%d %s\n", device->name, device->chosen, device->rate, device->buffer,
           device->problem ? device->problem : "works");
}

static void print_changes(fbk_audio *audio)
{
    static char last[1000];
    char line[sizeof last];
    const fbk_audio_info info = fbk_audio_query(audio);
    snprintf(line, sizeof line, "device=%s playing=%d realtime=%d buffer=%d underruns=%d %s", info.device, info.playing,
             info.realtime, info.buffer, (int)info.underruns, info.note);
    if (strcmp(line, last) != 0) dprintf(1, "%s\n", line);
    memcpy(last, line, sizeof last);
}

int main(int count, char **arguments)
{
    if (count > 1 && strcmp(arguments[1], "survey") == 0)
        return fbk_audio_survey(NULL, print_device, NULL) < 0 ? fbk_perror("survey") : 0;
    fbk_kit *kit = count > 1 ? fbk_open(NULL) : NULL;
    if (count > 1 && !kit) return fbk_perror("two_tones");
    fbk_mixer *mixer = kit ? kit->mixer : fbk_mixer_new(0, 0);
    fbk_audio *audio = kit ? kit->audio : fbk_audio_open(mixer, NULL);
    const fbk_sound *tone = fbk_sound_new_tone(&(fbk_tone){ FBK_SINE, 1000, .seconds = 0.1F });
    if (!audio || !tone) return fbk_perror("two_tones");
    for (int side = 0; side < 2; side++)
        fbk_play(
            mixer, tone,
            &(fbk_play_options){
                .pan = side ? 1 : -1, .pitch = side ? 1.5F : 1, .loop = true, .loop_start = 480, .loop_end = 4320 });
    for (;; fbk_sleep(50)) {
        print_changes(audio);
        if (kit && !fbk_frame(kit)) return fbk_close(kit);
    }
}
