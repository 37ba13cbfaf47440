#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/triage/diagnosis.hpp"

namespace clinit::analyzer::triage {

/// A frame within a line of text.
struct FrameText {
    std::string_view owner;  ///< the class as printed, perhaps with a loader, a module or slashes
    std::string_view method;
    std::string_view file;
    int line = 0;

    std::string class_name() const;
};

/// The stack frame that a line holds, whatever precedes it and whichever JVM or tool printed it.
std::optional<FrameText> find_frame(std::string_view line);

/// The frames that matter of a stack of any depth: the top few, and every initializer.
class Stack {
public:
    void add(const FrameText& frame);

    const std::vector<Frame>& frames() const { return frames_; }
    bool empty() const { return frames_.empty(); }
    /// The classes whose initializers are running, innermost first.
    const std::vector<std::string>& initializers() const { return initializers_; }

private:
    std::vector<Frame> frames_;
    std::vector<std::string> initializers_;
    bool skipped_ = false;
};

}  // namespace clinit::analyzer::triage
