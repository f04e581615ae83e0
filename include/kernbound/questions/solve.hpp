/// const kb::requirement m = kb::required_samples(kb::multitask{problem}, {.tasks = 100, .epsilon = 0.1});
/// kb::guaranteed_epsilon(kb::multitask{problem}, {.tasks = 100, .samples = m.value()});
///
/// The questions that can be asked of any bound. Every answer errs on the safe side. For exact counts name
/// a wider type, as in required_samples<boost::multiprecision::cpp_bin_float_50>(...).
#pragma once

#include <kernbound/questions/least_count.hpp>

#include <optional>

namespace kernbound {

/// The gap that holds with probability 1 - delta.
template <class Real = double, bound Bound>
guarantee<Real> guaranteed_epsilon(const Bound& formula, const epsilon_query& query) {
    detail::check_covers(formula);
    return detail::epsilon_at(formula, detail::inputs_for<detail::interval<Real>>(formula, query));
}

/// The natural logarithm of the probability that the gap exceeds epsilon. The problem's delta plays no part.
template <class Real = double, bound Bound>
guarantee<Real> guaranteed_log_delta(const Bound& formula, const delta_query& query) {
    detail::check_covers(formula);
    return detail::log_delta_at(formula, detail::inputs_for<detail::interval<Real>>(formula, query));
}

/// The least number of samples for each task. An answer past 10^30 throws std::domain_error.
template <class Real = double, bound Bound>
requirement required_samples(const Bound& formula, const samples_query& query) {
    detail::check_covers(formula);
    detail::crossing start;
    return detail::within_limit(detail::requirement_of<Real>(formula, query, start), "samples");
}

/// The least number of tasks. An answer past 10^30 throws std::domain_error.
template <class Real = double, bound Bound>
requirement required_tasks(const Bound& formula, const tasks_query& query) {
    detail::check_covers(formula);
    detail::crossing start;
    return detail::within_limit(detail::requirement_of<detail::for_tasks<Real>>(formula, query, start),
                                "tasks");
}

struct samples_limit_query {
    detail::task_count tasks = 1;
};

struct tasks_limit_query {
    detail::sample_count samples;
};

/// The epsilon that more and more samples approach.
template <class Real = double, bound Bound>
guarantee<Real> limit_in_samples(const Bound& formula, const samples_limit_query& query) {
    return detail::limit<Real>(formula, {quantity::samples, query.tasks, 1});
}

/// The epsilon that more and more tasks approach. Where more tasks only hurt, that of one task.
template <class Real = double, bound Bound>
guarantee<Real> limit_in_tasks(const Bound& formula, const tasks_limit_query& query) {
    return detail::limit<Real>(formula, {quantity::tasks, 1, query.samples});
}

struct explain_query {
    detail::task_count tasks = 1;
    detail::sample_count samples;
    std::optional<double> epsilon = {}; ///< if given, the point is this epsilon and its delta
};

/// The terms of a bound, and what it chose, at the problem's delta.
template <bound Bound>
explanation explain(const Bound& formula, const explain_query& query) {
    detail::check_covers(formula);
    auto in = detail::inputs_for<double>(formula, epsilon_query{query.tasks, query.samples});
    if (query.epsilon) {
        in.epsilon = *query.epsilon;
        in.log_delta = guaranteed_log_delta(formula, {query.tasks, query.samples, in.epsilon}).value_or(0);
    } else {
        in.epsilon = guaranteed_epsilon(formula, {query.tasks, query.samples}).value_or(1);
    }
    in = detail::by_union(formula.about, formula.problem) ? detail::for_one_task(in) : in;
    if constexpr (requires { formula.explain(in); }) {
        return formula.explain(in);
    } else if constexpr (detail::has_tail<Bound>) {
        const tail_bound<double> tail = formula.tail(in);
        return {.terms = {{"complexity", tail.offset}, {"confidence", tail.deviation(in.log_delta)}}};
    } else {
        return {};
    }
}

} // namespace kernbound
