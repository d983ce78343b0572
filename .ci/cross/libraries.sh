# Builds Debian's source packages for a toolchain that Debian has no binaries for. Sourced by scripts.
# shellcheck shell=bash

fetch_sources() (
  mkdir -p "$1/lists/partial" && cd "$1" || exit
  # shellcheck disable=SC2016 # these are apt's own variables
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Label: Debian' |
    sort -u >sources.list
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/lists")
  "${apt[@]}" update
  "${apt[@]}" source fmtlib highway googletest utf8proc
  "${apt[@]}" source --download-only boost1.74
  mkdir -p boost
  tar -xf boost*.orig.tar.* -C boost --strip-components 1 --wildcards '*/libs/program_options/src'
  touch fetched
)

# build_libraries PREFIX CMAKE_SETTING...
build_libraries() {
  local prefix=$1 sources=$PWD/build/sources
  [[ -f $sources/fetched ]] || fetch_sources "$sources"
  cmake -S .ci/cross -B "$prefix/build" -G Ninja -DSOURCES="$sources" -DCMAKE_INSTALL_PREFIX="$prefix" "${@:2}"
  cmake --build "$prefix/build" --target install
}
