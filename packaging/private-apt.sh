# shellcheck shell=sh disable=SC2154
# apt and apt_cache for $architecture, with all their state in $root/.apt, so that the host is not changed.

state=$root/.apt
mkdir -p "$state/lists/partial" "$state/archives/partial"
: >"$state/status"

privately() {
    program=$1
    shift
    "$program" -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" -o Dir::Cache="$state" \
        -o Dir::State::Lists="$state/lists" -o Dir::State::status="$state/status" -o Debug::NoLocking=1 \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

apt() {
    privately apt-get -qq "$@"
}

apt_cache() {
    privately apt-cache "$@"
}
