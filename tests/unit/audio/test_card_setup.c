/* The steps of setting up a card, on the null device, each made to fail in turn. The linker wraps them. */
#include "audio/output/card.h"
#include "tests/support/check.h"

static int calls, failing_call;

#define MAY_FAIL(step, parameters, ...)                                   \
    int real_##step parameters __asm__("__real_snd_pcm_" #step);          \
    int wrapped_##step parameters __asm__("__wrap_snd_pcm_" #step);       \
    int wrapped_##step parameters                                         \
    {                                                                     \
        return ++calls >= failing_call ? -EIO : real_##step(__VA_ARGS__); \
    }

typedef snd_pcm_hw_params_t hardware;
typedef snd_pcm_sw_params_t software;

/* clang-format off */
MAY_FAIL(open_lconf, (snd_pcm_t **pcm, const char *name, snd_pcm_stream_t way, int mode, snd_config_t *config),
         pcm, name, way, mode, config)
MAY_FAIL(hw_params_malloc, (hardware **made), made)
MAY_FAIL(sw_params_malloc, (software **made), made)
MAY_FAIL(hw_params_any, (snd_pcm_t *pcm, hardware *all), pcm, all)
MAY_FAIL(hw_params_set_format, (snd_pcm_t *pcm, hardware *all, snd_pcm_format_t format), pcm, all, format)
MAY_FAIL(hw_params_set_rate_near, (snd_pcm_t *pcm, hardware *all, unsigned *rate, int *way), pcm, all, rate, way)
MAY_FAIL(hw_params_set_period_size_near, (snd_pcm_t *pcm, hardware *all, snd_pcm_uframes_t *size, int *way),
         pcm, all, size, way)
MAY_FAIL(hw_params_set_buffer_size_near, (snd_pcm_t *pcm, hardware *all, snd_pcm_uframes_t *size), pcm, all, size)
MAY_FAIL(hw_params, (snd_pcm_t *pcm, hardware *all), pcm, all)
MAY_FAIL(sw_params_current, (snd_pcm_t *pcm, software *all), pcm, all)
MAY_FAIL(sw_params, (snd_pcm_t *pcm, software *all), pcm, all)
/* clang-format on */

/* All later calls fail too, or the second try, through plug, would hide the failure. */
static void every_step_may_fail(void **state)
{
    (void)state;
    const char config[] = "pcm.default { type null }";
    setenv("ALSA_CONFIG_PATH", scratch_file("alsa.conf", config, strlen(config)), 1);
    const int descriptors = count_descriptors();
    struct fbk_card card;
    for (failing_call = 1; fbk_card_open(&card, "default", 48000, 128) < 0; failing_call++, calls = 0) {
        require(calls >= failing_call && !card.pcm && !card.config);
        assert_int_equal(count_descriptors(), descriptors);
    }
    assert_int_equal(failing_call, 12);
    fbk_card_close(&card);
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(every_step_may_fail) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
