/// kb::cheapest_plan(kb::svm_lifelong{problem}, {.task_cost = 200, .epsilon = 0.1});
/// kb::best_plan(kb::svm_lifelong{problem}, {.task_cost = 200, .budget = 50'000});
///
/// The best numbers of tasks and samples, where n tasks of m samples cost n (c + m). Each answer meets its
/// constraint exactly. It is within 0.1% of the best, or 4% if a vast range of n is about as good.
#pragma once

#include <kernbound/questions/solver.hpp>

#include <map>

namespace kernbound {

struct target_query {
    detail::required task_cost; ///< c: what a new task costs, in samples
    detail::target_epsilon epsilon;
};

struct budget_query {
    detail::required task_cost;
    detail::required budget; ///< in samples
};

struct allocation {
    count tasks;
    count samples;  ///< for each task
    double cost;    ///< rounded up
    double epsilon; ///< that these counts guarantee
};

struct budget_plan {
    kernbound::solver solver;
    double task_cost;
    kernbound::status status = status::ok;     ///< or unreachable or past_limit; for a budget, vacuous
    std::optional<allocation> best = {};       ///< if the status is ok
    std::vector<allocation> alternatives = {}; ///< with fewer tasks and with more, as the optimum is flat
    std::optional<double> limit = {};          ///< for a target not met: the epsilon of the largest counts
    std::optional<allocation> needed = {};     ///< for too small a budget: the cheapest for an epsilon of 0.5
    std::optional<allocation> sharper = {};    ///< the best by its description's `sharper`, if that was asked
};

namespace detail {

inline long double cost_of(count tasks, count samples, double task_cost) {
    constexpr long double rounding = std::numeric_limits<long double>::epsilon();
    const long double cost = as_long_double(tasks) * (task_cost + as_long_double(samples));
    return cost * rounding < 1 ? cost : cost * (1 + 4 * rounding); // from there on, whole numbers are rounded
}

/// Branch and bound: the n in [first, last] at which value(n) is least, to within 0.05%. `at_least(a, b)` is
/// at most every value from a to b. Values above `to_beat` are not told apart.
///
/// Where the value is flat, that would take a split for each 0.05% of n, so the splits are limited. The most
/// promising range is always split first, and so after s splits the gap is at most 2 ln(1e30) / s.
template <class Value, class AtLeast>
count least_over_tasks(count first, count last, Value value, AtLeast at_least, double to_beat = infinity) {
    std::pair<double, count> best{value(first), first};
    best = std::min(best, {value(last), last});
    std::multimap<double, std::pair<count, count>> open{{at_least(first, last), {first, last}}};
    const auto may_improve = [&] {
        return !open.empty() && open.begin()->first < std::min(best.first, to_beat) * (1 - 5e-4);
    };
    constexpr int most_splits = 3600;
    for (int split = 0; split < most_splits && may_improve(); ++split) {
        allow_interruption();
        const auto [low, high] = open.extract(open.begin()).mapped();
        if (high - low > 1) {
            const count middle =
                std::clamp(count(std::floor(sqrt(low.to_double() * high.to_double()))), low + 1, high - 1);
            best = std::min(best, {value(middle), middle});
            open.insert({{at_least(low, middle), {low, middle}}, {at_least(middle, high), {middle, high}}});
        }
    }
    return best.second;
}

inline double gap_at(const solver& bound, count tasks, count samples) {
    return bound.answer(epsilon_query{tasks, samples}).value.value_or(1);
}

inline allocation allocate(const solver& bound, count tasks, count samples, double task_cost) {
    return {tasks, samples, to_double_up(cost_of(tasks, samples, task_cost)), gap_at(bound, tasks, samples)};
}

/// Under delta/n more tasks only hurt. Under every other bound they never do.
inline count most_helpful_tasks(const solver& bound) {
    return by_union(bound.about(), bound.problem) ? 1 : count::from_uint128(largest_count);
}

inline budget_plan begin_plan(const solver& bound, double task_cost) {
    check_task_cost(task_cost);
    std::string_view reason = bound.refusal();
    if (bound.is_floor() || !bound.task_sizes().empty()) {
        reason = bound.is_floor() ? "a floor guarantees nothing, so there is nothing to plan"
                                  : "a plan gives all tasks one size";
    }
    if (!reason.empty()) {
        refuse_problem(bound.about().name, bound.problem, reason);
    }
    return {bound, task_cost};
}

/// The search runs to where a formula is least. One such as ln(m)/m is so at m = 1, where it does not hold.
inline void refuse_rise(const solver& bound, const allocation& best) {
    const auto doubled = [](count size) { return count(std::min(2 * size.to_double(), 1e30)); };
    const count more_tasks = std::min(doubled(best.tasks), most_helpful_tasks(bound));
    if (bound.about().origin != origin::derived_here &&
        std::max(gap_at(bound, best.tasks, doubled(best.samples)), gap_at(bound, more_tasks, best.samples)) >
            1.01 * best.epsilon) {
        refuse_problem(bound.about().name, bound.problem,
                       "its epsilon rises beyond " + counted(best.tasks, "task") + " of " +
                           counted(best.samples, "sample") +
                           ", and must never rise. Return 1 at counts that it does not cover");
    }
}

/// `samples_for(n)` is the count that goes with n tasks, if there is one.
template <class SamplesFor>
void settle_plan(budget_plan& plan, count tasks, SamplesFor samples_for) {
    plan.best = allocate(plan.solver, tasks, *samples_for(tasks), plan.task_cost);
    refuse_rise(plan.solver, *plan.best);
    count previous = 0;
    for (const double factor : {0.5, 0.8, 1.25, 2.0}) {
        const count other = std::clamp(std::round(factor * tasks.to_double()), 1.0, 1e30);
        if (const std::optional<count> samples = samples_for(other);
            samples && other != tasks && other != previous) {
            plan.alternatives.push_back(allocate(plan.solver, other, *samples, plan.task_cost));
        }
        previous = other;
    }
}

/// The plan is the cheapest only if it costs less than `to_beat`.
inline budget_plan cheapest_below(const solver& bound, const target_query& query, double to_beat) {
    budget_plan plan = begin_plan(bound, query.task_cost);
    const count plenty = 1e30;
    const std::optional<count> fewest = bound.answer(tasks_query{plenty, query.epsilon}).required;
    std::map<count, std::optional<count>> known;
    // Given two counts, it is at most the cost of any number of tasks between them.
    const auto cost = [&](count tasks, count samples_as_for) {
        const auto [at, is_new] = known.try_emplace(samples_as_for);
        if (is_new) {
            at->second = bound.rough_samples({samples_as_for, query.epsilon});
        }
        return at->second ? static_cast<double>(cost_of(tasks, *at->second, query.task_cost)) : infinity;
    };
    const auto samples_for = [&](count tasks) {
        return bound.answer(samples_query{tasks, query.epsilon}).required;
    };
    if (fewest) {
        const count tasks = least_over_tasks(
            *fewest, std::max(*fewest, most_helpful_tasks(bound)), [&](count n) { return cost(n, n); }, cost,
            to_beat);
        if (samples_for(tasks)) {
            settle_plan(plan, tasks, samples_for);
            plan.best->epsilon = std::min<double>(plan.best->epsilon, query.epsilon);
            return plan;
        }
    }
    plan.limit = gap_at(bound, most_helpful_tasks(bound), plenty);
    const cell beyond = bound.answer(samples_query{most_helpful_tasks(bound), query.epsilon});
    plan.status = beyond.status == status::unreachable ? status::unreachable : status::past_limit;
    return plan;
}

} // namespace detail

/// The least cost that meets epsilon.
inline budget_plan cheapest_plan(const solver& bound, const target_query& query) {
    return detail::cheapest_below(bound, query, detail::infinity);
}

/// The least epsilon within the budget.
inline budget_plan best_plan(const solver& bound, const budget_query& query) {
    budget_plan plan = detail::begin_plan(bound, query.task_cost);
    detail::require(query.budget >= query.task_cost + 1 && query.budget <= 1e30, "budget", query.budget,
                    "at most 1e30, and at least the cost of one task with one sample, " +
                        detail::to_text(query.task_cost + 1));
    const auto samples_for = [&](count tasks) -> std::optional<count> {
        const auto too_dear = [&](detail::wide samples) {
            return detail::cost_of(tasks, count::from_uint128(samples), query.task_cost) > query.budget;
        };
        const auto guess = static_cast<detail::wide>(
            std::max(query.budget / detail::as_long_double(tasks) - query.task_cost, 1.0L));
        const detail::wide samples = detail::least_passing(guess, 1, detail::largest_count, too_dear) - 1;
        return samples > 0 ? std::optional(count::from_uint128(samples)) : std::nullopt;
    };
    // Given two counts, it is at most the epsilon of any number of tasks between them.
    const auto gap = [&](count paid_for, count tasks) {
        const std::optional<count> samples = samples_for(paid_for);
        return samples ? detail::gap_at(bound, tasks, *samples) : 1;
    };
    const count most =
        std::min<count>(std::floor(query.budget / (query.task_cost + 1)), detail::most_helpful_tasks(bound));
    const count tasks = detail::least_over_tasks(
        1, most, [&](count n) { return gap(n, n); }, gap);
    if (gap(tasks, tasks) < 1) {
        detail::settle_plan(plan, tasks, samples_for);
    } else {
        plan.status = status::vacuous;
        plan.needed = cheapest_plan(bound, {query.task_cost, 0.5}).best;
    }
    return plan;
}

template <class Real = double, bound Bound>
budget_plan cheapest_plan(const Bound& formula, const target_query& query) {
    return cheapest_plan(make_solver<Real>(formula), query);
}

template <class Real = double, bound Bound>
budget_plan best_plan(const Bound& formula, const budget_query& query) {
    return best_plan(make_solver<Real>(formula), query);
}

} // namespace kernbound
