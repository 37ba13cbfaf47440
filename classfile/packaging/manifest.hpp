#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clinit::classfile {

/// The main section of a META-INF/MANIFEST.MF, read as java.util.jar.Manifest reads it.
class Manifest {
public:
    Manifest() = default;
    explicit Manifest(std::string_view text);

    /// Empty if the attribute is absent. The name's case is ignored.
    std::string_view value(std::string_view name) const;
    bool has(std::string_view name) const { return !value(name).empty(); }

    bool is_multi_release() const;
    /// The local files that Class-Path names, for a jar in `folder`. A folder's path ends in a slash.
    std::vector<std::filesystem::path> class_path(const std::filesystem::path& folder) const;
    /// The paths in an OSGi Bundle-ClassPath, without slashes at either end; the empty path is the bundle's root.
    std::vector<std::string_view> bundle_class_path() const;

private:
    std::vector<std::pair<std::string, std::string>> attributes_;
};

}  // namespace clinit::classfile
