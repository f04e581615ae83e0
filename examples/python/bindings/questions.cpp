/// The catalogue, and what can be asked without data.
#include "bindings.hpp"

#include <frontend/questions.hpp>

#include <kernbound/report/sweep.hpp>

namespace bindings {
namespace {

using family = const kb::kernel_family&;

kb::quantity quantity_named(std::string_view name) {
    return static_cast<kb::quantity>(
        kb::parse_choice(name, kb::detail::names_of<kb::quantity>, "the unknown"));
}

nb::object figure_of(const kb::cell& answer) {
    return answer.required ? from_count(*answer.required) : nb::cast(answer.value);
}

kb::any_query query_from(std::string_view unknown, nb::handle tasks, nb::handle samples, double epsilon) {
    return {quantity_named(unknown), to_count(tasks, "tasks"), to_count(samples, "samples"), epsilon};
}

/// A count is rounded to the safe side: up, or for a floor down.
double as_float(kb::count number, bool is_floor) {
    const double nearest = std::min(number.to_double(), 1e30);
    const bool safe = is_floor ? kb::count(nearest) <= number : kb::count(nearest) >= number;
    return safe ? nearest : std::nextafter(nearest, is_floor ? 0 : 2e30);
}

double as_float(const kb::cell& answer, bool is_floor) {
    if (is_floor && answer.status == kb::status::past_limit) {
        return std::nextafter(1e30, 0);
    }
    return answer.required ? as_float(*answer.required, is_floor)
                           : answer.value.value_or(std::numeric_limits<double>::infinity());
}

/// A sweep's column, with NaN for None.
real_array safe_floats(const nb::list& column, bool is_floor) {
    std::vector<double> values;
    for (const nb::handle each : column) {
        const double real = each.is_none() ? std::nan("") : nb::cast<double>(each);
        values.push_back(nb::isinstance<nb::int_>(each) ? as_float(to_count(each, "a count", 0), is_floor)
                                                        : real);
    }
    return to_array(std::move(values));
}

/// A formula in Python holds the GIL, so more threads would only wait.
kb::thread_count threads_for(const std::vector<kb::solver>& bounds, kb::thread_count threads) {
    return std::ranges::all_of(bounds, &kb::solver::is_listed) ? threads : kb::thread_count();
}

nb::tuple answer_one(const kb::solver& bound, std::string_view unknown, nb::handle tasks, nb::handle samples,
                     double epsilon) {
    const kb::any_query query = query_from(unknown, tasks, samples, epsilon);
    kb::cell answer = bound.answer(query);
    if (answer.status == kb::status::not_applicable || answer.status == kb::status::past_limit) {
        answer = kb::ask(bound, query).answer; // throws, with the reason
    }
    return nb::make_tuple(figure_of(answer), answer.limit, bound.is_floor());
}

/// With any stride, so that a number which was broadcast is not copied.
using column = nb::ndarray<const double, nb::ndim<1>, nb::device::cpu>;

real_array answer_all(const kb::solver& bound, std::string_view unknown, const column& tasks,
                      const column& samples, const column& epsilon, nb::handle progress, inputs given) {
    const kb::quantity solve = quantity_named(unknown);
    const auto query_at = [solve, n = tasks.view(), m = samples.view(),
                           gap = epsilon.view()](std::size_t at) {
        return kb::any_query(solve, {n(at), {"tasks", 1}}, {m(at), {"samples", 1}}, gap(at));
    };
    std::vector<double> answers(tasks.size());
    const auto take = [&](std::size_t at, const kb::cell& answer) {
        if (answer.status == kb::status::not_applicable) {
            kb::ask(bound, query_at(at)); // throws, with the reason
        }
        answers[at] = as_float(answer, bound.is_floor());
    };
    without_gil([&, allowed = threads_for({bound}, frontend::threads_from(given))] {
        kb::answer_each(bound, answers.size(), query_at, take, ticker(progress), allowed);
    });
    return to_array(std::move(answers));
}

any_dict swept(const std::vector<kb::solver>& bounds, inputs given, nb::handle progress) {
    kb::sweep_plan plan = frontend::sweep_from(given, ticker(progress));
    plan.threads = threads_for(bounds, plan.threads);
    const kb::sweep_table table = without_gil([&] { return kb::sweep_cells(plan, bounds); });
    nb::dict columns;
    nb::list floors;
    nb::list values;
    for (const auto& x : table.values) {
        values.append(kb::detail::is_count(plan.over) ? nb::object(from_count(x.whole()))
                                                      : nb::float_(x.real()));
    }
    columns[std::string(to_string(plan.over)).c_str()] = values;
    for (std::size_t column = 0; column < table.names.size(); ++column) {
        if (columns.contains(table.names[column].c_str())) {
            frontend::refuse("inputs-conflict", {"two columns are called '", table.names[column],
                                                 "': give each bound of your own a name="});
        }
        if (table.floors[column]) {
            floors.append(table.names[column]);
        }
        nb::list cells;
        for (const kb::cell& answer : table.columns[column]) {
            cells.append(figure_of(answer));
        }
        columns[table.names[column].c_str()] = cells;
    }
    any_dict report = to_python(report_of(plan, table));
    report["remarks"] = nb::object(report["fields"]);
    report["fields"] = columns;
    report["floors"] = floors;
    return report;
}

auto listed_bounds() {
    std::vector<std::tuple<std::string_view, std::string_view, std::string_view,
                           std::map<std::string, std::pair<std::string_view, bool>>>>
        all;
    for (const kb::bound_entry& entry : frontend::bounds()) {
        all.push_back({entry.about.name, entry.about.claim, entry.about.source, {}});
        for (const kb::detail::bound_parameter& parameter : entry.parameters) {
            std::get<3>(all.back())[frontend::input_for(parameter)] = {parameter.help, parameter.is_list};
        }
    }
    return all;
}

} // namespace

void add_questions(nb::module_& module) {
    nb::class_<kb::kernel_family>(
        module, "KernelFamily",
        "The set that the kernel is chosen from. parse_family() and the families' functions make one.")
        .def_prop_ro("name", &kb::kernel_family::name)
        .def_prop_ro("description", &kb::kernel_family::description)
        .def_prop_ro("published_pseudodimension",
                     [](family f) { return from_count(f.published_pseudodimension()); })
        .def_prop_ro("tightest_pseudodimension",
                     [](family f) { return from_count(f.tightest_pseudodimension()); })
        .def("__repr__", [](family f) { return "parse_family('" + f.name() + "')"; })
        .def(
            "__eq__", [](family a, family b) { return a.name() == b.name(); }, nb::is_operator())
        .def("__hash__", [](family f) { return std::hash<std::string>()(f.name()); })
        .def("__getstate__", &kb::kernel_family::name)
        .def("__setstate__", [](kb::kernel_family& self, std::string_view name) {
            new (&self) kb::kernel_family(kb::parse_family(name));
        });
    module.def("parse_family", [](std::string_view text) { return kb::parse_family(text); });
    module.def("make_family", [](std::string_view function, const std::vector<nb::object>& numbers) {
        std::vector<kb::count> counts;
        counts.reserve(numbers.size());
        for (const nb::object& each : numbers) {
            counts.push_back(to_count(each, "a number in family"));
        }
        return std::ranges::find(kb::detail::family_catalogue, function, &kb::detail::family_entry::function)
            ->make(counts);
    });
    module.def("families", [] {
        std::map<std::string_view, std::string_view> forms;
        for (const kb::detail::family_entry& entry : kb::detail::family_catalogue) {
            forms[entry.function] = entry.form;
        }
        return forms;
    });
    module.def("is_list", [](family f) { return f.members().has_value(); });
    module.def("check_problem",
               [](inputs given) { frontend::whole_problem_from(given, {.family = false, .margin = false}); });
    module.def("bounds", &listed_bounds);

    nb::class_<kb::needed_inputs>(module, "Needs")
        .def(nb::init<bool, bool>())
        .def_static("of_sweep", [](inputs given) {
            return frontend::left_to_give(frontend::sweep_from(given, {}).over);
        });
    nb::class_<kb::solver>(module, "Solver")
        .def_static("listed",
                    [](std::string_view name, inputs given, kb::needed_inputs supplied) {
                        supplied.margin |= given.lipschitz.is_given(); // which stands for it
                        return frontend::solver_from(kb::find_bound(frontend::bounds(), name), given,
                                                     supplied);
                    })
        .def_prop_ro("is_floor", &kb::solver::is_floor)
        .def_prop_ro("needs_samples", [](const kb::solver& bound) { return bound.about().needs.samples; })
        .def("answer", &answer_one)
        .def("report",
             [](const kb::solver& bound, std::string_view unknown, nb::handle tasks, nb::handle samples,
                double epsilon) {
                 return to_python(report_of(
                     kb::ask(bound, query_from(unknown, tasks, samples, epsilon), frontend::bounds())));
             })
        .def(
            "explain",
            [](const kb::solver& bound, inputs given) {
                const kb::count samples =
                    bound.about().needs.samples || given.samples.is_given() ? *given.samples : 1;
                return to_python(report_of(bound.explain({*given.tasks, samples, given.epsilon.optional()})));
            })
        .def("limit",
             [](const kb::solver& bound, inputs given) {
                 const bool of_tasks = !given.tasks.is_given();
                 const auto found = bound.limit(of_tasks ? kb::quantity::tasks : kb::quantity::samples,
                                                of_tasks ? *given.samples : *given.tasks);
                 return found.vacuous() ? std::nullopt : std::optional(found.value());
             })
        .def("answer_all", &answer_all, nb::arg("unknown"), nb::arg("tasks"), nb::arg("samples"),
             nb::arg("epsilon"), nb::arg("progress").none(), nb::arg("given"))
        .def("plan", [](const kb::solver& bound, inputs given) {
            return reported([&] { return plan_for(bound, given); });
        });

    module.def("compare", [](inputs given, const std::vector<kb::solver>& own) {
        const kb::comparison table = frontend::comparison_from(given, own);
        std::map<std::string, kb::solver> by_name;
        for (const kb::solver& bound : table.bounds) {
            by_name.emplace(bound.about().name, bound);
        }
        return std::pair(to_python(report_of(table)), by_name);
    });
    module.def("break_even", [](const kb::solver& shared, const kb::solver& apart, inputs given) {
        return reported([&] { return report_of(kb::break_even(shared, apart, {*given.epsilon})); });
    });
    module.def("sweep", &swept, nb::arg("bounds"), nb::arg("given"), nb::arg("progress").none());
    module.def("cover", [](inputs given) { return reported([&] { return cover_for(given); }); });
    module.def("safe_floats", &safe_floats);
}

} // namespace bindings
