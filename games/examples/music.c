/* Music: 1 and 2 cross-fade between two pieces, and 0 fades out. Any music file given as an argument is the first. */
#include <fbkit.h>

static const char lullaby[] = "tempo 84\n"
                              "steps 2\n"
                              "pattern rock\n"
                              "  bell   e5:3 g:3 | c6:4 b5 a | g:3 e:2 c | d:6\n"
                              "  piano  c3 g c4 e c g3 | a2 e3 a c4 a3 e | c3 g c4 e c g3 | g2 d3 g b g d\n";

int main(int count, char **arguments)
{
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("music");
    const char *names[] = { count > 1 ? arguments[1] : "night_drive.tune", "a lullaby, from a string" };
    fbk_music *pieces[] = { fbk_music_load(names[0]), fbk_music_new(lullaby) };
    if (!pieces[0] || !pieces[1]) return fbk_perror("music");

    fbk_voice voices[] = { fbk_music_play(kit->mixer, pieces[0], NULL), 0 };
    while (fbk_frame(kit)) {
        if (kit->pressed[KEY_0]) fbk_music_stop(kit->mixer, 1.5F);
        fbk_clear(kit->screen, FBK_NAVY);
        for (int i = 0; i < 2; i++) {
            if (kit->pressed[KEY_1 + i])
                voices[i] = fbk_music_play(kit->mixer, pieces[i], &(fbk_music_options){ .fade = 1.5F });
            const bool playing = fbk_voice_playing(kit->mixer, voices[i]);
            fbk_text(kit->screen, 70, 70 + 20 * i, playing ? FBK_YELLOW : FBK_WHITE, "%s %d  %s", playing ? "▶" : " ",
                     i + 1, names[i]);
        }
        fbk_text(kit->screen, 70, 110, FBK_WHITE, "  0  silence");
    }
    fbk_close(kit);
    fbk_music_free(pieces[0]);
    fbk_music_free(pieces[1]);
}
