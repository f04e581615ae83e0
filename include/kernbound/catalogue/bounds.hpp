/// const kb::solver chosen = kb::find_bound(kb::bound_catalogue(), "sharp-multitask").make(problem, {});
///
/// Every bound and floor by name.
#pragma once

#include <kernbound/catalogue/bound_list.hpp>
#include <kernbound/catalogue/parse.hpp>
#include <kernbound/questions/question.hpp>

namespace kernbound {

struct bound_entry {
    description about;
    bool is_floor;
    bool is_compared; ///< whether compare() and a pilot's plan show it
    std::vector<detail::bound_parameter> parameters;
    solver (*construct)(const problem&, const std::vector<detail::parameter_value>&);

    /// Takes a value for each of the parameters, in their order.
    [[nodiscard]] solver make(const problem& given,
                              const std::vector<detail::parameter_value>& values) const {
        solver made = construct(given, values);
        made.is_listed = true;
        made.credit(about.origin, about.citation);
        return made;
    }
};

namespace detail {

template <class Value>
Value value_as(const parameter_value& given) {
    if constexpr (std::same_as<Value, double>) {
        return std::get<double>(given);
    } else {
        const auto& counts = std::get<std::vector<count>>(given);
        return Value(counts.begin(), counts.end());
    }
}

template <class Real, class Formula, class... Values>
solver make_listed(const problem& given, const std::vector<parameter_value>& values) {
    require(values.size() == sizeof...(Values), "the number of parameters", values.size(),
            joined({sizeof...(Values)}));
    [[maybe_unused]] auto next = values.begin();
    return make_solver<Real>(Formula{given, value_as<Values>(*next++)...}); // braces evaluate in order
}

} // namespace detail

/// Real is the precision in which counts are settled.
template <class Real = double>
const std::vector<bound_entry>& bound_catalogue() {
    static const std::vector<bound_entry> entries = [] {
        std::vector<bound_entry> all;
        detail::for_each_listing(
            [&]<class Formula, class... Values>(const detail::listing<Formula, Values...>& line) {
                all.push_back({Formula::about,
                               detail::floor_type<Formula>,
                               line.is_compared,
                               {line.parameters.begin(), line.parameters.end()},
                               detail::make_listed<Real, Formula, Values...>});
                all.back().about.citation = line.citation;
            });
        return all;
    }();
    return entries;
}

inline const bound_entry& find_bound(const std::vector<bound_entry>& catalogue, std::string_view name,
                                     std::string_view what = "bound") {
    std::vector<std::string_view> names(catalogue.size());
    std::ranges::transform(catalogue, names.begin(),
                           [](const bound_entry& entry) { return entry.about.name; });
    return catalogue[parse_choice(name, names, what)];
}

namespace detail {

inline std::optional<solver> sharper_than(const solver& chosen, const std::vector<bound_entry>& catalogue) {
    const description& about = chosen.about();
    return about.origin == origin::published && !about.sharper.empty()
               ? std::optional(find_bound(catalogue, about.sharper).make(chosen.problem, {}))
               : std::nullopt;
}

} // namespace detail

/// With the sharp bound's answer too, where the chosen one is a loose published theorem.
inline solved_question ask(const solver& chosen, const any_query& query,
                           const std::vector<bound_entry>& catalogue) {
    solved_question asked = ask(chosen, query);
    if (const std::optional<solver> sharp = detail::sharper_than(chosen, catalogue)) {
        asked.sharper = sharp->answer(query);
    }
    return asked;
}

} // namespace kernbound
