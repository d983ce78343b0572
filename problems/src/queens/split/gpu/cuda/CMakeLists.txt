# The kernels have a folder and a library of their own, since nvcc takes other flags than the rest.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
find_package(CUDAToolkit 12 REQUIRED)

add_library(backtrack_cuda STATIC device.cu)
set_target_properties(backtrack_cuda PROPERTIES EXPORT_NAME cuda POSITION_INDEPENDENT_CODE ON)
target_include_directories(backtrack_cuda PRIVATE ${PROJECT_SOURCE_DIR}/problems/src)
target_link_libraries(backtrack_cuda PRIVATE CUDA::cudart_static)
# CMake before 3.25.2 cannot ask nvcc for C++20. The second flag lets a kernel call a constexpr
# function of the host.
target_compile_options(backtrack_cuda PRIVATE -std=c++20 --expt-relaxed-constexpr -Xcompiler=-Wall,-Wextra
                       $<$<BOOL:${BACKTRACK_WERROR}>:--Werror=all-warnings>)
