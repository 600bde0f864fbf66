# The flags that trade speed or unwinding for size.

# The flags, if this toolchain links a shared library with them and says nothing.
# $(2): a header. $(3): a constant that it must have.
if-linkable = $(shell out=$$(mktemp) && echo 'int probe = $(or $(3),0);' | $(CC) $(target-ldflags) $(1) \
	$(2:%=-include %) -shared -fPIC -xc - -o $$out 2>&1 | grep -q . || echo '$(1)'; rm -f $$out)

size-cflags :=
lto :=
size-ldflags :=

# -O0, -Og and -O1 are asked for by people who debug.
cold-cflags := $(if $(filter -O2 -O3,$(lastword $(filter -O%,$(CFLAGS)))),-Os)

ifneq ($(CONFIG_UNWIND),y)
size-cflags += -fno-asynchronous-unwind-tables -fno-unwind-tables
endif

ifneq ($(CONFIG_SPEED),y)
cold-cflags :=
size-cflags += $(or $(call if-linkable,-Oz),-Os)
size-cflags += $(call if-linkable,-fno-move-loop-invariants -fno-caller-saves -fno-tree-dominator-opts)
lto := $(or $(call if-linkable,-flto -flto-partition=one),$(call if-linkable,-flto))
# On ARM, calls through the GOT cost more than the PLT that they save.
size-cflags += $(if $(filter x86_64-%,$(machine)),-fno-plt $(call if-linkable,-malign-data=abi))
size-ldflags += $(call if-linkable,-Wl$(comma)-z$(comma)noseparate-code)
# A C library that names DT_RELR can load it.
size-ldflags += $(call if-linkable,-Wl$(comma)-z$(comma)pack-relative-relocs,elf.h,DT_RELR)
endif

object-size-cflags = $(if $(filter $(cold-y),$*.o),$(cold-cflags)) $(if $(filter %.lto.o,$@),$(lto)) \
	$(if $(filter y,$(CONFIG_DIAGNOSTICS)),,$(if $(filter $(terse-y),$*.o),-DFBK_TERSE))
