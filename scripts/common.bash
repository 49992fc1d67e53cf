# shellcheck shell=bash
# Functions that the scripts share. All scripts read these variables:
#
#   LLVM_VERSION  the major version of Debian's LLVM to build against
#   BUILD_DIR     where to build; build/ in the checkout by default
#   DWELL_WERROR  ON makes warnings errors

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$(realpath -m "${BUILD_DIR:-$source_dir/build}")

# configure_dwell [CMAKE_OPTION...]
configure_dwell() {
  # Every script passes the same choice, so none rebuilds what another has built.
  local options=("-DDWELL_WERROR=${DWELL_WERROR:-OFF}" "$@")
  if [[ -n ${LLVM_VERSION-} ]]; then
    options+=("-DLLVM_DIR=/usr/lib/llvm-$LLVM_VERSION/lib/cmake/llvm")
  fi
  # Unlike -G, the variable leaves a folder that is already configured alone.
  if command -v ninja >/dev/null; then
    local -x CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
  fi
  cmake -S "$source_dir" -B "$build_dir" --log-level=WARNING "${options[@]}"
}

# build_dwell TARGET [CMAKE_OPTION...]
build_dwell() {
  configure_dwell "${@:2}"
  cmake --build "$build_dir" --parallel "$(nproc)" --target "$1"
}

# Installs the packages that test and lint the HTML page. Without npm, those
# tests say that they were skipped.
install_node_tools() {
  local folder=$source_dir/test/cli/html
  command -v npm >/dev/null || return 0
  if [[ $folder/package-lock.json -nt $folder/node_modules/.package-lock.json ]]; then
    (cd "$folder" && npm ci --no-audit --no-fund --loglevel=error)
  fi
}
