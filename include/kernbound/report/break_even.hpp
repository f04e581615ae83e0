/// From how many tasks one bound beats another.
#pragma once

#include <kernbound/questions/break_even.hpp>
#include <kernbound/report/bound_fields.hpp>

namespace kernbound {
namespace detail {

inline std::string headline(const break_even_point& point) {
    const std::string shared = printable(point.shared.about().name);
    const std::string apart = printable(point.apart.about().name);
    if (!point.tasks) {
        return joined({"Unreachable: at no number of tasks up to 1e30 does ", shared,
                       ", shared, need fewer samples than ", apart, " does for tasks apart.\n"});
    }
    return joined(
        {counted(*point.tasks, "task"), "\nThere ", shared, ", shared, needs ",
         counted(*point.shared_samples.required, "sample"), " per task. For tasks apart, ", apart,
         point.apart_samples.required ? " needs " + grouped(*point.apart_samples.required) : " has no answer",
         ".\nThis is the first win, which need not last. It compares two upper bounds.\n"});
}

} // namespace detail

inline report report_of(const break_even_point& point, spelling spelt = as_in_code) {
    const auto of_both = [&](const auto& text_of) {
        const std::string shared = text_of(point.shared);
        const std::string apart = text_of(point.apart);
        return apart == shared ? shared : shared + apart;
    };
    const auto problem_text = [](const solver& bound) { return detail::describe(bound.problem); };
    const auto statement = [](const solver& bound) {
        return detail::statement_text(bound, bound.problem.delta.to_string());
    };
    const detail::spelt_remarks said(detail::remarks_on(point.shared.problem), spelt);
    return detail::make_report(
        {said.warnings, detail::headline(point), "\n", of_both(problem_text), of_both(detail::assumed_by)},
        {{"status", point.tasks ? status::ok : status::unreachable},
         {"tasks", point.tasks},
         {"bound", point.shared.about().name},
         {"beats", point.apart.about().name},
         {"shared", point.shared_samples.required},
         {"apart", point.apart_samples.required},
         said.fields},
        {}, {"Given: Epsilon ", point.epsilon, ".\n", of_both(statement)});
}

} // namespace kernbound
