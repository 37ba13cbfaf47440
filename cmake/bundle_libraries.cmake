# Run at install time: copies each library that `program` needs, other than the C and C++ runtimes, to `bundled_dir`.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
set(destination ${CMAKE_INSTALL_PREFIX}/${bundled_dir})
file(INSTALL ${libraries} DESTINATION ${destination} FOLLOW_SYMLINK_CHAIN)

# Their licences must travel with them.
foreach(library IN LISTS libraries)
  file(REAL_PATH ${library} file)
  cmake_path(GET file FILENAME name)
  execute_process(COMMAND dpkg-query --search "*/${name}" OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(REAL_PATH /usr/share/doc/${package}/copyright licence)
    file(INSTALL ${licence} DESTINATION ${destination}/licences/${package})
  else()
    message(WARNING "Add the licence of ${name} before you distribute this package")
  endif()
endforeach()
file(INSTALL /usr/share/common-licenses/Apache-2.0 DESTINATION ${destination}/licences OPTIONAL)
