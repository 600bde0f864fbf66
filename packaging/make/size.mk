# The flags that trade speed, unwinding or messages for size.

# The flags, if this toolchain links a shared library with them and says nothing.
# $(2): a header. $(3): a constant that it must have.
if-linkable = $(shell out=$$(mktemp) && echo 'int probe = $(or $(3),0);' | $(CC) $(target-ldflags) $(1) \
	$(2:%=-include %) -shared -fPIC -xc - -o $$out 2>&1 | grep -q . || echo '$(1)'; rm -f $$out)

size-cflags := $(if $(filter y,$(CONFIG_UNWIND)),,-fno-asynchronous-unwind-tables -fno-unwind-tables)

ifeq ($(CONFIG_SPEED),y)
is-small = $(filter $(cold-y),$*.o)
# -O0, -Og and -O1 are asked for by people who debug.
small-cflags := $(if $(filter -O2 -O3,$(lastword $(filter -O%,$(CFLAGS)))),-Os)
lto :=
size-ldflags :=
else
is-small = $(filter-out $(hot-y) $(simd-y),$*.o)
# These three passes add code even at -Oz.
small-cflags := $(or $(call if-linkable,-Oz),-Os) \
	$(call if-linkable,-fno-move-loop-invariants -fno-caller-saves -fno-tree-dominator-opts)
lto := $(or $(call if-linkable,-flto -flto-partition=one),$(call if-linkable,-flto))
ifneq ($(filter x86_64-%,$(machine)),)
size-cflags += -fno-plt $(call if-linkable,-malign-data=abi)
endif
# A C library that names DT_RELR can load it.
size-ldflags := $(call if-linkable,-Wl$(comma)-z$(comma)noseparate-code) \
	$(call if-linkable,-Wl$(comma)-z$(comma)pack-relative-relocs,elf.h,DT_RELR)
endif

object-size-cflags = $(if $(is-small),$(small-cflags)) $(if $(filter %.lto.o,$@),$(lto)) \
	$(if $(filter y,$(CONFIG_DIAGNOSTICS)),,$(if $(filter $(terse-y),$*.o),-DFBK_TERSE))
size-settings := $(small-cflags) $(lto) $(cold-y) $(hot-y) $(terse-y)
