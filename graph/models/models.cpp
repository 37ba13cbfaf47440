#include "graph/models/models.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <array>

#include "classfile/names.hpp"
#include "graph/intrinsics/families.hpp"

namespace clinit::graph {
namespace {

constexpr std::string_view kAnyClass = "*";
constexpr std::array kFiles = {"graph/models/effects.toml", "graph/models/values.toml", "graph/models/libraries.toml",
                               "graph/models/jdk_facts.toml"};

std::vector<std::string> words(std::string_view text) {
    std::vector<std::string> all;
    for (std::size_t begin = text.find_first_not_of(" \n"); begin != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(" \n", begin);
        all.emplace_back(text.substr(begin, end - begin));
        begin = text.find_first_not_of(" \n", end);
    }
    return all;
}

/// "name", "prefix*" or "name(descriptor prefix".
ClassModel::Entry entry_for(std::string_view pattern, const Model& model) {
    const std::size_t parenthesis = std::min(pattern.find('('), pattern.size());
    const std::string_view name = pattern.substr(0, parenthesis);
    const bool is_prefix = name.ends_with('*');
    return {std::string(name.substr(0, name.size() - (is_prefix ? 1 : 0))), std::string(pattern.substr(parenthesis)),
            is_prefix, &model};
}

template <typename Enum>
Enum enumerator(const toml::table& row, std::string_view key, std::initializer_list<std::string_view> names) {
    const std::string_view name = row[key].value_or(*names.begin());
    const auto* found = std::ranges::find(names, name);
    if (found == names.end()) throw std::logic_error(fmt::format("a model has the unknown {} '{}'", key, name));
    return static_cast<Enum>(found - names.begin());
}

}  // namespace

class Models::Reader {
public:
    Reader(Models& models, const Sources& sources) : models_(models), sources_(sources) {}

    void read(std::string_view path) {
        const toml::table file = toml::parse(embedded_file(path), path);
        if (const toml::array* rows = file["model"].as_array()) {
            for (const toml::node& row : *rows) read_model(*row.as_table());
        }
        for (const auto& [key, table] :
             {std::pair{"families", &families_}, {"supertypes", &models_.supertypes_}, {"lists", &models_.lists_}}) {
            if (!file.contains(key)) continue;
            for (const auto& [name, text] : *file[key].as_table()) {
                (*table)[classfile::internal_name(name)] = words(text.value_or(std::string_view()));
            }
        }
    }

    /// After every single model, so that those win.
    void add_families() {
        for (const auto& [cls, names] : families_) {
            for (const std::string& name : names) {
                for (const FamilyMember& member : intrinsic_family(name)) {
                    const Model& model = models_.models_.emplace_back(Model{member.intrinsic});
                    for (const std::string& pattern : words(member.methods))
                        models_.class_model(cls).entries.push_back(entry_for(pattern, model));
                }
            }
        }
    }

private:
    void read_model(const toml::table& row) {
        const auto text = [&](std::string_view key) { return row[key].value_or(std::string_view()); };
        const Model& model = models_.models_.emplace_back(Model{
            .intrinsic = row.contains("intrinsic") ? named_intrinsic(text("intrinsic")) : nullptr,
            .effect = enumerator<Model::Effect>(row, "effect", {"none", "blocks", "starts-thread", "leaks"}),
            .returns = enumerator<Model::Returns>(
                row, "returns",
                {"unknown", "non-null", "first", "new", "environment", "usually-false", "usual-count", "setting"}),
            .minor = row["minor"].value_or(false),
            .opaque_class = row["library"].value_or(false),
            .only_abstract = row["only-abstract"].value_or(false),
            .calls = row["calls"].value_or(false),
            .what = sources_.intern(text("what")),
            .source = sources_.intern(text("source")),
            .throws = classfile::internal_name(text("throws")),
            .rejects = classfile::internal_name(text("rejects")),
        });
        for (const auto& [cls, patterns] : *row["methods"].as_table()) {
            ClassModel& owner = models_.class_model(classfile::internal_name(cls));
            owner.relocatable = model.opaque_class;
            owner.in_jdk = !model.opaque_class;
            for (const std::string& pattern : words(patterns.value_or(std::string_view())))
                owner.entries.push_back(entry_for(pattern, model));
        }
    }

    Models& models_;
    const Sources& sources_;
    boost::unordered_flat_map<std::string, std::vector<std::string>> families_;
};

Models::Models(const Sources& sources, const std::vector<UserModel>& user_models) {
    for (const UserModel& user : user_models) {
        Model& model =
            models_.emplace_back(Model{.what = sources.intern("calls a method that the configuration describes"),
                                       .source = sources.intern(user.class_name + "." + user.method)});
        if (user.effect == UserModel::Effect::Blocks) model.effect = Model::Effect::Blocks;
        if (user.effect == UserModel::Effect::StartsThread) model.effect = Model::Effect::StartsThread;
        if (user.effect == UserModel::Effect::Throws) model.throws = "java/lang/RuntimeException";
        ClassModel& owner = class_model(classfile::internal_name(user.class_name));
        owner.in_jdk = false;
        owner.entries.push_back(entry_for(user.method, model));
    }
    Reader reader(*this, sources);
    for (const char* path : kFiles) reader.read(path);
    reader.add_families();
}

ClassModel& Models::class_model(const std::string& name) {
    if (const auto namesakes = by_simple_name_.find(classfile::without_package(name));
        namesakes != by_simple_name_.end()) {
        const auto found = std::ranges::find(namesakes->second, name, &ClassModel::name);
        if (found != namesakes->second.end()) return **found;
    }
    ClassModel& model = classes_.emplace_back(ClassModel{name});
    by_simple_name_[classfile::without_package(model.name)].push_back(&model);
    return model;
}

void Models::find_classes(std::string_view name, std::vector<const ClassModel*>& found) const {
    if (name == "java/lang/Object") found.push_back(by_simple_name_.at(kAnyClass)[0]);
    const auto namesakes = by_simple_name_.find(classfile::without_package(name));
    if (namesakes == by_simple_name_.end()) return;
    for (const ClassModel* model : namesakes->second) {
        // Shading replaces the start of a package: org.slf4j may become a.b.org.slf4j or a.b.slf4j.
        const std::string_view tail = std::string_view(model->name).substr(model->name.starts_with("org/") ? 4 : 0);
        const bool shaded = model->relocatable && name.size() > tail.size() && name.ends_with(tail) &&
                            name[name.size() - tail.size() - 1] == '/';
        if (name == model->name || shaded) found.push_back(model);
    }
}

const Model* Models::find_method(const Method& method) {
    if (method.is_initializer()) return nullptr;
    const bool in_jdk = method.owner->origin == Class::Origin::Jdk || method.presence == Presence::Assumed;
    for (const ClassModel* cls : method.owner->models) {
        // The class path's overrides of JDK methods are interpreted.
        if (!in_jdk && cls->in_jdk) continue;
        const bool inherited = cls->name != kAnyClass &&
                               classfile::without_package(cls->name) != classfile::without_package(method.owner->name);
        for (const ClassModel::Entry& entry : cls->entries) {
            if (!entry.matches(method.name, method.descriptor) ||
                (entry.model->only_abstract && !method.is(access::kAbstract)))
                continue;
            if (in_jdk || !inherited || !(method.is(access::kStatic) || method.is_constructor())) return entry.model;
        }
    }
    return nullptr;
}

bool Models::may_be_in_jdk(std::string_view name) const {
    return std::ranges::any_of(list("jdk-prefixes"),
                               [&](const std::string& prefix) { return name.starts_with(prefix); });
}

std::span<const std::string> Models::supertypes_without_jdk(std::string_view name) const {
    const auto found = supertypes_.find(std::string(name));
    return found == supertypes_.end() ? std::span<const std::string>() : found->second;
}

bool Models::lists(std::string_view list, std::string_view key) const {
    const std::vector<std::string>& keys = this->list(list);
    return std::ranges::find(keys, key) != keys.end();
}

}  // namespace clinit::graph
