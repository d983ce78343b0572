cmake_minimum_required(VERSION 3.22)
project(backtrack VERSION 2.0.0 LANGUAGES CXX
        DESCRIPTION "A backtracking and constraint framework")

if((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16))
  # The leading space keeps CMake from wrapping the line.
  message(FATAL_ERROR " Backtrack needs GCC 12 or Clang 16: install g++-12 or later, delete the build folder, and build with CXX=g++-12.")
endif()

# Inside another project, only the framework is built by default: it needs no other library.
option(BACKTRACK_BUILD_APPS "Build the problems, the command-line library and the program"
       ${PROJECT_IS_TOP_LEVEL})
option(BACKTRACK_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BACKTRACK_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(BACKTRACK_BUILD_FUZZERS "Build the fuzzers; needs Clang" OFF)
option(BACKTRACK_CUDA "Let N-Queens be counted on an NVIDIA GPU; needs the CUDA toolkit" OFF)
option(BACKTRACK_INSTALL "Add the install and package targets" ${PROJECT_IS_TOP_LEVEL})
option(BACKTRACK_WERROR "Treat warnings as errors" OFF)
set(BACKTRACK_PYTHON "" CACHE FILEPATH "Also build the Python package, for this interpreter")
set(BACKTRACK_X86_ARCH x86-64-v2 CACHE STRING "The -march on x86-64; v2 has a hardware popcount")

include(GNUInstallDirs)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# These settings reach this project's own binaries and never a consumer's.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    $<$<BOOL:${BACKTRACK_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-restrict)  # GCC 12 sees overlaps in std::string that are not there
endif()
if(MINGW)
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-mbig-obj>)  # templates make many sections
  # GCC there does not align the stack for AVX. It also trusts an inline function to spare the
  # registers that its own copy spares, though the linker may take another file's.
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-muse-unaligned-vector-move;-fno-ipa-ra>")
endif()

# The framework alone, inside another project, is for the processor that the project chooses.
if(BACKTRACK_BUILD_APPS AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-march=${BACKTRACK_X86_ARCH})
endif()

if(BACKTRACK_CUDA)
  # For a GPU that is not named here, the driver compiles the code for 8.0 anew.
  if(NOT DEFINED ENV{CUDAARCHS})
    set(CMAKE_CUDA_ARCHITECTURES 80 90-real CACHE STRING "The GPUs to compile for")
  endif()
  enable_language(CUDA)
endif()

add_subdirectory(framework)
if(BACKTRACK_BUILD_APPS)
  add_subdirectory(problems)
  add_subdirectory(apps)
  if(BACKTRACK_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
  if(BACKTRACK_BUILD_BENCHMARKS)
    add_subdirectory(tests/benchmarks)
  endif()
  if(BACKTRACK_BUILD_FUZZERS)
    add_subdirectory(tests/fuzzers)
  endif()
endif()
if(BACKTRACK_INSTALL)
  add_subdirectory(apps/packaging)
endif()
