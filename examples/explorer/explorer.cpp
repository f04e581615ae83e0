/// What the page asks of the library, in JSON. A question is a list of [name, value], in the calculator's
/// names.
#include <frontend/questions.hpp>

#include <nlohmann/json.hpp>

namespace explorer {
namespace {

namespace kb = kernbound;
using nlohmann::json;

std::string as_label(const kb::input_name& input) {
    std::string label(input.name);
    std::ranges::replace(label, '_', '-');
    return label.append(input.value.empty() ? "" : " ").append(input.value);
}

json form_of(const frontend::inputs& known) {
    json fields;
    for (const frontend::any_option* each : known.all) {
        if (std::ranges::count(known.of_comparison, each) > 0) {
            fields.push_back({{"name", as_label(each->named())},
                              {"help", each->help},
                              {"isFlag", each->placeholder.empty()},
                              {"choices", std::vector(each->choices.begin(), each->choices.end())}});
        }
    }
    return {{"fields", fields}, {"version", kb::version}};
}

void give(frontend::inputs& given, const std::string& label, const std::string& value) {
    const auto found = std::ranges::find(given.of_comparison, label,
                                         [](const auto* each) { return as_label(each->named()); });
    if (found == given.of_comparison.end()) {
        frontend::refuse("unknown-input", {"the address names '", label, "', which is no input of compare"});
    }
    if ((*found)->placeholder.empty() && !value.empty()) {
        frontend::refuse("inputs-conflict", {(*found)->named(), " takes no value"});
    }
    given.find((*found)->name)->give(value);
}

json point_at(double x, const kb::cell& answer, bool is_floor) {
    const auto y = static_cast<double>(kb::detail::figure(answer).value_or(0));
    return {{"x", x}, {"y", y > 0 ? json(y) : json()}, {"text", kb::detail::cell_text(answer, is_floor)}};
}

/// The table's question for one row and its floor, along the tasks, or for a new task along the samples.
json plot_of(const kb::comparison& table, const kb::comparison_row& row) {
    using enum kb::quantity;
    const double asked = table.tasks.value_or(table.samples.value_or(1)).to_double();
    const kb::sweep_plan plan{.solve = !table.tasks    ? tasks
                                       : table.samples ? epsilon
                                                       : samples,
                              .over = table.tasks ? tasks : samples,
                              .from = table.tasks ? 1 : std::ceil(asked / 100),
                              .to = std::clamp(100 * asked, 1e4, std::nextafter(1e30, 0)),
                              .points = 33,
                              .samples = table.tasks ? table.samples : std::nullopt,
                              .epsilon = table.epsilon,
                              .shared_and_apart = true};
    std::vector<kb::solver> drawn = table.bounds;
    std::erase_if(drawn, [&](const kb::solver& each) {
        return each.about().name != row.about.name && each.about().name != row.floor_name;
    });
    const kb::sweep_table cells = kb::sweep_cells(plan, drawn);
    json curves;
    for (std::size_t column = 0; column < cells.names.size(); ++column) {
        const bool is_floor = cells.floors[column];
        json points;
        for (std::size_t at = 0; at < cells.values.size(); ++at) {
            points.push_back(point_at(cells.values[at].real(), cells.columns[column][at], is_floor));
        }
        curves.push_back({{"name", cells.names[column]}, {"isFloor", is_floor}, {"points", points}});
    }
    return {{"bound", row.about.name},
            {"x", to_string(plan.over)},
            {"y", to_string(plan.solve)},
            {"curves", curves},
            {"asked", point_at(asked, row.multi_task, false)}};
}

/// The best comes first. One learner's bounds make another claim, so they come after those with an answer.
std::vector<kb::comparison_row> plottable_rows(const kb::comparison& table) {
    std::vector<kb::comparison_row> rows;
    for (const auto* some : {&table.rows, &table.related_rows, &table.learner_rows}) {
        std::ranges::copy_if(*some, std::back_inserter(rows), [](const kb::comparison_row& row) {
            return row.multi_task.status != kb::status::not_applicable;
        });
    }
    std::ranges::stable_sort(rows, {}, [](const kb::comparison_row& row) {
        const auto figure = kb::detail::figure(row.multi_task);
        return std::tuple(!figure, kb::detail::is_for_one_learner(row.about), figure);
    });
    return rows;
}

json answer_to(const frontend::inputs& given, const std::string& wanted_plot) {
    const kb::comparison table = frontend::comparison_from(given);
    const kb::report shown = report_of(table, as_label);
    const std::vector<kb::comparison_row> rows = plottable_rows(table);
    json names = json::array();
    std::size_t drawn = 0;
    for (const kb::comparison_row& row : rows) {
        drawn = row.about.name == wanted_plot ? names.size() : drawn;
        names.push_back(row.about.name);
    }
    const auto warnings = std::ranges::find(shown.fields, "warnings", &kb::field::name);
    return {{"headline", kb::detail::lines_of(kb::detail::headline(table))},
            {"warnings", std::get<std::vector<std::string>>(warnings->value)},
            {"rows", shown.table.rows},
            {"alignment", shown.table.alignment},
            {"sections", shown.table.sections},
            {"caption", shown.table.caption},
            {"plottable", names},
            {"plot", rows.empty() ? json() : plot_of(table, rows[drawn])}};
}

json reply_to(const json& request) {
    frontend::inputs given(as_label);
    if (!request.contains("question")) {
        return form_of(given);
    }
    std::string at_fault; // if the message names no input
    try {
        for (const json& pair : request.at("question")) {
            give(given, pair.at(0), pair.at(1));
        }
        given.refuse_conflicts();
        at_fault = given.family.name;
        std::ignore = given.family.optional();
        at_fault = given.bound ? given.bound.name : "";
        return answer_to(given, request.at("plot"));
    } catch (const kb::bad_input& error) {
        const std::string named = error.cause().input();
        return {{"error", frontend::printable(error.cause().text(as_label))},
                {"input", as_label({named.empty() ? at_fault : named})}};
    }
}

} // namespace
} // namespace explorer

/// The reply lasts until the next call.
extern "C" const char* explorer_reply(const char* request) {
    using nlohmann::json;
    static std::string reply;
    reply = explorer::reply_to(json::parse(request)).dump(-1, ' ', false, json::error_handler_t::replace);
    return reply.c_str();
}
