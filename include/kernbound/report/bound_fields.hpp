/// What every report of a bound says of it.
#pragma once

#include <kernbound/bounds/machinery/rademacher_average.hpp>
#include <kernbound/questions/solver.hpp>
#include <kernbound/report/report.hpp>
#include <kernbound/report/wording.hpp>

namespace kernbound::detail {

inline field::value_type cell_value(const cell& answer) {
    return answer.required ? as_value(answer.required) : as_value(answer.value);
}

inline std::string cell_text(const cell& answer, bool is_floor = false) {
    if (answer.status == status::ok) {
        return answer.required ? grouped(*answer.required)
                               : rounded_text(*answer.value, is_floor ? toward::down : toward::up);
    }
    return answer.status == status::not_applicable ? "-"
           : answer.status == status::past_limit   ? "over 1e30"
                                                   : std::string(to_string(answer.status));
}

/// A learner's claim says for itself whose error it is.
inline std::string_view averaging_text(const description& about) {
    return about.scope == scope::lifelong || is_for_one_learner(about) ? "" : ", averaged over tasks";
}

/// What a bound promises, or what a floor rules out.
inline std::string promise_text(const solver& bound, const std::string& delta) {
    const description about = as_applied(bound.about(), bound.problem);
    return joined({bound.is_floor() ? "At delta = " : "With probability at least 1 - ", delta, ", ",
                   printable(about.condition), is_for_one_learner(about) ? ", " : "", printable(about.claim),
                   bound.is_floor() ? "" : averaging_text(about), ".\n"});
}

inline std::string assumed_by(const solver& bound) {
    const description& about = bound.about();
    const problem& given = bound.problem;
    const bool is_ours = about.origin == origin::derived_here;
    const bool reads_log_base = !is_ours && about.scope != scope::single_task;
    return joined(
        {printable(about.name), " (", origin_text(about.origin), is_ours ? ", not peer reviewed" : "",
         ") assumes: ", printable(about.assumes),
         given.lipschitz && about.needs.lipschitz ? ", with the loss in the margin's place.\n" : ".\n",
         reads_log_base && given.log_base == log_base::e ? base_e_assumption : ""});
}

/// The guarantee in full, and where it is from.
inline std::string statement_text(const solver& bound, const std::string& delta) {
    const problem& given = bound.problem;
    const description about = as_applied(bound.about(), given);
    const bool has_second_side = about.sides == sides_from_problem && given.sides == 2;
    const bool needs_r4 = given.lipschitz && about.needs.lipschitz && about.origin == origin::derived_here;
    return joined(
        {bound.is_floor() ? "" : joined({premise_text(delta, about), "  ", printable(about.claim), "\n"}),
         has_second_side ? joined({"  ", second_side(given), "\n"}) : "", "Source: ", printable(about.source),
         needs_r4 ? ", with R4 in docs/proofs/sharing.md" : "", " (", sides_text(sides_used(about, given)),
         ").\n"});
}

/// By Markov's inequality, at most a share k mu rho^2 of the points can have the margin.
inline remarks remarks_on(const problem& given) {
    remarks said;
    if (given.rank && given.top_eigenvalue < 1 && !given.lipschitz) {
        const double share =
            (subspace_rank<enclosure>(given) * given.top_eigenvalue * square(rho_of<enclosure>(given)))
                .upper();
        if (share < 1) {
            said.warn(
                "margin-out-of-reach",
                {"with this ", input_name{"top_eigenvalue"}, " and rank, at most a share ", text_up(share, 3),
                 " of the points can have the margin. So epsilon is added to a large margin error: take a "
                 "narrower margin."});
        }
    }
    return said;
}

inline record about_fields(const description& about, int sides, bool is_floor) {
    return record_of({{"bound", about.name},
                      {"kind", is_floor ? "floor" : "guarantee"},
                      {"origin", origin_text(about.origin)},
                      {"sides", std::int64_t{sides}},
                      {"source", about.source},
                      {"citation", about.citation.empty() ? std::nullopt : std::optional(about.citation)}});
}

} // namespace kernbound::detail
