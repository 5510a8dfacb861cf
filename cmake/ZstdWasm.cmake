# Emscripten has no port of zstd, so the command for Node carries the wasm of the package zstddec.
# Sets zstd_wasm to a script with that. Without the package, the command refuses zstd by name.
set(zstddec "${CMAKE_SOURCE_DIR}/node_modules/zstddec/dist/zstddec.mjs")
set(zstd_base64 "")
if(EXISTS "${zstddec}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${zstddec}")
  file(READ "${zstddec}" zstddec_source)
  if(NOT zstddec_source MATCHES "const wasm = \"([^\"]+)\"")
    message(FATAL_ERROR "${zstddec} no longer holds its wasm as a string")
  endif()
  set(zstd_base64 "${CMAKE_MATCH_1}")
endif()
set(zstd_wasm "${CMAKE_BINARY_DIR}/zstd-wasm.js")
file(CONFIGURE OUTPUT "${zstd_wasm}" CONTENT "Module.zstdWasm = \"@zstd_base64@\";\n" @ONLY)
