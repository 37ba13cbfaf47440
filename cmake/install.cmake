# cmake --install, and the packages that cpack makes.
include(GNUInstallDirs)

set(bundled_dir lib/clinit)
# The build tree gets the same path: CMake would pad it with empty entries, which mean the working folder.
set_target_properties(clinit PROPERTIES INSTALL_RPATH "$ORIGIN/../${bundled_dir}" INSTALL_RPATH_USE_LINK_PATH ON
                                        BUILD_WITH_INSTALL_RPATH ON)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Unlike a RUNPATH, an RPATH also serves the libraries that the bundled ones need.
  target_link_options(clinit PRIVATE LINKER:--disable-new-dtags)
endif()

install(TARGETS clinit RUNTIME COMPONENT program)
install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT program OPTIONAL)
install(DIRECTORY docs TYPE DOC COMPONENT program)

# The manual page and the completion scripts are printed by the program, so they always match its options.
function(clinit_install_printed name destination)
  set(file ${PROJECT_BINARY_DIR}/printed/${name})
  list(JOIN ARGN " " arguments)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:clinit>\" ${arguments} --output \"${file}\"
                                COMMAND_ERROR_IS_FATAL ANY)" COMPONENT program)
  install(FILES ${file} DESTINATION ${destination} COMPONENT program)
endfunction()
clinit_install_printed(clinit.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
clinit_install_printed(clinit ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completion bash)
clinit_install_printed(_clinit ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions completion zsh)
clinit_install_printed(clinit.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completion fish)

# Only the tarball has this component.
install(CODE "set(program \"$<TARGET_FILE:clinit>\")
              set(bundled_dir ${bundled_dir})
              include(\"${CMAKE_CURRENT_LIST_DIR}/bundle_libraries.cmake\")" COMPONENT libraries EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The clinit project")
set(CPACK_PACKAGE_DESCRIPTION "clinit reads jars and reports the deadlocks, early reads, threads, blocking\n\
calls and failures that their static initializers can cause.")
string(TOLOWER "clinit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package_contents.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS default-jdk-headless)
include(CPack)
