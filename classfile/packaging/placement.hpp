#pragma once

#include <cstdint>
#include <memory>

#include "classfile/role.hpp"

namespace clinit::classfile {

/// A class loader that a packaging sets up. It searches itself before its parent.
struct Loader {
    enum class Kind : std::uint8_t {
        Application,  ///< only its own classes and its children's see it
        Web,          ///< the same, for a war or an ear
        Lending,      ///< its parent sees it too, after everything else
    };

    std::shared_ptr<const Loader> parent;  ///< null for the loader that plain jars and the class path share
    Kind kind = Kind::Application;
    bool carries_dependencies = false;
};

/// What becomes of the classes found in some part of an input.
struct Placement {
    Role role = Role::Input;
    std::shared_ptr<const Loader> loader;  ///< null for the shared one
    int depth = 0;                         ///< how many archives enclose this one
    bool is_stray = false;                 ///< no launcher would open it, so it may be an archive in name only
    bool overrides = false;                ///< its classes are meant to shadow others

    Placement as_library() const {
        Placement library = *this;
        if (role == Role::Input) library.role = Role::NestedLibrary;
        return library;
    }

    /// Context is there to be seen by the inputs, so whatever its packaging it stays in the shared loader.
    Placement in_new_loader(Loader::Kind kind, bool carries_dependencies = false) const {
        Placement child = *this;
        if (role != Role::Context) child.loader = std::make_shared<Loader>(Loader{loader, kind, carries_dependencies});
        return child;
    }
};

}  // namespace clinit::classfile
