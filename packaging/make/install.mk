# Installing and packaging. What is installed is first laid out under $(O)/stage, so that one list serves uninstall too.

stage := $(O)/stage
manual := $(stage)$(PREFIX)/share/man
documents := $(stage)$(PREFIX)/share/doc/fbkit
fill-in-installed = $(call fill-in,$(PREFIX),$(LIBDIR))
# The manual's links lead to where things are installed.
installed-links := -e 's|](\(\.\./\)\?include/|](\1../../../include/|g' -e 's|](\(\.\./\)\?games/examples|](\1examples|g' \
	-e 's|\[\([^]]*\)\](LICENSE)|\1|'

.PHONY: stage install uninstall static deb
stage: all
	$(Q)rm -rf $(stage)
	$(Q)install -Dm644 -t $(stage)$(LIBDIR) $(static) $(shared-files)
	$(Q)$(if $(shared-files),cp -P $(shared) $(shared).$(ABI) $(stage)$(LIBDIR))
	$(Q)install -Dm755 -t $(stage)$(PREFIX)/bin $(programs)
	$(Q)install -Dm644 -t $(stage)$(PREFIX)/include include/fbkit.h
	$(Q)install -Dm644 -t $(stage)$(PREFIX)/include/fbkit include/fbkit/*.h
	$(Q)install -Dm644 -t $(stage)$(PREFIX)/lib/udev/rules.d packaging/kiosk/*.rules
	$(Q)install -Dm644 -t $(documents) README.md CHANGELOG.md
	$(Q)mkdir -p $(stage)$(LIBDIR)/pkgconfig $(stage)$(PREFIX)/lib/systemd/system $(documents)/examples
	$(Q)$(fill-in-installed) packaging/fbkit.pc.in >$(stage)$(LIBDIR)/pkgconfig/fbkit.pc
	$(Q)$(fill-in-installed) packaging/kiosk/fbkit-kiosk@.service.in >$(stage)$(PREFIX)/lib/systemd/system/fbkit-kiosk@.service
	$(Q)$(fill-in-installed) packaging/kiosk/fbkit-lock.service.in >$(stage)$(PREFIX)/lib/systemd/system/fbkit-lock.service
	$(Q)cp -R docs $(documents) && rm $(documents)/docs/pictures.sh
	$(Q)cp -R games/examples/*.c games/examples/data/. $(documents)/examples
	$(Q)sed -i $(installed-links) $(documents)/README.md $(documents)/docs/*.md
	$(Q)$(if $(data),cd $(O) && cp --parents $(data:$(O)/%=%) $(call quoted-path,$(stage))'$(PREFIX)')
	$(Q)CC='$(CC)' sh packaging/man/write.sh $(manual) $(VERSION) $(game-y)

# The loader finds a new library only through its cache.
refresh-loader = $(Q)[ -n '$(DESTDIR)' ] || [ "$$(id -u)" != 0 ] || PATH=$$PATH:/sbin ldconfig || :

install: stage
	$(Q)sh packaging/install.sh install $(stage) '$(DESTDIR)'
	$(refresh-loader)

uninstall: stage
	$(Q)sh packaging/install.sh uninstall $(stage) '$(DESTDIR)'
	$(refresh-loader)

static:
	$(Q)sh packaging/static-alsa.sh '$(CC)' $(DOWNLOADS)/static
	$(Q)+PKG_CONFIG_PATH=$(call quoted-path,$(DOWNLOADS))/static/lib/pkgconfig $(MAKE) O=$(O)/static STATIC=1 MINIMAL=1

deb:
	$(Q)$(foreach option,$(options),CONFIG_$(option)=$(CONFIG_$(option))) sh packaging/deb.sh $(O)/deb $(VERSION)
