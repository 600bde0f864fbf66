# The public interface: its list of calls, and the record of the ABI that later versions must keep.

abi-record := packaging/api/libfbkit.abi
describe-abi = abidw --headers-dir include --drop-private-types --drop-undefined-syms --no-corpus-path --no-comp-dir-path \
	--no-show-locs --no-elf-needed --no-parameter-names --type-id-style hash $(shared) | python3 -B packaging/api/hide_private.py

.PHONY: api abi-record test-abi
api:
	$(Q)python3 -B packaging/api/list_calls.py >docs/calls.md

# Only at a release, once test-abi has passed.
abi-record: $(shared)
	$(Q)$(describe-abi) >$(abi-record)

# abidiff passes any change to a struct that may grow, so the members are compared as well.
test-abi: $(shared)
	$(Q)python3 -B packaging/api/list_calls.py | diff docs/calls.md - || { echo 'docs/calls.md is stale: run make api'; exit 1; }
ifneq ($(filter x86_64-%,$(machine)),)
	$(Q)$(describe-abi) >$(O)/lib/libfbkit.abi
	$(Q)abidiff --no-added-syms --leaf-changes-only --suppressions packaging/api/growth.suppressions $(abi-record) \
		$(O)/lib/libfbkit.abi
	$(Q)python3 -B packaging/api/list_members.py <$(O)/lib/libfbkit.abi >$(O)/lib/members
	$(Q)! python3 -B packaging/api/list_members.py <$(abi-record) | grep -vxFf $(O)/lib/members || \
		{ echo 'those members have moved, changed or gone'; exit 1; }
	@echo '  PASS    programs built against $(abi-record) still run'
else
	@echo '  SKIP    the ABI is recorded for x86-64'
endif
