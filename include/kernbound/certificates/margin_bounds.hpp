/// The data-free bounds, applied to a trained model. Each pays for choosing its margin afterwards.
/// See docs/certificates.md#the-rows.
#pragma once

#include <kernbound/bounds/rademacher.hpp>
#include <kernbound/bounds/sharp_unequal.hpp>
#include <kernbound/certificates/choices.hpp>
#include <kernbound/certificates/row.hpp>
#include <kernbound/questions/evaluate.hpp>

namespace kernbound::detail {

inline constexpr int margin_choices = 64;

inline double margin_choice(Index j) {
    return std::exp2(static_cast<double>(-j) / 4);
}

inline double loss_at(training_loss kind, double u, double margin) {
    if (kind == training_loss::margin_error) {
        return u < margin ? 1 : 0;
    }
    const double hinge = max(1 - u / margin, 0.0);
    return kind == training_loss::ramp ? min(hinge, 1.0) : hinge * hinge;
}

/// Not capped at 1, so that a vacuous row still shows its best margin.
template <bound Bound>
enclosure gap(const Bound& formula, count tasks, count samples) {
    return formula_epsilon(formula, inputs_for<enclosure>(formula, epsilon_query{tasks, samples}));
}

/// The least, over the margins 2^(-j/4), of the mean loss plus the gap at delta/64.
risk_bound at_best_margin(evidence_list tasks, const certify_options& options, training_loss kind,
                          const char* note, const auto& gap_for) {
    for (evidence& each : tasks) {
        each.train->margins = normalised_for_family(*each.train->margins, options);
    }
    problem given{.family = family_of(options),
                  .margin = 1,
                  .delta = share_of(delta_for_family(tasks, options), margin_choices),
                  .sides = 1,
                  .sharing = *options.sharing};
    reals risks;
    for (int j = 0; j < margin_choices; ++j) {
        const double margin = margin_choice(j);
        given.margin = margin;
        const enclosure loss = weighted_mean(tasks, [&](const evidence& each) {
            return mean_loss(*each.train->margins, [&](double u) { return loss_at(kind, u, margin); });
        });
        risks.push_back(min(infinity, (loss + gap_for(given)).upper())); // NaN is no bound
    }
    const auto least = std::ranges::min_element(risks);
    risk_bound result = risk_with_verdict(tasks, *least, {note});
    result.margin = margin_choice(least - risks.begin());
    return result;
}

/// Theorem 3.3, with the family's published d.
inline risk_bound by_multitask(const evidence_list& tasks, const certify_options& options) {
    return at_best_margin(tasks, options, training_loss::margin_error, "delta/64 for each margin",
                          [&](const problem& given) {
                              return gap(multitask{given}, tasks.size(), tasks.front().train->samples);
                          });
}

/// The lecture's Theorem 1 for each task and each kernel that was tried.
inline risk_bound by_rademacher(const evidence_list& tasks, const certify_options& options) {
    const auto gap_for = [&](problem given) {
        given.family = fixed_kernel();
        given.delta = share_of(given.delta, enclosure(options.kernels));
        return weighted_mean(tasks, [&](const evidence& each) {
            return gap(rademacher{given}, tasks.size(), each.train->samples);
        });
    };
    return at_best_margin(tasks, options, training_loss::ramp,
                          "delta/64 for each margin, split over tasks and kernels", gap_for);
}

/// The least of S1-S4, with weights m_i / M. Derived for this project and not peer reviewed: see
/// docs/proofs/sharp.md#unequal-sizes.
inline risk_bound by_sharp_multitask(const evidence_list& tasks, const certify_options& options) {
    sharp_unequal bound{{fixed_kernel()}, {}};
    for (const evidence& each : tasks) {
        bound.sizes.push_back(each.train->samples);
        bound.weights.push_back(each.train->samples.to_double());
    }
    return at_best_margin(tasks, options, training_loss::ramp,
                          !options.family ? "delta/64 for each margin, split over kernels"
                                          : "delta/64 for each margin, over the whole family",
                          [&](const problem& given) {
                              bound.problem = given;
                              return gap(bound, 1, 1);
                          });
}

inline constexpr row_rule multitask_row{.name = "multitask",
                                        .source = multitask::about.source,
                                        .citations = "pentina2015",
                                        .origin = origin::published,
                                        .needs = {.margins = true, .equal_sizes = true},
                                        .compute = by_multitask,
                                        .remark = note_margins,
                                        .in_best = false};

inline constexpr row_rule rademacher_row{.name = "rademacher",
                                         .source = rademacher::about.source,
                                         .citations = "tolstikhin2017",
                                         .origin = origin::published,
                                         .needs = {.margins = true, .listed_kernels = true},
                                         .compute = by_rademacher,
                                         .remark = note_margins,
                                         .in_best = false,
                                         .gains_from_sharing = false};

inline constexpr row_rule sharp_multitask_row{.name = "sharp-multitask",
                                              .source = sharp_unequal::about.source,
                                              .citations = "",
                                              .origin = origin::derived_here,
                                              .needs = {.margins = true},
                                              .compute = by_sharp_multitask,
                                              .remark = note_margins};

} // namespace kernbound::detail
