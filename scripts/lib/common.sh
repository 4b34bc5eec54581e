# shellcheck shell=bash
# Sourced by every script. Keep to what bash 3.2 has: macOS ships no later one.

# shellcheck disable=SC2034 # Read by the scripts that source this file.
{
  root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
  jar=$root/target/nomad-acl-console.jar
  # Maven prefers JAVA_HOME to PATH; doing the same keeps building and running on one JDK.
  java=${JAVA_HOME:+$JAVA_HOME/bin/}java
}

say() {
  printf '%s\n' "$*" >&2
}

fail() {
  say "$@"
  exit 1
}

has() {
  command -v "$1" >/dev/null
}

# Prints the absolute path of a program given by name or path, or fails if there is none.
path_of() {
  local found
  found=$(type -P -- "$1") && [ -f "$found" ] && [ -x "$found" ] || return 1
  case $found in
    /*) printf '%s\n' "$found" ;;
    *) printf '%s\n' "$PWD/$found" ;;
  esac
}

need_jdk() {
  # Running it also sees through the stand-in that macOS has when no JDK is installed.
  "${java}c" --version >/dev/null 2>&1 ||
    fail "Install JDK 17 or later, and put it on PATH or set JAVA_HOME to its folder."
}

need_maven() {
  has mvn || fail "Install Maven 3.8 or later, and put mvn on PATH."
}

find_conda() {
  path_of micromamba || path_of mamba || path_of conda
}

apt_get() {
  if [ "$(id -u)" -eq 0 ]; then
    DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"
  else
    has sudo && sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"
  fi
}

apt_install() {
  has apt-get || return 1
  say "Installing $1 with apt-get."
  # One unreachable source fails the update, and need not stop the install.
  apt_get update >/dev/null || true
  apt_get install --yes --no-install-recommends "$@" >/dev/null
}

# Gets Nomad, a browser, PostgreSQL and Valkey, and tells the tests where they are.
prepare_for_tests() {
  NOMAD_BIN=$("$root/scripts/get-nomad")
  CHROMIUM_BIN=$("$root/scripts/get-browser")
  POSTGRES_BIN=$("$root/scripts/get-server" postgres)
  VALKEY_BIN=$("$root/scripts/get-server" valkey)
  export NOMAD_BIN CHROMIUM_BIN POSTGRES_BIN VALKEY_BIN
  export PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD=1

  NGINX_BIN=$("$root/scripts/get-nginx")
  export NGINX_BIN

  # A shell that is set up for a real cluster or database must not point any test at it.
  for name in $(compgen -e); do
    case $name in
      NOMAD_BIN | NOMAD_RELEASES_URL) ;;
      NOMAD_* | CONSOLE_* | SERVER_* | SPRING_*) unset "$name" ;;
    esac
  done
}
