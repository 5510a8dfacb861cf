cmake_minimum_required(VERSION 3.25)
file(READ "${CMAKE_CURRENT_LIST_DIR}/package.json" package)
string(JSON version GET "${package}" version)
project(proflens VERSION ${version} LANGUAGES CXX)

option(PROFLENS_TESTS "Build the unit tests, which need GoogleTest" OFF)
option(PROFLENS_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(PROFLENS_FUZZ "Build the fuzz targets, which need clang's libFuzzer" OFF)
option(PROFLENS_STATIC "Link the command line statically, on Linux" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
# -O2 is enough for the benchmark, and makes less code.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
  -Wno-missing-field-initializers)

if(PROFLENS_SANITIZE)
  add_compile_options(-g1 -fsanitize=address,undefined -fno-sanitize-recover=all
    -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(PROFLENS_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/HeaderLibraries.cmake)
include(cmake/UnityBuild.cmake)

function(glob_sources variable)
  list(TRANSFORM ARGN REPLACE ".+" "cpp/\\0/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Parsing these is most of the work of compiling a small file.
set(common_headers <algorithm> <array> <charconv> <expected> <functional> <map> <memory> <optional>
  <ranges> <set> <span> <string> <variant> <vector>)

target_include_directories(proflens_headers INTERFACE cpp)
glob_sources(core_sources base input tables instr sample heap program coverage paths workspace)
# These mostly make words and JSON, so for a download they are built to be small.
glob_sources(cold_sources base/diagnostics instr/byte_map instr/catalogue instr/doctor instr/order
  instr/report sample/compare sample/merge sample/report heap program coverage/browse paths
  workspace)
# These have the loops that the benchmark times. The rest is built for both size and speed.
glob_sources(hot_sources base/bytes base/demangle base/names instr/formats instr/merge instr/model sample/model)
list(REMOVE_ITEM core_sources ${cold_sources} ${hot_sources})
add_library(proflens_cold OBJECT ${cold_sources})
add_library(proflens_hot OBJECT ${hot_sources})
add_library(proflens_core STATIC ${core_sources} $<TARGET_OBJECTS:proflens_cold>
  $<TARGET_OBJECTS:proflens_hot>)
compile_by_folder(proflens_cold ${cold_sources})
compile_by_folder(proflens_hot ${hot_sources})
compile_by_folder(proflens_core ${core_sources})
foreach(library proflens_core proflens_cold proflens_hot)
  target_link_libraries(${library} PUBLIC proflens_headers)
  target_compile_options(${library} PRIVATE -fno-exceptions)
  target_precompile_headers(${library} PRIVATE ${common_headers} <nlohmann/json.hpp>)
endforeach()

glob_sources(cli_sources cli)
add_executable(proflens ${cli_sources})
compile_by_folder(proflens ${cli_sources})
target_link_libraries(proflens PRIVATE proflens_core)
target_compile_definitions(proflens PRIVATE PROFLENS_VERSION="${PROJECT_VERSION}")
target_precompile_headers(proflens PRIVATE ${common_headers} <nlohmann/json.hpp>)

if(EMSCRIPTEN)
  target_compile_options(proflens_headers INTERFACE -msimd128 --use-port=zlib)
  target_compile_options(proflens_cold PRIVATE -Oz)
  target_compile_options(proflens_core PRIVATE -Os)
  # Each lambda in a std::function would bring its long name.
  foreach(library proflens_core proflens_cold proflens_hot)
    target_compile_options(${library} PRIVATE -fno-rtti)
  endforeach()
  # The defaults are a 64 KiB stack and 2 GiB of memory. With the stack first, an overflow traps.
  target_link_options(proflens_core PUBLIC -msimd128 --use-port=zlib -Wno-version-check
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=4MB -Wl,--stack-first
    -sDYNAMIC_EXECUTION=0 -sMEMORY_GROWTH_GEOMETRIC_STEP=0.5
    # A browser optimises whole functions, so a hot loop must not be inlined into its cold caller.
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=19,-Oz)

  set(node_streams "${CMAKE_SOURCE_DIR}/cpp/cli/node-streams.js")
  set(node_files "${CMAKE_SOURCE_DIR}/cpp/cli/node-files.js")
  set(node_zstd "${CMAKE_SOURCE_DIR}/cpp/cli/node-zstd.js")
  set(node_view "${CMAKE_SOURCE_DIR}/cpp/cli/node-view.js")
  include(cmake/ZstdWasm.cmake)
  target_compile_options(proflens PRIVATE -fwasm-exceptions)
  target_link_options(proflens PRIVATE -fwasm-exceptions -sNODERAWFS -sENVIRONMENT=node
    -sEXIT_RUNTIME "--extern-pre-js=${CMAKE_SOURCE_DIR}/cmake/shebang.txt"
    "--pre-js=${node_streams}" "--js-library=${node_files}"
    "--pre-js=${zstd_wasm}" "--js-library=${node_zstd}" "--js-library=${node_view}")
  set_target_properties(proflens PROPERTIES SUFFIX .cjs
    LINK_DEPENDS "${node_streams};${node_files};${zstd_wasm};${node_zstd};${node_view}")

  add_executable(core cpp/wasm/bindings.cpp)
  target_link_libraries(core PRIVATE proflens_core embind)
  target_link_options(core PRIVATE -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker
    -sFILESYSTEM=0 -sEMBIND_AOT --emit-tsd=core.d.ts)

  # Only the build needs the schemas, and their code would be a tenth of the download.
  glob_sources(query_sources workspace/queries)
  add_executable(schemas cpp/wasm/schemas.cpp ${query_sources})
  compile_by_folder(schemas ${query_sources})
  target_link_libraries(schemas PRIVATE proflens_core)
  target_compile_definitions(schemas PRIVATE PROFLENS_DESCRIBES_QUERIES)
  target_compile_options(schemas PRIVATE -O0 -fno-exceptions)
  target_precompile_headers(schemas PRIVATE ${common_headers} <nlohmann/json.hpp>)
  target_link_options(schemas PRIVATE -O0 -sENVIRONMENT=node -sEXIT_RUNTIME)
  set_target_properties(schemas PROPERTIES SUFFIX .cjs)
  return()
endif()

if(PROFLENS_STATIC AND LINUX)
  set(ZLIB_USE_STATIC_LIBS ON)
  set_target_properties(proflens PROPERTIES SKIP_BUILD_RPATH ON)
  target_link_options(proflens PRIVATE -static)
  # A libstdc++ built for a glibc before 2.34 refers to these weakly, which links none of them.
  foreach(name create join detach once key_create key_delete getspecific setspecific
      mutex_lock mutex_unlock cond_wait cond_broadcast cond_destroy rwlock_rdlock rwlock_wrlock
      rwlock_unlock)
    target_link_options(proflens PRIVATE "LINKER:--undefined=pthread_${name}")
  endforeach()
endif()
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)
target_link_libraries(proflens_headers INTERFACE ZLIB::ZLIB)
include(cmake/Archives.cmake)
target_link_libraries(proflens PRIVATE Threads::Threads proflens_archives)
install(TARGETS proflens)

if(PROFLENS_TESTS)
  find_package(GTest REQUIRED)
  glob_sources(test_sources tests)
  add_executable(proflens_tests ${test_sources} cpp/cli/system_threads.cpp)
  target_link_libraries(proflens_tests PRIVATE proflens_core GTest::gtest_main Threads::Threads)
  target_precompile_headers(proflens_tests PRIVATE
    ${common_headers} <random> <gtest/gtest.h> <nlohmann/json.hpp>)
  enable_testing()
  add_test(NAME proflens_tests COMMAND proflens_tests WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
endif()

if(PROFLENS_FUZZ)
  add_library(fuzz_properties STATIC cpp/fuzz/properties.cpp cpp/fuzz/coverage_properties.cpp
    cpp/tests/support/object_builder.cpp)
  target_link_libraries(fuzz_properties PUBLIC proflens_core)
  add_custom_target(fuzzers)
  glob_sources(fuzz_sources fuzz/targets)
  foreach(source ${fuzz_sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_properties)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
  endforeach()
endif()
