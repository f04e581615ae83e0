/// The commands that give several numbers, or need no bound: compare, sweep, pdim and cover.
#include "bounds.hpp"
#include "cell_json.hpp"
#include "commands.hpp"

#include <kernbound/covering/covering_numbers.hpp>
#include <kernbound/questions/comparison_table.hpp>
#include <kernbound/sweep.hpp>

namespace calculator {
namespace {

kb::any_query comparison_query(const arguments& given) {
    if (given.has("--samples") && given.has("--epsilon")) {
        if (given.has("--tasks")) {
            throw std::domain_error(
                "with --samples and --epsilon, compare solves for tasks: leave out one of the three");
        }
        return kb::tasks_query{given.whole("--samples"), given.real("--epsilon")};
    }
    if (given.has("--samples")) {
        return kb::epsilon_query{given.whole("--tasks", "1"), given.whole("--samples")};
    }
    if (!given.has("--epsilon")) {
        throw std::domain_error("compare needs --epsilon, --samples or both");
    }
    return kb::samples_query{given.whole("--tasks", "1"), given.real("--epsilon")};
}

json row_json(const kb::comparison& table, const kb::comparison_row& row, bool is_floor) {
    json object = about_json(row.about, row.sides, is_floor);
    json statuses;
    for (const auto& [name, answer] : {std::pair{"single_task", row.single_task},
                                       {"apart", row.apart},
                                       {"multi_task", row.multi_task},
                                       {"known_kernel", row.known_kernel}}) {
        object[name] = cell_json(answer);
        statuses[name] = status_name(answer.status);
    }
    if (!table.tasks) {
        object["tasks"] = object["multi_task"];
    }
    object["status"] = statuses;
    object["saving"] = is_floor ? json() : or_null(row.saving());
    return object;
}

kb::quantity quantity_of(const arguments& given, const std::string& option, std::size_t choices) {
    return static_cast<kb::quantity>(
        given.choice(option, std::span(kb::detail::quantity_names).first(choices)));
}

/// A problem needs a margin and a family even where the sweep replaces them.
void stand_in_for_swept(arguments& given, kb::quantity over, kb::quantity solve) {
    const auto refuse = [&](const std::string& option) {
        if (given.has(option)) {
            throw std::domain_error("leave out " + option + ": this sweep varies it or solves for it");
        }
    };
    if (over == kb::quantity::margin) {
        refuse("--margin");
        given.values["--margin"] = {"1"};
    } else if (over == kb::quantity::pdim) {
        refuse("--family");
        given.values["--family"] = {"fixed"};
    }
    if (over == kb::quantity::delta || solve == kb::quantity::delta) {
        refuse("--delta");
        refuse("--log-delta");
    }
}

} // namespace

void compare_command(const invocation& call) {
    const kb::any_query query = comparison_query(call.given);
    const kb::comparison table = exact_comparison(call.given.problem(), query);
    if (!call.given.has("--json")) {
        call.out << table;
        return;
    }
    json rows = json::array();
    for (const kb::comparison_row& row : table.rows) {
        rows.push_back(row_json(table, row, false));
    }
    if (table.floor) {
        rows.push_back(row_json(table, *table.floor, true));
    }
    print(call.out, {{"rows", rows},
                     {"best", table.best() != nullptr ? json(table.best()->about.name) : json()},
                     {"best_over_floor", or_null(table.best_over_floor())}});
}

void sweep_command(const invocation& call) {
    arguments given = call.given;
    const kb::quantity solve = quantity_of(given, "--solve", 4);
    const kb::quantity over = quantity_of(given, "--over", 6);
    const auto end = [&](const std::string& option) -> kb::detail::axis_value {
        if (kb::detail::is_count(over)) {
            return given.whole(option);
        }
        return given.real(option);
    };
    kb::sweep_plan plan{solve, over, end("--from"), end("--to"), given.whole("--points")};
    if (given.has("--tasks")) {
        plan.tasks = given.whole("--tasks");
    }
    if (given.has("--samples")) {
        plan.samples = given.whole("--samples");
    }
    if (given.has("--epsilon")) {
        plan.epsilon = given.real("--epsilon");
    }
    plan.progress = [&](double done) { call.progress.show("sweep", done); };

    stand_in_for_swept(given, over, solve);
    std::vector<std::string> names;
    given.values.insert({"--bound", {default_bound}});
    for (const std::string& list : given.all("--bound")) {
        for (const std::string_view name : split(list, ',')) {
            if (std::find(names.begin(), names.end(), name) != names.end()) {
                throw std::domain_error("--bound " + in_quotes(name) + " is given twice");
            }
            names.emplace_back(name);
        }
    }
    given.values["--bound"] = names;
    std::vector<kb::solver> columns;
    columns.reserve(names.size());
    for (const std::string& name : names) {
        columns.push_back(solver_for(given, name));
    }
    kb::sweep(call.out, plan, columns);
}

void pdim_command(const invocation& call) {
    const kb::kernel_family family = parse_family(call.given.text("--family"));
    const kb::count published = family.published_pseudodimension();
    const kb::count tightest = family.tightest_pseudodimension();
    if (call.given.has("--json")) {
        print(call.out, {{"published", static_cast<std::uint64_t>(published.to_uint128())},
                         {"tightest", static_cast<std::uint64_t>(tightest.to_uint128())}});
        return;
    }
    call.out << "Family: " << family.description() << ".\nIts pseudodimension is at most "
             << kb::detail::grouped(published)
             << " as published, which the paper's theorems use,\nand at most "
             << kb::detail::grouped(tightest) << " by the tightest argument, which the sharp bounds use.\n";
}

void cover_command(const invocation& call) {
    const arguments& given = call.given;
    const kb::capacity kernels{parse_family(given.text("--family")), given.real("--kernel-bound", "1"),
                               given.log_base(), given.cover_form(), given.real("--cover-constant", "1")};
    const bool on_samples = given.choice("--lemma", std::array<std::string_view, 2>{"1", "2"}) == 0;
    const kb::count tasks = given.whole("--tasks", "1");
    const kb::count samples = given.whole("--samples", on_samples ? nullptr : "1");
    const double radius = given.real("--radius");
    const double log_cover = kb::detail::to_double_up(
        on_samples ? kb::log_multitask_cover<long double>(kernels, {tasks, samples, radius})
                   : kb::log_family_cover<long double>(kernels, {tasks, radius}));
    if (given.has("--json")) {
        print(call.out, {{"log_cover", log_cover}});
        return;
    }
    call.out << "ln N <= " << kb::detail::rounded_text(log_cover, kb::detail::toward::up, 10) << "\nN covers "
             << (on_samples ? "the predictors on the samples (Lemma 1)"
                            : "the kernels, by their unit balls (Lemma 2)")
             << ", for " << kb::detail::counted(tasks, "task") << " at radius " << kb::detail::to_text(radius)
             << ".\nFamily: " << kernels.family.description() << ".\n";
}

} // namespace calculator
