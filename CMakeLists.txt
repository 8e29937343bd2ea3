cmake_minimum_required(VERSION 3.20)
project(unshuffle LANGUAGES CXX)

find_package(Threads REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS kernels/*.cpp)

# One file name on every platform: ctypes loads it by path.
add_library(kernels MODULE ${sources})
set_target_properties(kernels PROPERTIES PREFIX "lib" SUFFIX ".so" CXX_VISIBILITY_PRESET hidden)
target_compile_features(kernels PRIVATE cxx_std_20)
target_compile_options(kernels PRIVATE -Wall -Wextra)
target_include_directories(kernels PRIVATE kernels)
target_link_libraries(kernels PRIVATE Threads::Threads)
install(TARGETS kernels DESTINATION unshuffle/engine)

add_subdirectory(web)
