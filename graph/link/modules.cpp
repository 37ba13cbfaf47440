#include "graph/link/modules.hpp"

#include "classfile/cursor.hpp"
#include "classfile/names.hpp"

namespace clinit::graph {
namespace {

/// Until then, illegal access only printed a warning (JEP 396).
constexpr int kFirstStrictRelease = 16;

void add_packages(std::span<const std::string> values, std::set<std::string>& packages) {
    for (const std::string& value : values) packages.insert(value.substr(0, value.find('=')));
}

}  // namespace

Modules::Modules(const Loader& loader, const Options& options) : jdk_(loader.jdk()) {
    add_packages(options.add_opens, opened_);
    add_packages(loader.class_path().opened_packages(), opened_);
    add_packages(options.add_exports, exported_);
    add_packages(loader.class_path().exported_packages(), exported_);
}

std::string Modules::package_of(const Class& cls) const {
    const std::string_view package = classfile::package_of(cls.name);
    return std::string(jdk_->module_of(package).value_or("")) + "/" + classfile::binary_name(package);
}

bool Modules::allows(const Class& cls, bool reflection) const {
    if (cls.origin != Class::Origin::Jdk || !cls.file || jdk_->release() < kFirstStrictRelease) return true;
    if (!reflection && cls.is_always_accessible) return true;
    const std::string package = package_of(cls);
    const std::scoped_lock lock(mutex_);
    read_module(std::string_view(package).substr(0, package.find('/')));
    return opened_.contains(package) || (!reflection && exported_.contains(package));
}

/// JVMS 4.7.25.
void Modules::read_module(std::string_view module) const {
    if (!read_.emplace(module).second) return;
    std::optional<classfile::Bytes> bytes = jdk_->read_module_info(module);
    if (!bytes) return;
    const classfile::ClassFile file(std::move(*bytes));
    classfile::Cursor in(file.attribute("Module").value_or(std::span<const std::uint8_t>()));
    in.take(6);
    in.take(std::size_t{6} * in.u2());
    for (std::set<std::string>* packages : {&exported_, &opened_}) {
        for (unsigned left = in.u2(); left > 0; --left) {
            const std::string_view package = file.text(in.u2(), classfile::Tag::Package);
            in.u2();
            const bool to_everyone = in.take(std::size_t{2} * in.u2()).empty();
            if (to_everyone) packages->insert(std::string(module) + "/" + classfile::binary_name(package));
        }
    }
}

}  // namespace clinit::graph
