/// kb::break_even(kb::maurer_kernels{problem}, kb::cortes{problem}, {.epsilon = 0.1});
///
/// The least number of tasks at which one bound, for tasks that share, asks for fewer samples than another
/// does for the same tasks apart.
#pragma once

#include <kernbound/questions/solver.hpp>

namespace kernbound {

struct break_even_query {
    detail::target_epsilon epsilon;
};

/// The first win, which need not last.
struct break_even_point {
    solver shared;
    solver apart;
    double epsilon;
    std::optional<count> tasks = {}; ///< absent if no number up to 10^30 wins
    cell shared_samples = {};        ///< for each of those tasks
    cell apart_samples = {};
};

namespace detail {

inline std::string_view bounded_by(const solver& bound) {
    return bounded_by(as_applied(bound.about(), bound.problem));
}

inline void check_can_break_even(const solver& bound) {
    if (bound.is_floor()) {
        refuse("not-comparable",
               {bound.about().name, " is a floor, and bounds nothing. To see whether a bound "
                                    "lies below it, use compare"});
    }
    if (bound.about().scope == scope::lifelong) {
        refuse("not-comparable",
               {bound.about().name, " is for a new task, to which tasks apart leave nothing. "
                                    "A break-even is between bounds on the given tasks"});
    }
    if (const std::string_view reason = bound.refusal(); !reason.empty()) {
        refuse_problem(bound.about().name, bound.problem, reason);
    }
}

/// Looks for the first win. Past the first tasks, each bound's count is monotone in the tasks or has one
/// peak, so the ends of a range show whether it can hold a win.
class first_win_search {
public:
    explicit first_win_search(const break_even_point& question) : question_(question) {}

    [[nodiscard]] std::optional<count> run() {
        standing from = standing_at(1);
        std::optional<count> found = from.wins() ? std::optional(from.tasks) : std::nullopt;
        while (!found && from.tasks < count(1e30)) {
            const double tasks = from.tasks.to_double();
            const standing to =
                standing_at(tasks < 64 ? tasks + 1 : std::min(std::floor(1.25 * tasks), 1e30));
            found = first_after(from, to);
            from = to;
        }
        return found;
    }

private:
    /// The samples that each side needs, or infinity.
    struct standing {
        count tasks;
        double shared;
        double apart;

        /// By more than the counts' rounding.
        [[nodiscard]] bool wins() const { return shared < apart * (1 - 4e-12); }
    };

    [[nodiscard]] standing standing_at(count tasks) const {
        allow_interruption();
        const auto samples = [&](const solver& bound) {
            const std::optional<count> least = bound.rough_samples({tasks, question_.epsilon});
            return least ? least->to_double() : infinity;
        };
        return {tasks, samples(question_.shared), samples(question_.apart)};
    }

    /// The first win after `from`, up to `to`.
    // NOLINTNEXTLINE(misc-no-recursion): it halves a range of counts, so at most 100 times
    std::optional<count> first_after(const standing& from, const standing& to) {
        if (to.tasks - from.tasks == 1) {
            return to.wins() ? std::optional(to.tasks) : std::nullopt;
        }
        const standing at_best{to.tasks, std::min(from.shared, to.shared), std::max(from.apart, to.apart)};
        if (!to.wins() && (!at_best.wins() || --spare_splits_ < 0)) {
            return std::nullopt;
        }
        const standing middle =
            standing_at(count::from_uint128((from.tasks.to_uint128() + to.tasks.to_uint128()) / 2));
        const std::optional<count> earlier = first_after(from, middle);
        return earlier ? earlier : first_after(middle, to);
    }

    const break_even_point& question_;
    /// Two counts that fall side by side never rule a range out. Once these are spent, a range is searched
    /// only if it ends in a win.
    int spare_splits_ = 2000;
};

} // namespace detail

/// `shared` and `apart` may be one bound. Their problems' `sharing` plays no part.
inline break_even_point break_even(const solver& shared, const solver& apart, const break_even_query& query) {
    break_even_point point{shared, apart, query.epsilon};
    point.shared.problem.sharing = sharing::shared;
    point.apart.problem.sharing = detail::sharing_when_apart(apart, apart.problem.family);
    detail::check_can_break_even(point.shared);
    detail::check_can_break_even(point.apart);
    if (detail::bounded_by(shared) != detail::bounded_by(apart) ||
        shared.task_sizes() != apart.task_sizes()) {
        const auto promise = [](const solver& bound) {
            return detail::joined({bound.about().name, " says \"", detail::bounded_by(bound), "\"",
                                   bound.task_sizes().empty() ? "" : " of tasks with given sizes"});
        };
        detail::refuse("not-comparable",
                       {"the two do not bound the same thing: ", promise(shared), ", and ", promise(apart)});
    }
    point.tasks = detail::first_win_search(point).run();
    if (point.tasks) {
        point.shared_samples = point.shared.answer(samples_query{*point.tasks, query.epsilon});
        point.apart_samples = point.apart.answer(samples_query{*point.tasks, query.epsilon});
    }
    return point;
}

template <class Real = double, bound Shared, bound Apart>
break_even_point break_even(const Shared& shared, const Apart& apart, const break_even_query& query) {
    return break_even(make_solver<Real>(shared), make_solver<Real>(apart), query);
}

} // namespace kernbound
