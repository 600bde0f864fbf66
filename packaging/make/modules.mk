# Kbuild's modules: shared objects in lib/fbkit, each built only where pkg-config finds the library that it adapts.

found-modules := $(if $(STATIC),,$(foreach module,$(module-y), \
	$(if $($(module)-needs),$(if $(shell $(PKG_CONFIG) --exists $($(module)-needs) && echo y),$(module)))))
# It serves both adapters, and needs no library.
found-modules += $(if $(filter run-%,$(found-modules)),run-preload)
modules := $(found-modules:%=$(O)/lib/fbkit/%.so)
module-cflags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $($(1)-needs) 2>/dev/null))

define module-rules
$(O)/obj/$(firstword $($(1)-folders))/%.o $(O)/lint/$(firstword $($(1)-folders))/%.ok: peer-cflags = $$(call module-cflags,$(1))
$(O)/lib/fbkit/$(1).so: $(call objects,$(call find,$($(1)-folders),*.c)) $(addprefix $(O)/obj/,$($(1)-objects)) $(shared)
	$$(call link,-shared $(if $(SANITIZE),,-Wl$$(comma)-z$$(comma)defs) -L$(O)/lib -lfbkit $(if $(RPATH),-Wl$$(comma)-rpath='$$$$ORIGIN/..') \
		$(if $($(1)-needs),$$(shell $$(PKG_CONFIG) --libs $($(1)-needs))) -pthread)
endef
$(foreach module,$(module-y),$(eval $(call module-rules,$(module))))

all: $(modules)
