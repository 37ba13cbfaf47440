# Built by scripts/fuzz, with the `fuzz` preset.
function(clinit_fuzzer name library)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

clinit_fuzzer(archive clinit_classfile)
clinit_fuzzer(class_file clinit_analyzer)
clinit_fuzzer(jimage clinit_classfile)
clinit_fuzzer(log clinit_analyzer)
clinit_fuzzer(manifest clinit_classfile)
