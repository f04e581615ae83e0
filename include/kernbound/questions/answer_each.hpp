/// kb::answer_each(solver, targets.size(),
///                 [&](std::size_t i) { return kb::samples_query{.epsilon = targets[i]}; },
///                 [&](std::size_t i, const kb::cell& answer) { samples[i] = answer.required; });
///
/// Many questions to one bound. The answers are those of solver.answer(). A published bound's search for
/// samples starts from the last one's. Other searches start afresh, as their answers could otherwise depend
/// on the order, and so on the number of threads.
#pragma once

#include <kernbound/numeric/threads.hpp>
#include <kernbound/questions/solver.hpp>

namespace kernbound {
namespace detail {

/// How many questions a thread takes at a time.
inline constexpr std::ptrdiff_t series_length = 64;

} // namespace detail

/// With more than one thread, the formula, `query_at` and `take` are called from all of them at once.
inline void answer_each(const solver& chosen, std::size_t questions,
                        const std::function<any_query(std::size_t)>& query_at,
                        const std::function<void(std::size_t, const cell&)>& take,
                        const progress_callback& progress = {}, thread_count threads = {}) {
    detail::for_each_job(static_cast<std::ptrdiff_t>(questions), detail::series_length, {progress, threads},
                         [&](std::size_t start, std::size_t size) {
                             const auto formula = chosen.formula_on(chosen.problem);
                             for (std::size_t at = start; at < start + size; ++at) {
                                 take(at, formula->answer(query_at(at)));
                             }
                         });
}

} // namespace kernbound
