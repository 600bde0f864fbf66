/* Playing a tune: notes start on their frame, and ring on through the ends of patterns and loops. */
#include "audio/decode/decoder.h"
#include "audio/tune/tune.h"
#include "core/error.h"
#include "core/memory.h"

#include <fbkit/math.h>
#include <math.h>

enum { MAX_SOUNDING = 32, PIECE = 256, RUN_UP = 4 * FBK_USUAL_RATE };
#define USUAL_ECHO_BEATS 0.75F
#define INAUDIBLE (1.0F / 65536)
#define KNEE 0.75F /* above this level, the sum bends towards full scale and never reaches it */

struct sounding {
    struct fbk_synth synth;
    float sides[2], echo;
};

struct player {
    struct fbk_audio_decoder decoder;
    struct fbk_tune tune;
    double step_frames;
    float (*echoes)[2];
    int echo_frames;

    struct place {
        int64_t frame, part_step; /* the second is where the part began */
        int64_t skip_before;      /* after a seek, earlier notes are passed over */
        int part, note;
        uint32_t notes_started;
        struct sounding sounding[MAX_SOUNDING];
        int sounding_count;
        int echo_at, echo_quiet; /* the second counts frames since the echo was last audible */
        float echo_low[2];
    } now;
};

static int64_t frame_of(const struct player *player, int step)
{
    const double swung = (double)(player->now.part_step + step) + (step % 2 ? player->tune.swing : 0);
    return (int64_t)(swung * player->step_frames + 0.5);
}

static int64_t start_of_part(const struct player *player, int part)
{
    int64_t steps = 0;
    for (int i = 0; i < part; i++) steps += player->tune.patterns[player->tune.parts[i].pattern].steps;
    return (int64_t)((double)steps * player->step_frames + 0.5);
}

/* With all in use, the quietest note that is past its attack gives way. */
static struct sounding *free_sounding(struct place *now)
{
    if (now->sounding_count < MAX_SOUNDING) return &now->sounding[now->sounding_count++];
    struct sounding *quietest = now->sounding;
    float least = INFINITY;
    for (struct sounding *note = now->sounding; note < now->sounding + MAX_SOUNDING; note++) {
        const struct fbk_synth *synth = &note->synth;
        const float level = (synth->age && synth->level_step <= 0 ? synth->level : 1) * synth->tone.volume;
        if (level >= least) continue;
        least = level;
        quietest = note;
    }
    return quietest;
}

static void start_note(struct player *player, const struct fbk_note *note, int transpose)
{
    const struct fbk_instrument *instrument = &player->tune.instruments[note->instrument];
    fbk_tone tone = instrument->tone;
    tone.volume *= note->accent > 0 ? 1.4F : note->accent < 0 ? 0.5F : 1;
    if (!note->is_hit) {
        const int64_t frames = frame_of(player, note->step + note->length) - frame_of(player, note->step);
        tone.hz = 440 * fbk_interval((float)(note->glide_from + transpose));
        tone.seconds = (float)frames / FBK_USUAL_RATE * instrument->gate;
    }
    if (note->pitch != note->glide_from) {
        tone.slide = (float)(note->pitch - note->glide_from);
        tone.slide_time = instrument->glide;
    }
    struct sounding *sounding = free_sounding(&player->now);
    fbk_synth_start(&sounding->synth, &tone, ++player->now.notes_started);
    sounding->sides[0] = player->tune.volume * fbk_sin(45 - 45 * instrument->pan);
    sounding->sides[1] = player->tune.volume * fbk_sin(45 + 45 * instrument->pan);
    sounding->echo = player->tune.volume * instrument->echo * 0.7F;
}

/* Starts the notes that are due. Returns the frames until the next event, or 0 when the last part is over. */
static int64_t start_notes(struct player *player)
{
    const struct fbk_tune *tune = &player->tune;
    struct place *now = &player->now;
    while (now->part < tune->part_count) {
        const struct fbk_part *part = &tune->parts[now->part];
        const struct fbk_pattern *pattern = &tune->patterns[part->pattern];
        const struct fbk_note *note =
            now->note < pattern->note_count ? &tune->notes[pattern->first_note + now->note] : NULL;
        const int64_t due = note ? frame_of(player, note->step)
                                 : (int64_t)((double)(now->part_step + pattern->steps) * player->step_frames + 0.5);
        if (due > now->frame) return due - now->frame;
        if (note) {
            if (due >= now->skip_before) start_note(player, note, part->transpose);
            now->note++;
            continue;
        }
        now->part_step += pattern->steps;
        now->note = 0;
        if (++now->part < tune->part_count || !player->decoder.kind_loops) continue;
        now->part = tune->loop_part;
        player->decoder.position = start_of_part(player, tune->loop_part);
    }
    return 0;
}

static void add_notes(struct place *now, float *levels, float *sent, int frames)
{
    for (int n = 0; n < now->sounding_count; n++) {
        struct sounding *note = &now->sounding[n];
        float mono[PIECE];
        const int count = fbk_synth_render(&note->synth, mono, frames);
        const float left = note->sides[0], right = note->sides[1], echo = note->echo;
        for (int i = 0; i < count; i++) {
            levels[2 * i] += mono[i] * left;
            levels[2 * i + 1] += mono[i] * right;
            sent[i] += mono[i] * echo;
        }
        if (count == frames) continue;
        memmove(note, &now->sounding[--now->sounding_count], sizeof *note);
        n--;
    }
}

static float bend(float level)
{
    const float over = fabsf(level) - KNEE;
    return over <= 0 ? level : copysignf(KNEE + (1 - KNEE) * over / (over + (1 - KNEE)), level);
}

/* The echo goes from side to side, a little duller each time. */
static void add_echo(struct player *player, float *levels, const float *sent, int frames)
{
    struct place *now = &player->now;
    for (int i = 0; i < frames; i++) {
        float *delayed = player->echoes[now->echo_at];
        for (int side = 0; side < 2; side++) {
            const float low = now->echo_low[side] + (delayed[side] - now->echo_low[side]) * 0.4F;
            now->echo_low[side] = fabsf(low) < INAUDIBLE ? 0 : low;
            levels[2 * i + side] = bend(levels[2 * i + side] + now->echo_low[side]);
        }
        delayed[0] = sent[i] + now->echo_low[1] * player->tune.echo_feedback;
        delayed[1] = now->echo_low[0] * FBK_MAX(player->tune.echo_feedback, 0.6F);
        now->echo_quiet = delayed[0] != 0 || delayed[1] != 0 ? 0 : FBK_MIN(now->echo_quiet + 1, player->echo_frames);
        if (++now->echo_at == player->echo_frames) now->echo_at = 0;
    }
}

static int read_tune(struct fbk_audio_decoder *decoder, float *levels, int frames)
{
    struct player *player = (struct player *)decoder;
    const int64_t until_next = start_notes(player);
    if (!until_next && !player->now.sounding_count && player->now.echo_quiet == player->echo_frames) return 0;
    frames = (int)FBK_MIN(FBK_MIN(frames, PIECE), until_next ? until_next : PIECE);
    float sent[PIECE] = { 0 };
    memset(levels, 0, frames * sizeof(float[2]));
    add_notes(&player->now, levels, sent, frames);
    add_echo(player, levels, sent, frames);
    player->now.frame += frames;
    return frames;
}

/* Starts some way before the frame, so that the notes and echoes that ring there are heard. */
static int64_t start_tune(struct fbk_audio_decoder *decoder, int64_t frame)
{
    struct player *player = (struct player *)decoder;
    const int64_t first = FBK_MAX(FBK_MIN(frame, start_of_part(player, player->tune.part_count)) - RUN_UP, 0);
    player->now = (struct place){ .frame = first, .skip_before = first, .echo_quiet = player->echo_frames };
    memset(player->echoes, 0, player->echo_frames * sizeof *player->echoes);
    return first;
}

static void close_tune(struct fbk_audio_decoder *decoder)
{
    struct player *player = (struct player *)decoder;
    free(player->tune.notes);
    free(player->echoes);
}

struct fbk_audio_decoder *fbk_tune_open(const char *name, const char *text, size_t size)
{
    static const struct fbk_audio_decoder_kind kind = {
        .read = read_tune, .seek = start_tune, .close = close_tune, .can_loop = true
    };
    struct player *player = (struct player *)fbk_audio_decoder_new(&kind, sizeof *player, 2, FBK_USUAL_RATE);
    if (!player) return NULL;
    const struct fbk_tune *tune = &player->tune;
    if (fbk_tune_parse(&player->tune, name, text, size) == 0) {
        const float echo_steps = tune->echo_steps > 0 ? tune->echo_steps : USUAL_ECHO_BEATS * tune->steps_a_beat;
        player->step_frames = fbk_tune_step_seconds(tune) * FBK_USUAL_RATE;
        player->echo_frames = (int)(echo_steps * player->step_frames + 0.5);
        player->echoes = fbk_alloc(player->echo_frames, sizeof *player->echoes);
    }
    if (player->echoes && start_tune(&player->decoder, 0) == 0) return &player->decoder;
    fbk_audio_decoder_close(&player->decoder);
    return NULL;
}
