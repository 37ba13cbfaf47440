# Read by cpack once for each kind of package. The .deb depends on the system's libraries; the tarball brings them.
list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build_dir)
set(CPACK_INSTALL_CMAKE_PROJECTS ${build_dir} clinit program /)
if(CPACK_GENERATOR STREQUAL TGZ)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${build_dir} clinit libraries /)
endif()
