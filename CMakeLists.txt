cmake_minimum_required(VERSION 3.20)
project(unshuffle LANGUAGES CXX)

find_package(Threads REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS kernels/*.cpp)

# ctypes loads it by path, as libkernels.dll on Windows and libkernels.so elsewhere.
add_library(kernels MODULE ${sources})
set_target_properties(kernels PROPERTIES
  PREFIX "lib"
  CXX_STANDARD 20
  CXX_STANDARD_REQUIRED ON
  CXX_EXTENSIONS OFF
  CXX_SCAN_FOR_MODULES OFF
  CXX_VISIBILITY_PRESET hidden
  # So that the DLL needs no redistributable beside it.
  MSVC_RUNTIME_LIBRARY MultiThreaded)
target_include_directories(kernels PRIVATE kernels)
target_link_libraries(kernels PRIVATE Threads::Threads)

if(MSVC)
  # Tables that are computed at compile time take more steps than MSVC allows by default.
  target_compile_options(kernels PRIVATE /permissive- /utf-8 /constexpr:steps100000000)
else()
  # A fused multiply-add rounds differently, so a seeded search would end elsewhere on Arm.
  target_compile_options(kernels PRIVATE -Wall -Wextra -Wpedantic -ffp-contract=off)
endif()
if(MINGW)
  target_link_options(kernels PRIVATE -static)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills AVX registers as if Windows aligned its stack to 32 bytes (GCC bug 54412).
    target_compile_options(kernels PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
endif()
install(TARGETS kernels DESTINATION unshuffle/engine)

add_subdirectory(web)
