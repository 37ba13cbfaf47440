#include "classfile/module_info.hpp"

namespace clinit::classfile {

ModuleInfo read_module_info(const ClassFile& file) {
    ModuleInfo module;
    const ClassFile::Attribute attribute = file.attribute("Module");
    if (!attribute) return module;
    Cursor in(*attribute);
    const auto take_list = [&](std::size_t item_size) { return in.take(item_size * in.u2()); };
    in.take(6);    // name, flags, version
    take_list(6);  // requires
    for (std::vector<std::string>* packages : {&module.exported, &module.opened}) {
        for (unsigned left = in.u2(); left > 0; --left) {
            const std::uint16_t package = in.u2();
            in.u2();
            const bool to_everyone = take_list(2).empty();
            if (to_everyone) packages->emplace_back(file.text(package, Tag::Package));
        }
    }
    take_list(2);  // uses
    for (unsigned left = in.u2(); left > 0; --left) {
        std::vector<std::string>& providers = module.providers[std::string(file.class_name(in.u2()))];
        for (unsigned count = in.u2(); count > 0; --count) providers.emplace_back(file.class_name(in.u2()));
    }
    return module;
}

}  // namespace clinit::classfile
