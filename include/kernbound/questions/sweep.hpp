/// kb::sweep(std::cout,
///           {.solve = kb::quantity::samples, .over = kb::quantity::tasks,
///            .from = 1, .to = 1e4, .points = 41, .epsilon = 0.1},
///           kb::multitask{problem}, kb::sharp_multitask{problem});
///
/// A curve, streamed as CSV: the swept value, then a column for each bound or floor. A cell with no answer
/// is empty, and a column with none gets a warning that says why. Solving for delta gives its natural
/// logarithm.
#pragma once

#include <kernbound/questions/answer_each.hpp>
#include <kernbound/questions/sweep_axis.hpp>

#include <span>
#include <tuple>
#include <utility>

namespace kernbound {

struct sweep_plan {
    quantity solve;
    quantity over; ///< any but tasks, samples and epsilon replaces that of each bound's problem
    detail::axis_value from;
    detail::axis_value to;
    detail::count_for<"points"> points;           ///< at most 10^7
    std::optional<detail::task_count> tasks = {}; ///< 1 if left out
    std::optional<detail::sample_count> samples = {};
    std::optional<double> epsilon = {};
    progress_callback progress = {};
    /// Whether each bound has a second column, NAME-apart, for tasks learnt apart.
    bool shared_and_apart = false;
    thread_count threads = {};
};

/// A sweep's answers. `columns[b][k]` is bound b's at `values[k]`.
struct sweep_table {
    std::vector<std::string> names;
    std::vector<detail::axis_value> values; ///< real() reads one, and whole() a count
    std::vector<std::vector<cell>> columns;
    std::vector<bool> floors;        ///< for each column, whether it is a floor's
    kernbound::remarks remarks = {}; ///< why a column has no answer at all
};

namespace detail {

inline bool is_count(quantity which) {
    return which == quantity::tasks || which == quantity::samples || which == quantity::pdim ||
           which == quantity::kernels || which == quantity::rank;
}

/// Returns its number of points.
inline std::ptrdiff_t check_plan(const sweep_plan& plan, const std::vector<solver>& columns) {
    const auto needed = [&](bool needed_inputs::*input) {
        return std::ranges::any_of(columns,
                                   [&](const solver& column) { return column.about().needs.*input; });
    };
    require(plan.points <= 10'000'000, "points", plan.points.to_double(), "at most 10,000,000");
    if (!is_solvable(plan.solve) || plan.solve == plan.over) {
        refuse_value("solve", to_string(plan.solve),
                     "tasks, samples, epsilon or delta, and not what is swept");
    }
    for (const auto& [which, need, reader] :
         {std::tuple{quantity::spread, &needed_inputs::spread, "shared-mean"},
          {quantity::rank, &needed_inputs::rank, "shared-subspace"},
          {quantity::top_eigenvalue, &needed_inputs::top_eigenvalue, "maurer-linear"}}) {
        if (plan.over == which && !needed(need)) {
            refuse("inputs-conflict", {"a sweep over the ", to_string(which),
                                       " needs a bound that says it reads "
                                       "that, such as ",
                                       input_name{"bound", reader}});
        }
    }
    const auto is_for_any_model = [](const solver& column) { return column.about().needs.training_error; };
    if (!is_solvable(plan.over) && std::ranges::all_of(columns, is_for_any_model)) {
        refuse_value("over", to_string(plan.over),
                     "tasks, samples, epsilon or delta, for a bound that has no kernel");
    }
    for (const auto& [which, given] : {std::pair(quantity::tasks, plan.tasks.has_value()),
                                       std::pair(quantity::samples, plan.samples.has_value()),
                                       std::pair(quantity::epsilon, plan.epsilon.has_value())}) {
        const bool varies = which == plan.solve || which == plan.over;
        if (varies && given) {
            refuse_value(to_string(which), "given", "left out of a sweep that varies it or solves for it");
        }
        if (!varies && !given &&
            (which == quantity::epsilon || (which == quantity::samples && needed(&needed_inputs::samples)))) {
            refuse_value(to_string(which), "missing", "given for this sweep");
        }
    }
    return static_cast<std::ptrdiff_t>(plan.points.to_uint128());
}

inline any_query query_at(const sweep_plan& plan, const axis_value& x) {
    return {plan.solve, plan.over == quantity::tasks ? x.whole() : count(plan.tasks.value_or(1)),
            plan.over == quantity::samples ? x.whole() : count(plan.samples.value_or(1)),
            plan.over == quantity::epsilon ? x.real() : plan.epsilon.value_or(0)};
}

/// A family of the same kind, made from `kernels` kernels.
inline kernel_family resized(const kernel_family& family, count kernels) {
    switch (family.kind()) {
    case family_kind::finite:
        return finite_kernels(kernels);
    case family_kind::linear:
        return linear_combinations(kernels);
    case family_kind::convex:
    case family_kind::sparse:
        return family.chosen() < family.size()
                   ? sparse_combinations(std::min(family.chosen(), kernels), kernels)
                   : convex_combinations(kernels);
    default:
        refuse_value("the family", family.name(),
                     "finite, or combinations of kernels, for a sweep over their number");
    }
}

/// A bound's problem, with the value x for the swept quantity.
inline problem problem_at(const solver& bound, quantity over, const axis_value& x) {
    problem given = bound.problem;
    if (over == quantity::margin) {
        if (given.lipschitz) {
            refuse("inputs-conflict",
                   {input_name{"lipschitz"}, " takes the place of the margin: sweep over the norm"});
        }
        given.margin = x.real();
    } else if (over == quantity::delta) {
        given.delta = x.real();
    } else if (over == quantity::pdim) {
        given.family = with_pseudodimension(x.whole());
    } else if (over == quantity::kernels) {
        given.family = resized(given.family, x.whole());
    } else if (over == quantity::spread) {
        given.spread = x.real();
    } else if (over == quantity::rank) {
        given.rank = x.whole();
    } else if (over == quantity::top_eigenvalue) {
        given.top_eigenvalue = x.real();
    } else if (over == quantity::norm) {
        given.norm = x.real();
        given.margin =
            bound.about().needs.margin || given.lipschitz ? double{given.margin} : widest_margin(given);
    }
    return given;
}

/// Of two cells, the one that is nearer to an answer.
inline const cell& more_hopeful(const cell& a, const cell& b) {
    const auto distance = [](const cell& each) {
        return each.status == status::ok               ? -1
               : each.status == status::not_applicable ? 2
                                                       : each.limit.value_or(0);
    };
    return distance(b) < distance(a) ? b : a;
}

inline std::string why_unanswered(const cell& nearest, quantity solve) {
    switch (nearest.status) {
    case status::vacuous:
        return joined({to_string(solve), " reaches 1. Give more samples or tasks, or a sharper bound"});
    case status::past_limit:
        return joined({"it takes more than 1e30 ", to_string(solve)});
    default:
        return joined({"however many ", to_string(solve), " there are, ",
                       nearest.limit < 1 ? "epsilon only approaches " + text_up(*nearest.limit) + " or more"
                                         : "it stays vacuous",
                       ". Give more ", solve == quantity::tasks ? "samples" : "tasks",
                       ", or a larger epsilon"});
    }
}

/// A sweep that has been checked, so that nothing is written before bad input throws.
class checked_sweep {
public:
    checked_sweep(const sweep_plan& plan, const std::vector<solver>& bounds)
        : plan_(plan), points_(check_plan(plan, bounds)),
          axis_(plan.from, plan.to, points_, is_count(plan.over)) {
        for (solver bound : bounds) {
            // A lifelong bound has no form for tasks learnt apart.
            const bool both = plan.shared_and_apart && bound.about().scope != scope::lifelong;
            bound.problem.sharing = both ? sharing::shared : bound.problem.sharing;
            add_column({bound});
            if (both) {
                add_column({.bound = bound, .is_apart = true});
            }
        }
    }

    std::vector<std::string> names;
    std::vector<bool> floors;

    /// Calls take(x, cells) for each value, until that returns false. It says which columns had no answer.
    template <class Take>
    [[nodiscard]] remarks run(Take take) const {
        std::vector<cell> nearest(names.size());
        // The first batches are short, so that a slow sweep soon shows something.
        const auto shortest = series_length * static_cast<std::ptrdiff_t>(plan_.threads.value());
        const auto total = static_cast<double>(points_);
        std::vector<row> rows;
        for (std::ptrdiff_t first = 0; first < points_; first += std::ssize(rows)) {
            rows.resize(std::min(std::clamp(first, shortest, 64 * shortest), points_ - first));
            const job_options how = job_options{plan_.progress, plan_.threads}.stage(
                static_cast<double>(first) / total, static_cast<double>(first + std::ssize(rows)) / total);
            for_each_job(std::ssize(rows), series_length, how,
                         [&](std::ptrdiff_t start, std::ptrdiff_t size) {
                             fill(first + start, std::span(rows.data() + start, size));
                         });
            for (const row& each : rows) {
                if (each.x && !take(*each.x, each.cells)) {
                    return {};
                }
                for (std::size_t column = 0; each.x && column < nearest.size(); ++column) {
                    nearest[column] = more_hopeful(nearest[column], each.cells[column]);
                }
            }
        }
        remarks said;
        for (std::size_t column = 0; column < nearest.size(); ++column) {
            if (nearest[column].status != status::ok) {
                said.warn("no-answer", {names[column], " has no answer in this sweep: ",
                                        why_unanswered(nearest[column], plan_.solve), "."});
            }
        }
        return said;
    }

private:
    struct row {
        std::optional<axis_value> x; ///< absent if it is the same as the last
        std::vector<cell> cells;
    };

    struct curve {
        solver bound;
        bool is_apart = false; ///< the second of a pair
    };

    [[nodiscard]] problem problem_for(const curve& column, const axis_value& x) const {
        problem given = problem_at(column.bound, plan_.over, x);
        given.sharing = column.is_apart ? sharing_when_apart(column.bound, given.family) : given.sharing;
        return given;
    }

    /// Every range is an interval, so what holds at both ends holds between them.
    void add_column(const curve& column) {
        const solver& bound = column.bound;
        const auto at_point = [&](std::ptrdiff_t index) { return problem_for(column, axis_[index]); };
        const auto reason_at = [&](std::ptrdiff_t index) {
            return bound.formula_on(at_point(index))->answer(query_at(plan_, axis_[index])).reason;
        };
        const bool covers_first = reason_at(0).empty();
        if (const std::string_view reason = reason_at(points_ - 1); !covers_first && !reason.empty()) {
            refuse_problem(bound.about().name, at_point(points_ - 1), reason);
        }
        columns_.push_back(column);
        names.push_back(joined({bound.about().name, column.is_apart ? "-apart" : ""}));
        floors.push_back(bound.is_floor());
    }

    void fill(std::ptrdiff_t index, std::span<row> rows) const {
        std::vector<std::unique_ptr<any_formula>> formulas;
        for (const curve& column : columns_) {
            formulas.push_back(column.bound.formula_on(problem_for(column, axis_[index])));
        }
        axis_value previous = index == 0 ? 0.0 : axis_[index - 1];
        for (auto& [x, cells] : rows) {
            x = axis_[index++];
            if (x == previous) {
                x.reset();
                continue;
            }
            previous = *x;
            cells.clear();
            for (std::size_t column = 0; column < formulas.size(); ++column) {
                if (!is_in_query(plan_.over)) {
                    formulas[column]->set_problem(problem_for(columns_[column], *x));
                }
                cells.push_back(formulas[column]->answer(query_at(plan_, *x)));
            }
        }
    }

    const sweep_plan& plan_;
    std::ptrdiff_t points_;
    log_axis axis_;
    std::vector<curve> columns_;
};

/// A bound's name as a CSV field that a spreadsheet shows as text, and does not run as a formula.
inline std::string csv_text(std::string_view name) {
    std::string field = name.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char letter : name) {
        field.append(letter == '"' ? 2 : 1, letter);
    }
    return name.find_first_of(",\"\r\n") == std::string_view::npos ? field : '"' + field + '"';
}

} // namespace detail

/// Bad input throws before anything is written. The sweep stops early if `out` fails.
inline remarks sweep(std::ostream& out, const sweep_plan& plan, const std::vector<solver>& columns) {
    const detail::checked_sweep checked(plan, columns);
    std::string line(to_string(plan.over));
    for (const std::string& name : checked.names) {
        line.append(",").append(detail::csv_text(name));
    }
    out << line << '\n';
    return checked.run([&](const detail::axis_value& x, const std::vector<cell>& cells) {
        line.clear();
        line += x.to_string();
        for (const cell& answer : cells) {
            line += ',';
            if (answer.status == status::ok) {
                line += answer.required ? answer.required->to_string() : detail::to_text(*answer.value);
            }
        }
        line += '\n';
        return static_cast<bool>(out << line);
    });
}

inline sweep_table sweep_cells(const sweep_plan& plan, const std::vector<solver>& columns) {
    const detail::checked_sweep checked(plan, columns);
    sweep_table table{
        checked.names, {}, std::vector<std::vector<cell>>(checked.names.size()), checked.floors};
    table.remarks = checked.run([&](const detail::axis_value& x, const std::vector<cell>& cells) {
        table.values.push_back(x);
        for (std::size_t column = 0; column < cells.size(); ++column) {
            table.columns[column].push_back(cells[column]);
        }
        return true;
    });
    return table;
}

template <class Real = double, detail::described... Formulas>
sweep_table sweep_cells(const sweep_plan& plan, const Formulas&... formulas) {
    return sweep_cells(plan, std::vector<solver>{make_solver<Real>(formulas)...});
}

template <class Real = double, detail::described... Formulas>
remarks sweep(std::ostream& out, const sweep_plan& plan, const Formulas&... formulas) {
    return sweep(out, plan, std::vector<solver>{make_solver<Real>(formulas)...});
}

} // namespace kernbound
