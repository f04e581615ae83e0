#include "bounds.hpp"

#include <kernbound/kernbound.hpp>

#include <boost/multiprecision/cpp_bin_float.hpp>

namespace calculator {
namespace {

using exact = boost::multiprecision::cpp_bin_float_50;

template <class Formula>
Formula from_arguments(const arguments& given) {
    return {given.problem()};
}

template <>
kb::rademacher_lipschitz from_arguments(const arguments& given) {
    return {given.problem(), given.real("--lipschitz"), given.real("--loss-bound")};
}

template <>
kb::sharp_unequal from_arguments(const arguments& given) {
    kb::sharp_unequal bound{given.problem(), {}};
    const std::string sizes = given.text("--sizes");
    for (const std::string_view size : split(sizes, ':')) {
        bound.sizes.emplace_back(kb::count::parse(size, {"a number in --sizes", 1}));
    }
    return bound;
}

template <class... Formulas>
kb::solver named(const arguments& given) {
    const std::array<std::string_view, sizeof...(Formulas)> names{Formulas::about.name...};
    const std::array makers{
        +[](const arguments& from) { return kb::make_solver<exact>(from_arguments<Formulas>(from)); }...};
    return makers.at(given.choice("--bound", names))(given);
}

} // namespace

kb::solver solver_for(arguments given, const std::string& name) {
    const std::vector<std::string> chosen = given.all("--bound");
    for (const auto& [option, owner] : {std::pair{"--sizes", "sharp-unequal"},
                                        {"--lipschitz", "rademacher-lipschitz"},
                                        {"--loss-bound", "rademacher-lipschitz"}}) {
        if (given.has(option) && std::find(chosen.begin(), chosen.end(), owner) == chosen.end()) {
            throw std::domain_error(option + std::string(" is only for --bound ") + owner);
        }
    }
    given.values["--bound"] = {name};
    if (name.starts_with("rademacher") || name == "mohri") {
        given.values.insert({"--family", {"fixed"}});
    }
    if ((name == "rademacher-hinge" || name == "rademacher-lipschitz") && !given.has("--margin")) {
        given.values["--margin"] = {"1"}; // these ignore the margin, but it has to be in range
        given.values["--margin"] = {kb::detail::to_text(kb::detail::largest_score<double>(given.problem()))};
    }
    return named<kb::multitask, kb::lifelong, kb::rademacher, kb::sharp_multitask, kb::sharp_lifelong,
                 kb::floor_multitask, kb::floor_lifelong, kb::cortes, kb::mohri, kb::environment,
                 kb::multitask_erm, kb::lifelong_erm, kb::rademacher_hinge, kb::rademacher_lipschitz,
                 kb::sharp_unequal>(given);
}

kb::comparison exact_comparison(const kb::problem& problem, const kb::any_query& query) {
    if (const auto* samples = std::get_if<kb::samples_query>(&query)) {
        return kb::compare<exact>(problem, *samples);
    }
    if (const auto* epsilon = std::get_if<kb::epsilon_query>(&query)) {
        return kb::compare<exact>(problem, *epsilon);
    }
    return kb::compare<exact>(problem, std::get<kb::tasks_query>(query));
}

} // namespace calculator
