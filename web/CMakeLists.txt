# Builds the app's page into the wheel. Without npm the wheel has none, and `unshuffle app` says so.
find_program(NPM npm)
if(NOT NPM)
  message(WARNING "npm was not found, so the app's page is left out.")
  return()
endif()

# The page is built with Python's descriptions of the puzzles.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* "${PROJECT_SOURCE_DIR}/src/*.py")
set(page "${CMAKE_CURRENT_BINARY_DIR}/page")
add_custom_command(
  OUTPUT "${page}/index.html"
  COMMAND "${CMAKE_COMMAND}" "-DNPM=${NPM}" "-DWEB=${CMAKE_CURRENT_SOURCE_DIR}"
          "-DPYTHON=${Python_EXECUTABLE}" -P "${CMAKE_CURRENT_SOURCE_DIR}/page.cmake"
  DEPENDS ${sources} index.html package-lock.json page.cmake vite.config.ts
  COMMENT "Building the app's page"
  VERBATIM)
add_custom_target(page ALL DEPENDS "${page}/index.html")
install(DIRECTORY "${page}" DESTINATION unshuffle/app OPTIONAL)
