# Tests and benchmarks. docs/testing.md says what each kind covers.

unit-sources := $(filter-out $(if $(filter y,$(CONFIG_DRM)),,%/test_devices.c),$(call find,tests/unit,test_*.c))
script-tests := $(if $(CROSS_COMPILE),,$(call find,tests/unit,test_*.sh))
test-names := $(basename $(unit-sources) $(script-tests))
# ONLY=audio runs the tests or benchmarks whose path contains that word.
chosen = $(if $(ONLY),$(foreach name,$(1),$(if $(findstring $(ONLY),$(name)),$(name))),$(1))
test-logs := $(patsubst %,$(O)/%.log,$(call chosen,$(test-names)))

# Any other file under tests/unit or tests/support is a helper, linked where it is used.
support-sources := $(filter-out $(call find,tests/unit,test_*.c) $(if $(filter y,$(CONFIG_DRM)),,%/fake_card.c), \
	$(call find,tests/support tests/unit,*.c))
support := $(O)/obj/tests/support.a
$(support): $(call objects,$(support-sources))
	$(archive)

LDFLAGS_tests/unit/display/test_devices := -Wl,--wrap=fbk_now,--wrap=fbk_console_open_device
LDFLAGS_tests/unit/audio/test_card_setup := $(addprefix -Wl$(comma)--wrap=snd_pcm_,open_lconf hw_params_malloc sw_params_malloc \
	hw_params_any hw_params_set_format hw_params_set_rate_near hw_params_set_period_size_near \
	hw_params_set_buffer_size_near hw_params sw_params_current sw_params)
LDFLAGS_tests/unit/kit/test_allocations := $(addprefix -Wl$(comma)--wrap=,calloc realloc reallocarray posix_memalign vasprintf)

$(unit-sources:%.c=$(O)/%): $(O)/%: $(O)/obj/%.o $(support) $(static)
	$(call link,$(LDFLAGS_$*) $(library-libs) -lcmocka)

run-test = @mkdir -p $(@D); SAMPLES=$(call quoted-path,$(SAMPLES)) BUILD=$(call quoted-path,$(O)) \
	CC='$(CC)' SANITIZE='$(SANITIZE)' EMULATOR='$(EMULATOR)' sh tests/run-one.sh $@

$(unit-sources:%.c=$(O)/%.log): %.log: % FORCE | all
	$(run-test) $(EMULATOR) $<

$(script-tests:%.sh=$(O)/%.log): $(O)/%.log: %.sh all examples FORCE
	$(run-test) sh $<

.PHONY: test test-sanitize test-threads test-cross test-arm64 test-armhf cross-arm64 cross-armhf test-avx512 bench
.PHONY: guest-programs lab-pictures test-guest test-soak test-system test-guest-arm64
test: $(test-logs)
	@sh tests/summary.sh $(test-logs)

test-sanitize:
	$(Q)$(MAKE) test O=$(O)/asan SANITIZE=address,undefined CFLAGS='-O1 -g1'

test-threads:
	$(Q)$(MAKE) test O=$(O)/tsan SANITIZE=thread CFLAGS='-O1 -g1' ONLY=_threads

.PHONY: test-minimal test-options
test-minimal: all
	$(Q)$(MAKE) O=$(O)/minimal MINIMAL=1 CFLAGS=-Os WERROR=1
	$(Q)CC='$(CC)' sh tests/minimal/run.sh $(call quoted-path,$(O)) $(call quoted-path,$(O)/minimal) $(game-y)

# Everything links with each option as the only one off. At -O0, which compiles fastest and drops no code.
test-options:
	$(Q)for option in $(call chosen,$(options)); do \
		$(MAKE) O=$(O)/options CFLAGS=-O0 WERROR=1 CONFIG_$$option=n >/dev/null || exit; \
		echo "  PASS    CONFIG_$$option=n"; \
	done

triplet-arm64 := aarch64-linux-gnu
triplet-armhf := arm-linux-gnueabihf
emulator-arm64 := qemu-aarch64 -cpu cortex-a53
emulator-armhf := qemu-arm -cpu cortex-a7
cross-make = $(MAKE) O=$(O)/$* CROSS_COMPILE=$(triplet-$*)- SYSROOT=$(DOWNLOADS)/$*

sysroot-%: FORCE
	$(Q)sh packaging/sysroot.sh $* $(DOWNLOADS)/$* $(call needs-field,2) libcmocka-dev busybox-static

cross-arm64 cross-armhf: cross-%: sysroot-%
	$(Q)+$(cross-make) $(CROSS_GOALS)

test-cross: test-arm64 test-armhf
	$(Q)$(MAKE) test-guest-arm64

test-arm64 test-armhf: test-%: sysroot-%
	$(Q)+$(cross-make) test CFLAGS=-O2 EMULATOR='$(emulator-$*) -L $(abspath $(DOWNLOADS)/$*)'

# For a machine whose own CPU lacks it. It is slow, so it runs only the tests that compare the levels.
level-tests := $(basename $(shell grep -l FOR_EACH_CPU_LEVEL $(unit-sources)))
test-avx512: $(addprefix $(O)/,$(call chosen,$(level-tests))) | all kernel-amd64
	$(Q)sh tests/emulate-avx512.sh $(DOWNLOADS)/kernel-amd64/vmlinuz $(O)/bin/fbkit $^

# Programs that run inside the guest.
guest-programs := $(patsubst %.c,$(O)/%,$(wildcard tests/guest/programs/*.c))
$(guest-programs): $(O)/%: $(O)/obj/%.o $(support) $(static)
	$(call link,$(library-libs))

guest-programs: all $(guest-programs)

kernel-%: FORCE
	$(Q)sh tests/guest/fetch-kernel.sh $* $(DOWNLOADS)/$@

kernel-modules: kernel-amd64
	$(Q)sh tests/guest/build-modules.sh $(DOWNLOADS)/$<

guest-settings = BUILD=$(call quoted-path,$(O)) DOWNLOADS=$(call quoted-path,$(DOWNLOADS)) SAMPLES=$(call quoted-path,$(SAMPLES))
# $(1): which files of tests/guest.
run-guest = $(guest-settings) python3 -B tests/guest/run.py '$(1).py' $(ONLY)

test-guest: guest-programs examples kernel-modules
	$(Q)$(call run-guest,test_*)

.PHONY: test-foreign
test-foreign: guest-programs kernel-amd64
	$(Q)$(call run-guest,all_foreign)

lab-pictures: guest-programs kernel-modules
	$(Q)$(call run-guest,pictures)

test-soak: guest-programs kernel-amd64
	$(Q)SOAK=1 $(call run-guest,test_soak)

test-system: guest-programs kernel-amd64 kernel-arm64 deb
	$(Q)lintian --fail-on error,warning $(O)/deb/*.deb
	$(Q)sh tests/guest/make-system.sh $(DOWNLOADS)/system $(O)/deb/*.deb
	$(Q)sh tests/guest/make-arm64-system.sh $(DOWNLOADS)/system-arm64 $(abspath $(DOWNLOADS))/system/srv/1.0/*.deb
	$(Q)$(call run-guest,system_*)

test-guest-arm64: test-guest-%: sysroot-% kernel-%
	$(Q)+$(cross-make) guest-programs CFLAGS=-O2
	$(Q)$(call run-guest,arm64_*)

# Benchmarks drive the shared library, one after another.
bench-sources := $(call find,tests/bench,bench_*.c)
bench-programs := $(bench-sources:tests/%.c=$(O)/%)
peers := sdl2 allegro openal SDL2_mixer SDL2_ttf
bench-cflags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(peers)))
$(O)/obj/tests/bench/%.o: peer-cflags = $(bench-cflags)

$(O)/obj/tests/bench.a: $(call objects,$(filter-out $(bench-sources),$(wildcard tests/bench/*.c)))
	$(archive)

$(bench-programs): $(O)/%: $(O)/obj/tests/%.o $(O)/obj/tests/bench.a $(shared)
	$(call link,$(LDFLAGS_tests/$*) $(link-shared) $(shell $(PKG_CONFIG) --libs $(peers)) -lyuv -ldl -lutil)

bench: all $(call chosen,$(bench-programs))
	$(Q)export SDL3_LIBRARY=$(addsuffix /libSDL3.so,$(shell $(PKG_CONFIG) --variable=libdir sdl3 2>/dev/null)); \
	for program in $(filter-out all,$^); do SEED=$(SEED) BUILD=$(call quoted-path,$(O)) $$program || exit; done
	$(Q)$(if $(call chosen,lag),$(MAKE) bench-lag)

$(O)/bench/sdl_game: $(O)/obj/tests/bench/lag/sdl_game.o $(shared)
	$(call link,$(link-shared) $(shell $(PKG_CONFIG) --libs sdl2))

.PHONY: bench-lag
bench-lag: guest-programs kernel-modules $(O)/bench/sdl_game
	$(Q)$(guest-settings) PYTHONPATH=tests/guest python3 -B tests/bench/lag/run.py

# The benchmarks in counted time, with sysroots that hold the peers too. Two of the boards share a build.
BOARDS ?= arm64 armv7 zero
board-architectures = $(sort $(patsubst armv7,armhf,$(BOARDS:zero=armhf)))
counted-programs = $(call chosen,$(filter-out %_process %_input $(if $(ONLY),,%_image %_load %_pack %_scene),$(bench-sources:tests/%.c=%)))

counted-%: kernel-%
	$(Q)sh packaging/sysroot.sh $* $(DOWNLOADS)/peers-$* $(call needs-field,2) $(peer-packages) fonts-dejavu-core busybox-static
	$(Q)+$(MAKE) -s O=$(O)/counted/$* CROSS_COMPILE=$(triplet-$*)- SYSROOT=$(DOWNLOADS)/peers-$* $(counted-programs:%=$(O)/counted/$*/%)

.PHONY: bench-arm
bench-arm: $(board-architectures:%=counted-%)
	$(Q)$(guest-settings) BUILD=$(call quoted-path,$(O)/counted) SEED=$(SEED) PYTHONPATH=tests/guest \
		python3 -B tests/bench/arm/run.py '$(BOARDS)' $(counted-programs)

$(O)/bench/frame_watch.so: $(O)/obj/tests/bench/arm/frame_watch.o $(shared)
	$(call link,-shared $(link-shared))

$(O)/obj/tests/bench/arm/frame_watch.o: peer-cflags =

.PHONY: bench-board
bench-board: sysroot-arm64 kernel-arm64
	$(Q)+$(MAKE) cross-arm64 CFLAGS=-O2 CROSS_GOALS='guest-programs examples $(O)/arm64/bench/frame_watch.so'
	$(Q)$(guest-settings) PYTHONPATH=tests/guest python3 -B tests/bench/arm/board.py $(call chosen,$(game-y))

neon-objects = $(simd-y:%.o=$(O)/arm64/obj/%.neon.o)
.PHONY: estimate-neon
estimate-neon: sysroot-arm64
	$(Q)+$(MAKE) cross-arm64 CROSS_GOALS='$(neon-objects)'
	$(Q)python3 -B tests/bench/estimate_neon.py $(neon-objects)
