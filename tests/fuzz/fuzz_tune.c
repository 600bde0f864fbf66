/* Seeds: test_tunes */
#include "audio/decode/decoder.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct fbk_audio_decoder *decoder = fbk_tune_open("fuzz", (const char *)data, size);
    int16_t samples[2 * 4096];
    if (decoder) fbk_audio_decoder_set_loop(decoder, size % 2 ? &(struct fbk_loop){ 0 } : NULL);
    if (decoder) fbk_audio_decoder_read(decoder, samples, 2, 4096, NULL);
    fbk_audio_decoder_close(decoder);
    return 0;
}
