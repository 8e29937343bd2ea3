# Builds the app's page into the wheel. Without npm the wheel has none, and `unshuffle app` says so.
# With PAGE it takes a page that is already built, as one page serves every system's wheel.
if(PAGE)
  cmake_path(ABSOLUTE_PATH PAGE BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
  if(NOT EXISTS "${PAGE}/index.html")
    message(FATAL_ERROR "${PAGE} holds no page. In web/, run: npm ci && npm run build")
  endif()
  install(DIRECTORY "${PAGE}/" DESTINATION unshuffle/app/page)
  return()
endif()

if(CMAKE_HOST_WIN32)
  find_program(NPM npm.cmd) # the plain name is a shell script
else()
  find_program(NPM npm)
endif()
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
