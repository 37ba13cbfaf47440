// What invokedynamic does, for the bootstrap methods that compilers use.
#include "graph/interpret/groovy.hpp"
#include "graph/interpret/interpreter.hpp"

namespace clinit::graph {

Result Interpreter::call_dynamic(const CallSite& site, std::span<Value> arguments) {
    switch (site.kind) {
        case CallSite::Kind::Lambda: {
            if (!require_present(*site.interface) ||
                !require_member(*site.target, site.handle == classfile::HandleKind::InvokeStatic)) {
                return std::nullopt;
            }
            // The lambda's class implements the interface, and is initialized when the call site is linked.
            if (site.interface->has_default_methods && !initialize(*site.interface)) return std::nullopt;
            Object& lambda =
                heap_.allocate(*site.interface, Object::Shape::Lambda, static_cast<std::uint32_t>(arguments.size()));
            lambda.detail = &site;
            std::ranges::copy(arguments, lambda.slots);
            return Value::of_object(lambda);
        }
        case CallSite::Kind::Concatenation: return concatenate(site, arguments);
        case CallSite::Kind::RecordMethod: return run_record_method(site, arguments);
        case CallSite::Kind::TypeSwitch: return match_pattern(site, arguments);
        case CallSite::Kind::Groovy: {
            const Result result = call_groovy(*this, site, arguments);
            if (!result || !result->is_unset()) return result;
            break;
        }
        case CallSite::Kind::Other: break;
    }
    return lose_sight(*site.signature, arguments);
}

Result Interpreter::concatenate(const CallSite& site, std::span<Value> arguments) {
    constexpr char kArgument = '\1';
    constexpr char kConstant = '\2';
    const classfile::ClassFile& file = *site.caller->file;
    const std::vector<std::uint16_t>& constants = site.source.arguments;
    const std::string only_arguments(constants.empty() ? arguments.size() : 0, kArgument);
    const std::string_view recipe =
        constants.empty() ? only_arguments : file.text(constants[0], classfile::Tag::String);
    Value result = heap_.text("");
    std::size_t next = 0;
    for (std::size_t at = 0; at < recipe.size();) {
        Result part;
        if (recipe[at] == kArgument && next < arguments.size()) {
            part = to_text(arguments[next], site.signature->parameters[next]);
            ++next;
            ++at;
        } else {
            const std::size_t end = std::min(recipe.find_first_of({"\1\2", 2}, at + 1), recipe.size());
            part = recipe[at] == kConstant ? heap_.non_null() : heap_.text(recipe.substr(at, end - at));
            at = end;
        }
        if (!part) return std::nullopt;
        result = heap_.concatenated(result, *part);
    }
    return result;
}

Result Interpreter::to_text(Value value, char type) {
    value = heap_.refined(value);
    recorder_.note_used(value);
    Spread spread;
    spread.add(value);
    Value text = heap_.non_null();
    if (value.is_text() || !value.prefix().empty()) return value;
    if (value.is_null()) text = heap_.text("null");
    if (value.is_integer() && type == 'Z') text = heap_.text(value.integer != 0 ? "true" : "false");
    if (value.is_integer() && type == 'C' && value.integer > 0 && value.integer < 0x80)
        text = heap_.text(std::string(1, static_cast<char>(value.integer)));
    if (value.is_integer() && type != 'Z' && type != 'C' && type != 'L')
        text = heap_.text(std::to_string(value.integer));
    if (value.is_object() || value.is_choice()) {
        const Result described = invoke_named(value, "toString", "()Ljava/lang/String;");
        if (!described) return std::nullopt;
        spread.add(*described);
        if (described->is_text() && value.is_object()) text = *described;
    }
    return heap_.tainted(text, spread.taint, spread.source);
}

/// A record's own toString and hashCode call those of its components.
Result Interpreter::run_record_method(const CallSite& site, std::span<Value> arguments) {
    if (arguments.size() != 1) return heap_.unknown();
    for (const Field& field : site.caller->fields) {
        if (field.is(access::kStatic) || field.type != 'L') continue;
        const bool hashes = site.source.name == "hashCode";
        const Value component = get_field(arguments[0], field);
        if (!(hashes ? invoke_named(component, "hashCode", "()I") : to_text(component))) return std::nullopt;
    }
    return site.signature->result == 'L' ? heap_.non_null() : heap_.unknown();
}

/// The index of the first case, from the second argument on, that matches the first.
Result Interpreter::match_pattern(const CallSite& site, std::span<Value> arguments) {
    if (arguments.size() != 2 || !arguments[1].is_exact_integer() || arguments[1].integer < 0) return heap_.unknown();
    const Value value = heap_.refined(arguments[0]);
    if (value.is_undecided()) return heap_.unknown();
    if (value.is_null()) return Value::of_integer(-1);
    const std::vector<std::uint16_t>& labels = site.source.arguments;
    for (std::int64_t index = arguments[1].integer; index < std::ssize(labels); ++index) {
        const bool is_type = site.caller->file->tag(labels[index]) == classfile::Tag::Class;
        const Answer match =
            is_type ? is_instance(value, platform_.linker.class_at(*site.caller, labels[index])) : Answer::Maybe;
        if (match != Answer::No) return match == Answer::Yes ? Value::of_integer(index) : heap_.unknown();
    }
    return Value::of_integer(std::ssize(labels));
}

}  // namespace clinit::graph
