# Compiling and linking the library and its programs.

ifeq ($(origin CC),default)
CC := $(CROSS_COMPILE)gcc
endif
ifeq ($(origin AR),default)
AR := $(CROSS_COMPILE)ar
endif
PKG_CONFIG ?= pkg-config
comma := ,
quoted = '$(subst ','\'',$(1))'
quoted-path = $(call quoted,$(abspath $(1)))

machine := $(shell $(CC) -dumpmachine 2>/dev/null)

ifdef SYSROOT
sysroot := $(abspath $(SYSROOT))
PKG_CONFIG := PKG_CONFIG_SYSROOT_DIR=$(sysroot) \
	PKG_CONFIG_LIBDIR=$(sysroot)/usr/lib/$(machine)/pkgconfig:$(sysroot)/usr/share/pkgconfig $(PKG_CONFIG)
target-cflags += -idirafter $(sysroot)/usr/include -idirafter $(sysroot)/usr/include/$(machine)
target-ldflags += --sysroot=$(sysroot) -L$(sysroot)/usr/lib/$(machine) -Wl,-rpath-link,$(sysroot)/usr/lib/$(machine)
endif

ifneq ($(filter x86_64-% i686-%,$(machine)),)
levels := sse2 avx2 avx512
else ifneq ($(filter aarch64-%,$(machine)),)
levels := neon
else ifneq ($(filter arm%hf,$(machine)),)
# The Pi 1 and Zero are ARMv6: only the NEON objects may assume more.
levels := neon
BASELINE ?= -marm -march=armv6 -mfpu=vfp
target-cflags += $(BASELINE)
level-cflags-neon := -march=armv7-a -mfpu=neon
endif
level-cflags-sse2 := -msse2
level-cflags-avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt
level-cflags-avx512 := $(level-cflags-avx2) -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi -mavx512vbmi2
level-cflags = $(level-cflags-$(1)) -DFBK_SIMD_LEVEL=$(1) -DFBK_SIMD_$(subst sse,SSE,$(subst avx,AVX,$(1:neon=NEON)))

tool-libraries := $(foreach need,$(tool-needs-y),$(firstword $(subst :, ,$(need))))
tool-libs := $(shell $(PKG_CONFIG) --libs $(if $(STATIC),--static) $(tool-libraries) 2>/dev/null)
libraries := $(filter-out -l% $(tool-libraries),$(call needs-field,1))
bare-libs := $(filter -l%,$(call needs-field,1)) -lm -pthread
library-cflags := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(libraries) $(tool-libraries) 2>/dev/null))
library-libs := $(shell $(PKG_CONFIG) --libs $(if $(STATIC),--static) $(libraries) 2>/dev/null) $(bare-libs)
# Flags, and not packages: a game that links the shared library then needs no other library's .pc file.
private-libs = $(shell $(PKG_CONFIG) --libs-only-l --static $(libraries)) $(bare-libs)

warnings := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wundef -Wvla -Wformat=2
# No fused multiply-add: a recording must replay to the same frames on x86 and ARM.
own-language := -std=c11 -ffp-contract=off -pthread -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64 -Iinclude -I. \
	$(foreach option,$(options),-DCONFIG_$(option)=$(if $(filter y,$(CONFIG_$(option))),1,0)) \
	-DFBK_VERSION_TEXT=\"$(VERSION)\"
language := $(own-language) $(library-cflags)
sanitize := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
cflags := $(language) $(warnings) $(if $(WERROR),-Werror) -fPIC -fvisibility=hidden -fno-semantic-interposition \
	-ffunction-sections -fdata-sections $(target-cflags) $(sanitize) $(CPPFLAGS) $(CFLAGS)
ldflags := $(if $(STATIC),-static) -Wl,--gc-sections -Wl,--as-needed $(target-ldflags) $(sanitize) $(CFLAGS) $(LDFLAGS)
# Programs find the library beside their own folder, both in the build tree and under any PREFIX.
RPATH ?= $$ORIGIN/../lib:$$ORIGIN/../../lib
link-shared := -L$(O)/lib -lfbkit $(if $(RPATH),-Wl$(comma)-rpath='$(RPATH)') -lm -pthread
ifdef STATIC
link-shared := $(library-libs)
endif

find = $(sort $(shell find $(1) -name '$(2)' -type f 2>/dev/null))
objects = $(patsubst %.c,$(O)/obj/%.o,$(1))

lib-objects := $(addprefix $(O)/obj/,$(lib-y) $(foreach level,$(levels),$(simd-y:.o=.$(level).o)))
static := $(O)/lib/libfbkit.a
shared := $(O)/lib/libfbkit.so
shared-files := $(if $(STATIC),,$(shared).$(VERSION))
game-library := $(if $(STATIC),$(static),$(shared))
tool-sources := $(filter-out $(foreach module,$(module-y),$($(module)-folders:=/%)),$(call find,tools,*.c))
common-sources := $(call find,games/common,*.c)
examples := $(patsubst games/%.c,$(O)/bin/%,$(wildcard games/examples/*.c))
programs := $(O)/bin/fbkit $(O)/bin/fbkit-deb $(game-y:%=$(O)/bin/fbkit-%)

# A game's data/ folder goes where the library looks for it: ../share/PROGRAM, or beside an example. Every game
# also gets games/common/data.
data-in = $(patsubst $(1)/%,$(2)/%,$(call find,$(1),*))
data := $(foreach game,$(game-y),$(foreach part,$(game) common, \
	$(call data-in,games/$(part)/data,$(O)/share/fbkit-$(game)))) \
	$(call data-in,tools/data,$(O)/share/fbkit) \
	$(addprefix $(O)/share/fbkit/template/,Makefile kiosk.conf main.c \
		$(addprefix data/,rocket.png balls.png explosion.png night_drive.tune))
example-data := $(call data-in,games/examples/data,$(O)/bin/examples)

.PHONY: all examples run pictures clean help FORCE
all: $(static) $(game-library) $(programs) $(data) $(O)/lib/pkgconfig/fbkit.pc
examples: $(examples) $(example-data)

run: all
	$(Q)sh packaging/run.sh $(O)

pictures: all examples
	$(Q)sh docs/pictures.sh $(call quoted-path,$(O)) $(ONLY)

clean:
	$(Q)rm -rf $(addprefix $(O)/,obj lib bin share tests bench lint fuzz asan tsan minimal options static deb deb-cross screenshots arm64 armhf counted flags config libdir)

help:
	@sed -n '/^## Targets/,/^## Libraries/{/^|/p}' docs/building.md

# Each is rewritten only when it changes. A flag rebuilds everything, and an option only the files that name one.
remember = @mkdir -p $(@D); echo $(call quoted,$(1)) >$@.new; cmp -s $@.new $@ || cp $@.new $@; rm $@.new
$(O)/flags: FORCE | $(O)/config
	$(Q)PKG_CONFIG='$(PKG_CONFIG)' sh packaging/check-libraries.sh '$(CC) $(target-ldflags) $(LDFLAGS)' $(needs-y)
	$(call remember,$(CC) $(filter-out -DCONFIG_% -isystem $(library-cflags),$(cflags)) $(ldflags) $(RPATH) $(PKG_CONFIG_PATH))
$(O)/config: FORCE
	$(call remember,$(filter -DCONFIG_%,$(cflags)) $(library-cflags))
$(O)/libdir: FORCE
	$(call remember,$(LIBDIR))
$(O)/obj/core/module.o: $(O)/libdir

define compile
	$(say) CC $(@:$(O)/obj/%=%)
	@mkdir -p $(@D)
	$(Q)$(CC) $(cflags) $(1) $(peer-cflags) $(CFLAGS_$*.o) -MMD -MP -c $< -o $@
	@! grep -qs '\<CONFIG_' $$(tr -d '\\:' <$(@:.o=.d)) || echo '$@: $(O)/config' >>$(@:.o=.d)
endef

define link
	$(say) LD $@
	@mkdir -p $(@D)
	$(Q)$(CC) $(ldflags) $(filter %.o,$^) $(filter %.a,$^) $(1) -o $@
endef

define copy
	@mkdir -p $(@D)
	$(Q)cp $< $@
endef

define archive
	$(say) AR $@
	@mkdir -p $(@D); rm -f $@
	$(Q)$(AR) rcsD $@ $(filter %.o,$^)
endef

$(O)/obj/%.o: %.c $(O)/flags
	$(call compile)

define level-rule
$(O)/obj/%.$(1).o: %.c $(O)/flags
	$$(call compile,$$(call level-cflags,$(1)))
endef
$(foreach level,$(levels),$(eval $(call level-rule,$(level))))

$(static): $(lib-objects) Kbuild
	$(archive)

shared-flags := -shared -Wl,-soname,libfbkit.so.$(ABI) -Wl,--version-script=packaging/api/fbkit.sym -Wl,-Bsymbolic-functions \
	$(if $(SANITIZE),,-Wl$(comma)-z$(comma)defs)
$(shared).$(VERSION): $(lib-objects) packaging/api/fbkit.sym Kbuild
	$(call link,$(shared-flags) $(library-libs))

$(shared): $(shared).$(VERSION)
	$(Q)ln -sf $(<F) $@.$(ABI) && ln -sf $(<F) $@

# The tools may use the library's insides; games and examples get only what it exports.
$(O)/bin/fbkit: $(call objects,$(tool-sources)) $(static)
	$(call link,$(library-libs) $(tool-libs))

$(O)/obj/games/common.a: $(call objects,$(common-sources))
	$(archive)

define game-rules
$(O)/bin/fbkit-$(1): $(call objects,$(call find,games/$(1),*.c)) $(O)/obj/games/common.a $(game-library)
	$$(call link,$$(link-shared))
$(O)/share/fbkit-$(1)/%: games/$(1)/data/%
	$$(copy)
$(O)/share/fbkit-$(1)/%: games/common/data/%
	$$(copy)
endef
$(foreach game,$(game-y),$(eval $(call game-rules,$(game))))

$(examples): $(O)/bin/%: $(O)/obj/games/%.o $(game-library)
	$(call link,$(link-shared))

$(example-data): $(O)/bin/examples/%: games/examples/data/%
	$(copy)

$(O)/share/fbkit/template/%: games/template/%
	$(copy)

$(O)/bin/fbkit-deb: packaging/ship/fbkit-deb.sh
	$(Q)install -Dm755 $< $@

$(O)/share/fbkit/template/data/%: games/examples/data/%
	$(copy)

# $(1): the prefix. $(2): the library's folder. Outside the loader's own folders, a game must be told where that is.
fill-in = sed -e $(call quoted,s|@PREFIX@|$(1)|; s|@LIBDIR@|$(2)|; s|@VERSION@|$(VERSION)|; s|@PRIVATE@|$(private-libs)|) \
	-e 's|@RPATH@|$(if $(filter /usr /usr/local,$(1)),,-Wl$(comma)-rpath$(comma)$${libdir})|'

# So that a game can be built against the build tree.
escaped = $(subst ',\\',$(subst $() ,\\ ,$(1)))
$(O)/lib/pkgconfig/fbkit.pc: packaging/fbkit.pc.in $(O)/flags $(O)/config
	@mkdir -p $(@D)
	$(Q)$(call fill-in,$(call escaped,$(CURDIR)),$(call escaped,$(abspath $(O)))/lib) $< >$@

$(O)/share/fbkit/%: tools/data/%
	$(copy)

-include $(call find,$(O)/obj,*.d)
