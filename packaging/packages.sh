# shellcheck shell=bash
# What MergeDesk needs from Debian 12 or 13. The scripts that install it source this file.

# Installs those of the named packages that are missing.
install_packages() {
    local package missing=() as_root=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed. The equivalents of these are needed: $*" >&2
        return
    fi
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get -qq update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Dpkg::Use-Pty=0 --no-install-recommends \
        install "${missing[@]}" >/dev/null
}

debian_codename() {
    # shellcheck source=/dev/null
    (. /etc/os-release && echo "$VERSION_CODENAME")
}

# Where apt gets this version's main archive. Empty where it has no such source.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands these fields itself
    apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $(debian_codename)" 'Component: main' |
        sed -n 1p
}

install_build_packages() {
    local packages=(
        g++ cmake ninja-build pkgconf ccache mold
        qt6-base-dev libqt6svg6 qt6-5compat-dev qt6-qpa-plugins libgl-dev libqt6sql6-sqlite
        qt6-l10n-tools qt6-translations-l10n dpkg-dev file
        qtkeychain-qt6-dev libsecret-1-0 libquazip1-qt6-dev libxlsxwriter-dev zlib1g-dev libbz2-dev
        libpq-dev libmariadb-dev libsqlite3-dev unixodbc-dev
        libcsv-dev libexpat1-dev libsimdjson-dev nlohmann-json3-dev libcli11-dev libxxhash-dev librapidcheck-dev
        breeze-icon-theme fonts-dejavu-core tzdata ca-certificates
    )
    if grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then
        packages+=(extra-cmake-modules perl xz-utils qt6-tools-dev) # For build-syntax-highlighting.
    else
        packages+=(libkf6syntaxhighlighting-dev qt6-svg-plugins)
    fi
    install_packages "${packages[@]}" "$@"
}
