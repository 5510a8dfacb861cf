# Compiles the files of a folder together, a few at a time: most of the work of compiling a small
# file is on the templates that its neighbours use too. So the private names of a folder must differ.
option(PROFLENS_UNITY "Compile the files of a folder together" ON)

function(compile_by_folder target)
  set(files_in_a_unit 12)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PROFLENS_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    get_filename_component(folder ${source} DIRECTORY)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/cpp ${folder})
    string(MAKE_C_IDENTIFIER ${folder} folder)
    list(LENGTH files_of_${folder} index)
    list(APPEND files_of_${folder} ${source})
    math(EXPR unit "${index} / ${files_in_a_unit}")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${unit})
  endforeach()
endfunction()
