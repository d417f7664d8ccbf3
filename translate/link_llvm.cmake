# Loading LLVM's shared libraries takes longer than translating a small kernel, mostly to relocate
# half a million pointers. A static program at a fixed address has none to relocate.
if(YOKE_STATIC_LLVM AND EXISTS ${llvm_libraries}/libclangCodeGen.a)
    set(archives CodeGen Frontend Driver Parse Serialization Sema APINotes Analysis ASTMatchers Edit
                 AST Lex Basic Support)
    list(TRANSFORM archives REPLACE .+ ${llvm_libraries}/libclang\\0.a)
    # llvm-config would also ask for libraries that the system packages apart, and nothing here uses.
    file(GLOB llvm_archives ${llvm_libraries}/libLLVM*.a)
    target_link_libraries(yoke-translate PRIVATE -Wl,--start-group ${archives} ${llvm_archives}
                                                 -Wl,--end-group
                                                 -l:libstdc++.a -l:libz.so.1 -l:libzstd.so.1 m)
    target_link_options(yoke-translate PRIVATE -no-pie LINKER:--as-needed LINKER:--gc-sections)
else()
    find_library(YOKE_CLANG_LIBRARY NAMES libclang-cpp.so.19.1 HINTS ${llvm_libraries} REQUIRED)
    find_library(YOKE_LLVM_LIBRARY LLVM-19 HINTS ${llvm_libraries} REQUIRED)
    target_link_libraries(yoke-translate PRIVATE ${YOKE_CLANG_LIBRARY} ${YOKE_LLVM_LIBRARY})
endif()
