# shellcheck shell=sh
# The programs that the tests and the linters need. scripts/test, scripts/bench and .ci/run source
# this file from the repository's root.

TOOLS=$PWD/target/tools
PATH=$TOOLS/python/bin:$TOOLS/npm/node_modules/.bin:$PATH:$TOOLS/conda/bin

has() { command -v "$1" >/dev/null; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Takes PROGRAM:PACKAGE pairs, and prints the package of each program that is missing.
packages_missing() {
    for pair in "$@"; do
        has "${pair%:*}" || printf ' %s' "${pair#*:}"
    done
}

# Takes PROGRAM:PACKAGE pairs, for Debian or Ubuntu.
get_from_debian() {
    missing=$(packages_missing "$@")
    [ -n "$missing" ] || return 0
    has apt-get || return 1
    echo "Installing$missing." >&2
    # shellcheck disable=SC2086
    as_root apt-get update -qq && as_root apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

# Takes PROGRAM:PACKAGE pairs, for programs that Debian does not package.
get_from_conda_forge() {
    missing=$(packages_missing "$@")
    [ -n "$missing" ] || return 0
    has micromamba || return 1
    if [ -d "$TOOLS/conda" ]; then action=install; else action=create; fi
    # shellcheck disable=SC2086
    micromamba $action --quiet --yes --prefix "$TOOLS/conda" --channel conda-forge $missing
}

# Takes the names of Python packages that each have a program of that name.
get_from_pypi() {
    if [ ! -x "$TOOLS/python/bin/pip" ]; then
        python3 -c 'import ensurepip' 2>/dev/null || get_from_debian python3-venv:python3-venv
        python3 -m venv "$TOOLS/python" || return 1
    fi
    for package in "$@"; do
        [ -x "$TOOLS/python/bin/$package" ] || "$TOOLS/python/bin/pip" install --quiet --disable-pip-version-check "$package" || return 1
    done
}

# Takes NAME@VERSION for each package. Their programs need no install script.
get_from_npm() {
    [ "$(cat "$TOOLS/npm/pinned" 2>/dev/null)" != "$*" ] || return 0
    has npm || return 1
    rm -rf "$TOOLS/npm"
    npm install --prefix "$TOOLS/npm" --silent --ignore-scripts --no-audit --no-fund "$@" || return 1
    echo "$*" >"$TOOLS/npm/pinned"
}

get_node_tools() {
    # vitest 5 needs Node 22.
    get_from_npm jest@30.5.2 vitest@4.1.12 playwright-core@1.66.1 \
        typescript@7.1.2 eslint@10.17.0 @eslint/js@10.0.1 globals@17.15.1
}

# Gets as much as it can, and fails if anything is still missing.
get_test_tools() {
    status=0
    browser=chromium:chromium
    if has chromium-browser || has google-chrome; then browser=''; fi
    # shellcheck disable=SC2086
    get_from_debian git:git gh:gh npm:npm cc:gcc make:make ip:iproute2 jq:jq shasum:perl \
        ssh-keygen:openssh-client zsh:zsh javac:default-jdk-headless bwrap:bubblewrap socat:socat \
        direnv:direnv openssl:openssl python3:python3 go:golang-go bundle:ruby-bundler mvn:maven \
        $browser || status=1
    get_from_pypi pytest jsonschema uv poetry prek || status=1
    get_node_tools || status=1
    get_from_conda_forge mise:mise bun:bun cargo-nextest:cargo-nextest temporal:temporalio-cli || status=1
    scripts/install-agents || status=1
    return $status
}
