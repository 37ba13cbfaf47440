#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "classfile/class_path.hpp"
#include "tests/classfile/class_builder.hpp"
#include "tests/classfile/zip_builder.hpp"
#include "tests/support/workspace.hpp"

namespace clinit::tests {

using Lines = std::vector<std::string>;

/// The entry of a marked class, at its proper path below `folder`.
inline ZipEntry class_entry(const std::string& name, std::string_view mark = "", const std::string& folder = "") {
    return {folder + name + ".class", marked_class(name, mark)};
}

/// Whether the loader of every input class is.
bool is_whole(const classfile::ClassPath& class_path);

/// A workspace, and a ClassPath opened in it. Paths go in and come out relative to the workspace.
class InputsFixture : public Workspace {
public:
    void write_folder(const std::string& folder, const ZipEntries& entries) const;
    /// `class_path` has one entry in each element.
    const classfile::ClassPath& open(const Lines& inputs, const Lines& class_path = {}, int release = 17);

    /// The mark of the class that the named container's loader gets, by default the first container's; or "absent".
    std::string loaded(std::string_view name, std::string_view container = "") const;
    /// "ROLE NAME" for each container that has classes.
    Lines containers() const;
    /// "WINNER shadows OTHER" or "PARENT and CHILD", by their containers, with " alike" if the bytes are the same.
    Lines duplicates() const;
    /// "FILE: CAUSE", a line for each.
    std::string errors() const;
    std::string notices() const;

    /// What the main method of a class prints on a real JVM.
    std::string on_jvm(const std::string& class_path, const std::string& main_class) const;
    /// `clinit check --format json`, which is stopped at 2 GiB or 20 seconds.
    CommandResult check_capped(const std::string& arguments) const;

private:
    std::string relative(std::string text) const;
    std::string listed(const std::vector<classfile::Problem>& problems) const;

    std::unique_ptr<classfile::ClassPath> opened_;
};

}  // namespace clinit::tests
