/// A bound whose formula is a Python function. It is always evaluated on intervals, so its answers are safe.
#include "bindings.hpp"

#include <frontend/questions.hpp>

namespace bindings {
namespace {

using real_interval = kb::detail::enclosure;

real_interval to_interval(double value) {
    return value;
}

template <class Real>
real_interval to_interval(const kb::detail::interval<Real>& value) {
    return value.in_doubles();
}

struct python_formula {
    nb::object function;
    std::map<std::string, std::string> words; ///< what the description's views point to
};

struct python_bound {
    kb::problem problem;
    kb::description about;
    std::shared_ptr<const python_formula> formula;

    template <class Real>
    [[nodiscard]] Real call(const kb::inputs<Real>& in) const {
        const nb::gil_scoped_acquire gil;
        const call_in_flight counted;
        const auto result = nb::cast<real_interval>(formula->function(
            to_interval(in.tasks), to_interval(in.samples), to_interval(in.epsilon),
            to_interval(in.log_delta), to_interval(in.rho), in.sides, problem.family, kb::problem(problem)));
        if constexpr (std::same_as<Real, double>) {
            return result.upper();
        } else {
            return {result.lower(), result.upper()};
        }
    }
};

struct gives_epsilon : python_bound {
    template <class Real>
    [[nodiscard]] Real epsilon(const kb::inputs<Real>& in) const {
        return call(in);
    }
};

struct gives_log_delta : python_bound {
    template <class Real>
    [[nodiscard]] Real log_delta(const kb::inputs<Real>& in) const {
        return call(in);
    }
};

/// A kind by its name, or else words of one's own.
kb::claim claim_named(const std::string& name) {
    const std::map<std::string, kb::claim_kind> kinds{{"margin_error", kb::claim_kind::margin_error},
                                                      {"ramp_loss", kb::claim_kind::ramp_loss},
                                                      {"new_task", kb::claim_kind::new_task}};
    return kinds.contains(name) ? kb::claim(kinds.at(name)) : kb::claim(name);
}

kb::solver own_solver(inputs problem, const kb::needed_inputs& supplied, const nb::object& function,
                      const std::map<std::string, std::string>& given) {
    const auto formula = std::make_shared<const python_formula>(python_formula{function, given});
    const auto& words = formula->words;
    const auto one_of = [&](const char* what, const std::vector<std::string_view>& names) {
        return kb::parse_choice(words.at(what), names, what);
    };
    python_bound bound{{},
                       {.name = words.at("name"),
                        .source = words.at("source"),
                        .assumes = words.at("assumes"),
                        .scope = static_cast<kb::scope>(
                            one_of("scope", {"single_task", "shared", "shared_or_apart", "lifelong"})),
                        .sides = static_cast<int>(one_of("sides", {"from_problem", "1", "2"}))},
                       formula};
    bound.about.needs.top_eigenvalue = true; // as it is given the whole problem
    std::vector shared_parts{kb::detail::whole_ball.shared_part};
    for (const kb::detail::model_class* each : kb::detail::other_classes) {
        shared_parts.push_back(each->shared_part);
    }
    if (const std::size_t position = one_of("shares", shared_parts); position > 0) {
        bound.about.needs.*kb::detail::other_classes.at(position - 1)->need = true;
    }
    const bool is_lifelong = bound.about.scope == kb::scope::lifelong;
    if (bound.about.needs.training_error) {
        bound.about.needs = kb::detail::only_complexity;
        bound.about.claim = is_lifelong ? kb::claim_kind::any_model_new_task : kb::claim_kind::any_model;
    } else if (is_lifelong) {
        bound.about.claim = kb::claim_kind::new_task;
    }
    bound.problem =
        frontend::problem_from(problem, bound.about.needs.training_error ? bound.about.needs : supplied);
    if (words.contains("claim")) {
        bound.about.claim = claim_named(words.at("claim"));
    }
    kb::solver made = one_of("gives", {"epsilon", "log_delta"}) == 0
                          ? kb::make_solver(gives_epsilon{bound})
                          : kb::make_solver(gives_log_delta{bound});
    // Only now, so that the formula is checked as one's own whatever its origin.
    made.credit(one_of("origin", {"user", "published"}) == 0 ? kb::origin::user : kb::origin::published,
                words.at("citation"));
    return made;
}

/// Real numbers are intervals, so that arithmetic on them is safe too.
void add_problem_values(nb::module_& module) {
    using problem = const kb::problem&;

    const auto whole = [](std::optional<kb::count> value) {
        return value ? std::optional(from_count(*value)) : std::nullopt;
    };
    nb::class_<kb::problem> values(module, "ProblemValues", "The problem that a formula is asked about.");
    for (const auto& [name, field] : {std::pair{"lipschitz", &kb::problem::lipschitz},
                                      {"spread", &kb::problem::spread},
                                      {"training_error", &kb::problem::training_error},
                                      {"shared_kl", &kb::problem::shared_kl},
                                      {"shared_bits", &kb::problem::shared_bits},
                                      {"task_kl", &kb::problem::task_kl},
                                      {"task_bits", &kb::problem::task_bits},
                                      {"alone_kl", &kb::problem::alone_kl},
                                      {"alone_bits", &kb::problem::alone_bits},
                                      {"alone_training_error", &kb::problem::alone_training_error}}) {
        values.def_prop_ro(name, [of = field](problem p) { return std::optional<real_interval>(p.*of); });
    }
    values.def_ro("family", &kb::problem::family)
        .def_ro("sides", &kb::problem::sides)
        .def_ro("shared_part_known", &kb::problem::shared_part_known)
        .def_prop_ro("sharing", [](problem p) { return to_string(p.sharing); })
        .def_prop_ro("margin", [](problem p) { return real_interval(double{p.margin}); })
        .def_prop_ro("norm", [](problem p) { return p.norm.value<real_interval>(); })
        .def_prop_ro("kernel_bound", [](problem p) { return real_interval(p.kernel_bound); })
        .def_prop_ro("slack", [](problem p) { return real_interval(p.slack); })
        .def_prop_ro("top_eigenvalue", [](problem p) { return real_interval(p.top_eigenvalue); })
        .def_ro("prefix_free", &kb::problem::prefix_free)
        .def_prop_ro("draws", [=](problem p) { return whole(p.draws ? p.draws->number : std::nullopt); })
        .def_prop_ro("rank", [=](problem p) { return whole(p.rank); })
        .def_prop_ro("linear_features", [=](problem p) { return whole(p.linear_features); });
}

/// By squaring where the power is whole, so that the base may be negative.
real_interval raised(real_interval base, const real_interval& power) {
    const double whole = std::abs(power.lower());
    if (power.lower() != power.upper() || whole != std::floor(whole) || whole > 1e9) {
        return pow(base, power);
    }
    real_interval result = 1;
    for (auto rest = static_cast<unsigned>(whole); rest > 0; rest /= 2, base *= base) {
        result = rest % 2 == 1 ? result * base : result;
    }
    return power.lower() < 0 ? 1 / result : result;
}

} // namespace

void add_own_bound(nb::module_& module) {
    using operand = const real_interval&;
    nb::class_<real_interval> type(
        module, "Interval",
        "A number that every operation widens outward, so that it encloses the exact result.");
    // An int past 2^53 has been rounded on its way to a double.
    type.def("__init__",
             [](real_interval* self, double value) {
                 new (self) real_interval(std::abs(value) < 0x1p53 ? real_interval(value)
                                                                   : real_interval(value) + 0);
             })
        .def_prop_ro("lower", [](operand a) { return a.lower(); })
        .def_prop_ro("upper", [](operand a) { return a.upper(); })
        .def("__neg__", [](operand a) { return -a; })
        .def("sqrt", [](operand a) { return sqrt(a); })
        .def("log", [](operand a) { return log(a); })
        .def("log1p", [](operand a) { return log1p(a); })
        .def("exp", [](operand a) { return exp(a); })
        .def("minimum", [](operand a, operand b) { return min(a, b); })
        .def("maximum", [](operand a, operand b) { return max(a, b); })
        .def("certainly_less", [](operand a, operand b) { return kb::certainly_less(a, b); })
        .def("__repr__", [](operand a) { return nb::str("Interval({}, {})").format(a.lower(), a.upper()); });
    const auto both_ways = [&](const std::string& name, real_interval (*apply)(operand, operand)) {
        type.def(("__" + name + "__").c_str(), [apply](operand a, operand b) { return apply(a, b); },
                 nb::is_operator());
        type.def(("__r" + name + "__").c_str(), [apply](operand a, operand b) { return apply(b, a); },
                 nb::is_operator());
    };
    both_ways("add", [](operand a, operand b) { return a + b; });
    both_ways("sub", [](operand a, operand b) { return a - b; });
    both_ways("mul", [](operand a, operand b) { return a * b; });
    both_ways("truediv", [](operand a, operand b) { return a / b; });
    both_ways("pow", [](operand a, operand b) { return raised(a, b); });
    for (const char* name : {"__float__", "__bool__"}) {
        type.def(name, [](operand) -> bool {
            throw nb::type_error("a formula is given intervals, and not floats: use kernbound's sqrt, log, "
                                 "log1p, exp, minimum, maximum and certainly_less");
        });
    }
    for (const char* name : {"__eq__", "__ne__"}) {
        type.def(
            name,
            [](operand, nb::handle) -> bool {
                throw nb::type_error("intervals cannot be compared, as rounding may make them overlap: "
                                     "branch on certainly_less(a, b), and put the safe side in the else");
            },
            nb::arg("other").none());
    }
    nb::implicitly_convertible<double, real_interval>();
    add_problem_values(module);
    module.def("own_solver", &own_solver);
}

} // namespace bindings
