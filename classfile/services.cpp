#include <set>

#include "classfile/class_file.hpp"
#include "classfile/class_index.hpp"
#include "classfile/cursor.hpp"
#include "classfile/names.hpp"
#include "classfile/strings.hpp"

namespace clinit::classfile {
namespace {

/// The providers in a file of META-INF/services.
std::vector<std::string> listed_providers(std::string_view text) {
    std::vector<std::string> providers;
    for (const std::string_view line : split(text, "\r\n")) {
        const std::string_view name = trimmed(line.substr(0, line.find('#')));
        if (!name.empty()) providers.push_back(internal_name(name));
    }
    return providers;
}

/// The providers in a module's `provides` clause for a service (JVMS 4.7.25).
std::vector<std::string> declared_providers(const ClassFile& module_info, std::string_view service) {
    const ClassFile::Attribute module = module_info.attribute("Module");
    if (!module) return {};
    Cursor in(*module);
    const auto skip_list = [&](std::size_t item_size) { in.take(item_size * in.u2()); };
    in.take(6);                                // name, flags, version
    skip_list(6);                              // requires
    for (int table = 0; table < 2; ++table) {  // exports, opens
        for (unsigned left = in.u2(); left > 0; --left) {
            in.take(4);
            skip_list(2);
        }
    }
    skip_list(2);  // uses
    for (unsigned left = in.u2(); left > 0; --left) {
        if (module_info.class_name(in.u2()) != service) {
            skip_list(2);
            continue;
        }
        std::vector<std::string> providers(in.u2());
        for (std::string& provider : providers) provider = module_info.class_name(in.u2());
        return providers;
    }
    return {};
}

}  // namespace

std::vector<std::string> ClassPath::service_providers(LoaderId loader, std::string_view service) const {
    std::vector<std::string> providers;
    std::set<std::string> seen;
    const auto add_from = [&](const std::string& path, const auto& parse) {
        for (const Resource& resource : find_resources(loader, path)) {
            try {
                for (std::string& provider : parse(read_resource(resource))) {
                    if (seen.insert(provider).second) providers.push_back(std::move(provider));
                }
            } catch (const ReadError& error) {
                index_->journal.error(resource.container->name, path + ": " + error.what());
            }
        }
    };
    add_from("META-INF/services/" + binary_name(service),
             [](const Bytes& list) { return listed_providers(list.text()); });
    add_from("module-info.class",
             [&](Bytes bytes) { return declared_providers(ClassFile(std::move(bytes)), internal_name(service)); });
    return providers;
}

}  // namespace clinit::classfile
