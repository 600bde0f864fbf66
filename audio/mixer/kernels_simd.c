/*
 * A lane is one output frame, and holds two 16-bit samples. Gathering lane by lane is slow, so at all but high pitches
 * the lanes are picked from one window of samples by a shuffle.
 */
#include "audio/mixer/kernels.h"
#include "core/simd/simd.h"

enum { LANES = VECTOR_BYTES / 4, FRACTION_MASK = (1 << FBK_RUN_FRACTION_BITS) - 1 };

static const uint32_t lane_numbers[16] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };

/* For ARMv7, GCC turns C's float operators into scalar code. */
#ifdef FBK_SIMD_NEON
#define TIMES(a, b) ((vector_f32)vmulq_f32((float32x4_t)(a), (float32x4_t)(b)))
#define PLUS(a, b) ((vector_f32)vaddq_f32((float32x4_t)(a), (float32x4_t)(b)))
#define TO_FLOAT(a) ((vector_f32)vcvtq_f32_s32((int32x4_t)(a)))
#define SPREAD(value) ((vector_f32)vdupq_n_f32(value))
#else
#define TIMES(a, b) ((a) * (b))
#define PLUS(a, b) ((a) + (b))
#define TO_FLOAT(a) __builtin_convertvector((vector_i32)(a), vector_f32)
#define SPREAD(value) ((value) - (vector_f32){ 0 })
#endif

/*
 * pick: gives each lane the two samples that start at its frame. WINDOW_LANES lanes share a window of WINDOW samples,
 * which starts at the first one's frame. `at` is the position of lane 0.
 */
#define FRAME_AT(samples, channels, at) ((samples) + (size_t)((at) >> FBK_RUN_FRACTION_BITS) * (channels))
#define PAIR_BYTES(frames, channels) ((frames) * (0x02020202U * (channels)) + 0x03020100)
#if defined(FBK_SIMD_AVX512)
#define WINDOW 64
#define WINDOW_LANES 16
#define MULTIPLY_PAIRS(a, b) _mm512_madd_epi16((__m512i)(a), (__m512i)(b))
ALWAYS_INLINE vector_u32 pick(const int16_t *samples, int channels, uint32_t at, uint32_t step, vector_u32 frames)
{
    (void)step;
    const int16_t *window = FRAME_AT(samples, channels, at);
    const vector_u32 index = (frames - (at >> FBK_RUN_FRACTION_BITS)) * (uint32_t)channels;
    return (vector_u32)_mm512_permutex2var_epi16((__m512i)vector_load(window), (__m512i)(index | (index + 1) << 16),
                                                 (__m512i)vector_load(window + 32));
}
#elif defined(FBK_SIMD_AVX2)
#define WINDOW 8
#define WINDOW_LANES 4
#define MULTIPLY_PAIRS(a, b) _mm256_madd_epi16((__m256i)(a), (__m256i)(b))
ALWAYS_INLINE vector_u32 pick(const int16_t *samples, int channels, uint32_t at, uint32_t step, vector_u32 frames)
{
    const __m256i windows =
        _mm256_loadu2_m128i((const __m128i_u *)FRAME_AT(samples, channels, at + WINDOW_LANES * step),
                            (const __m128i_u *)FRAME_AT(samples, channels, at));
    const vector_u32 within = frames - (vector_u32)_mm256_shuffle_epi32((__m256i)frames, 0);
    return (vector_u32)_mm256_shuffle_epi8(windows, (__m256i)PAIR_BYTES(within, channels));
}
#elif defined(FBK_SIMD_NEON)
#define WINDOW 16
#define WINDOW_LANES 4
ALWAYS_INLINE vector_u32 pick(const int16_t *samples, int channels, uint32_t at, uint32_t step, vector_u32 frames)
{
    (void)step;
    const int16_t *window = FRAME_AT(samples, channels, at);
    const uint8x16_t bytes = (uint8x16_t)PAIR_BYTES(frames - (at >> FBK_RUN_FRACTION_BITS), channels);
    const uint8x16_t low = (uint8x16_t)vector_load(window), high = (uint8x16_t)vector_load(window + 8);
#ifdef __aarch64__
    return (vector_u32)vqtbl2q_u8((uint8x16x2_t){ { low, high } }, bytes);
#else
    const uint8x8x4_t table = { { vget_low_u8(low), vget_high_u8(low), vget_low_u8(high), vget_high_u8(high) } };
    return (vector_u32)vcombine_u8(vtbl4_u8(table, vget_low_u8(bytes)), vtbl4_u8(table, vget_high_u8(bytes)));
#endif
}
#else
#define MULTIPLY_PAIRS(a, b) _mm_madd_epi16((__m128i)(a), (__m128i)(b))
#endif

/* `at` is the first lane's position, and `positions` has every lane's. */
ALWAYS_INLINE vector_u32 fetch(const int16_t *samples, int channels, uint32_t at, uint32_t step, vector_u32 positions,
                               bool windowed)
{
#ifdef WINDOW
    if (windowed) return pick(samples, channels, at, step, positions >> FBK_RUN_FRACTION_BITS);
#endif
    (void)positions, (void)windowed;
    uint32_t pairs[LANES];
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++, at += step)
        memcpy(&pairs[lane], FRAME_AT(samples, channels, at), sizeof *pairs);
#if VECTOR_BYTES == 16
    return (vector_u32){ pairs[0], pairs[1], pairs[2], pairs[3] };
#else
    return (vector_u32)vector_load(pairs);
#endif
}

ALWAYS_INLINE vector_f32 interpolate(vector_u32 pairs, vector_u32 weight)
{
#ifdef MULTIPLY_PAIRS
    return TO_FLOAT(MULTIPLY_PAIRS(pairs, (FBK_WEIGHT_ONE - weight) | weight << 16));
#else
    const vector_i32 first = (vector_i32)(pairs << 16) >> 16, second = (vector_i32)pairs >> 16;
    return TO_FLOAT(first * FBK_WEIGHT_ONE + (second - first) * (vector_i32)weight);
#endif
}

ALWAYS_INLINE vector_f32 ramp(float gain, float slope, int first)
{
    return PLUS(SPREAD(gain), TIMES(TO_FLOAT((vector_u32)vector_load(lane_numbers) + (uint32_t)first), SPREAD(slope)));
}

ALWAYS_INLINE void accumulate(float *bus, vector_f32 level, vector_f32 gain)
{
    vector_store(bus, (vector_u8)PLUS((vector_f32)vector_load(bus), TIMES(level, gain)));
}

/* Adds whole vectors from frame i up to `end`, and returns where it stopped. */
ALWAYS_INLINE int add_as(struct fbk_run run, int channels, bool ramps, bool windowed, int i, int end, float *left,
                         float *right)
{
    const uint32_t stride = LANES * run.step;
    uint32_t at = run.start + i * run.step;
    vector_u32 positions = at + (vector_u32)vector_load(lane_numbers) * run.step;
    for (; i + LANES <= end; i += LANES, at += stride, positions += stride) {
        const vector_u32 weight = positions >> (FBK_RUN_FRACTION_BITS - FBK_WEIGHT_BITS) & (FBK_WEIGHT_ONE - 1);
        vector_u32 left_pairs = fetch(run.samples, channels, at, run.step, positions, windowed),
                   right_pairs = left_pairs;
        if (channels == 2) {
            const vector_u32 frame = left_pairs, next = fetch(run.samples + 2, 2, at, run.step, positions, windowed);
            left_pairs = (frame & 0xffff) | next << 16;
            right_pairs = frame >> 16 | (next & 0xffff0000);
        }
        accumulate(left + i, interpolate(left_pairs, weight),
                   ramps ? ramp(run.gain[0], run.slope[0], i) : SPREAD(run.gain[0]));
        accumulate(right + i, interpolate(right_pairs, weight),
                   ramps ? ramp(run.gain[1], run.slope[1], i) : SPREAD(run.gain[1]));
    }
    return i;
}

ALWAYS_INLINE int add_part(const struct fbk_run *run, bool windowed, int i, int end, float *left, float *right)
{
    if (i + LANES > end) return i;
    if (run->channels == 2) return add_as(*run, 2, true, windowed, i, end, left, right);
    if (run->slope[0] != 0 || run->slope[1] != 0) return add_as(*run, 1, true, windowed, i, end, left, right);
    return add_as(*run, 1, false, windowed, i, end, left, right);
}

static __attribute__((noinline)) void add_direct(struct fbk_run run, float *left, float *right)
{
    int i = 0;
    for (; i + LANES <= run.frames; i += LANES) {
        const vector_u32 frames = (vector_u32)vector_load(run.samples + 2 * i);
        accumulate(left + i, TO_FLOAT((vector_i32)(frames << 16) >> (16 - FBK_WEIGHT_BITS)), SPREAD(run.gain[0]));
        accumulate(right + i, TO_FLOAT((vector_i32)(frames & 0xffff0000) >> (16 - FBK_WEIGHT_BITS)),
                   SPREAD(run.gain[1]));
    }
    if (i < run.frames) fbk_run_add_from(&run, i, left, right);
}

static void add(const struct fbk_run *run, float *left, float *right)
{
    if (fbk_run_is_direct(run)) {
        add_direct(*run, left, right);
        return;
    }
    int done = 0;
#ifdef WINDOW
    const uint64_t reach = (FRACTION_MASK + (uint64_t)run->step * (WINDOW_LANES - 1)) >> FBK_RUN_FRACTION_BITS;
    if (reach * run->channels + 2 <= WINDOW) {
        /* Near the end of the sound, the window would overhang it. */
        const int last_start = run->readable - (WINDOW >> (run->channels - 1)) - 1;
        int end = run->frames / LANES * LANES;
        while (end > 0 && (int)((run->start + (end - WINDOW_LANES) * run->step) >> FBK_RUN_FRACTION_BITS) > last_start)
            end -= LANES;
        done = add_part(run, true, 0, end, left, right);
    }
#endif
    done = add_part(run, false, done, run->frames, left, right);
    if (done < run->frames) fbk_run_add_from(run, done, left, right);
}

/* Without their signs, floats are ordered as their bits are. */
ALWAYS_INLINE vector_i32 larger(vector_i32 highest, const float *levels)
{
    const vector_i32 size = (vector_i32)vector_load(levels) & INT32_MAX, above = size > highest;
    return (size & above) | (highest & ~above);
}

static float peak(const float *left, const float *right)
{
    vector_i32 highest = { 0 };
    for (int i = 0; i < FBK_CHUNK; i += LANES) highest = larger(larger(highest, left + i), right + i);
    int32_t lanes[LANES], bits = 0;
    vector_store(lanes, (vector_u8)highest);
    for (int lane = 0; lane < LANES; lane++) bits = lanes[lane] > bits ? lanes[lane] : bits;
    float level;
    memcpy(&level, &bits, sizeof level);
    return level;
}

ALWAYS_INLINE vector_u32 rounded(const float *levels, vector_f32 gain)
{
    return (vector_u32)PLUS(TIMES((vector_f32)vector_load(levels), gain), SPREAD(FBK_ROUNDER));
}

static void emit(const float *left, const float *right, float gain, float slope, int16_t *samples)
{
    for (int i = 0; i < FBK_CHUNK; i += LANES) {
        const vector_f32 gains = ramp(gain, slope, i);
        const vector_u32 frames = (rounded(left + i, gains) & 0xffff) | rounded(right + i, gains) << 16;
        vector_store(samples + 2 * i, (vector_u8)frames);
    }
}

const struct fbk_mix_kernels FBK_SIMD_NAME(fbk_mix_kernels) = { .add = add, .peak = peak, .emit = emit };
