# The packages that the project needs, by their names in Debian and Ubuntu, and how to get them. Sourced by scripts.
# shellcheck shell=bash disable=SC2034

program_packages=(g++ cmake ninja-build libboost-dev libboost-program-options-dev libfmt-dev
  nlohmann-json3-dev libhwy-dev libutf8proc-dev)
test_packages=(libgtest-dev libgmock-dev git file dpkg-dev minizinc flatzinc)
python_packages=(python3-dev pybind11-dev)
python_test_packages=(python3-pytest python3-nbclient python3-ipykernel)
benchmark_packages=(libbenchmark-dev libgecode-dev flatzinc)

# Homebrew's formula for a package, unless Apple's command-line tools have it or macOS needs none.
formula_of() {
  case $1 in
    cmake | minizinc) echo "$1" ;;
    ninja-build) echo ninja ;;
    libboost-dev) echo boost ;;
    libfmt-dev) echo fmt ;;
    nlohmann-json3-dev) echo nlohmann-json ;;
    libhwy-dev) echo highway ;;
    libutf8proc-dev) echo utf8proc ;;
    python3-dev) echo python3 ;;
    pybind11-dev) echo pybind11 ;;
    libgtest-dev) echo googletest ;;
    libbenchmark-dev) echo google-benchmark ;;
    libgecode-dev) echo gecode ;;
  esac
}

install_formulas() {
  local prefix package formula missing=()
  prefix=$(brew --prefix)
  export CMAKE_PREFIX_PATH=$prefix${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
  for package in "$@"; do
    formula=$(formula_of "$package")
    [[ -z $formula || -e $prefix/opt/$formula ]] || missing+=("$formula")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing: ${missing[*]}" >&2
  brew install "${missing[@]}" >&2 </dev/null || exit 4
}

install_packages() {
  if [[ $(uname) == Darwin ]]; then
    command -v brew >/dev/null || { echo "On macOS this needs Homebrew." >&2 && exit 4; }
    install_formulas "$@"
    return
  fi
  if ! command -v dpkg-query >/dev/null; then
    [[ -f ${build-}/build.ninja ]] ||
      echo "This needs your system's equivalents of these Debian packages: $*" >&2
    return 0
  fi
  local installed package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  installed=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "$package installed" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing: ${missing[*]}" >&2
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update >&2 </dev/null || true # one broken source need not stop the others
  if ! "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null </dev/null; then
    echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
    exit 4
  fi
}
