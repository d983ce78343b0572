# Clang with libc++: the nearest to Apple's compiler that Debian has.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_FLAGS_INIT "-stdlib=libc++ -DBOOST_NO_CXX98_FUNCTION_BASE")  # Boost 1.74 cannot tell
