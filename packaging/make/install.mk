# Installing and packaging. What is installed is first laid out under $(O)/stage, so that one list serves uninstall too.

stage := $(O)/stage
# Both are quoted for the shell.
staged = $(call quoted,$(abspath $(stage))$(PREFIX))
staged-lib = $(call quoted,$(abspath $(stage))$(LIBDIR))
documents = $(staged)/share/doc/fbkit
fill-in-installed = $(call fill-in,$(call escaped,$(PREFIX)),$(call escaped,$(LIBDIR)))
# The manual's links lead to where things are installed.
installed-links := -e 's|](\(\.\./\)\?include/|](\1../../../include/|g' -e 's|](\(\.\./\)\?games/examples|](\1examples|g' \
	-e 's|\[\([^]]*\)\](LICENSE)|\1|'

.PHONY: stage install uninstall static deb
stage: all
	$(Q)sh packaging/install.sh check $(call quoted,$(PREFIX)) $(call quoted,$(LIBDIR))
	$(Q)rm -rf $(stage)
	$(Q)install -Dm644 -t $(staged-lib) $(static) $(shared-files)
	$(Q)$(if $(shared-files),cp -P $(shared) $(shared).$(ABI) $(staged-lib))
	$(Q)$(if $(modules),install -Dm644 -t $(staged-lib)/fbkit $(modules))
	$(Q)install -Dm755 -t $(staged)/bin $(programs)
	$(Q)install -Dm644 -t $(staged)/include include/fbkit.h
	$(Q)install -Dm644 -t $(staged)/include/fbkit include/fbkit/*.h
	$(Q)install -Dm644 -t $(staged)/lib/udev/rules.d packaging/kiosk/*.rules
	$(Q)install -Dm644 -t $(documents) README.md CHANGELOG.md
	$(Q)mkdir -p $(staged-lib)/pkgconfig $(staged)/lib/systemd/system $(documents)/examples
	$(Q)$(fill-in-installed) packaging/fbkit.pc.in >$(staged-lib)/pkgconfig/fbkit.pc
	$(Q)mkdir -p $(staged)/share/cmake/fbkit && for file in packaging/ship/*.cmake.in; do \
		$(call fill-in,$(PREFIX),$(LIBDIR)) $$file >$(staged)/share/cmake/fbkit/$$(basename $$file .in) || exit; \
	done
	$(Q)for unit in packaging/kiosk/*.service.in; do \
		$(call fill-in,$(PREFIX)) $$unit >$(staged)/lib/systemd/system/$$(basename $$unit .in) || exit; \
	done
	$(Q)cp -R docs $(documents) && rm $(documents)/docs/*.sh
	$(Q)cp -R games/examples/*.c games/examples/data/. $(documents)/examples
	$(Q)sed -i $(installed-links) $(documents)/README.md $(documents)/docs/*.md
	$(Q)$(if $(data),cd $(O) && cp --parents $(data:$(O)/%=%) $(staged))
	$(Q)CC='$(CC)' sh packaging/man/write.sh $(staged)/share/man $(VERSION) $(game-y)

# The loader finds a new library only through its cache.
refresh-loader = $(Q)[ -n $(call quoted,$(DESTDIR)) ] || [ "$$(id -u)" != 0 ] || PATH=$$PATH:/sbin ldconfig || :

install: stage
	$(Q)sh packaging/install.sh install $(stage) $(call quoted,$(DESTDIR))
	$(refresh-loader)

uninstall: stage
	$(Q)sh packaging/install.sh uninstall $(stage) $(call quoted,$(DESTDIR))
	$(refresh-loader)

static:
	$(Q)sh packaging/static-alsa.sh '$(CC)' $(DOWNLOADS)/static
	$(Q)+PKG_CONFIG_PATH=$(call quoted-path,$(DOWNLOADS))/static/lib/pkgconfig $(MAKE) O=$(O)/static STATIC=1 MINIMAL=1

deb:
	$(Q)$(foreach option,$(options),CONFIG_$(option)=$(CONFIG_$(option))) sh packaging/deb.sh $(O)/deb $(VERSION)
	$(Q)for architecture in $(CROSS_ARCHES); do \
		$(MAKE) cross-$$architecture O=$(O)/deb-cross DOWNLOADS=$(DOWNLOADS) PREFIX=/usr RPATH= CFLAGS=-O2 || exit; \
	done
	$(Q)sh packaging/ship/cross-package.sh $(O)/deb $(VERSION) $(O)/deb-cross \
		$(foreach architecture,$(CROSS_ARCHES),$(architecture):$(triplet-$(architecture)))
	$(Q)ls $(abspath $(O))/deb/*.deb
