#include <fmt/core.h>

#include <set>

#include "classfile/class_file.hpp"
#include "classfile/class_index.hpp"
#include "classfile/cursor.hpp"
#include "classfile/names.hpp"
#include "classfile/strings.hpp"

namespace clinit::classfile {
namespace {

constexpr std::string_view kModuleInfo = "module-info.class";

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

const std::vector<std::unique_ptr<ClassFile>>& ClassPath::Index::modules() const {
    std::call_once(modules_read_, [this] {
        modules_.resize(roots.size());
        for (std::size_t container = 0; container < roots.size(); ++container) {
            const std::optional<EntryId> entry = roots[container]->find(kModuleInfo);
            try {
                if (entry) modules_[container] = std::make_unique<ClassFile>(roots[container]->store->read(*entry));
            } catch (const ReadError& error) {
                journal.error(containers[container].name, fmt::format("{}: {}", kModuleInfo, error.what()));
            }
        }
    });
    return modules_;
}

std::vector<std::string> ClassPath::service_providers(LoaderId loader, std::string_view service) const {
    std::vector<std::string> providers;
    std::set<std::string> seen;
    const auto add_from = [&](const Container& container, std::string_view path, const auto& read) {
        try {
            for (std::string& provider : read()) {
                if (seen.insert(provider).second) providers.push_back(std::move(provider));
            }
        } catch (const ReadError& error) {
            index_->journal.error(container.name, fmt::format("{}: {}", path, error.what()));
        }
    };
    const std::string list = "META-INF/services/" + binary_name(service);
    for (const Resource& resource : find_resources(loader, list))
        add_from(*resource.container, list, [&] { return listed_providers(read_resource(resource).text()); });
    const std::string name = internal_name(service);
    for (const std::uint32_t container : index_->search_order(loader)) {
        if (const ClassFile* module = index_->modules()[container].get())
            add_from(index_->containers[container], kModuleInfo, [&] { return declared_providers(*module, name); });
    }
    return providers;
}

}  // namespace clinit::classfile
