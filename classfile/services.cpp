#include <fmt/core.h>

#include <set>

#include "classfile/class_index.hpp"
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

}  // namespace

const std::vector<ModuleInfo>& ClassPath::Index::modules() const {
    std::call_once(modules_read_, [this] {
        modules_.resize(roots.size());
        for (std::size_t container = 0; container < roots.size(); ++container) {
            const std::optional<EntryId> entry = roots[container]->find(kModuleInfo);
            try {
                if (entry) modules_[container] = read_module_info(ClassFile(roots[container]->store->read(*entry)));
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
    const auto add = [&](const std::vector<std::string>& more) {
        std::ranges::copy_if(more, std::back_inserter(providers),
                             [&](const std::string& provider) { return seen.insert(provider).second; });
    };
    const std::string list = "META-INF/services/" + binary_name(service);
    for (const Resource& resource : find_resources(loader, list)) {
        try {
            add(listed_providers(read_resource(resource).text()));
        } catch (const ReadError& error) {
            index_->journal.error(resource.container->name, fmt::format("{}: {}", list, error.what()));
        }
    }
    const std::string name = internal_name(service);
    for (const std::uint32_t container : index_->search_order(loader)) {
        const auto& declared = index_->modules()[container].providers;
        if (const auto found = declared.find(name); found != declared.end()) add(found->second);
    }
    return providers;
}

}  // namespace clinit::classfile
