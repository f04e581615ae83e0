/// const kb::solved_question m = kb::ask(solver, kb::samples_query{.tasks = 100, .epsilon = 0.1});
///
/// One question to one bound, with all that a report says of it.
#pragma once

#include <kernbound/questions/solver.hpp>

namespace kernbound {

struct solved_question : any_query {
    kernbound::solver solver;
    cell answer;
    std::optional<cell> sharper = {}; ///< the answer of its description's `sharper`, if that was asked

    /// The terms at the answer, or where a vacuous bound was evaluated.
    [[nodiscard]] explanation explain() const {
        if (answer.status == status::unreachable) {
            return {};
        }
        return solver.explain({.tasks = tasks ? *tasks : *answer.required,
                               .samples = samples ? *samples : *answer.required,
                               .epsilon = unknown == quantity::delta ? epsilon : std::nullopt});
    }
};

/// Throws std::domain_error if the bound does not cover its problem, or the answer is past 10^30.
inline solved_question ask(const solver& chosen, const any_query& query) {
    solved_question asked{query, chosen, chosen.answer(query)};
    if (asked.answer.status == status::not_applicable) {
        detail::refuse_problem(chosen.about().name, chosen.problem, asked.answer.reason);
    }
    if (asked.answer.status == status::past_limit) {
        detail::refuse_past_limit(to_string(asked.unknown));
    }
    return asked;
}

} // namespace kernbound
