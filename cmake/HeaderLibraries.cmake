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

# LLVM's demangler, whose printer can be stopped from release 21 on. Nothing of LLVM is linked.
function(has_printer_hooks result folder)
  file(STRINGS "${folder}/llvm/Demangle/Utility.h" hooks REGEX "virtual void printLeft")
  if(NOT hooks)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
file(GLOB debian_llvm_folders /usr/lib/llvm-*/include)
find_path(PROFLENS_llvm_INCLUDE_DIR llvm/Demangle/ItaniumDemangle.h
  PATHS /usr/local/include /usr/include ${debian_llvm_folders}
    /opt/homebrew/opt/llvm/include /usr/local/opt/llvm/include
  VALIDATOR has_printer_hooks NO_CMAKE_FIND_ROOT_PATH)
if(NOT PROFLENS_llvm_INCLUDE_DIR)
  message(FATAL_ERROR "The headers of LLVM 21 or later were not found. Install llvm-22-dev (Debian), "
    "llvm (Homebrew) or llvmdev (conda-forge), or set PROFLENS_llvm_INCLUDE_DIR.")
endif()
file(CREATE_LINK "${PROFLENS_llvm_INCLUDE_DIR}/llvm" "${header_root}/llvm" SYMBOLIC)

add_library(proflens_headers INTERFACE)
target_include_directories(proflens_headers SYSTEM INTERFACE "${header_root}")
target_compile_definitions(proflens_headers INTERFACE FMT_HEADER_ONLY FMT_USE_LOCALE=0)
