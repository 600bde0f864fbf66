# `make fuzz` builds each tests/fuzz/fuzz_NAME.c with libFuzzer, ASan and UBSan, and runs it for SECONDS.
# What a run finds worth keeping stays in $(O)/fuzz/corpus/NAME for the next, and a failing input lands beside that.
#
# A target may say where to start from, each on one line of a comment:
#   Samples: png gif    folders of SAMPLES
#   Seeds: test_bmp     unit tests, whose scratch files are taken
# tests/fuzz/fuzz_NAME.dict, if there is one, lists its format's keywords.

SECONDS ?= 60
FUZZ_CC ?= clang
fuzz-programs := $(patsubst %.c,$(O)/%,$(wildcard tests/fuzz/fuzz_*.c))

$(fuzz-programs): $(O)/%: $(O)/obj/%.o $(support) $(static)
	$(call link,-fsanitize=fuzzer $(library-libs))

$(O)/tests/fuzz/fuzz_png_chunks: $(call objects,tools/editors/sprites/png.c tools/editors/sprites/art.c)

fuzz-seeders = $(foreach name,$(shell sed -n 's/^[ /*]*Seeds: \([^*]*\).*/\1/p' $(1:$(O)/%=%.c) </dev/null), \
	$(patsubst %.c,$(O)/%,$(filter %/$(name).c,$(unit-sources))))

.PHONY: fuzz fuzz-run
fuzz:
	$(Q)$(MAKE) fuzz-run O=$(O)/fuzz CC=$(FUZZ_CC) SANITIZE=address,undefined CPPFLAGS=-fsanitize=fuzzer-no-link \
		CFLAGS='-O1 -g1' WERROR=

ifneq ($(filter fuzz-run,$(MAKECMDGOALS)),)
fuzz-run: $(call chosen,$(fuzz-programs)) $(call fuzz-seeders,$(call chosen,$(fuzz-programs)))
	$(Q)for program in $(call chosen,$(fuzz-programs)); do \
		sh tests/fuzz/run.sh $$program $(O) $(SECONDS) '$(SAMPLES)' || exit; done
endif
