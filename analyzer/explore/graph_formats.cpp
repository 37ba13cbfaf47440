#include <fmt/core.h>

#include <cctype>

#include "analyzer/explore/graph_view.hpp"
#include "analyzer/report/json_writer.hpp"
#include "analyzer/report/safe_text.hpp"

namespace clinit::analyzer {
namespace {

using Node = GraphView::Node;
using Edge = GraphView::Edge;

constexpr int kFormatVersion = 1;
constexpr std::string_view kCycleColour = "#b4231c";

/// For a quoted string, in which Graphviz also reads backslashes and HTML entities.
std::string dot_text(std::string_view bytes) {
    std::string text;
    for (const char c : terminal_text(bytes)) {
        if (c == '"' || c == '\\') text += '\\';
        text += c;
        if (c == '&') text += "amp;";
    }
    return text;
}

/// Mermaid reads labels as HTML, Markdown and TeX, so all punctuation but the dot becomes an entity.
std::string mermaid_text(std::string_view bytes) {
    std::string text;
    for (const char c : terminal_text(bytes)) {
        const auto code = static_cast<unsigned char>(c);
        const bool is_plain = code >= 0x80 || std::isalnum(code) != 0 || c == '.' || c == ' ';
        text += is_plain ? std::string(1, c) : fmt::format("#{};", code);
    }
    return text;
}

std::string edge_label(const Edge& edge) {
    if (edge.to_parent) return "supertype";
    return edge.location.line > 0 ? fmt::format("line {}", edge.location.line) : "";
}

/// Calls `open` before the first member of each cycle, and `close` after the last.
void for_each_node(const GraphView& view, const auto& open, const auto& visit, const auto& close) {
    for (std::size_t i = 0; i < view.nodes.size(); ++i) {
        const std::size_t cycle = view.nodes[i].cycle;
        if (cycle != 0 && (i == 0 || view.nodes[i - 1].cycle != cycle)) open(cycle);
        visit(i, view.nodes[i]);
        if (cycle != 0 && (i + 1 == view.nodes.size() || view.nodes[i + 1].cycle != cycle)) close();
    }
}

}  // namespace

std::string graph_as_dot(const GraphView& view) {
    std::string text =
        "digraph clinit {\n  rankdir=LR\n  node [shape=box, style=rounded, fontname=sans, fontsize=11]\n  edge "
        "[fontname=sans, fontsize=9]\n";
    for_each_node(
        view,
        [&](std::size_t cycle) {
            text += fmt::format("  subgraph cluster_{} {{\n    color=\"{}\"\n", cycle, kCycleColour);
        },
        [&](std::size_t index, const Node& node) {
            text +=
                fmt::format("{}n{} [label=\"{}\"{}{}]\n", node.cycle != 0 ? "    " : "  ", index, dot_text(node.name),
                            node.in_input ? "" : ", color=gray, fontcolor=gray40", node.is_focus ? ", penwidth=3" : "");
        },
        [&] { text += "  }\n"; });
    for (const Edge& edge : view.edges) {
        text += fmt::format("  n{} -> n{} [label=\"{}\"{}{}{}]\n", edge.from, edge.to, edge_label(edge),
                            edge.to_parent ? ", arrowhead=empty" : "", edge.always ? "" : ", style=dashed",
                            view.is_in_cycle(edge) ? fmt::format(", color=\"{}\"", kCycleColour) : "");
    }
    return text + "}\n";
}

std::string graph_as_mermaid(const GraphView& view) {
    std::string text = "flowchart LR\n";
    for_each_node(
        view, [&](std::size_t cycle) { text += fmt::format("  subgraph cycle{0} [\"cycle {0}\"]\n", cycle); },
        [&](std::size_t index, const Node& node) {
            const std::string_view indent = node.cycle != 0 ? "    " : "  ";
            text += fmt::format("{}n{}[\"{}\"]\n", indent, index, mermaid_text(node.name));
            if (node.is_focus) text += fmt::format("{}style n{} stroke-width:3px\n", indent, index);
        },
        [&] { text += "  end\n"; });
    for (const Edge& edge : view.edges) {
        const std::string label = edge_label(edge);
        text += fmt::format("  n{} {}{} n{}\n", edge.from, edge.always ? "-->" : "-.->",
                            label.empty() ? "" : '|' + label + '|', edge.to);
    }
    return text;
}

std::string graph_as_json(const GraphView& view) {
    JsonWriter json(2);
    const auto write_node = [&](const Node& node) {
        json.number("id", static_cast<std::size_t>(&node - view.nodes.data()));
        json.string("class", node.name);
        json.string("jar", node.jar);
        json.boolean("in_input", node.in_input);
        if (node.cycle != 0) json.number("cycle", node.cycle);
    };
    const auto write_edge = [&](const Edge& edge) {
        json.string("from", view.nodes[edge.from].name);
        json.string("to", view.nodes[edge.to].name);
        json.number("from_id", edge.from);
        json.number("to_id", edge.to);
        json.string("kind", edge.to_parent ? "supertype" : "use");
        json.boolean("always", edge.always);
        json.optional_string("file", edge.location.source_file);
        if (edge.location.line > 0) json.number("line", edge.location.line);
    };
    json.object([&] {
        json.number("version", kFormatVersion);
        json.array("nodes", [&] {
            for (const Node& node : view.nodes) json.object([&] { write_node(node); });
        });
        json.array("edges", [&] {
            for (const Edge& edge : view.edges) json.object([&] { write_edge(edge); });
        });
    });
    return std::move(json).finish();
}

}  // namespace clinit::analyzer
