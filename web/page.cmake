# Builds ./page from a copy of WEB, so that the sources stay as they are.
# A failure is only a warning: the solvers must install where npm is too old or has no network.
file(REMOVE_RECURSE page copy/src)
file(COPY "${WEB}/" DESTINATION copy PATTERN node_modules EXCLUDE)
file(SHA256 "${WEB}/package-lock.json" lock)
set(installed "${CMAKE_CURRENT_BINARY_DIR}/copy/node_modules/.installed-${lock}")

macro(npm)
  execute_process(COMMAND "${NPM}" ${ARGV} WORKING_DIRECTORY copy RESULT_VARIABLE failed)
  if(failed)
    message(WARNING "The page's build failed, so the app's page is left out.")
    return()
  endif()
endmacro()

if(NOT EXISTS "${installed}")
  npm(ci --omit=dev --ignore-scripts --no-audit --no-fund)
  file(TOUCH "${installed}")
endif()
set(ENV{PYTHON} "${PYTHON}")
set(ENV{UNSHUFFLE_SOURCE} "${WEB}/../src")
npm(run build -- --outDir ../page)
