#include "tests/classfile/fixture.hpp"

#include <algorithm>
#include <array>

#include "tests/support/java.hpp"

namespace clinit::tests {

using namespace classfile;

bool is_whole(const classfile::ClassPath& class_path) {
    return std::ranges::all_of(class_path.containers(), [&](const classfile::Container& container) {
        return container.role == classfile::Role::Context || container.class_count == 0 ||
               class_path.is_whole(container.loader);
    });
}

void InputsFixture::write_folder(const std::string& folder, const ZipEntries& entries) const {
    for (const ZipEntry& entry : entries) write(folder + "/" + entry.path, entry.content);
}

const ClassPath& InputsFixture::open(const Lines& inputs, const Lines& class_path, int release) {
    ClassPathOptions options{.release = release};
    for (const std::string& input : inputs) options.inputs.push_back(path() / input);
    for (const std::string& entry : class_path) options.class_path.push_back((path() / entry).string());
    opened_ = std::make_unique<ClassPath>(options);
    return *opened_;
}

std::string InputsFixture::loaded(std::string_view name, std::string_view container) const {
    const auto is_asked = [&](const Container& candidate) {
        return container.empty() || relative(candidate.name) == container;
    };
    const auto asked = std::ranges::find_if(opened_->containers(), is_asked);
    if (asked == opened_->containers().end()) return "no such container";
    const std::optional<ClassId> id = opened_->find_class(asked->loader, name);
    return id ? mark_of(opened_->read_class(*id)) : "absent";
}

Lines InputsFixture::containers() const {
    constexpr std::array kRoles = {"input ", "library ", "context "};
    Lines lines;
    for (const Container& container : opened_->containers()) {
        if (container.class_count > 0)
            lines.push_back(kRoles.at(static_cast<std::size_t>(container.role)) + relative(container.name));
    }
    return lines;
}

Lines InputsFixture::duplicates() const {
    Lines lines;
    for (const Duplicate& duplicate : opened_->duplicates()) {
        lines.push_back(relative(opened_->container_of(duplicate.winner).name +
                                 (duplicate.loaded_twice ? " and " : " shadows ") +
                                 opened_->container_of(duplicate.other).name + (duplicate.same_bytes ? " alike" : "")));
    }
    return lines;
}

std::string InputsFixture::errors() const { return listed(opened_->errors()); }

std::string InputsFixture::notices() const { return listed(opened_->notices()); }

std::string InputsFixture::on_jvm(const std::string& class_path, const std::string& main_class) const {
    return shell("java " + std::string(kQuickJvm) + " -cp " + shell_quoted(class_path) + " " + main_class).out;
}

CommandResult InputsFixture::check_capped(const std::string& arguments) const {
    const std::string caps = kSanitized ? "" : "ulimit -v 2097152; timeout 20 ";
    return shell(caps + shell_quoted(clinit_binary().string()) + " check --jobs 2 --format json " + arguments);
}

std::string InputsFixture::relative(std::string text) const {
    const std::string prefix = path().string() + "/";
    for (std::size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix))
        text.erase(at, prefix.size());
    return text;
}

std::string InputsFixture::listed(const std::vector<Problem>& problems) const {
    std::string text;
    for (const Problem& problem : problems) text += (text.empty() ? "" : "\n") + problem.file + ": " + problem.cause;
    return relative(text);
}

}  // namespace clinit::tests
