add_library(dwell-symbols STATIC
  DebugInfo.cpp Disassembly.cpp DwarfFile.cpp ElfFile.cpp FunctionTable.cpp LineHeader.cpp
  LoadedSymbols.cpp MachineCode.cpp ModuleFiles.cpp PerfMap.cpp SplitUnits.cpp
  Supplement.cpp Symbolize.cpp UnwindTable.cpp)
dwell_compile_in_batches(dwell-symbols)
target_include_directories(dwell-symbols PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(dwell-symbols
  PRIVATE LLVMDebugInfoDWARF LLVMObject ${CMAKE_DL_LIBS} PUBLIC dwell-llvm-support)

# dwell lines --asm loads this. Within the command, it would slow every start
# and every link.
add_library(dwell-disassembler MODULE Decoder.cpp)
target_include_directories(dwell-disassembler PRIVATE "${PROJECT_SOURCE_DIR}")
foreach(Target X86 AArch64)
  if(Target IN_LIST LLVM_TARGETS_TO_BUILD)
    target_compile_definitions(dwell-disassembler PRIVATE DWELL_DECODES_${Target})
    target_link_libraries(dwell-disassembler PRIVATE
      LLVM${Target}Disassembler LLVM${Target}Desc LLVM${Target}Info)
  endif()
endforeach()
target_link_libraries(dwell-disassembler PRIVATE LLVMMCDisassembler dwell-llvm-support)
target_link_options(dwell-disassembler PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(dwell-disassembler PROPERTIES
  CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY "$<1:${DWELL_LIB_DIR}>")
