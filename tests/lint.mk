# Linters on all code, and the strict compile of the source. Each file is checked again only when it changes.

source-folders := include core fb sprite input audio kit games tools
c-files := $(call find,$(source-folders) tests,*.[ch])
simd-sources := $(simd-y:.o=.c)
plain-sources := $(filter-out $(simd-sources),$(filter %.c,$(c-files)))
glue-folders := .ci packaging tests games tools docs
python-files := $(call find,$(glue-folders),*.py)

lint-levels := $(sort $(levels) neon)
tidy-target-neon := $(if $(filter neon,$(levels)),,--target=aarch64-linux-gnu)
lint-stamps := $(plain-sources:%.c=$(O)/lint/%.ok) \
	$(foreach level,$(lint-levels),$(simd-sources:%.c=$(O)/lint/%.$(level).ok))

# $(1): flags. $(2): clang's flags for another target, which leaves the compiler out.
define lint-file
	$(say) LINT $(@:$(O)/lint/%.ok=%)
	@mkdir -p $(@D)
	$(Q)$(if $(2),,$(CC) $(language) $(1) $(if $(filter tests/%,$<),,$(warnings) -Werror) -fsyntax-only -MMD -MP -MT $@ \
		-MF $@.d $<)
	$(Q)timeout 300 clang-tidy --quiet $< -- $(if $(2),$(own-language),$(language)) $(1) $(2) >$@.log 2>&1 || { grep -A2 'error:' $@.log || cat $@.log; exit 1; }
	@touch $@
endef

$(O)/lint/%.ok: %.c .clang-tidy
	$(call lint-file,$(if $(filter tests/bench/% tests/guest/probes/%,$<),$(bench-cflags)) $(peer-cflags))

define lint-level-rule
$(O)/lint/%.$(1).ok: %.c .clang-tidy
	$$(call lint-file,$$(call level-cflags,$(1)),$$(tidy-target-$(1)))
endef
$(foreach level,$(lint-levels),$(eval $(call lint-level-rule,$(level))))

.PHONY: lint lint-format lint-glue format
lint: lint-format lint-glue $(call chosen,$(lint-stamps))

lint-format:
	$(Q)clang-format --dry-run -Werror $(c-files)

lint-glue:
	$(Q)shellcheck -x $(wildcard .ci/run) $(call find,$(glue-folders),*.sh)
	$(Q)$(if $(python-files),flake8 $(python-files))
	$(Q)$(if $(filter-out tests/%,$(python-files)),mypy --strict --cache-dir $(O)/lint/mypy $(filter-out tests/%,$(python-files)))

format:
	$(Q)clang-format -i $(c-files)

-include $(call find,$(O)/lint,*.d)
