# libarchive and its decompressors, as the target proflens_archives. zstd also serves debug info.
add_library(proflens_archives INTERFACE)
set(archive_libraries archive zstd)
if(PROFLENS_STATIC AND LINUX)
  set(archive_libraries libarchive.a libzstd.a liblzma.a libbz2.a)
  # An encrypted zip is refused before these tables are used, and they would bring in OpenSSL.
  target_link_options(proflens_archives INTERFACE
    "LINKER:--defsym=__archive_cryptor=0" "LINKER:--defsym=__archive_hmac=0")
endif()
foreach(name ${archive_libraries})
  find_library(PROFLENS_${name}_LIBRARY ${name} REQUIRED)
  target_link_libraries(proflens_archives INTERFACE ${PROFLENS_${name}_LIBRARY})
endforeach()
target_link_libraries(proflens_archives INTERFACE ZLIB::ZLIB)

foreach(name archive zstd)
  find_path(PROFLENS_${name}_INCLUDE_DIR ${name}.h REQUIRED)
  # Searched last, since its folder may also have another zlib.h or iconv.h.
  target_compile_options(proflens_archives INTERFACE "-idirafter${PROFLENS_${name}_INCLUDE_DIR}")
endforeach()
