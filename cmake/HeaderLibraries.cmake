# The header-only libraries, as the target proflens_headers.
# Each is linked into a folder of its own: its usual home also holds native headers, such as zlib.h
# and the C library's, which a wasm build must not see.
set(header_root "${CMAKE_BINARY_DIR}/header-libraries")
file(MAKE_DIRECTORY "${header_root}")

foreach(header fmt/format.h CLI/CLI.hpp nlohmann/json.hpp ankerl/unordered_dense.h)
  get_filename_component(library "${header}" DIRECTORY)
  find_path(PROFLENS_${library}_INCLUDE_DIR "${header}"
    PATHS /usr/local/include /usr/include /opt/homebrew/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK "${PROFLENS_${library}_INCLUDE_DIR}/${library}" "${header_root}/${library}"
    SYMBOLIC)
endforeach()

add_library(proflens_headers INTERFACE)
target_include_directories(proflens_headers SYSTEM INTERFACE "${header_root}")
target_compile_definitions(proflens_headers INTERFACE FMT_HEADER_ONLY FMT_USE_LOCALE=0)
