add_executable(fzn-backtrack fzn_backtrack.cpp)
target_include_directories(fzn-backtrack PRIVATE ../cli/src)
target_link_libraries(fzn-backtrack PRIVATE backtrack::cli Boost::program_options fmt::fmt)
target_compile_options(fzn-backtrack PRIVATE $<$<CONFIG:Release>:-O2>)

# The build folder is laid out like an installation, for MZN_SOLVER_PATH.
set(share ${PROJECT_BINARY_DIR}/share/minizinc)
set(executable ../../../bin/fzn-backtrack${CMAKE_EXECUTABLE_SUFFIX})
configure_file(backtrack.msc.in ${share}/solvers/backtrack.msc @ONLY)
file(GLOB library CONFIGURE_DEPENDS library/*.mzn)
foreach(file IN LISTS library)
  get_filename_component(name ${file} NAME)
  configure_file(${file} ${share}/backtrack/${name} COPYONLY)
endforeach()

# MiniZinc finds a global by the name of its file. Each of these leads to backtrack_globals.mzn.
file(STRINGS library/backtrack_globals.mzn heads REGEX "^predicate fzn_")
foreach(head IN LISTS heads)
  if(head MATCHES "^predicate (fzn_[a-z_]+)")
    file(CONFIGURE OUTPUT ${share}/backtrack/${CMAKE_MATCH_1}.mzn
         CONTENT "include \"backtrack_globals.mzn\";\n")
  endif()
endforeach()

if(BACKTRACK_INSTALL)
  file(RELATIVE_PATH executable ${CMAKE_INSTALL_FULL_DATADIR}/minizinc/solvers
       ${CMAKE_INSTALL_FULL_BINDIR}/fzn-backtrack${CMAKE_EXECUTABLE_SUFFIX})
  configure_file(backtrack.msc.in backtrack.msc @ONLY)
  install(TARGETS fzn-backtrack)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/backtrack.msc DESTINATION ${CMAKE_INSTALL_DATADIR}/minizinc/solvers)
  install(DIRECTORY ${share}/backtrack DESTINATION ${CMAKE_INSTALL_DATADIR}/minizinc)
endif()
