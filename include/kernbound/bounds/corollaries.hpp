/// kb::required_samples(kb::multitask_erm{problem}, {.tasks = 100, .epsilon = 0.1});
///
/// The corollaries for the minimiser of the training margin error. Its error exceeds the best at twice the
/// margin by at most two of the theorem's gaps; epsilon here is that whole excess.
#pragma once

#include <kernbound/bounds/lifelong.hpp>

namespace kernbound {
namespace detail {
inline constexpr std::string_view minimiser_claim =
    "true error of the training minimiser <= least true error at twice the margin + epsilon";
}

struct multitask_erm {
    kernbound::problem problem;

    static constexpr description about{.name = "multitask-erm",
                                       .source = "Pentina and Ben-David 2015, Corollary 1",
                                       .assumes = detail::independent_samples,
                                       .claim = detail::minimiser_claim,
                                       .origin = origin::published,
                                       .scope = scope::shared_or_apart,
                                       .sides = 2};

    template <class Real>
    [[nodiscard]] tail_bound<Real> tail(const inputs<Real>& in) const {
        tail_bound<Real> doubled = detail::multitask_tail(problem, in);
        doubled.spread *= 4;
        return doubled;
    }

    [[nodiscard]] explanation explain(const inputs<double>& in) const {
        return detail::explain_multitask(problem, in, tail(in).spread);
    }
};

struct lifelong_erm {
    kernbound::problem problem;

    static constexpr description about{.name = "lifelong-erm",
                                       .source = "Pentina and Ben-David 2015, corollary of Theorem 4.2",
                                       .assumes = detail::independent_tasks,
                                       .claim = detail::minimiser_claim,
                                       .origin = origin::published,
                                       .scope = scope::lifelong,
                                       .sides = 2};

    template <class Real>
    [[nodiscard]] Real log_delta(inputs<Real> in) const {
        in.epsilon /= 2;
        return lifelong{problem}.log_delta(in);
    }

    [[nodiscard]] explanation explain(inputs<double> in) const {
        in.epsilon /= 2;
        return lifelong{problem}.explain(in);
    }
};

} // namespace kernbound
