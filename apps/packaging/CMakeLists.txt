# `cmake --install`, the find_package(backtrack) package, and CPack.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/backtrack)
set(module_dir ${CMAKE_INSTALL_LIBDIR}/backtrack)

install(TARGETS backtrack_runtime backtrack_framework EXPORT framework INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT framework NAMESPACE backtrack:: DESTINATION ${package_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/framework/include/ TYPE INCLUDE)
configure_package_config_file(backtrack-config.cmake.in backtrack-config.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS module_dir)
write_basic_package_version_file(backtrack-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/backtrack-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/backtrack-config-version.cmake DESTINATION ${package_dir})
if(NOT BACKTRACK_BUILD_APPS)
  return()
endif()

install(TARGETS backtrack_pictures EXPORT pictures)
install(EXPORT pictures NAMESPACE backtrack:: DESTINATION ${package_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/apps/pictures/include/ TYPE INCLUDE)

install(TARGETS backtrack_problems backtrack_cli EXPORT libraries)
if(BACKTRACK_CUDA)
  install(TARGETS backtrack_cuda EXPORT libraries)
endif()
if(WIN32)
  install(TARGETS backtrack_utf8 EXPORT libraries OBJECTS DESTINATION ${module_dir})
endif()
install(EXPORT libraries NAMESPACE backtrack:: DESTINATION ${package_dir})
install(FILES Findutf8proc.cmake DESTINATION ${package_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/problems/include/ ${PROJECT_SOURCE_DIR}/apps/cli/include/
        TYPE INCLUDE)
set(origin $ORIGIN)
if(APPLE)
  set(origin @loader_path)
endif()
set_target_properties(backtrack PROPERTIES INSTALL_RPATH "${origin}/../${module_dir}")
install(TARGETS backtrack)
if(TARGET backtrack_mpi)
  install(TARGETS backtrack_mpi DESTINATION ${module_dir})
endif()

# The program writes its own manual page and completion script.
set(generated ${CMAKE_CURRENT_BINARY_DIR})
install(CODE "
  execute_process(COMMAND \"$<TARGET_FILE:backtrack>\" --manual-page
                  OUTPUT_FILE \"${generated}/backtrack.1\" COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND \"$<TARGET_FILE:backtrack>\" --bash-completion
                  OUTPUT_FILE \"${generated}/backtrack\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${generated}/backtrack.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/backtrack DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Backtrack project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "openmpi-bin, minizinc")
set(CPACK_BACKTRACK_PROGRAM ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/backtrack)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/debian_depends.cmake)
include(CPack)
