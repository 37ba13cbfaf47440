#include "graph/program.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "classfile/names.hpp"
#include "graph/link/verifier.hpp"
#include "graph/mentions.hpp"
#include "graph/scheduler.hpp"

namespace clinit::graph {

using classfile::ClassId;

struct Program::Work {
    explicit Work(const Platform& platform)
        : traces(platform.loader.class_path().class_count()),
          schedulers([&platform, this] { return Scheduler(platform, traces); }) {}

    Traces traces;
    tbb::enumerable_thread_specific<Scheduler> schedulers;
    Mentions mentions;
};

Program::Program(const classfile::ClassPath& class_path, const classfile::Jdk* jdk, const Options& options)
    : platform_(class_path, jdk, options), work_(std::make_unique<Work>(platform_)) {
    sweep(options);
}

Program::~Program() = default;

void Program::sweep(const Options& options) {
    const Loader& loader = platform_.loader;
    std::vector<ClassId> inputs;
    for (const classfile::Container& container : loader.class_path().containers()) {
        for (std::uint32_t i = 0; container.role != classfile::Role::Context && i < container.class_count; ++i)
            inputs.push_back(container.first_class + i);
    }
    input_class_count_ = inputs.size();
    std::vector<const Class*> found(inputs.size());
    std::atomic<std::size_t> done = 0;
    constexpr std::size_t kBatch = 64;
    tbb::parallel_for(
        tbb::blocked_range<std::size_t>(0, inputs.size(), kBatch),
        [&](const tbb::blocked_range<std::size_t>& batch) {
            std::vector<Mentions::Mention> mentions;
            for (std::size_t i = batch.begin(); i != batch.end(); ++i) {
                // Most classes are read, found to have no initializer, and never needed again.
                const Class* cls = loader.loaded(inputs[i]);
                std::optional<classfile::ClassFile> fresh = cls == nullptr ? loader.read(inputs[i]) : std::nullopt;
                const std::optional<classfile::ClassFile>& file = cls != nullptr ? cls->file : fresh;
                if (!file || !loader.class_path().is_visible(inputs[i])) continue;
                try {
                    Mentions::collect(inputs[i], *file, mentions);
                } catch (const classfile::ReadError& error) {
                    loader.report_malformed(inputs[i], error.what());
                }
                if (file->initializer() == nullptr) continue;
                cls = &loader.load(inputs[i], std::move(fresh));
                if (cls->has_initializer()) found[i] = cls;
                link_fault(platform_.linker, *cls);
                trace(*cls);
            }
            work_->mentions.add(mentions);
            if (options.progress) options.progress(done += batch.size(), inputs.size());
        },
        tbb::simple_partitioner());
    std::ranges::copy_if(found, std::back_inserter(initializers_), [](const Class* cls) { return cls != nullptr; });
}

const Class* Program::find_class(std::string_view name) const {
    const classfile::ClassPath& class_path = platform_.loader.class_path();
    const std::string internal = classfile::internal_name(name);
    for (const classfile::Container& container : class_path.containers()) {
        if (const auto id = class_path.find_class(container.loader, internal)) return &platform_.loader.load(*id);
    }
    return nullptr;
}

const Trace* Program::trace(const Class& cls) const {
    if (!cls.has_initializer() || cls.absent != nullptr) return nullptr;
    const Trace* known = work_->traces.find(cls);
    return known != nullptr ? known : &work_->schedulers.local().trace(cls);
}

std::vector<const Class*> Program::initialization_order(const Class& first) const {
    struct Task {
        const Class* cls;
        bool begins;  ///< otherwise it is needed
    };
    std::vector<const Class*> order;
    boost::unordered_flat_set<const Class*> claimed;
    for (std::vector<Task> pending{{&first, false}}; !pending.empty();) {
        const Task task = pending.back();
        pending.pop_back();
        if (task.begins) order.push_back(task.cls);
        if (task.begins || !claimed.insert(task.cls).second) continue;
        std::vector<Task> steps;
        if (const Trace* own = trace(*task.cls)) {
            for (const Event& event : own->events) {
                if (event.kind == Event::Kind::Need) steps.push_back({event.target, false});
                if (event.kind == Event::Kind::Begin) steps.push_back({event.owner, true});
                // What runs inside this trace is not looked up again.
                if (event.owner != nullptr) claimed.insert(event.owner);
            }
        } else {
            for (const Class* parent : task.cls->parents) steps.push_back({parent, false});
        }
        pending.insert(pending.end(), steps.rbegin(), steps.rend());
    }
    return order;
}

std::unique_ptr<Trace> Program::probe(const Method& method, LockIdentity watched) const {
    return Interpreter(platform_, work_->schedulers.local()).run_probe(method, watched);
}

std::vector<ClassId> Program::users(const Class& cls) const {
    std::vector<ClassId> ids = work_->mentions.users(cls.name);
    if (!cls.in_input() && !cls.is(access::kPublic)) {
        const std::vector<ClassId> neighbours =
            platform_.loader.class_path().classes_in_package(classfile::package_of(cls.name));
        ids.insert(ids.end(), neighbours.begin(), neighbours.end());
    }
    std::erase(ids, cls.id);
    // The nearest are the likeliest to matter, and a search may not get to all.
    const auto distance = [&](ClassId id) { return std::pair(id < cls.id ? cls.id - id : id - cls.id, id); };
    std::ranges::sort(ids, {}, distance);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

}  // namespace clinit::graph
